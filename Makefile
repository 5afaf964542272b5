# `make help` lists the targets.

NODE_BIN := fixtures/node_modules/.bin
BENCH ?= $(patsubst bench/%/main.go,%,$(wildcard bench/*/main.go))
# The slowest packages start first. Browser tests mostly wait for frames, so more packages run at once than two cores suggest.
PACKAGES ?= ./easel ./executor . ./easel/internal/toolbox ./...
TEST_JOBS ?= 4

# Codecs and loops over pixels start no goroutines, and watching them for races takes much of the tests' time.
CODECS := image/... compress/... hash/... encoding/base64 github.com/tetratelabs/wazero/... golang.org/x/image/... \
	github.com/fogleman/gg github.com/golang/freetype/... github.com/lucasb-eyer/go-colorful \
	$(addprefix github.com/underpaint/underpaint/,easel/internal/probe easel/internal/stray easel/internal/steer internal/base/geom)
# The planner is watched in one test of its own, and not in each painting.
PLANNER := github.com/underpaint/underpaint/artist/internal/...
race = CGO_ENABLED=1 go test -p $(TEST_JOBS) -race -vet=off $(foreach package,$(1),-gcflags=$(package)=-race=false) -timeout 30m

# The gallery's paintings are optional outside data (see docs/architecture.md). Without them, the demos paint the built-in picture.
PAINTINGS ?= ../shared/data/images
GALLERY ?= $(if $(PICTURE),out/gallery,$(if $(wildcard $(PAINTINGS)),docs/gallery,out/gallery))
PORTRAIT_CROP := 50,0,380,296
sitter = $(if $(PICTURE),"$(PICTURE)",$(wildcard $(PAINTINGS)/$(1)))

# Holds a newer Node when the one on the system is too old.
export PATH := $(CURDIR)/.tools/bin:$(PATH)
export PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD := 1

.PHONY: build gallery demo demo-3d test lint format bench dist npm api browser node-packages clean help
.NOTPARALLEL:

build: ## Build bin/underpaint
	go build -tags nodynamic -o bin/underpaint ./cmd/underpaint

demo: browser build ## Paint the built-in picture; DEMO=name runs another demo
	bin/underpaint demo $(DEMO)

demo-3d: browser node-packages ## Click objects by name in a Three.js app; ARGS=-headed shows it
	go run ./demos/orrery $(ARGS)

gallery: browser node-packages ## Repaint docs/gallery; PICTURE=file uses your own picture and writes to out/gallery
	@mkdir -p $(GALLERY)
	go run ./demos/engraving -o $(GALLERY)/engraving.png $(call sitter,pearl-earring.jpg)
	go run ./demos/sketch -o $(GALLERY)/sketch.png $(call sitter,mona-lisa.png)
	go run ./demos/portrait -o $(GALLERY)/portrait.png $(if $(PICTURE),,$(if $(call sitter,astronaut.png),-crop $(PORTRAIT_CROP))) $(call sitter,astronaut.png)
	go run ./demos/swirls -o $(GALLERY)/swirls.png $(call sitter,starry-night.jpg)
	go run ./demos/timelapse -o $(GALLERY)/timelapse.gif $(call sitter,pearl-earring.jpg)
	go run ./demos/comic -o $(GALLERY)/comic.gif $(call sitter,mona-lisa.png)
	go run ./demos/apps -app excalidraw -o $(GALLERY)/excalidraw.png $(call sitter,pearl-earring.jpg)
	go run ./demos/apps -app painterro -o $(GALLERY)/painterro.png $(call sitter,starry-night.jpg)
	go run ./demos/apps -app js-draw -o $(GALLERY)/js-draw.png $(call sitter,mona-lisa.png)
	go run ./demos/apps -app tldraw -o $(GALLERY)/tldraw.png $(call sitter,astronaut.png)
	go run ./demos/logo -o $(GALLERY)/logo.png $(if $(PICTURE),"$(PICTURE)")

# On a fresh machine, Go compiles while the downloads run. The linter has vetted the code already.
test: ## Lint, check types and run all tests with the race detector
	@go build ./... & scripts/ensure-system.sh browser fonts compiler && scripts/ensure-node-packages.sh; status=$$?; wait; exit $$status
	@$(MAKE) --no-print-directory lint
	node --test $$(find . -name node_modules -prune -o -name '*.test.mjs' -print)
	$(call race,$(CODECS)) -run TestTheSeedAloneDecidesThePlan ./artist
	$(call race,$(CODECS) $(PLANNER)) $(PACKAGES)

lint: node-packages ## Run golangci-lint, Biome and tsc
	scripts/golangci-lint.sh run ./...
	$(NODE_BIN)/biome ci --error-on-warnings .
	$(NODE_BIN)/tsc --project tsconfig.json
	$(NODE_BIN)/tsc --project npm/tsconfig.json

format: node-packages ## Format Go and JavaScript
	scripts/golangci-lint.sh fmt ./...
	$(NODE_BIN)/biome check --write .

bench: browser node-packages ## Run all benchmarks; BENCH=name runs one, with flags from ARGS
	@scripts/ensure-system.sh fonts
	@failed=; for name in $(BENCH); do go run ./bench/$$name $(ARGS) || failed="$$failed $$name"; done; \
	test -z "$$failed" || { echo "benchmarks that failed:$$failed" >&2; exit 1; }

dist: ## Build release archives for Linux, macOS and Windows in dist/; PLATFORMS=linux/amd64 builds one
	@scripts/dist.sh

npm: ## Build the Playwright package, with this machine's binary in it, in dist/
	@scripts/npm.sh

api: ## Add new exported names, flags, JSON fields and MCP schemas to the record in api/
	UNDERPAINT_RECORD=1 go test -count=1 -run 'Kept$$' ./internal/testkit/compat ./cmd/underpaint

browser: ## Install Chromium from the system's packages, if there is no browser
	@scripts/ensure-system.sh browser

node-packages: ## Install the pinned libraries and linters, if they are out of date
	@scripts/ensure-node-packages.sh

clean: ## Remove what was built
	rm -rf bin dist out .tools

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  %-14s %s\n", $$1, $$2 }' Makefile
