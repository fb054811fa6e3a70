#!/bin/sh
# Usage: embed.sh COLOURS.css REPORT.css TABLES.js >assets.c
# Writes the C file that defines the strings of assets.h. It runs only POSIX tools, so it works
# the same when cross-compiling.
set -eu
export LC_ALL=C

# Every report carries the style sheet, so it is packed. These go: comments on lines of their own,
# indentation, line ends, a rule's last semicolon, and the spaces around braces and after a colon,
# semicolon or comma, even inside quotes. An empty line becomes a line end.
style=$(awk '
    /^ *\/\*/, /\*\// { next }
    { sub(/^ +/, ""); css = css ($0 == "" ? "\n" : $0) }
    END {
        gsub(/: /, ":", css); gsub(/; /, ";", css); gsub(/, /, ",", css)
        gsub(/ *[{] */, "{", css); gsub(/;? *[}]/, "}", css)
        print css
    }' "$1" "$2")
script=$(sed '/^ *\/\//d' "$3")

# A list of bytes needs no escaping, and C limits the length of a string literal.
define() {
    echo "const char $1[] = {"
    printf '%s\n' "$2" | od -A n -v -t o1 | sed "s/[0-7][0-7]*/'\\\\&',/g"
    echo '0};'
}

echo '#include "output/html/assets.h"'
define report_css "$style"
define tables_js "$script"
