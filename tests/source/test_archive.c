#include <unistd.h>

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

/* Each script makes an archive in which "p/é" is "text". */
static void test_reads_as_unpacked(gconstpointer script)
{
    g_autoptr(Scratch) scratch = scratch_new(NULL, NULL);
    g_autofree char *whole = g_strconcat("mkdir p out; echo text >p/é; ", script, NULL);
    g_autofree char *path = make_archive(scratch, whole);
    g_autoptr(GPtrArray) names = archive_list(path, NULL);
    g_assert_true(strings_contain(names, "p/é"));
    g_autoptr(GPtrArray) members = archive_read_members(path, ARGV("p/é"), KIB, NULL);
    g_assert_cmpuint(members->len, ==, 1);
    g_assert_cmpstr(g_bytes_get_data(((ArchiveMember *)members->pdata[0])->data, NULL), ==,
                    "text\n");

    g_autofree char *folder = g_build_filename(scratch->path, "out", NULL);
    g_autofree char *file = g_build_filename(folder, "p/é", NULL);
    g_assert_true(archive_unpack(path, folder, NULL));
    g_autofree char *text = file_read_text(file, KIB, NULL);
    g_assert_cmpstr(text, ==, "text\n");
}

/* Each script makes an archive of the files "a" and "b". */
static void test_no_cut_passes(gconstpointer script)
{
    g_autoptr(Scratch) scratch = scratch_new(NULL, NULL);
    g_autofree char *whole = g_strconcat("seq 300 >a; seq 9 >b; ", script, NULL);
    g_autofree char *path = make_archive(scratch, whole);
    gboolean is_whole = FALSE;
    g_assert_true(archive_check_end(path, &is_whole, NULL) && is_whole);
    g_autoptr(GBytes) bytes = file_read(path, MIB, NULL);
    for (off_t size = (off_t)g_bytes_get_size(bytes) - 1; size > 0; size--) {
        g_assert_cmpint(truncate(path, size), ==, 0);
        /* Too short to be recognised, it is at least not called whole. */
        if (archive_check_end(path, &is_whole, NULL) && (is_whole || size >= 512))
            g_error("a cut at %ld bytes passes", (long)size);
    }
}

static void test_other_files(void)
{
    g_autoptr(Scratch) scratch = scratch_new(NULL, NULL);
    const char *const scripts[] = {"seq 999 >archive", "truncate -s 9999 archive", ": >archive"};
    for (gsize i = 0; i < G_N_ELEMENTS(scripts); i++) {
        g_autofree char *script = g_strconcat("rm -f archive; ", scripts[i], NULL);
        g_autofree char *path = make_archive(scratch, script);
        gboolean is_whole = TRUE;
        g_assert_true(archive_check_end(path, &is_whole, NULL));
        g_assert_false(is_whole || archive_is_readable(path));
    }
    g_autofree char *path = make_archive(scratch, "gzip </dev/null >archive");
    g_autoptr(GBytes) nothing = archive_read_compressed(path, KIB, NULL);
    g_assert_cmpuint(g_bytes_get_size(nothing), ==, 0);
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

#define ZIP "python3 -m zipfile -c archive "

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/archive/tar", TREE "tar -cJf archive ./p", test_members);
    g_test_add_data_func("/archive/cpio", TREE "find p | cpio -o -H newc >archive", test_members);
    g_test_add_func("/archive/cut-short", test_cut_short);
    g_test_add_func("/archive/other-files", test_other_files);
    const struct {
        const char *name;
        GTestDataFunc test;
        const char *script;
    } cases[] = {
        {"/archive/names/zip", test_reads_as_unpacked, ZIP "p"},
        {"/archive/names/pax", test_reads_as_unpacked, "tar -H pax -cf archive p"},
        {"/archive/names/absolute", test_reads_as_unpacked,
         "tar -cPf archive --transform 's,^,/,' p"},
        {"/archive/links/tar", test_reads_as_unpacked, "ln p/é a; tar -cf archive ./a p"},
        {"/archive/links/cpio", test_reads_as_unpacked,
         "ln p/é a; ls p/é a -U | cpio -o -H newc >archive"},
        {"/archive/appended", test_reads_as_unpacked,
         "mkdir -p old/p; echo old >old/p/é; tar -C old -cf archive p; tar -rf archive p"},
        {"/archive/end/tar", test_no_cut_passes,
         "tar -b 1 -cf archive a b; truncate -s -512 archive"},
        {"/archive/end/gzip", test_no_cut_passes, "tar -czf archive a b"},
        {"/archive/end/bzip2", test_no_cut_passes, "tar -cjf archive a b"},
        {"/archive/end/xz", test_no_cut_passes, "tar -c a b | xz -0 >archive"},
        {"/archive/end/zstd", test_no_cut_passes, "tar --zstd -cf archive a b"},
        {"/archive/end/zip", test_no_cut_passes, ZIP "a b"},
        {"/archive/end/patch", test_no_cut_passes, "gzip <a >archive"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
        g_test_add_data_func(cases[i].name, cases[i].script, cases[i].test);
    g_test_add_data_func("/archive/dot-dot", "tar -cPf archive --transform 's,^,../outside/,' f",
                         test_stays_in_its_folder);
    g_test_add_data_func("/archive/through-link",
                         "ln -s ../outside l; tar -cf archive --transform 's,^f,l/f,' l f",
                         test_stays_in_its_folder);
    return g_test_run();
}
