# This file must work with just 1.21, which Ubuntu 24.04 ships.
set positional-arguments
_system := if os_family() == "windows" { error("These tools need Linux, macOS or WSL, though the solvers do not.") } else { "" }

# Tools that are up to date run without Cargo, whose lock an editor's check may hold. Otherwise
# Cargo shows what it builds, or what it waits for.
tools := ```
    built="${CARGO_TARGET_DIR:-target}/debug/xtask"
    [ -x "$built" ] || exit 0
    sources="Cargo.toml crates/tools/xtask/template crates/tools/xtask/judges.toml"
    for tool in xtask judge bundler; do sources="$sources crates/tools/$tool/Cargo.toml crates/tools/$tool/src"; done
    [ -n "$(find $sources -type f ! -name '.*' ! -name '*~' -newer "$built")" ] || echo "$built"
```
xtask := (if tools == "" { "cargo run --quiet --package xtask --" } else { quote(join(justfile_directory(), tools)) }) + " --from " + quote(invocation_directory())

[no-exit-message]
@_default:
    echo "For a contestant:"
    just --list --unsorted --list-heading "" | awk '$1 == "test" { print "\nFor a maintainer:" } { print }'

# A change of branch can leave ignored files behind, and Cargo could then not even build the tools.
[no-exit-message]
@_crates:
    for folder in crates/*/; do [ -f "$folder/Cargo.toml" ] || [ "$folder" = crates/tools/ ] || \
        cargo metadata --no-deps --format-version 1 >/dev/null 2>&1 || \
        { echo "error: $folder has no Cargo.toml, which stops Cargo: move it out of crates/, or delete it" >&2; exit 2; }; done

# After an edit of a manifest, Cargo may find nothing to build. The tools then need a newer date.
[no-exit-message]
@_tools: _crates
    [ -n {{ quote(tools) }} ] || { cargo build --package xtask && touch -c "${CARGO_TARGET_DIR:-target}/debug/xtask"; }

# Scaffold another problem: NAME [--checker | --interactive] [--like SOLVER]
[no-exit-message]
@new NAME *ARGS: _tools
    {{ xtask }} new "$@"

# Scaffold each problem that Competitive Companion sends: [--port N] [--like SOLVER]
[no-exit-message]
@listen *ARGS: _tools
    {{ xtask }} listen "$@"

# Run a solver on standard input, or on a file: SOLVER [FILE] [--debug]
[no-cd]
[no-exit-message]
@run SOLVER *ARGS: _tools
    {{ xtask }} run "$@"

# Judge the fixtures: [SOLVER [CASE]] [--show] [--debug]
[no-exit-message]
@fixtures *ARGS: _tools
    {{ xtask }} fixtures "$@"

# Search for a wrong answer: [SOLVER] [--seconds N] [--seed N] [--size N] [--debug]
[no-exit-message]
@stress *ARGS: _tools
    {{ xtask }} stress "$@"

# Put a submission on the clipboard, and judge it: [SOLVER] [--short]
[no-exit-message]
@copy *ARGS: _tools
    {{ xtask }} copy "$@"

# Write the one-file submissions: [SOLVER]
[no-exit-message]
@bundle *ARGS: _tools
    {{ xtask }} bundle "$@"

# Build and run the submissions as each judge does: [SOLVER] [--judge NAME] [--short]
[no-exit-message]
@judges *ARGS: _tools
    {{ xtask }} judges "$@"

# Run the tests, or one crate's: [-p CRATE] [cargo test's arguments]
[no-exit-message]
@test *ARGS: _tools
    case " $* " in *" -p"* | *" --package"*) {{ xtask }} test -- "$@" ;; *) {{ xtask }} test -- --workspace "$@" ;; esac

# Accept changed snapshots; a wrong answer still fails: [SOLVER]
[no-exit-message]
@snapshots SOLVER="*": _tools
    INSTA_UPDATE=always {{ xtask }} test -- --package "$1" --test fixtures

# Time everything against the baselines: [SOLVER | io-fast | tools] [WORK] [--against COMMIT]
[no-exit-message]
@bench *ARGS: _crates
    cargo run --quiet --package bench -- --from {{ quote(invocation_directory()) }} "$@"

# Check formatting, clippy and rustdoc
[no-exit-message]
@lint: _crates
    cargo fmt --all --check
    cargo clippy --workspace --all-targets --locked -- --deny warnings
    RUSTDOCFLAGS="--deny warnings" cargo doc --workspace --no-deps --locked

# Compare the scanner with str::parse and with a naive model, on random text
[no-exit-message]
@fuzz SECONDS="600": _crates
    FUZZ_SECONDS="$1" cargo test --package io-fast --tests --profile checked -- --ignored --nocapture

# Check that the solvers install from their packages and from git
[no-exit-message]
@package: _tools
    {{ xtask }} package
