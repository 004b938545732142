#!/usr/bin/env bash
# Runs every test, for Rust and Python. It needs only cargo and python3, and installs the rest into
# .venv. With MAZEWAVE_DATA set to a folder of real maps and pictures, their tests run too.
set -euo pipefail
cd "$(dirname "$0")"

[ -x .venv/bin/maturin ] || { python3 -m venv .venv && .venv/bin/pip install --quiet maturin; }
source .venv/bin/activate

cargo test --locked --workspace --exclude mazewave-py -- ${MAZEWAVE_DATA:+--include-ignored}
for example in crates/mazewave/examples/*.rs; do
    cargo run --locked --quiet --example "$(basename "$example" .rs)"
done

maturin develop --quiet --extras test
pytest --quiet
