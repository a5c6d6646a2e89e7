<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
	<mime-type type="application/x-berm-level">
		<comment>Berm or X-Moto level</comment>
		<sub-class-of type="application/xml"/>
		<icon name="berm"/>
		<glob pattern="*.lvl"/>
	</mime-type>
	<mime-type type="application/x-berm-replay">
		<comment>Berm or X-Moto replay</comment>
		<icon name="berm"/>
		<glob pattern="*.rpl"/>
	</mime-type>
</mime-info>
