# The .deb. The variables come from ../dist.sh.
name: berm
arch: ${ARCH}
version: ${VERSION}
maintainer: ${MAINTAINER}
section: games
priority: optional
description: |-
  motocross game that plays with X-Moto
  A 2D motocross game for one to four players at a machine and any number over
  a network. It speaks X-Moto's protocol and plays its levels.

  The package also holds berm-server, with a service that is off until enabled.

# The game loads these as it starts, so no tool can find them in the program.
depends:
  - libc6
  - libx11-6
  - libxcursor1
  - libxext6
  - libxi6
  - libxinerama1
  - libxrandr2
  - libxrender1
  - libgl1
  - libegl1
  - libgles2
  - passwd # useradd
recommends:
  - libasound2t64 | libasound2 # sound without PulseAudio or PipeWire
  - xclip | xsel | wl-clipboard # copying invites
  - shared-mime-info # its trigger registers levels and replays
  - desktop-file-utils # and this one's, that Berm opens them and berm: links
suggests:
  - xmoto-data

contents:
  - { src: "${TREE}", dst: /usr, type: tree, expand: true }
  - { src: assets/dist/debian/berm-server.service, dst: /usr/lib/systemd/system/berm-server.service, file_info: { mode: 0644 } }
  - { src: assets/dist/debian/berm-server.toml, dst: /etc/berm/berm-server.toml, type: config, file_info: { mode: 0644 } }

scripts:
  postinstall: assets/dist/debian/postinst
  preremove: assets/dist/debian/prerm
  postremove: assets/dist/debian/postrm
