# This file must work with just 1.21, which Ubuntu 24.04 ships.
set positional-arguments
# This stands in for the shell, and its `#` turns the recipe's own line into a comment.
set windows-shell := ["powershell.exe", "-NoProfile", "-Command", "Write-Host 'These tools need Linux, macOS or WSL, though the solvers do not.'; exit 2 #"]

# The first build of the tools takes a while, so it shows its progress until they have run.
built := path_exists(env_var_or_default("CARGO_TARGET_DIR", "target") / "tools")
quiet := if built == "true" { " --quiet" } else { "" }
xtask := "cargo run --package xtask" + quiet + " -- --from " + quote(invocation_directory())

[no-exit-message]
@_default:
    just --list --unsorted

# Scaffold another problem: NAME [--checker | --interactive] [--like SOLVER]
[no-exit-message]
@new NAME *ARGS:
    {{ xtask }} new "$@"

# Scaffold each problem that Competitive Companion sends: [--port N] [--like SOLVER]
[no-exit-message]
@listen *ARGS:
    {{ xtask }} listen "$@"

# Run a solver on standard input, or on a file: SOLVER [FILE] [--debug]
[no-cd]
[no-exit-message]
@run SOLVER *ARGS:
    {{ xtask }} run "$@"

# Judge the fixtures: [SOLVER [CASE]] [--show] [--debug]
[no-exit-message]
@fixtures *ARGS:
    {{ xtask }} fixtures "$@"

# Search for a wrong answer: SOLVER [--seconds N] [--seed N] [--size N] [--debug]
[no-exit-message]
@stress *ARGS:
    {{ xtask }} stress "$@"

# Put a submission on the clipboard, and judge it: SOLVER [--short]
[no-exit-message]
@copy *ARGS:
    {{ xtask }} copy "$@"

# Write the one-file submissions: [SOLVER]
[no-exit-message]
@bundle *ARGS:
    {{ xtask }} bundle "$@"

# Build and run the submissions as each judge does: [SOLVER] [--judge NAME] [--short]
[no-exit-message]
@judges *ARGS:
    {{ xtask }} judges "$@"

# Time everything against the baselines: [SOLVER | io-fast | shapes | tools] [WORK]
[no-exit-message]
@bench *ARGS:
    {{ xtask }} bench "$@"

# Run the tests, or one crate's: [-p CRATE] [cargo test's arguments]
[no-exit-message]
@test *ARGS:
    case " $* " in *" -p"* | *" --package"*) {{ xtask }} test -- "$@" ;; *) {{ xtask }} test -- --workspace "$@" ;; esac

# Accept changed snapshots; a wrong answer still fails: [SOLVER]
[no-exit-message]
@snapshots SOLVER="*":
    INSTA_UPDATE=always {{ xtask }} test -- --package "$1" --test fixtures

# Check formatting, clippy and rustdoc
[no-exit-message]
@lint:
    cargo fmt --all --check
    cargo clippy --workspace --all-targets --locked -- --deny warnings
    RUSTDOCFLAGS="--deny warnings" cargo doc --workspace --no-deps --locked

# Compare the scanner with str::parse and with its twin, on random text
[no-exit-message]
@fuzz SECONDS="600":
    FUZZ_SECONDS="$1" cargo test --package io-fast --tests --profile checked -- --ignored --nocapture

# Check that the solvers install from their packages and from git
[no-exit-message]
@package:
    {{ xtask }} package
