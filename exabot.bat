@echo off
rem Double-click this to start exabot. In a terminal it takes exabot's arguments too.
setlocal
set "EXABOT_COMMAND=.\%~nx0"

rem Each is tried, since "python" may be an old one, or only a link to the Microsoft Store.
set "python="
for %%P in ("py -3" python python3) do if not defined python (
    %%~P -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>nul && set "python=%%~P"
)
if not defined python (
    echo exabot needs Python 3.11 or later. Get it from https://www.python.org/downloads/
    echo and then start this file again.
    if "%~1"=="" pause
    exit /b 3
)
%python% "%~dp0start.py" %*
exit /b %errorlevel%
