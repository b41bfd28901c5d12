#include "fix/checksums.h"

#include <string.h>

#include "bump/bump.h"
#include "checkout/hand_written.h"
#include "util/file.h"

static void give_up(const Package *package, const LintOptions *options, const char *why)
{
    g_message("a checksum of '%s' stays missing: %s", package->name,
              options->fetches_sources ? why : "its source is not at hand; --sources downloads it");
}

/* That is what bump does for the version that a description has already. */
static void fix_description(GPtrArray *edits, Workspace *workspace, const Package *package,
                            const LintOptions *options)
{
    const Variant *variant = package->variants->pdata[0];
    const BumpRequest request = {variant->description.version.text,
                                 .offline = options->fetch.offline || !options->fetches_sources};
    g_autoptr(GError) failure = NULL;
    g_autoptr(Bump) bump = bump_prepare(workspace, package->path, &request, &failure);
    if (!bump)
        give_up(package, options, failure->message);
    else if (!g_str_equal(bump->old_text, bump->new_text))
        edits_add(edits, package->path, bump->old_text, g_strdup(bump->new_text));
}

static char *find_source(const Package *package, const SpecFile *file, const char *name,
                         const LintOptions *options, GError **error)
{
    g_autofree char *beside = g_build_filename(package->files_dir, name, NULL);
    if (g_file_test(beside, G_FILE_TEST_IS_REGULAR))
        return g_steal_pointer(&beside);
    g_autofree char *url = g_strndup(file->location, strcspn(file->location, "#"));
    g_autoptr(GPtrArray) no_mirrors = g_ptr_array_new();
    const Source source = {.file = (char *)name, .url = url, .mirrors = no_mirrors};
    return source_fetch(
        &source, &(FetchOptions){.offline = options->fetch.offline || !options->fetches_sources},
        error);
}

static void fix_list(GPtrArray *edits, const Package *package, const GPtrArray *cells,
                     const LintOptions *options)
{
    g_autofree char *path = g_build_filename(package->files_dir, OHPC_CHECKSUMS, NULL);
    g_autofree char *before = ohpc_spec_read(path);
    g_autoptr(GString) after = g_string_new(before);
    g_autoptr(GHashTable) tried = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < cells->len; i++) {
        const Cell *cell = cells->pdata[i];
        for (guint j = 0; cell->variant->package == package && j < cell->evaluation->sources->len;
             j++) {
            const SpecFile *file = cell->evaluation->sources->pdata[j];
            g_autofree char *name = source_url_file_name(file->location);
            g_autofree char *entry = g_strdup_printf("(%s) = ", name);
            if (!spec_file_has_address(file) || strstr(after->str, entry) ||
                !g_hash_table_add(tried, file->location))
                continue;
            g_autoptr(GError) failure = NULL;
            g_autofree char *found = find_source(package, file, name, options, &failure);
            g_autofree char *sum = found ? file_sha512(found) : NULL;
            gboolean ends_line = !after->len || g_str_has_suffix(after->str, "\n");
            if (sum)
                g_string_append_printf(after, "%sSHA512 %s%s\n", ends_line ? "" : "\n", entry, sum);
            else
                give_up(package, options, failure ? failure->message : "its source cannot be read");
        }
    }
    if (!g_str_equal(before, after->str))
        edits_add(edits, path, g_file_test(path, G_FILE_TEST_EXISTS) ? before : NULL,
                  g_strdup(after->str));
}

void fix_checksums(GPtrArray *edits, Workspace *workspace, const Package *package,
                   const GPtrArray *cells, const LintOptions *options)
{
    if (package->hand_written)
        fix_list(edits, package, cells, options);
    else
        fix_description(edits, workspace, package, options);
}
