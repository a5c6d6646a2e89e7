#!/bin/sh
# Lays out an installation: for make install, the tar.gz and the .deb alike.
#
#   install.sh PROGRAMS EXTRAS ROOT COMMAND    the desktop entry runs COMMAND
set -eu
programs=$1 extras=$2 root=$3 command=$4
umask 022

mkdir -p "$root/bin" "$root/share/doc/berm"
install -m 755 "$programs/berm" "$programs/berm-server" "$root/bin"
cp -R docs "$extras/THIRD-PARTY-NOTICES.txt" "$root/share/doc/berm"
go run ./assets/dist/extras desktop "$root/share" "$command"
