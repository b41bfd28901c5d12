#include <signal.h>
#include <string.h>

#include "util/file.h"
#include "util/process.h"
#include "util/scratch.h"

static void test_streams(void)
{
    const ProcessOptions options = {.input = "a\0b", .input_size = 3};
    g_autoptr(ProcessResult) result =
        process_run(ARGV("sh", "-c", "cat; echo oh >&2; exit 7"), &options, NULL);
    g_assert_cmpmem(result->out, result->out_size, "a\0b", 3);
    g_assert_cmpstr(result->err, ==, "oh\n");
    g_assert_cmpint(result->status, ==, 7);
}

static void test_more_than_a_pipe_holds(void)
{
    g_autofree char *input = g_strnfill(4 * MIB, 'x');
    g_autoptr(ProcessResult) result =
        process_check(ARGV("cat"), &(ProcessOptions){.input = input}, NULL);
    g_assert_cmpuint(result->out_size, ==, 4 * MIB);
}

static void test_folder_and_environment(void)
{
    g_setenv("GONE", "1", TRUE);
    const ProcessOptions options = {.folder = "/", .env = ARGV("NEW=a=b", "GONE")};
    g_autoptr(ProcessResult) result =
        process_check(ARGV("sh", "-c", "echo $PWD $NEW ${GONE-unset}"), &options, NULL);
    g_assert_cmpstr(result->out, ==, "/ a=b unset\n");
}

static void test_log(void)
{
    g_autoptr(Scratch) scratch = scratch_new(NULL, NULL);
    g_autofree char *log = g_build_filename(scratch->path, "log", NULL);
    file_write(log, "0\n", -1, NULL);
    g_autoptr(ProcessResult) result = process_check(ARGV("sh", "-c", "echo 1; echo 2 >&2; echo 3"),
                                                    &(ProcessOptions){.log = log}, NULL);
    g_autofree char *text = file_read_text(log, KIB, NULL);
    g_assert_cmpstr(result->out, ==, "");
    g_assert_cmpstr(text, ==, "0\n1\n2\n3\n");
}

static gboolean is_running(const char *pid)
{
    g_autofree char *path = g_strdup_printf("/proc/%s/stat", pid);
    g_autofree char *status = file_read_text(path, 4 * KIB, NULL);
    return status && !strstr(status, ") Z ");
}

static void test_time_limit_ends_grandchildren(void)
{
    g_autoptr(ProcessResult) result = process_run(ARGV("sh", "-c", "sleep 600 & printf $!; wait"),
                                                  &(ProcessOptions){.seconds = 2}, NULL);
    g_assert_true(result->timed_out);
    g_assert_cmpint(result->status, ==, 128 + SIGTERM);
    for (int tries = 0; tries < 3000 && is_running(result->out); tries++)
        g_usleep(10000);
    g_assert_false(is_running(result->out));
}

static void expect_failure(const char *const *argv, const char *message)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(process_check(argv, NULL, &error));
    g_assert_cmpstr(error->message, ==, message);
}

static void test_failures(void)
{
    expect_failure(ARGV("no-such-program"),
                   "cannot run 'no-such-program': it is not installed, or not in PATH");
    expect_failure(ARGV("false"), "'false' failed with status 1");
    expect_failure(ARGV("sh", "-c", "seq 9 >&2; exit 1"), "'sh' failed: 5\n  6\n  7\n  8\n  9");
    expect_failure(ARGV("yes"), "'yes' wrote more than the limit of 256 MiB");
}

static void test_quote(void)
{
    g_autofree char *line = process_quote(ARGV("rpm", "--define", "a $b", ""));
    g_assert_cmpstr(line, ==, "rpm --define 'a $b' ''");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/process/streams", test_streams);
    g_test_add_func("/process/more-than-a-pipe-holds", test_more_than_a_pipe_holds);
    g_test_add_func("/process/folder-and-environment", test_folder_and_environment);
    g_test_add_func("/process/log", test_log);
    g_test_add_func("/process/time-limit", test_time_limit_ends_grandchildren);
    g_test_add_func("/process/failures", test_failures);
    g_test_add_func("/process/quote", test_quote);
    return g_test_run();
}
