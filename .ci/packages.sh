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
