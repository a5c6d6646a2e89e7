export CGO_ENABLED := 0

# Physics blocks give the same bits everywhere only if the compiler fuses no x*y+z, in their
# library or in package math. For plain amd64 it never does, and the flag would only cost a rebuild.
ifneq ($(shell go env GOARCH GOAMD64),amd64 v1)
export GOFLAGS += -gcflags=all=-d=fmahash=qn
endif

# Property tests try the same cases in every run. 0 picks new ones.
export RAPID_SEED ?= 1

GOLANGCI_LINT ?= go run github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0
PLATFORMS := linux/amd64 linux/arm64 windows/amd64 darwin/amd64 darwin/arm64

PREFIX ?= /usr/local
FUZZTIME ?= 5m
PACKAGES ?= ./...

.PHONY: run build test race lint cross e2e wine bench soak limits fuzz dist install uninstall clean messages

run:
	go run ./cmd/berm

build:
	go build -o bin/ ./cmd/...

test:
	go test ./...

# The race detector is the one thing that needs a C compiler.
race:
	CGO_ENABLED=1 go test -race ./...

lint:
	@unformatted=$$(gofmt -l .); test -z "$$unformatted" || { echo "gofmt: $$unformatted"; exit 1; }
	go vet -tags e2e,soak,limits,wine ./...
	$(GOLANGCI_LINT) run

cross:
	@for platform in $(PLATFORMS); do \
		echo "building for $$platform"; \
		GOOS=$${platform%/*} GOARCH=$${platform#*/} go build ./... || exit 1; \
	done

e2e: build
	go test -tags e2e -count=1 -p 1 -timeout 15m ./e2e/...

wine: build
	e2e/wine/run.sh $(PACKAGES)

bench: build
	go test -tags e2e -run '^$$' -bench 'Targets/$(ROWS)' -benchtime 1x -timeout 15m ./e2e/bench
	go test -run '^$$' -bench . -benchtime 20x ./netcode/server/boards

soak: build
	go test -tags e2e,soak -count=1 -timeout 25m -v ./e2e/soak

limits: build
	go test -tags e2e,limits -count=1 -p 1 -timeout 15m -v -run AtTheLimit ./e2e/limits ./e2e/window

fuzz:
	e2e/fuzz.sh $(FUZZTIME)

# This needs gettext.
messages:
	go run ./e2e/messages/template > ui/locale/languages/berm.pot
	for po in ui/locale/languages/*.po; do \
		msgmerge --quiet --no-fuzzy-matching --no-wrap $$po ui/locale/languages/berm.pot | msgattrib --no-obsolete --no-wrap -o $$po; \
	done

dist:
	assets/dist/dist.sh $(PLATFORMS)

# The desktop finds what opens a link or a file through these indexes. With DESTDIR, the package manager rebuilds them.
define refresh_desktop
	-test -n "$(DESTDIR)" || update-mime-database "$(PREFIX)/share/mime"
	-test -n "$(DESTDIR)" || update-desktop-database "$(PREFIX)/share/applications"
endef

install: build
	go run ./assets/dist/extras files bin/extras $$(go env GOOS)
	assets/dist/install.sh bin bin/extras "$(DESTDIR)$(PREFIX)" "$(PREFIX)/bin/berm"
	$(refresh_desktop)

uninstall:
	cd "$(DESTDIR)$(PREFIX)" && rm -rf bin/berm bin/berm-server share/doc/berm \
		share/applications/berm.desktop share/mime/packages/berm.xml share/icons/hicolor/*/apps/berm.png
	$(refresh_desktop)

clean:
	rm -rf bin dist
