@echo off
rem Starts MathTray on Windows, whatever Python is there. The script named start says how to use it.
setlocal
set "UV_UNMANAGED_INSTALL=%~dp0.uv"
set "PATH=%~dp0.uv;%PATH%"
if not defined UV_SYSTEM_CERTS set "UV_SYSTEM_CERTS=true"

call uv --version >nul 2>&1
if not errorlevel 1 goto run
echo Fetching uv, which brings Python and the libraries, into "%~dp0.uv" 1>&2
rem Windows PowerShell cannot load its own modules by the paths that PowerShell 7 hands down.
set "PSModulePath="
powershell -NoProfile -ExecutionPolicy Bypass -Command "irm https://astral.sh/uv/install.ps1 | iex" 1>&2
call uv --version >nul 2>&1
if not errorlevel 1 goto run
echo uv could not be fetched. Check the internet, or see docs\technicians\laptop.md. 1>&2
exit /b 1

:run
set "first=%~1-"
set "usual="
if "%first:~0,1%"=="-" set "usual=run --open"
uv run --project "%~dp0." mathtray %usual% %*
