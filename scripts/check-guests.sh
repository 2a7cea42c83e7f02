#!/usr/bin/env bash
# Checks the format of the guests, lints and tests them, and fails if a committed .wasm file is stale.
set -euo pipefail
cd "$(dirname "$0")/../guests"

for crate in abi scheme; do
  (
    cd "$crate"
    cargo fmt --check
    cargo clippy --locked --all-targets -- -D warnings
    cargo test --locked
  )
done

(
  cd starlark
  cargo fmt --check -p tercet-starlark -p tercet-starlark-front
  # The main crate builds only for WebAssembly, and the runtime's own tests cover it.
  RUSTFLAGS='--cfg=getrandom_backend="unsupported"' \
    cargo clippy --locked --workspace --all-targets --target wasm32-unknown-unknown -- -D warnings
  cargo test --locked -p tercet-starlark-front
  node notices.js --check
)

(
  cd quickjs
  cargo fmt --check
  # It builds only for WebAssembly, and the runtime's own tests cover it.
  cargo clippy --locked --target wasm32-unknown-unknown -- -D warnings
)

(cd python && ruff check --no-cache . && ruff format --no-cache --check .)
../packages/runtime-python/node_modules/.bin/pyright -p python

node ../scripts/build-wasm.js --check
