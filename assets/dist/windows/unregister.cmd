@rem Undoes register.cmd.
@"%~dp0berm.exe" register --remove
@pause
