# Each folder's module.am lists its sources and its tests.

AM_CPPFLAGS = -I$(srcdir)/src -I$(srcdir) -D_XOPEN_SOURCE=700 -D_DEFAULT_SOURCE \
	-DINSTALLED_ZONES='"$(pkgdatadir)/zones"' $(LIBRARY_CFLAGS)
# No fused multiply-add, so that float results are the same on every machine.
AM_CFLAGS = -std=c11 -ffp-contract=off -fno-math-errno $(WARNING_CFLAGS) $(PLATFORM_CFLAGS) \
	$(CHECK_CFLAGS)
ARFLAGS = cr

noinst_LIBRARIES = libticktrace.a
libticktrace_a_SOURCES = src/ticktrace.c src/ticktrace.h

check_LIBRARIES = tests/libsupport.a
tests_libsupport_a_SOURCES =
LDADD = tests/libsupport.a libticktrace.a $(FILE_LIBS) $(CHECK_LIBS)

check_tests =
script_tests =
test_tools =
check_PROGRAMS = $(check_tests) $(test_tools)
TESTS = $(check_tests) $(script_tests)

dist_man_MANS =
EXTRA_DIST = LICENSE README.md docs quickstart $(script_tests)
CLEANFILES =

include src/base/module.am
include src/platform/module.am
include src/io/module.am
include src/geometry/module.am
include src/model/module.am
include src/timing/module.am
include src/movement/module.am
include src/stats/module.am
include src/match/module.am
include src/verify/module.am
include src/input/module.am
include src/infer/module.am
include src/drift/module.am
include src/batch/module.am
include src/rank/module.am
include src/compare/module.am
include src/output/module.am
include src/output/html/module.am
include src/cli/module.am
include web/module.am
include formats/replay/module.am
include formats/demo/module.am
include formats/yaml/module.am
include formats/sql/module.am
include formats/profile/module.am
include formats/bsp/module.am
include formats/zone/module.am
include formats/event/module.am
include formats/record/module.am
include zones/module.am
include man/module.am
include completions/module.am
include tests/module.am
include tests/released/module.am
include tests/support/example.am
include tests/coverage.am
include tests/bench/module.am
include tests/fuzz/module.am
