#!/usr/bin/env bash
# Usage: packaging/windows_zip.sh BUILD_FOLDER
# Packs what windows.sh built in BUILD_FOLDER/windows, with the manual and the example, into
# BUILD_FOLDER/ticktrace-VERSION-windows.zip, and prints that name. The example's run and the version
# come from the build for this machine, in BUILD_FOLDER.
set -euo pipefail

source_dir=$(cd "$(dirname "$0")/.." && pwd)
build=$(cd "$1" && pwd)
name=$("$build/ticktrace" --version | tr ' ' -)
package=$build/windows/$name

# With the line ends that every version of Notepad shows.
as_text() { sed 's/$/\r/' "$1" >"$2"; }

# A reference to another of our pages, such as ticktrace-verify(1), becomes a link.
as_html() {
    mandoc -T html -O style=manual.css "$1" |
        sed -E 's|<b>(ticktrace[a-z-]*)</b>\(([157])\)|<a href="\1.\2.html">&</a>|g'
}

write_index() {
    local page
    echo '<!DOCTYPE html><html lang="en"><meta charset="utf-8"><title>ticktrace manual</title>'
    echo '<link rel="stylesheet" href="manual.css"><h1>ticktrace manual</h1><dl>'
    for page in "$source_dir"/man/ticktrace{.1,-*.1,-*.5,-*.7}; do
        page=${page##*/}
        printf '<dt><a href="%s.html">%s(%s)</a></dt><dd>%s</dd>\n' "$page" "${page%.*}" "${page##*.}" \
            "$(sed -n '/^\.SH NAME/ { n; s/^[^ ]* \\- //; s/\\-/-/g; p; }' "$source_dir/man/$page")"
    done
    echo '</dl></html>'
}

rm -rf "$package" "$build/$name-windows.zip"
mkdir -p "$package"/{manual,zones,example,licences}
cp "$build/windows/ticktrace.exe" "$package"
as_text "$source_dir/packaging/windows_readme.txt" "$package/README.txt"
cp "$source_dir"/zones/{bhop_example.yaml,zones.schema.json} "$package/zones"
cp "$build/examples/bhop_example.replay" "$package/example"

for page in "$source_dir"/man/*.[157]; do as_html "$page" >"$package/manual/${page##*/}.html"; done
write_index >"$package/manual/index.html"
cp "$source_dir/packaging/manual.css" "$package/manual"

as_text "$source_dir/LICENSE" "$package/licences/ticktrace.txt"
for licence in "$build"/windows/licences/*; do
    as_text "$licence" "$package/licences/${licence##*/}.txt"
done

(cd "$build/windows" && zip -qrX "../$name-windows.zip" "$name")
echo "$name-windows.zip"
