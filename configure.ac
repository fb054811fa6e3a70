AC_PREREQ([2.69])
AC_INIT([ticktrace], [2.0.0])
AC_CONFIG_SRCDIR([src/base/error.c])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_CANONICAL_HOST
dnl On Windows, GCC does not align the stack for vectors of 32 bytes, yet moves them as if it had.
dnl MinGW's isfinite draws a warning at every use. Each stack is as large as Linux makes it.
AS_CASE([$host_os],
  [wasi*], [platform=wasi PLATFORM_CFLAGS=],
  [mingw*], [platform=windows
    PLATFORM_CFLAGS='-Wa,-muse-unaligned-vector-move -Wno-float-conversion'
    LDFLAGS="$LDFLAGS -Wl,--stack,8388608"],
  [platform=posix PLATFORM_CFLAGS=-pthread])
AM_CONDITIONAL([WASI], [test $platform = wasi])
AM_CONDITIONAL([WINDOWS], [test $platform = windows])
AC_SUBST([PLATFORM_CFLAGS])

AC_PROG_CC
AM_PROG_AR
AC_PROG_RANLIB
AC_SYS_LARGEFILE

m4_ifndef([PKG_PROG_PKG_CONFIG], [m4_fatal([pkg-config is missing: install the package pkg-config])])
PKG_PROG_PKG_CONFIG

dnl REQUIRE_LIBRARY(VARIABLE, PKG-CONFIG-MODULE, DEBIAN-PACKAGE, LIST-TO-JOIN)
dnl FILE_LIBS is for what only opens archives and databases, which the core does without.
AC_DEFUN([REQUIRE_LIBRARY], [
  PKG_CHECK_MODULES([$1], [$2], [],
    [AC_MSG_ERROR([the library $2 is missing: install the package $3])])
  LIBRARY_CFLAGS="$LIBRARY_CFLAGS $[]$1[]_CFLAGS"
  $4="$[]$1[]_LIBS $[]$4"])
REQUIRE_LIBRARY([YAML], [yaml-0.1], [libyaml-dev], [LIBS])
REQUIRE_LIBRARY([ZLIB], [zlib], [zlib1g-dev], [LIBS])
REQUIRE_LIBRARY([JANSSON], [jansson], [libjansson-dev], [LIBS])
REQUIRE_LIBRARY([SQLITE], [sqlite3], [libsqlite3-dev], [FILE_LIBS])
REQUIRE_LIBRARY([NETTLE], [nettle], [nettle-dev], [LIBS])
REQUIRE_LIBRARY([ARCHIVE], [libarchive], [libarchive-dev], [FILE_LIBS])
REQUIRE_LIBRARY([LZMA], [liblzma], [liblzma-dev], [LIBS])
AS_IF([test $platform = windows], [
  REQUIRE_LIBRARY([TRE], [tre], [libtre-dev], [LIBS])
  dnl Its regex.h is in a folder of its own.
  LIBRARY_CFLAGS="$LIBRARY_CFLAGS -isystem $($PKG_CONFIG --variable=includedir tre)/tre"])
AC_SUBST([LIBRARY_CFLAGS])
AC_SUBST([FILE_LIBS])

AC_SEARCH_LIBS([sqrt], [m])
AC_SEARCH_LIBS([iconv_open], [iconv])

AC_ARG_ENABLE([tests], [AS_HELP_STRING([--disable-tests], [build without the Check library])])
AS_IF([test "x$enable_tests" != xno], [
  PKG_CHECK_MODULES([CHECK], [check], [],
    [AC_MSG_ERROR([the library check is missing: install the package check, or pass --disable-tests])])])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat compiler warnings as errors])])
dnl -Wpsabi is about how vectors are passed in calls, and ours go only to inlined functions.
WARNING_CFLAGS="-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes -Wno-psabi \
-Wmissing-prototypes -Wold-style-definition -Wformat=2 -Wcast-qual -Wwrite-strings -Wvla -Wundef"
AS_IF([test "x$enable_werror" = xyes], [WARNING_CFLAGS="$WARNING_CFLAGS -Werror"])
AC_SUBST([WARNING_CFLAGS])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
