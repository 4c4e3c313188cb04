# Installs what the checks need, once, outside the checkout.
TOOLS=${ARENA_CI_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/arena-ci}

# conda_tool NAME PACKAGE...: those packages of conda-forge, in $TOOLS/NAME.
conda_tool() {
    local prefix=$TOOLS/$1
    shift
    [ "$(cat "$prefix/.installed" 2>/dev/null)" != "$*" ] || return 0
    rm -rf "$prefix"
    micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge "$@"
    echo "$*" >"$prefix/.installed"
}

# pip_tool NAME PACKAGE...: those packages of PyPI, in $TOOLS/NAME.
pip_tool() {
    local prefix=$TOOLS/$1
    shift
    [ -x "$prefix/bin/pip" ] || python3 -m venv "$prefix"
    "$prefix/bin/pip" install --quiet --disable-pip-version-check "$@"
}

# debian_tool PACKAGE...
debian_tool() {
    if ! dpkg --status "$@" >/dev/null 2>&1; then
        apt-get update -qq
        apt-get install -qq --no-install-recommends "$@" >/dev/null
    fi
}
