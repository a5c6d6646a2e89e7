#!/usr/bin/env bash
# Runs the Windows build under Wine 10, from the project's root: its unit tests, and then the real programs. It needs root.
#
#   run.sh PACKAGE...    whose unit tests to run
set -euo pipefail
export WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' # no offers to download, and no entries in your menus

version=$(wine --version 2>/dev/null || true)
if [[ ! $version =~ ^wine-[1-9][0-9] ]]; then
	echo "this needs Wine 10 or later as \"wine\", and found ${version:-none}" >&2
	exit 1
fi

# unit_tests RUNNER PACKAGE... Wine's server opens every socket, so it must start in the same network namespace.
# shellcheck disable=SC2329 # it is called in that namespace, below
unit_tests() {
	ip link set lo up
	unset DISPLAY WAYLAND_DISPLAY
	mkdir "$WINEPREFIX"
	wineserver --persistent
	trap 'wineserver --kill; wineserver --wait' EXIT
	wine wineboot --init >/dev/null 2>&1
	GOOS=windows GOARCH=amd64 go test -vet=off -ldflags=-w -timeout 30m -exec "$@"
}

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
go mod download # while there is a network
go build -o "$work/runner" ./e2e/wine
status=0
WINEPREFIX=$work/prefix unshare --net bash -ec "$(declare -f unit_tests); unit_tests \"\$@\"" - "$work/runner" "$@" || status=1
GOOS=windows GOARCH=amd64 go build -o bin/ ./cmd/...
CI=true go test -tags e2e,wine -count=1 -timeout 15m ./e2e/wine || status=1
exit "$status"
