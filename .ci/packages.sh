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

install_just() {
    packaged=$(LC_ALL=C apt-cache policy just 2>/dev/null | sed -n 's/^ *Candidate: \([0-9.]*\).*/\1/p')
    if at_least 1.21 "${packaged:-0}" && { [ "$(id -u)" = 0 ] || have sudo; }; then
        install_packages just
    else
        # It only starts other programs, so optimising it would gain nothing.
        echo "just is missing: installing it with 'cargo install just --locked --debug'." >&2
        CARGO_PROFILE_DEV_DEBUG=false cargo install just --locked --debug
    fi
}
