#!/usr/bin/env bash
# Usage: packaging/windows.sh FOLDER
# Builds FOLDER/ticktrace.exe, and FOLDER/licences, those of all that is in it.
# `./quickstart windows` installs what this needs.
# shellcheck disable=SC2034 # libraries.sh reads them
set -euo pipefail

source_dir=$(cd "$(dirname "$0")/.." && pwd)
# shellcheck source=packaging/libraries.sh
. "$source_dir/packaging/libraries.sh"
[ $# = 1 ] || die "give the folder to build in"

target=windows host=x86_64-w64-mingw32
export CC=$host-gcc-win32 AR=$host-ar RANLIB=$host-ranlib
export CFLAGS=-O2 LDFLAGS='' LIBS=''
# Windows' own printf and strtod differ from C's, in digits too. MinGW's do not. The libraries'
# headers have to be told that they are not for DLLs.
export CPPFLAGS='-D__USE_MINGW_ANSI_STDIO=1 -DYAML_DECLARE_STATIC -DLIBARCHIVE_STATIC -DLZMA_API_STATIC'

more_libraries=tre:tre
build_libraries
build_program "$1" ticktrace.exe '-static -s' mingw-w64-x86-64-dev
