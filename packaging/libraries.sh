# shellcheck shell=bash disable=SC2154
# Cross-builds the libraries that ticktrace links, from Debian's source packages. A target's script,
# such as wasi.sh, sources this file, sets what is listed below, and calls build_libraries and then
# build_program.
#
#   target         a name for the target's folder in the cache
#   host           its triplet, for configure
#   CC AR RANLIB CFLAGS CPPFLAGS LDFLAGS LIBS     exported, as for configure
#   NAME_flags     optional: more preprocessor flags for one library, such as xz_flags
#   more_libraries optional: what only this target needs, each as NAME:PACKAGE
#
# The sources are fetched once for all targets, and a library is built again only when its recipe or
# its flags change. Nothing is written outside the cache, which may be deleted at any time.
# $JOBS is how many compilers may run at once, and $CONFIGURE_FLAGS go to ticktrace's configure.

jobs=${JOBS:-$(nproc)}
cache=${XDG_CACHE_HOME:-$HOME/.cache}/ticktrace

die() {
    echo "${0##*/}: $1" >&2
    exit 2
}

# logged FILE COMMAND...: runs a command, and shows the end of its output only if it fails.
logged() {
    local log=$1 status
    shift
    # Not as the condition of an `if`, which would switch off `set -e` inside a function.
    set +e
    (
        set -e
        "$@"
    ) >"$log" 2>&1
    status=$?
    set -e
    [ $status = 0 ] && return
    tail -n 40 "$log" >&2
    die "this failed: $* (see $log)"
}

# apt-get with lists of its own, so that the system's are left as they are.
private_apt() {
    apt-get -o Dir::Etc::SourceList=/dev/null -o Dir::Etc::SourceParts="$cache/apt/sources" \
        -o Dir::State::Lists="$cache/apt/lists" -o Dir::Cache="$cache/apt/cache" \
        -o APT::Sandbox::User="$(id -un)" "$@"
}

# Asks for source packages wherever the system asks for this release's binary ones.
prepare_apt() {
    local parts file
    [ -z "${apt_is_ready:-}" ] || return 0
    rm -rf "$cache/apt/sources"
    mkdir -p "$cache"/apt/{sources,lists/partial,cache}
    eval "$(apt-config shell file Dir::Etc::SourceList/f parts Dir::Etc::SourceParts/d)"
    for file in "$file" "$parts"*.list "$parts"*.sources; do
        grep -Eqs "[[:space:]]$release([[:space:]-]|$)" "$file" || continue
        sed -E -e '/^deb-src /d' -e 's/^deb /deb-src /' -e 's/^Types:.*/Types: deb-src/' "$file" \
            >"$cache/apt/sources/${file##*/}"
    done
    # One source without source packages fails the update, though the others have all that is needed.
    private_apt update -qq 2>"$cache/apt/update.log" || true
    apt_is_ready=yes
}

# A mirror may list a security update whose files it does not have. Then the release's own is taken.
download() {
    cd "$2" || return
    private_apt source --download-only "$1" || private_apt source --download-only "$1/$release"
    dpkg-source -x "$(find . -name '*.dsc' | sort | tail -n 1)" unpacked
}

# fetch PACKAGE: leaves its source, with Debian's patches applied, in $cache/sources/PACKAGE.
fetch() {
    local scratch=$cache/sources/$1.download
    [ ! -d "$cache/sources/$1" ] || return 0
    prepare_apt
    rm -rf "$scratch"
    mkdir -p "$scratch"
    logged "$cache/sources/$1.log" download "$1" "$scratch"
    mv "$scratch/unpacked" "$cache/sources/$1"
    rm -rf "$scratch"
}

# Each recipe runs in a copy of its source, and installs into $prefix.

configure() {
    [ -x configure ] || autoreconf -fi
    ./configure --host="$host" --prefix="$prefix" --libdir="$prefix/lib" --disable-shared \
        --disable-dependency-tracking "$@"
}

# Debian's patches make some generated files look out of date.
make_as_is() {
    make -j "$jobs" ACLOCAL=: AUTOCONF=: AUTOHEADER=: AUTOMAKE=: "$@"
}

build_zlib() {
    CFLAGS="$CFLAGS $CPPFLAGS" CHOST=$host ./configure --static --prefix="$prefix"
    make -j "$jobs" install
}

build_bzip2() {
    make -j "$jobs" CC="$CC" AR="$AR" RANLIB="$RANLIB" CFLAGS="$CFLAGS" libbz2.a
    cp libbz2.a "$prefix/lib"
    cp bzlib.h "$prefix/include"
}

build_xz() {
    configure --disable-threads --disable-encoders --disable-nls --disable-assembler
    make_as_is -C src/liblzma install
}

build_zstd() {
    make -j "$jobs" -C lib PREFIX="$prefix" ZSTD_LIB_COMPRESSION=0 ZSTD_LIB_DICTBUILDER=0 \
        ZSTD_LEGACY_SUPPORT=0 ZSTD_NO_ASM=1 install-static install-includes install-pc
}

build_yaml() {
    configure
    make_as_is SUBDIRS='include src' install
}

build_jansson() {
    configure
    make_as_is SUBDIRS=src install
}

# Only the digests and the encodings are used, which are a few of its two hundred files.
build_nettle() {
    configure --disable-public-key --disable-assembler --disable-documentation --disable-openssl \
        CC_FOR_BUILD=cc
    make -j "$jobs" install-static install-headers install-pkgconfig nettle_SOURCES="$(echo \
        base{16,64}-{en,de}code.c sha{1,256}{,-compress,-meta}.c write-be32.c)"
}

# Regular expressions for a target whose C library has none. Like the C library's in the "C" locale,
# they work on bytes.
build_tre() {
    configure --disable-{agrep,approx,wchar,multibyte,nls} --without-alloca
    make_as_is SUBDIRS=lib install
}

# Its build system makes the amalgamation with programs for this machine, and the one file that
# results needs nothing but a compiler.
build_sqlite() {
    env -u CC -u CFLAGS -u CPPFLAGS -u LDFLAGS -u LIBS ./configure --disable-tcl CFLAGS=-O0
    env -u CC -u CFLAGS -u CPPFLAGS -u LDFLAGS -u LIBS make sqlite3.c sqlite3.pc prefix="$prefix"
    # shellcheck disable=SC2086 # lists of flags
    $CC $CFLAGS $CPPFLAGS -DSQLITE_OMIT_LOAD_EXTENSION -c sqlite3.c
    $AR rcs "$prefix/lib/libsqlite3.a" sqlite3.o
    cp sqlite3.h "$prefix/include"
    sed -e "s|^prefix=.*|prefix=$prefix|" -e '/^Libs.private/d' sqlite3.pc \
        >"$prefix/lib/pkgconfig/sqlite3.pc"
}

# Only the half that reads archives is built. The rest walks and writes file systems.
build_archive() {
    # On Windows it would give names in the system's code page, and read a tar's in the console's.
    sed -i -E 's/setlocale\(LC_CTYPE, NULL\)/NULL/; s/Get(ACP|OEMCP)\(\)/CP_UTF8/' libarchive/archive_string.c
    configure --disable-{bsdtar,bsdcat,bsdcpio,acl,xattr} \
        --without-{libb2,iconv,lz4,cng,openssl,xml2,expat}
    local file objects=()
    for file in libarchive/archive_{acl,blake2s{,p}_ref,check_magic,cryptor,entry{,_sparse,_xattr}}.c \
        libarchive/archive_{hmac,options,ppmd[78],rb,string{,_sprintf},util,virtual,read,windows}.c \
        libarchive/archive_read_{add_passphrase,open_memory,set_options}.c \
        libarchive/archive_read_support_filter_{bzip2,gzip,xz,zstd}.c \
        libarchive/archive_read_support_format_{7zip,empty,rar,rar5,raw,tar,zip}.c; do
        objects+=("${file%.c}.lo")
    done
    make_as_is am_libarchive_la_OBJECTS="${objects[*]}" install-libLTLIBRARIES \
        install-includeHEADERS install-pkgconfigDATA
}

# build_library NAME PACKAGE
build_library() {
    local own_flags=${1}_flags stamp=$prefix/$1.built recipe work=$prefix/work
    recipe="$(declare -f build_library "build_$1") $CC $CFLAGS $CPPFLAGS $LDFLAGS $LIBS ${!own_flags:-}"
    [ "$(cat "$stamp" 2>/dev/null)" != "$recipe" ] || return 0
    echo "Building $2 for $target"
    fetch "$2"
    rm -rf "$work"
    cp -a "$cache/sources/$2" "$work"
    (
        cd "$work" || exit
        CPPFLAGS="$CPPFLAGS -I$prefix/include ${!own_flags:-}" LDFLAGS="$LDFLAGS -L$prefix/lib" \
            logged "$prefix/$1.log" "build_$1"
    )
    { head -n 1 "$work/debian/changelog" | cut -d ' ' -f 1,2 && cat "$work/debian/copyright"; } \
        >"$prefix/licences/$2"
    rm -rf "$work"
    echo "$recipe" >"$stamp"
}

# Sets $prefix to the folder that holds the libraries, and points pkg-config at it alone.
build_libraries() {
    local library
    command -v apt-get >/dev/null || die "the libraries' sources come from apt: use Debian or Ubuntu"
    release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
    prefix=$cache/$target
    export PKG_CONFIG_LIBDIR=$prefix/lib/pkgconfig PKG_CONFIG_PATH=
    mkdir -p "$cache/sources" "$prefix"/{include,lib/pkgconfig,licences}
    exec 9>"$cache/lock"
    flock 9
    for library in zlib:zlib bzip2:bzip2 xz:xz-utils zstd:libzstd yaml:libyaml jansson:jansson \
        nettle:nettle sqlite:sqlite3 archive:libarchive ${more_libraries:-}; do
        build_library "${library%:*}" "${library#*:}"
    done
    exec 9>&-
}

# build_program FOLDER PROGRAM LINK-FLAGS RUNTIME-PACKAGE
# Builds PROGRAM in FOLDER, and collects the licences of all that is in it in FOLDER/licences.
build_program() {
    local flags runtime_licence=/usr/share/doc/$4/copyright
    read -ra flags <<<"${CONFIGURE_FLAGS:-}"
    flags+=(--host="$host" --disable-tests LDFLAGS="-L$prefix/lib $3" PKG_CONFIG='pkg-config --static')
    mkdir -p "$1"
    cd "$1" || return
    if [ ! -f Makefile ] || [ "$(cat .flags 2>/dev/null)" != "${flags[*]}" ]; then
        logged configure.out "$source_dir/configure" "${flags[@]}"
        echo "${flags[*]}" >.flags
    fi
    # A library that was built again has to be linked again.
    [ -z "$(find "$prefix/lib" -name '*.a' -newer "$2" 2>/dev/null)" ] || rm "$2"
    logged make.out make -j "$jobs" "$2"
    rm -rf licences
    cp -R "$prefix/licences" licences
    [ ! -f "$runtime_licence" ] || cp "$runtime_licence" "licences/$4" # a slim system has no docs
}
