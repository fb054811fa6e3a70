#!/usr/bin/env bash
# Usage: web/tools/run.sh SCRIPT.ts [ARGUMENT...]
# Runs a TypeScript file with Node.js, which cannot read one itself. Paths are relative to web/.
set -euo pipefail

cd "$(dirname "$0")/.."
# It must be below node_modules' folder to find the packages.
compiled=node_modules/.cache/${1//\//-}.mjs
node_modules/.bin/esbuild --bundle --platform=node --format=esm --packages=external \
    --log-level=warning --sourcemap=inline --outfile="$compiled" "$1"
exec node --enable-source-maps "$compiled" "${@:2}"
