@rem Has the berm.exe beside this file open your berm: links, levels and replays.
@"%~dp0berm.exe" register
@pause
