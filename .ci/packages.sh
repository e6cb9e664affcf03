# shellcheck shell=sh
# What the scripts beside this file use to find and install programs.

PATH="$PATH:${CARGO_HOME:-$HOME/.cargo}/bin"

have() { command -v "$1" >/dev/null 2>&1; }

fail() {
    echo "error: $1" >&2
    exit 1
}

install_packages() {
    have apt-get || fail "install these with your system's package manager, then run this again: $*"
    as_root=
    if [ "$(id -u)" != 0 ]; then
        have sudo || fail "run this as root, then try again: apt-get install $*"
        as_root=sudo
    fi
    echo "Missing: $*. Installing with apt-get." >&2
    $as_root apt-get update -qq
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "$@"
}

# Whether version $2 is version $1 or later.
at_least() {
    [ "$(printf '%s\n' "$1" "$2" | sort -t . -k 1,1n -k 2,2n | head -n 1)" = "$1" ]
}

# The version of package $1 that apt-get would install, if any.
packaged_version() {
    LC_ALL=C apt-cache policy "$1" 2>/dev/null | sed -n 's/^ *Candidate: \([0-9.]*\).*/\1/p'
}

is_old_rustc() { RUSTUP_AUTO_INSTALL=0 "$1" -V 2>/dev/null | grep -q '^rustc 1\.63\.'; }

# Prints the path of a Rust 1.63 compiler. It looks where `just judges` does.
find_old_rustc() {
    if [ -n "${OLD_RUSTC:-}" ]; then
        is_old_rustc "$OLD_RUSTC" || fail "OLD_RUSTC names $OLD_RUSTC, which is not a Rust 1.63 compiler."
        echo "$OLD_RUSTC"
        return
    fi
    {
        for toolchain in 1.63 1.63.0; do
            RUSTUP_AUTO_INSTALL=0 rustup which --toolchain "$toolchain" rustc 2>/dev/null || true
        done
        echo "$PATH" | tr : '\n' | sed 's|$|/rustc|'
    } | while read -r rustc; do
        if is_old_rustc "$rustc"; then echo "$rustc"; fi
    done | head -n 1 | grep .
}

# Installs the system's rustc only if that is 1.63, as Debian 12's is, and prints its path.
install_old_rustc() {
    if have apt-get && [ "$(id -u)" = 0 ]; then apt-get update -qq >&2; fi
    case $(packaged_version rustc) in 1.63.*) install_packages rustc >&2 ;; esac
    find_old_rustc ||
        fail "Rust 1.63 is missing: run 'rustup toolchain install 1.63 --profile minimal', or name one in OLD_RUSTC."
}

install_just() {
    packaged=$(packaged_version just)
    if at_least 1.21 "${packaged:-0}" && { [ "$(id -u)" = 0 ] || have sudo; }; then
        install_packages just
    else
        # It only starts other programs, so optimising it would gain nothing.
        echo "just is missing: installing it with 'cargo install just --locked --debug'." >&2
        CARGO_PROFILE_DEV_DEBUG=false cargo install just --locked --debug
    fi
}
