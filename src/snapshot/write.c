#include "snapshot/snapshot.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>

#include "snapshot/package_text.h"
#include "util/error.h"
#include "util/file.h"
#include "util/interrupt.h"
#include "util/scratch.h"
#include "util/text.h"

#define LONGEST_FILE_PART 100

struct SnapshotWriter {
    char *folder;
    GString *manifest;
    GHashTable *files; /* a name to its text */
};

/* The folder is replaced whole, which must not cost anyone a file of their own. */
static gboolean check_replaceable(const char *folder, GError **error)
{
    if (g_file_test(folder, G_FILE_TEST_EXISTS) && !g_file_test(folder, G_FILE_TEST_IS_DIR))
        return error_set(error, "'%s' is not a folder", folder);
    g_autofree char *path = g_build_filename(folder, SNAPSHOT_MANIFEST, NULL);
    g_autofree char *manifest = file_read_text(path, MIB, NULL);
    g_autoptr(GPtrArray) names = file_list_dir(folder);
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        g_autofree char *mention = g_strdup_printf(": %s\n", name);
        gboolean is_manifest = g_str_equal(name, SNAPSHOT_MANIFEST);
        if (!manifest || !strstr(manifest, is_manifest ? "platforms:" : mention))
            return error_set(error,
                             "'%s' holds '%s', which is no part of a snapshot; move it, or "
                             "choose another folder",
                             folder, name);
    }
    return TRUE;
}

SnapshotWriter *snapshot_writer_new(const char *folder, gboolean is_sample, GError **error)
{
    if (!check_replaceable(folder, error))
        return NULL;
    /* Through a link, it is the folder that is replaced and not the link. */
    g_autofree char *real = realpath(folder, NULL);
    SnapshotWriter *writer = g_new(SnapshotWriter, 1);
    writer->folder = g_canonicalize_filename(real ? real : folder, NULL);
    writer->files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    writer->manifest =
        g_string_new("# Written by 'ohpcgen snapshot'.\nformat: " SNAPSHOT_FORMAT "\n");
    g_string_append(writer->manifest, is_sample ? "sample: true\nplatforms:\n" : "platforms:\n");
    return writer;
}

void snapshot_writer_free(SnapshotWriter *writer)
{
    g_free(writer->folder);
    g_string_free(writer->manifest, TRUE);
    g_hash_table_unref(writer->files);
    g_free(writer);
}

/* A JSON string is a YAML one too. */
static void add_quoted(SnapshotWriter *writer, const char *start, const char *value)
{
    g_autofree char *printable = text_printable(value);
    g_autoptr(json_t) string = json_from_text(printable);
    g_autofree char *quoted = json_dumps(string, JSON_ENCODE_ANY);
    g_string_append_printf(writer->manifest, "%s %s\n", start, quoted);
}

/* Takes `text`. The file is named after its key in the manifest. */
static void add_file(SnapshotWriter *writer, const char *indent, const char *key, const char *stem,
                     char *text)
{
    g_autofree char *plain = g_strcanon(g_strndup(stem, LONGEST_FILE_PART),
                                        G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "._+-", '_');
    char *name = g_strjoin(".", plain, key, NULL);
    for (int number = 2; g_hash_table_contains(writer->files, name); number++) {
        g_free(name);
        name = g_strdup_printf("%s-%d.%s", plain, number, key);
    }
    g_hash_table_insert(writer->files, name, text);
    g_string_append_printf(writer->manifest, "%s%s: %s\n", indent, key, name);
}

static gboolean all_cover(const GPtrArray *repositories, const char *name)
{
    for (guint i = 0; i < repositories->len; i++) {
        if (!repository_covers(repositories->pdata[i], name))
            return FALSE;
    }
    return TRUE;
}

static char *format_names(const Frozen *frozen)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < frozen->reach->names->len; i++) {
        /* A snapshot of a snapshot knows no more than the first did. */
        if (all_cover(frozen->repositories, frozen->reach->names->pdata[i])) {
            package_text_append_escaped(text, frozen->reach->names->pdata[i]);
            g_string_append_c(text, '\n');
        }
    }
    return g_string_free(text, FALSE);
}

static void add_repository(SnapshotWriter *writer, const Frozen *frozen, const char *platform,
                           guint number)
{
    const Repository *repository = frozen->repositories->pdata[number];
    add_quoted(writer, "      - name:", repository->name);
    /* A path would differ from one machine to the next, and a query may hold a token. */
    g_autofree char *origin = g_strndup(repository->location, strcspn(repository->location, "?"));
    if (strstr(origin, "://"))
        add_quoted(writer, "        origin:", origin);
    if (repository->priority != REPOSITORY_DEFAULT_PRIORITY)
        g_string_append_printf(writer->manifest, "        priority: %d\n", repository->priority);
    if (repository->module_hotfixes)
        g_string_append(writer->manifest, "        module_hotfixes: true\n");
    g_autofree char *stem = g_strjoin(".", platform, repository->name, NULL);
    add_file(writer, "        ", "packages", stem,
             package_text_format(frozen->reach, number, repository));
}

void snapshot_writer_add(SnapshotWriter *writer, const Frozen *frozen)
{
    g_autofree char *platform = g_strjoin("-", frozen->distro, frozen->arch, NULL);
    g_string_append_printf(writer->manifest, "  - distros: %s\n    arches: %s\n    rules: %s\n",
                           frozen->distro, frozen->arch, frozen->uses_solver ? "solver" : "obs");
    if (frozen->config)
        add_file(writer, "    ", "prjconf", platform, g_strdup(frozen->config));
    g_string_append(writer->manifest, frozen->obs_path->len ? "    obs_path:\n" : "");
    for (guint i = 0; i < frozen->obs_path->len; i++)
        add_quoted(writer, "      -", frozen->obs_path->pdata[i]);
    add_file(writer, "    ", "names", platform, format_names(frozen));
    g_string_append(writer->manifest, "    repos:\n");
    for (guint i = 0; i < frozen->repositories->len; i++)
        add_repository(writer, frozen, platform, i);
}

static gboolean write_files(const SnapshotWriter *writer, const char *folder, GError **error)
{
    GHashTableIter iterator;
    gpointer name = NULL, text = NULL;
    g_hash_table_iter_init(&iterator, writer->files);
    while (g_hash_table_iter_next(&iterator, &name, &text)) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (!file_write(path, text, -1, error) || !interrupt_check(error))
            return FALSE;
    }
    g_autofree char *path = g_build_filename(folder, SNAPSHOT_MANIFEST, NULL);
    return file_write(path, writer->manifest->str, -1, error);
}

gboolean snapshot_writer_commit(SnapshotWriter *writer, GError **error)
{
    g_autofree char *parent = g_path_get_dirname(writer->folder);
    g_autoptr(Scratch) scratch = scratch_new(parent, error);
    if (!scratch)
        return FALSE;
    g_autofree char *fresh = g_build_filename(scratch->path, "new", NULL);
    g_autofree char *old = g_build_filename(scratch->path, "old", NULL);
    if (!write_files(writer, fresh, error) || !check_replaceable(writer->folder, error))
        return FALSE;
    /* In one step where the file system can, since what a kill leaves in `scratch` is removed. */
    if (renameat2(AT_FDCWD, fresh, AT_FDCWD, writer->folder, RENAME_EXCHANGE) == 0)
        return TRUE;
    if ((rename(writer->folder, old) == 0 || errno == ENOENT) && rename(fresh, writer->folder) == 0)
        return TRUE;
    error_set(error, "cannot replace '%s': %s", writer->folder, g_strerror(errno));
    rename(old, writer->folder);
    return FALSE;
}
