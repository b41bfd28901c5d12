#include "source/archive.h"
#include "util/file.h"
#include "util/process.h"
#include "util/scratch.h"
#include "util/text.h"

/* Runs `script` in `scratch`, and returns the path of the file "archive" that it makes. */
static char *make_archive(const Scratch *scratch, const char *script)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(ProcessResult) result = process_check(
        ARGV("bash", "-ec", script), &(ProcessOptions){.folder = scratch->path}, &error);
    g_assert_no_error(error);
    g_assert_nonnull(result);
    return g_build_filename(scratch->path, "archive", NULL);
}

#define TREE "mkdir -p p/sub; echo top >p/a.yaml; echo low >p/sub/a.yaml; ln -s a.yaml p/l.yaml; "

static void test_members(gconstpointer script)
{
    g_autoptr(Scratch) scratch = scratch_new(NULL, NULL);
    g_autofree char *path = make_archive(scratch, script);
    g_autoptr(GPtrArray) names = archive_list(path, NULL);
    strings_sort(names);
    g_autofree char *list = strings_join(names, " ");
    g_assert_cmpstr(list, ==, "p/a.yaml p/sub/a.yaml");

    g_autoptr(GPtrArray) by_name = archive_read_members(path, ARGV("*.yaml"), KIB, NULL);
    g_assert_cmpuint(by_name->len, ==, 2);
    g_autoptr(GPtrArray) by_path = archive_read_members(path, ARGV("*/a.yaml"), KIB, NULL);
    g_assert_cmpuint(by_path->len, ==, 1);
    g_assert_cmpstr(g_bytes_get_data(((ArchiveMember *)by_path->pdata[0])->data, NULL), ==,
                    "top\n");

    g_autoptr(GError) error = NULL;
    g_assert_null(archive_read_members(path, ARGV("a.yaml"), 7, &error));
    g_assert_nonnull(strstr(error->message, "larger than the limit"));
}

static void test_cut_short(void)
{
    g_autoptr(Scratch) scratch = scratch_new(NULL, NULL);
    g_autofree char *path =
        make_archive(scratch, "seq 99999 >f; tar -czf archive f; truncate -s 90000 archive");
    g_autoptr(GError) error = NULL;
    g_assert_null(archive_list(path, &error));
    g_assert_nonnull(strstr(error->message, "as an archive"));
}

/* Each script makes an archive that would write the file "outside/f". */
static void test_stays_in_its_folder(gconstpointer script)
{
    g_autoptr(Scratch) scratch = scratch_new(NULL, NULL);
    g_autofree char *whole =
        g_strconcat("mkdir inside outside; echo old >outside/f; echo new >f; ", script, NULL);
    g_autofree char *path = make_archive(scratch, whole);
    g_autofree char *inside = g_build_filename(scratch->path, "inside", NULL);
    g_autofree char *outside = g_build_filename(scratch->path, "outside", "f", NULL);
    g_assert_false(archive_unpack(path, inside, NULL));
    g_autofree char *text = file_read_text(outside, KIB, NULL);
    g_assert_cmpstr(text, ==, "old\n");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/archive/tar", TREE "tar -cJf archive ./p", test_members);
    g_test_add_data_func("/archive/cpio", TREE "find p | cpio -o -H newc >archive", test_members);
    g_test_add_func("/archive/cut-short", test_cut_short);
    g_test_add_data_func("/archive/dot-dot", "tar -cPf archive --transform 's,^,../outside/,' f",
                         test_stays_in_its_folder);
    g_test_add_data_func("/archive/through-link",
                         "ln -s ../outside l; tar -cf archive --transform 's,^f,l/f,' l f",
                         test_stays_in_its_folder);
    return g_test_run();
}
