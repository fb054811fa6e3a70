#!/usr/bin/env bash
# Usage: docs/make-report-picture.sh [BUILD_FOLDER]
# Remakes docs/report.png from a tampered run on the example course. It needs chromium and python3.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
build=$(realpath "${1:-$root/build}")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

"$build/tests/support/make_example" --cut 3 run.replay
"$build/ticktrace" verify --fail-on none --zones "$root/zones" --format html -o report.html run.replay
python3 "$root/tests/support/browser.py" --photograph --height 1346 report.html
cp report.png "$root/docs/report.png"
