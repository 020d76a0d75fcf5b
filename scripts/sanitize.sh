#!/bin/sh
# Builds the solver with AddressSanitizer and UBSan, apart from the usual build, and stresses it.
set -eu
python=${PYTHON_BIN:-.venv/bin/python}
out=build/sanitized
rm -rf "$out"
mkdir -p "$out"
cp -R service/eightoff "$out/"
rm -f "$out"/eightoff/solver/*.so

# Python builds with -fwrapv, which would hide signed overflow.
checks="-fsanitize=address,undefined -fno-sanitize-recover=all -fno-wrapv -g"
CC=gcc CFLAGS="$checks" LDFLAGS="$checks" \
    "$python" setup.py --quiet build_ext --force --build-lib "$out" --build-temp "$out/temp"

# Python itself keeps memory until it exits, so leaks are left to benchmarks/memory.py.
LD_PRELOAD="$(gcc -print-file-name=libasan.so)" ASAN_OPTIONS=detect_leaks=0 PYTHONMALLOC=malloc \
    PYTHONPATH="$out" "$python" -m scripts.stress_solver "$@"
