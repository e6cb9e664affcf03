# This file must work with just 1.21, which Ubuntu 24.04 ships.
set positional-arguments
_system := if os_family() == "windows" { error("These tools need Linux, macOS or WSL, though the solvers do not.") } else { "" }

# Tools that are up to date run without Cargo, whose lock an editor's check may hold. Otherwise
# Cargo shows what it builds, or what it waits for.
tools := ```
    built="${CARGO_TARGET_DIR:-target}/debug/xtask"
    [ -x "$built" ] || exit 0
    sources="crates/xtask/src crates/xtask/template crates/xtask/judges.toml crates/judge/src crates/bundler/src"
    [ -n "$(find $sources -type f ! -name '.*' ! -name '*~' -newer "$built")" ] || echo "$built"
```
xtask := (if tools == "" { "cargo run --package xtask --" } else { quote(join(justfile_directory(), tools)) }) + " --from " + quote(invocation_directory())

[no-exit-message]
@_default:
    echo "For a contestant:"
    just --list --unsorted --list-heading "" | awk '$1 == "test" { print "\nFor a maintainer:" } { print }'

# A change of branch can leave ignored files behind, and Cargo could then not even build the tools.
[no-exit-message]
@_crates:
    for folder in crates/*/; do [ -f "$folder/Cargo.toml" ] || cargo metadata --no-deps --format-version 1 >/dev/null 2>&1 || \
        { echo "error: $folder has no Cargo.toml, which stops Cargo: move it out of crates/, or delete it" >&2; exit 2; }; done

# Scaffold another problem: NAME [--checker | --interactive] [--like SOLVER]
[no-exit-message]
@new NAME *ARGS: _crates
    {{ xtask }} new "$@"

# Scaffold each problem that Competitive Companion sends: [--port N] [--like SOLVER]
[no-exit-message]
@listen *ARGS: _crates
    {{ xtask }} listen "$@"

# Run a solver on standard input, or on a file: SOLVER [FILE] [--debug]
[no-cd]
[no-exit-message]
@run SOLVER *ARGS: _crates
    {{ xtask }} run "$@"

# Judge the fixtures: [SOLVER [CASE]] [--show] [--debug]
[no-exit-message]
@fixtures *ARGS: _crates
    {{ xtask }} fixtures "$@"

# Search for a wrong answer: [SOLVER] [--seconds N] [--seed N] [--size N] [--debug]
[no-exit-message]
@stress *ARGS: _crates
    {{ xtask }} stress "$@"

# Put a submission on the clipboard, and judge it: [SOLVER] [--short]
[no-exit-message]
@copy *ARGS: _crates
    {{ xtask }} copy "$@"

# Write the one-file submissions: [SOLVER]
[no-exit-message]
@bundle *ARGS: _crates
    {{ xtask }} bundle "$@"

# Build and run the submissions as each judge does: [SOLVER] [--judge NAME] [--short]
[no-exit-message]
@judges *ARGS: _crates
    {{ xtask }} judges "$@"

# Run the tests, or one crate's: [-p CRATE] [cargo test's arguments]
[no-exit-message]
@test *ARGS: _crates
    case " $* " in *" -p"* | *" --package"*) {{ xtask }} test -- "$@" ;; *) {{ xtask }} test -- --workspace "$@" ;; esac

# Accept changed snapshots; a wrong answer still fails: [SOLVER]
[no-exit-message]
@snapshots SOLVER="*": _crates
    INSTA_UPDATE=always {{ xtask }} test -- --package "$1" --test fixtures

# Time everything against the baselines: [SOLVER | io-fast | shapes | tools] [WORK] [--against COMMIT]
[no-exit-message]
@bench *ARGS: _crates
    {{ xtask }} bench "$@"

# Check formatting, clippy and rustdoc
[no-exit-message]
@lint: _crates
    cargo fmt --all --check
    cargo clippy --workspace --all-targets --locked -- --deny warnings
    RUSTDOCFLAGS="--deny warnings" cargo doc --workspace --no-deps --locked

# Compare the scanner with str::parse and with the plain one, on random text
[no-exit-message]
@fuzz SECONDS="600": _crates
    FUZZ_SECONDS="$1" cargo test --package io-fast --tests --profile checked -- --ignored --nocapture

# Check that the solvers install from their packages and from git
[no-exit-message]
@package: _crates
    {{ xtask }} package
