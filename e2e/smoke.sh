#!/usr/bin/env bash
# Starts a server on loopback and joins it with "berm netcheck". It runs on Linux, on macOS and in Git's shell on Windows.
#
#   smoke.sh BERM BERM-SERVER
set -euo pipefail
berm=$1 server=$2 address=127.0.0.1:41300

work=$(mktemp -d)
printf '[internet]\nstun = []\n' >"$work/berm.toml"
BERM_HOME=$work/server "$server" --listen "$address" </dev/null >"$work/log" 2>&1 &
pid=$!
trap 'kill "$pid" || true; wait; cat "$work/log"; rm -rf "$work"' EXIT

for _ in $(seq 60); do
	if grep -q msg=listening "$work/log"; then
		break
	fi
	sleep 1
done
BERM_HOME=$work "$berm" netcheck "$address" | tee "$work/report"
grep -q ' udp=yes ' "$work/report"
