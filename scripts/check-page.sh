#!/usr/bin/env bash
# ESLint and `tsc --checkJs` on the page's JavaScript, but for the files in check-page/unchecked.txt,
# which have no types. Needs Node.js 20 or later.
set -euo pipefail
cd "$(dirname "$0")/check-page"

if [[ ! node_modules/.package-lock.json -nt package-lock.json ]]; then
  npm ci --ignore-scripts --no-audit --no-fund
fi

# tsc checks whatever a file imports, so the unchecked files are marked in a copy.
rm -rf build
cp -R ../../service/eightoff/web/js build
while read -r file; do
  { echo "/* eslint-disable */ // @ts-nocheck"; cat "../../service/eightoff/web/js/$file"; } > "build/$file"
done < unchecked.txt

node_modules/.bin/eslint --report-unused-disable-directives-severity off build
node_modules/.bin/tsc --allowJs --checkJs
