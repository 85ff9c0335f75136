@echo off
rem Double-click this to start exabot. In a terminal it takes exabot's arguments too.
setlocal
set "EXABOT_COMMAND=.\%~nx0"

set "python="
call :try py
call :try python
call :try python3
if not defined python goto missing
%python% "%~dp0start.py" %*
exit /b %errorlevel%

:missing
echo exabot needs Python 3.11 or later. Get it from https://www.python.org/downloads/
echo and then start this file again.
if "%~1"=="" pause
exit /b 3

:try
rem It may be an old Python, or only a link to the Microsoft Store.
if defined python exit /b
call %1 -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>nul
if %errorlevel%==0 set "python=%1"
exit /b
