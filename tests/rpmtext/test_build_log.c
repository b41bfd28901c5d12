#include <string.h>

#include "rpmtext/build_log.h"
#include "util/text.h"

static void expect(const char *log, const char *expected)
{
    g_autoptr(GPtrArray) lines = build_log_excerpt(log, strlen(log));
    g_autofree char *text = strings_join(lines, "|");
    g_assert_cmpstr(text, ==, expected);
}

static void test_first_error_in_context(void)
{
    expect("[    1s] checking for error: no\n[    1s] make all\n[    1s] gcc -Werror -c error.c\n"
           "[    2s] ld: cannot find -lsframe\r\n[    2s] 1\n2\n3\n4\n5\n6\n"
           "[    3s] error: Bad exit status from x (%build)\n[    3s] RPM build errors:\n  again\n",
           "make all|gcc -Werror -c error.c|ld: cannot find -lsframe|...|3|4|5|6|"
           "error: Bad exit status from x (%build)");
}

static void test_phases_that_passed_are_left_out(void)
{
    expect("Executing(%build): sh\nprobe.c:1:1: error: harmless\nExecuting(%install): sh\n"
           "Processing files: a\nerror: File not found: /x\nExecuting(%doc): sh\n"
           "Processing files: b\n",
           "Processing files: a|error: File not found: /x|Executing(%doc): sh|Processing files: b");
}

static void test_checks_after_rpmbuild(void)
{
    expect("Wrote: a.rpm\nRPM build warnings:\n    Macro expanded in comment\n"
           "a.x86_64: E: no-return-in-nonvoid-function a.c:3\n"
           "host failed \"build a.spec\" at noon.\n",
           "Wrote: a.rpm|a.x86_64: E: no-return-in-nonvoid-function a.c:3");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/build-log/context", test_first_error_in_context);
    g_test_add_func("/build-log/phases", test_phases_that_passed_are_left_out);
    g_test_add_func("/build-log/checks", test_checks_after_rpmbuild);
    return g_test_run();
}
