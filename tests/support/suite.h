/* Each test program is one file that defines this function; suite.c has the main. */
#ifndef TICKTRACE_TESTS_SUITE_H
#define TICKTRACE_TESTS_SUITE_H

#include <check.h>

void add_tests(TCase *tests);

#endif
