@echo off
rem Sets everything up, the first time, and runs every check. Arguments go to pytest: try --quick.
setlocal
call "%~dp0setup.cmd" test
if errorlevel 1 exit /b 1
cd /d "%~dp0.."
set "PATH=%CD%\.venv\Scripts;%PATH%"
ruff check && ruff format --check && mypy && lint-imports && pytest --numprocesses auto %*
exit /b %errorlevel%
