set positional-arguments
set quiet
set no-exit-message

# The first build of the tools takes a while, so that one shows its progress.
built := path_exists(env("CARGO_TARGET_DIR", "target") / "debug/xtask")
xtask := "cargo run --package xtask" + if built == "true" { " --quiet --" } else { " --" }

_default:
    just --list --unsorted

# Run every test
test *ARGS:
    cargo test --workspace "$@"

# Check formatting, clippy and rustdoc
lint:
    cargo fmt --all --check
    cargo clippy --workspace --all-targets --locked -- --deny warnings
    RUSTDOCFLAGS="--deny warnings" cargo doc --workspace --no-deps --locked

# Run a solver on standard input, or on a file
[no-cd]
run SOLVER *ARGS:
    {{ xtask }} run "$@"

# Judge the fixtures: [SOLVER] [--debug]
fixtures *ARGS:
    {{ xtask }} fixtures "$@"

# Hunt for a wrong answer: SOLVER [--seconds N] [--seed N] [--debug]
stress *ARGS:
    {{ xtask }} stress "$@"

# Write the one-file submissions: [SOLVER]
bundle *ARGS:
    {{ xtask }} bundle "$@"

# Build and run the submissions as each judge does: [SOLVER] [--old-rustc PATH]
judges *ARGS:
    {{ xtask }} judges "$@"

# Scaffold another problem
new NAME:
    {{ xtask }} new "$@"

# Time everything against the baselines: [SOLVER | io-fast]
bench *ARGS:
    {{ xtask }} bench "$@"

# Accept changed snapshots; a wrong answer still fails
snapshots:
    INSTA_UPDATE=always cargo test --workspace --test fixtures

# Compare the scanner with str::parse on random text
fuzz SECONDS="600":
    FUZZ_SECONDS="$1" cargo test --package io-fast --lib --profile checked -- --ignored --nocapture

# Check that the solvers install from their packages and from git
package:
    {{ xtask }} package
