#!/usr/bin/env bash
# ESLint and `tsc --checkJs` on the page's JavaScript, but for the files that have no types,
# which check-page/unchecked.txt lists. Needs Node.js 20 or later.
set -euo pipefail
cd "$(dirname "$0")/check-page"

if [[ ! node_modules/.package-lock.json -nt package-lock.json ]]; then
  npm ci --ignore-scripts --no-audit --no-fund
fi

modules=../../service/eightoff/web/js

# tsc checks whatever a file imports, so the unchecked files are marked in a copy.
rm -rf build
cp -R "$modules" build
while read -r file; do
  { echo "/* eslint-disable */ // @ts-nocheck"; cat "$modules/$file"; } > "build/$file"
done < unchecked.txt

node_modules/.bin/eslint --report-unused-disable-directives-severity off build
node_modules/.bin/tsc --allowJs --checkJs
