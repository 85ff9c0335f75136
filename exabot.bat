@echo off
rem Double-click this to start exabot. In a terminal it takes exabot's arguments too.
setlocal
set "EXABOT_COMMAND=.\%~nx0"

set "python="
rem Without -3, py would obey the first line of start.py and might start another Python.
call :try py -3
call :try python
call :try python3
if not defined python goto missing
%python% "%~dp0start.py" %*
set code=%errorlevel%
rem After these three codes exabot has waited for a key itself. Any other may be a crash.
if "%~1"=="" if not %code%==0 if not %code%==3 if not %code%==130 pause
exit /b %code%

:missing
echo exabot needs 64-bit Python 3.11 or later. Get it from https://www.python.org/downloads/
echo and then start this file again.
if "%~1"=="" pause
exit /b 3

:try
rem It may be an old or a 32-bit Python, or only a link to the Microsoft Store.
if defined python exit /b
call %* -c "import sys; sys.exit(sys.version_info < (3, 11) or sys.maxsize < 2**32)" >nul 2>nul
if %errorlevel%==0 set "python=%*"
exit /b
