# Windows and macOS themselves. Linux is .ci/run's.
name: Desktops

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  CGO_ENABLED: "0"
  GOFLAGS: -gcflags=all=-d=fmahash=qn # as in the Makefile: physics blocks give the same bits on arm64
  RAPID_SEED: "1" # as there too

jobs:
  desktop:
    name: ${{ matrix.system }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        include:
          - system: windows
            runner: windows-latest
            platforms: windows/amd64
            game: berm.exe
            server: berm-server.exe
          - system: macos
            runner: macos-latest
            platforms: darwin/amd64 darwin/arm64
            game: Berm.app/Contents/MacOS/berm
            server: berm-server
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version: 1.26.x
      - name: Test
        run: go test -timeout 25m ./...
      - name: Build the release
        if: ${{ !cancelled() }}
        run: assets/dist/dist.sh ${{ matrix.platforms }}
      - name: Unpack it
        if: ${{ !cancelled() }}
        run: |
          unzip -q dist/*.zip -d dist/unpacked
          mv dist/unpacked/berm-* dist/unpacked/berm
      - name: Check that the seal has survived the archive
        if: ${{ !cancelled() && matrix.system == 'macos' }}
        run: |
          plutil -lint dist/unpacked/berm/Berm.app/Contents/Info.plist
          codesign --verify --strict --verbose dist/unpacked/berm/Berm.app
      - name: Join its server with its netcheck
        if: ${{ !cancelled() }}
        run: e2e/smoke.sh dist/unpacked/berm/${{ matrix.game }} dist/unpacked/berm/${{ matrix.server }}
      - uses: actions/upload-artifact@v4
        with:
          name: berm-${{ matrix.system }}
          path: |
            dist/*.zip
            dist/SHA256SUMS
          if-no-files-found: error
