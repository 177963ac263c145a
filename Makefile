# Each target installs what it needs and lacks, saying so first.

BOARD := thumbv6m-none-eabi

.PHONY: all run test lint pictures clean tools

all: tools
	cargo build --release -p palmetto -p palmetto-rc

run: all
	target/release/palmetto $(ARGS)

test: tools
	@scripts/need xvfb xdotool
	cargo test --workspace

lint: tools
	@scripts/need-rust rustfmt clippy
	cargo fmt --all --check
	cargo clippy --workspace --all-targets -- -D warnings
	scripts/cross $(BOARD) build -p palmetto-os -p palmetto-games

clean:
	cargo clean

tools:
	@scripts/need-rust
	@scripts/need cc sdl2
