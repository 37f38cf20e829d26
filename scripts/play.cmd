@echo off
rem Sets everything up, the first time, and runs Facilitator with the same arguments.
call "%~dp0setup.cmd" play
if errorlevel 1 exit /b 1
"%~dp0..\.venv\Scripts\facilitator.exe" %*
exit /b %errorlevel%
