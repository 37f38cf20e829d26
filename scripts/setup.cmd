@echo off
rem Makes .venv, the first time. Usage: scripts\setup play, or scripts\setup test
setlocal DisableDelayedExpansion
set "python="
for %%p in (python3 python py) do (
    call %%p -c "import sys; sys.exit(min(sys.version_info[:2], (3, 7)) != (3, 7))" <nul >nul 2>nul
    if not errorlevel 1 set "python=%%p"
)
if not defined python (
    echo Facilitator needs Python 3.11 to 3.14. Install it from python.org, and run this again. 1>&2
    exit /b 1
)
call %python% "%~dp0prepare.py" %*
exit /b %errorlevel%
