#!/bin/sh
# Installs the programs that tests need, where that takes no prompt. Otherwise it says how, and the
# tests that need them are skipped. Outside CI only Redis is installed unasked.
set -u
PATH="$PATH:/usr/sbin:$PWD/.venv/programs/bin"

missing=""
want() { command -v "$1" >/dev/null || missing="$missing $2"; }

want redis-server redis-server
if [ -n "${CI:-}" ]; then
    want fc-solve freecell-solver-bin
    want nginx nginx-light
    # Debian keeps the server's programs off the PATH.
    ls /usr/lib/postgresql/*/bin/initdb >/dev/null 2>&1 || want initdb postgresql
    want pgbouncer pgbouncer
    want ps procps
    want chromium chromium
    want firefox-esr firefox-esr
    want openssl openssl
    want curl curl
    want jq jq
    want node nodejs
    want npm npm
    if ! command -v docker-compose >/dev/null && command -v micromamba >/dev/null; then
        micromamba create --quiet --yes --prefix "$PWD/.venv/programs" -c conda-forge docker-compose
    fi
    want docker-compose docker-compose
fi
[ -n "$missing" ] || exit 0

as_root=""
[ "$(id -u)" -eq 0 ] || as_root="sudo -n"
# shellcheck disable=SC2086
if command -v apt-get >/dev/null && $as_root true 2>/dev/null; then
    $as_root apt-get update -qq
    $as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends $missing >/dev/null && exit 0
fi
echo "Could not install:$missing. The tests that need it will be skipped." >&2
echo "On Debian or Ubuntu: sudo apt-get install$missing. On macOS: brew install redis." >&2
[ -z "${CI:-}" ]
