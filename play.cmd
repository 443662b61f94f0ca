@echo off
rem Double-click this on Windows. Like "make play", it sets up .venv and opens the table page.
setlocal
chcp 65001 >nul
cd /d "%~dp0"
set "RECENT=import sys; sys.exit(sys.version_info < (3, 11))"
set OWN=.venv\Scripts\python.exe

%OWN% -c "import pip" >nul 2>&1
if %errorlevel%==0 goto install

rem The launcher first: "python" may be only a link to the Microsoft Store.
set FOUND=py -3
%FOUND% -c "%RECENT%" >nul 2>&1
if %errorlevel%==0 goto create
set FOUND=python
%FOUND% -c "%RECENT%" >nul 2>&1
if %errorlevel%==0 goto create
echo ejd needs Python 3.11 or later. Install it from python.org, then double-click this file again.
findstr /b /l "[1]" "%~f0"
goto failed

:create
if not exist pyproject.toml goto unextracted
%FOUND% -m venv --clear .venv
if not %errorlevel%==0 goto uninstalled

:install
%OWN% -c "import filecmp, sys; sys.exit(not filecmp.cmp('pyproject.toml', '.venv/product'))" >nul 2>&1
if %errorlevel%==0 goto play
echo Setting up. This takes a minute, and needs the internet.
findstr /b /l "[2]" "%~f0"
%OWN% -m pip install --quiet --disable-pip-version-check --only-binary :all: .
if not %errorlevel%==0 goto uninstalled
copy /b /y pyproject.toml .venv\product >nul

:play
rem This folder's code is what runs. An editable install would break Python 3.11 in a folder with a Japanese name.
set "PYTHONPATH=%CD%\host;%CD%\firmware;%PYTHONPATH%"
%OWN% -m ejd play %*
if %errorlevel%==0 exit /b 0
goto failed

:unextracted
echo This file needs the rest of its folder. Right-click the ZIP file, choose Extract All, and open it there.
findstr /b /l "[3]" "%~f0"
goto failed

:uninstalled
echo Setting up failed. Check the internet connection, and that you may write to this folder, then try again.
findstr /b /l "[4]" "%~f0"

:failed
pause
exit /b 1

rem cmd.exe can misread the lines round a Japanese one, so these stand where it never runs.
[1] Python 3.11 以降が必要です。python.org からインストールして、もう一度このファイルをダブルクリックしてください。
[2] 準備しています。1分ほどかかり、インターネット接続が必要です。
[3] このファイルだけでは動きません。ZIP を右クリックして「すべて展開」を選び、展開したフォルダーで開いてください。
[4] 準備に失敗しました。インターネット接続と、このフォルダーに書き込めることを確かめて、やり直してください。
