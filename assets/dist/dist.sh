#!/usr/bin/env bash
# Builds the release packages into dist/, from the project's root. Linux builds them all, but only macOS can seal Berm.app.
#
#   dist.sh SYSTEM/ARCHITECTURE...
set -euo pipefail
umask 022

# Run by version, so that they and all that they need stay out of go.mod.
nfpm=github.com/goreleaser/nfpm/v2/cmd/nfpm@v2.48.0
winres=github.com/tc-hib/go-winres@v0.3.3

here=assets/dist out=$PWD/dist work=$(mktemp -d)
trap 'rm -rf "$work" cmd/*/rsrc_windows_*.syso' EXIT
version=$(go run -trimpath ./cmd/berm-server --version)
version=${version##* }

extras() { go run -trimpath "./$here/extras" "$@"; }

# build SYSTEM ARCHITECTURE FOLDER PROGRAM [LINKER-FLAGS]
# The compiler's flag is the Makefile's, for physics blocks.
build() { GOOS=$1 GOARCH=$2 go build -trimpath -gcflags=all=-d=fmahash=qn -ldflags "-s -w ${5-}" -o "$3/" "./cmd/$4"; }

# zip_up FOLDER adds the manual and the notices, and packs it.
zip_up() {
	cp -R docs "$work/extras/THIRD-PARTY-NOTICES.txt" "$work/$1"
	if command -v zip >/dev/null; then
		(cd "$work" && zip -qrX "$out/$1.zip" "$1")
	else # Git's shell on Windows has no zip
		(cd "$work" && 7z a -bso0 "$out/$1.zip" "$1")
	fi
}

pack_linux() {
	local name=berm-$version-linux-$1
	build linux "$1" "$work/linux-$1" berm
	build linux "$1" "$work/linux-$1" berm-server
	"$here/install.sh" "$work/linux-$1" "$work/extras" "$work/$name" berm
	tar -czf "$out/$name.tar.gz" -C "$work" --sort=name --owner=0 --group=0 --numeric-owner "$name"
	ARCH=$1 VERSION=$version TREE=$work/$name MAINTAINER=${MAINTAINER:-Berm} \
		go run "$nfpm" package --config "$here/debian/nfpm.yaml" --packager deb --target "$out"
}

# resources ARCHITECTURE PROGRAM MANIFEST DESCRIPTION leaves a file that go build links in.
resources() {
	go run "$winres" simply --arch "$1" --out "cmd/$2/rsrc" --manifest "$3" --icon "$work/extras/icon-256.png" \
		--product-name Berm --file-description "$4" --original-filename "$2.exe" \
		--product-version "$version" --file-version "$version"
}

pack_windows() {
	local name=berm-$version-windows-$1
	resources "$1" berm gui Berm
	resources "$1" berm-server cli "Berm server"
	build windows "$1" "$work/$name" berm -H=windowsgui
	build windows "$1" "$work/$name" berm-server
	cp "$here"/windows/*.cmd "$work/$name"
	zip_up "$name"
}

# seal FOLDER signs Berm.app and the server ad hoc. The linker has signed the program for Apple's processors,
# and macOS calls a signed program in a bundle without a seal "damaged".
seal() {
	if command -v codesign >/dev/null; then
		codesign --force --sign - "$1/berm-server" "$1/Berm.app"
		codesign --verify --strict "$1/berm-server" "$1/Berm.app"
	else
		echo "dist.sh: Berm.app is not sealed, since there is no codesign here. See docs/players/installing.md." >&2
	fi
}

pack_macos() {
	local name=berm-$version-macos program architecture
	local contents=$work/$name/Berm.app/Contents
	mkdir -p "$contents/MacOS" "$contents/Resources"
	for program in berm berm-server; do
		for architecture; do
			build darwin "$architecture" "$work/darwin-$architecture" "$program"
		done
	done
	extras universal "$contents/MacOS/berm" "$work"/darwin-*/berm
	extras universal "$work/$name/berm-server" "$work"/darwin-*/berm-server
	sed "s/@VERSION@/$version/" "$here/Info.plist" >"$contents/Info.plist"
	cp "$work/extras/berm.icns" "$work/extras/THIRD-PARTY-NOTICES.txt" "$contents/Resources"
	seal "$work/$name"
	zip_up "$name"
}

rm -rf "$out"
mkdir "$out"
extras files "$work/extras" "${@%/*}"
macs=()
for platform; do
	case $platform in
	darwin/*) macs+=("${platform#*/}") ;;
	*) "pack_${platform%/*}" "${platform#*/}" ;;
	esac
done
((${#macs[@]} == 0)) || pack_macos "${macs[@]}"
cp "$work/extras/THIRD-PARTY-NOTICES.txt" "$out"
sum=(sha256sum)
command -v sha256sum >/dev/null || sum=(shasum -a 256) # macOS
(cd "$out" && "${sum[@]}" -- * | tee "$work/sums")
mv "$work/sums" "$out/SHA256SUMS"
