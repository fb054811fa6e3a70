#include "tests/support/suite.h"

#include <stdlib.h>

int main(int count, char **arguments)
{
    Suite *suite = suite_create(count > 0 ? arguments[0] : "ticktrace");
    TCase *tests = tcase_create("tests");
    tcase_set_timeout(tests, 600); /* only to end a hang; speed is the benchmark's business */
    add_tests(tests);
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    const int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
