#!/usr/bin/env bash
# Usage: packaging/wasi.sh FOLDER
# Builds FOLDER/ticktrace.wasm, the program for WASI, and FOLDER/licences.txt, those of all in it.
# `./quickstart web` installs what this needs.
# shellcheck disable=SC2034 # libraries.sh reads them
set -euo pipefail

source_dir=$(cd "$(dirname "$0")/.." && pwd)
# shellcheck source=packaging/libraries.sh
. "$source_dir/packaging/libraries.sh"
[ $# = 1 ] || die "give the folder to build in"

target=wasi host=wasm32-wasi
# Without -nostdlibinc, this machine's own headers would be found where WASI has none.
export CC="clang --target=$host -nostdlibinc -isystem /usr/include/$host"
export AR=llvm-ar RANLIB=llvm-ranlib NM=llvm-nm
export CFLAGS=-O2 CPPFLAGS='' LDFLAGS='' LIBS=''

# WASI has no signals, so the header that masks them is skipped.
xz_flags=-DMYTHREAD_H
# src/platform/sqlite_wasi.c gives SQLite its files.
sqlite_flags='-Os -DSQLITE_OS_OTHER=1 -DSQLITE_THREADSAFE=0 -DSQLITE_TEMP_STORE=3'
build_libraries

# With the default stack of 64 KiB, the buffers that the program keeps there overflow it. Coming
# first in memory, a stack that does overflow traps, and overwrites nothing.
link_flags='-Wl,-z,stack-size=1048576,--stack-first,--strip-all -Qunused-arguments'
build_program "$1" ticktrace "$link_flags" wasi-libc
(cat "$source_dir/LICENSE" && cd licences && tail -n +1 -- *) >licences.txt
cmp -s ticktrace ticktrace.wasm || cp ticktrace ticktrace.wasm
