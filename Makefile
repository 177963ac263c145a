# Each target installs what it needs and lacks, saying so first.

GAMES := attractor button-madness egg-toss
PANELS := restouch35 breadboard-kit st75161 st7796
SITE := target/web
PORT := 8160
# `palmetto build`. Where rustup cannot download, scripts/need-rust puts another Rust in target/tools.
BUILD := PATH="$(CURDIR)/target/tools/rust/bin:$$PATH" target/debug/palmetto-build
THE_GAMES := -p palmetto-images --bin games
BOARD_FEATURES := --features "$(FEATURES:%=palmetto-app/%)"
CARGO_FUZZ := target/tools/bin/cargo-fuzz
FUZZ_SECONDS := 60
NPM_RUN := npm --prefix tests run --silent
SUITES := test-rust test-board test-browser test-replay test-outside

ifeq ($(origin APP),command line)
$(error To build an app of your own, run `palmetto build` in its folder. docs/shipping.md tells how)
endif

.PHONY: all simulator prc run test $(SUITES) twins lint firmware flash web serve page bench dist fuzz pictures released-core clean tools builder
# Cargo uses every core already, and `dist` and `simulator` both write target/release/palmetto.
.NOTPARALLEL:

all: simulator
	@$(MAKE) --no-print-directory prc || { echo "The simulator is built, and \`make run\` opens it." \
	  "Once the fault above is mended, \`make prc\` builds the Palm applications." >&2; exit 1; }

simulator: tools
	cargo build --release -p palmetto -p palmetto-rc

prc: builder
	@for game in $(GAMES); do \
	  $(BUILD) palm -p palmetto-images --bin $$game -o target/prc/$$game.prc || exit; done

run: simulator
	target/release/palmetto $(ARGS)

test: $(SUITES)

# Plain `cargo test`, and the Rust tests that need more than Rust and SDL2.
test-rust: dist prc
	@scripts/need openbox palm-pdb strace xvfb xdotool
	for app in list panics; do $(BUILD) palm -p $$app -o target/palm-tests/$$app.prc || exit; done
	$(BUILD) palm -p todo -o target/prc/todo.prc
	cargo test --workspace --features palmetto-palm-tests/prc --tests -- --include-ignored
	cargo test --workspace --doc

test-board: twins firmware tests/node_modules
	$(NPM_RUN) test:board
	$(NPM_RUN) test:pico2

test-browser: twins web tests/node_modules
	@scripts/need chromium firefox geckodriver webkit xvfb
	$(BUILD) web -p todo -o target/web-todo
	$(BUILD) web -p list -o target/web-list
	$(BUILD) web -p logs --log -o target/web-logs
	$(BUILD) web -p palmetto-web --bin panics-web
	cargo build -p palmetto-site
	$(NPM_RUN) test:browser

test-replay: twins firmware web tests/node_modules
	$(NPM_RUN) test:replay

test-outside: tools builder tests/node_modules
	$(NPM_RUN) test:outside

# The desktop programs that the other hosts' screens are compared with.
twins: tools
	cargo build --release -p palmetto -p palmetto-rc -p todo

# Runs clippy on each crate of $(2), as it is compiled by `palmetto build $(1)`.
cross-clippy = for crate in $(2); do $(BUILD) $(1) -p $$crate --clippy -- -D warnings || exit; done
EXAMPLES := dice snake tally todo tower
APPS := "palmetto-images --bin games" "logs --log" $(EXAMPLES)
OWN_BOARDS := "palmetto-pico --bin bench" "palmetto-pico --bin replay" thermostat own-board

lint: tools builder tests/node_modules
	@scripts/need-rust rustfmt clippy
	@scripts/need c++ actionlint
	PATH="$$PATH:target/tools/bin" actionlint .github/workflows/*.yml
	cargo fmt --all --check
	cargo clippy --workspace --all-targets --features palmetto-fuzz/libfuzzer,palmetto-palm-tests/prc -- -D warnings
	$(call cross-clippy,pico --board st7796,$(APPS))
	$(call cross-clippy,pico,$(OWN_BOARDS))
	$(call cross-clippy,pico --pico2 --board st7796,"palmetto-images --bin games")
	$(call cross-clippy,pico --pico2,"palmetto-pico --bin replay" thermostat own-board)
	$(call cross-clippy,web,$(APPS) "palmetto-web --bin panics-web")
	$(call cross-clippy,palm,"palmetto-images --bin attractor" $(EXAMPLES) list panics)
	RUSTDOCFLAGS=-Dwarnings cargo doc --no-deps -p palmetto-web -p palmetto-palm
	@ls target/doc/palmetto_web/macro.application.html target/doc/palmetto_palm/macro.application.html >/dev/null
	$(NPM_RUN) lint

# For each model of the Pico: its flag, its Rust target, and the end of its images' names.
FLAG_pico2 := --pico2
TARGET_pico := thumbv6m-none-eabi
TARGET_pico2 := thumbv8m.main-none-eabihf
ENDING_pico2 := -pico2
# The other images that the emulator runs. Figures are measured only on the first Pico.
EMULATED_APPS := tally todo
TESTS_pico := bench replay
TESTS_pico2 := replay

# Builds the binary $(2), with the arguments $(3), as the image $(1). The emulator needs its ELF file too.
image = $(BUILD) pico $(FLAG_$*) --bin $(2) $(3) -o target/firmware/$(1)$(ENDING_$*).uf2 && \
  cp target/$(TARGET_$*)/firmware/$(2) target/firmware/$(1)$(ENDING_$*).elf

firmware: images-pico images-pico2

images-%: builder
	@for panel in $(PANELS); do \
	  $(call image,palmetto-$$panel,games,-p palmetto-images --board $$panel $(BOARD_FEATURES)) || exit; done
	@for app in $(EMULATED_APPS); do $(call image,$$app-st7796,$$app,-p $$app --board st7796) || exit; done
	@$(call image,logs-st75161,logs,-p logs --board st75161 --log)
	@$(call image,thermostat-st7796,thermostat-pico,-p thermostat)
	@for test in $(TESTS_$*); do $(call image,$$test,$$test,-p palmetto-pico) || exit; done

flash:
	@$(if $(filter $(PANEL),$(PANELS)),,$(error Name the panel: $(PANELS:%=PANEL=%)))
	@$(MAKE) --no-print-directory builder
	@$(BUILD) pico $(THE_GAMES) --board $(PANEL) $(BOARD_FEATURES) --flash $(if $(DRIVE),--drive "$(DRIVE)")

web: builder
	@$(BUILD) web $(THE_GAMES) -o "$(SITE)"

serve: builder
	@$(BUILD) web $(THE_GAMES) -o "$(SITE)" --serve --port $(PORT)

page: tests/node_modules
	$(NPM_RUN) bundle

bench: simulator images-pico tests/node_modules
	@scripts/need xvfb
	cargo build --release -p palmetto -p palmetto-rc --example plain_chaos
	$(NPM_RUN) bench -- $(ARGS)

dist: tools
	@scripts/need cmake
	@scripts/dist

fuzz: $(CARGO_FUZZ)
	@scripts/fuzz $(FUZZ_SECONDS)

pictures: simulator
	target/release/palmetto play docs/pictures/play.script --seed 4 --handheld --gif docs/pictures/play.gif
	target/release/palmetto preview docs/pictures/order.rcp --png docs/pictures

released-core:
	@scripts/need-rust
	@scripts/need cc
	resources/released-core/build

clean:
	cargo clean

tools:
	@scripts/need-rust
	@scripts/need cc sdl2

builder:
	@scripts/need-rust rust-src
	@scripts/need cc
	cargo build -p palmetto-build

$(CARGO_FUZZ):
	@scripts/need-rust
	@scripts/need cc c++
	@echo "Installing cargo-fuzz into target/tools."
	cargo install --quiet --locked --debug --root target/tools --version "^0.13" cargo-fuzz

tests/node_modules: tests/package-lock.json
	@scripts/need node
	@echo "Installing the emulator and the linters into tests/node_modules."
	npm --prefix tests ci --silent
	@touch $@
