#include "bump/spec_sources.h"

#include <string.h>

#include "cells/sources.h"
#include "checkout/hand_written.h"
#include "rpmtext/spelling.h"
#include "source/archive.h"
#include "util/error.h"
#include "util/file.h"
#include "util/pattern.h"
#include "util/text.h"

/* The Source tags of all the cells, each once. */
static GPtrArray *source_locations(const GPtrArray *cells)
{
    GPtrArray *locations = strings_new();
    for (guint i = 0; i < cells->len; i++) {
        const GPtrArray *sources = ((const Cell *)cells->pdata[i])->evaluation->sources;
        for (guint j = 0; j < sources->len; j++)
            strings_add_once(locations, ((const SpecFile *)sources->pdata[j])->location);
    }
    return locations;
}

/* `part` is a pattern for the part of each that is wanted. */
static GPtrArray *parts_of(const GPtrArray *locations, const char *part)
{
    GPtrArray *parts = strings_new();
    for (guint i = 0; i < locations->len; i++)
        g_ptr_array_add(parts, pattern_find(part, locations->pdata[i]));
    return parts;
}

#define ADDRESS "^[^#]*"
#define FILE_NAME "[^/]*$"

static char *path_beside(const Bump *bump, const char *name)
{
    g_autofree char *path = g_build_filename(bump->old->package->files_dir, name, NULL);
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer(&path) : NULL;
}

/* The old source under the new version's name would build, and nobody would notice. */
static gboolean check_moved(const Bump *bump, const GPtrArray *before, const GPtrArray *after,
                            GError **error)
{
    g_autoptr(GPtrArray) old_addresses = parts_of(before, ADDRESS);
    g_autoptr(GPtrArray) old_names = parts_of(before, FILE_NAME);
    g_autoptr(GPtrArray) addresses = parts_of(after, ADDRESS);
    g_autoptr(GPtrArray) names = parts_of(after, FILE_NAME);
    if (g_str_equal(bump->old_version, bump->request->version))
        return TRUE;
    const char *unmoved = NULL;
    gboolean any_moved = FALSE, has_archive = FALSE;
    for (guint i = 0; i < after->len; i++) {
        gboolean moved = !strings_contain(old_addresses, addresses->pdata[i]);
        g_autofree char *beside = path_beside(bump, names->pdata[i]);
        if (moved && beside && strings_contain(old_names, names->pdata[i]))
            return error_set(error, "'%s' would stand for the new source too; remove it", beside);
        const char *address = addresses->pdata[i];
        gboolean is_remote = strstr(address, "://") != NULL;
        gboolean is_archive = archive_suffix_length(names->pdata[i]) > 0;
        Spelling found;
        any_moved |= moved && (is_remote || is_archive);
        if (!moved && !unmoved &&
            (is_remote || (is_archive && spelling_find(address, bump->old_version, &found))))
            unmoved = address;
        if (is_archive && !has_archive && !moved)
            g_ptr_array_add(bump->notes,
                            g_strdup_printf("the first archive is still '%s'", address));
        has_archive |= is_archive;
    }
    return any_moved || !unmoved ||
           error_set(error, "'%s' does not change with the version; put %%{version} in it",
                     unmoved);
}

static gboolean has_source(const Bump *bump, const char *file)
{
    for (guint i = 0; i < bump->sources->len; i++)
        if (g_str_equal(((const Source *)bump->sources->pdata[i])->file, file))
            return TRUE;
    return FALSE;
}

/* Those that have moved; or at the same version, those that --from is for. */
static gboolean fetch_new(Bump *bump, const GPtrArray *before, const GPtrArray *cells,
                          GError **error)
{
    g_autoptr(GPtrArray) old_addresses = parts_of(before, ADDRESS);
    gboolean same_version = g_str_equal(bump->old_version, bump->request->version);
    char *const *from = bump->request->from;
    for (guint i = 0; i < cells->len; i++) {
        const Cell *cell = cells->pdata[i];
        g_autoptr(GPtrArray) sources = cell_remote_sources(cell);
        while (sources->len) {
            g_autoptr(Source) source = g_ptr_array_steal_index(sources, 0);
            const SpecFile *file = evaluation_find_file(cell->evaluation, source->file);
            if (has_source(bump, source->file) ||
                g_ptr_array_find(cell->evaluation->patches, file, NULL) ||
                (same_version ? !from || !*from : strings_contain(old_addresses, source->url)))
                continue;
            Fetched *fetched = source_fetch_unchecked(source, from && *from ? *from++ : NULL,
                                                      bump->request->offline, error);
            if (!fetched)
                return FALSE;
            g_ptr_array_add(bump->sources, g_steal_pointer(&source));
            g_ptr_array_add(bump->fetched, fetched);
        }
    }
    return !from || !*from || error_set(error, "there is no source for '%s' to stand for", *from);
}

static char *path_of_fetched(const Bump *bump, const char *name)
{
    for (guint i = 0; i < bump->fetched->len; i++) {
        const Fetched *fetched = bump->fetched->pdata[i];
        g_autofree char *in_address = source_url_file_name(fetched->source->url);
        if (g_str_equal(fetched->source->file, name) || g_str_equal(in_address, name))
            return g_strdup(fetched->path);
    }
    return NULL;
}

/* A new line takes the place of one that goes, so that the order stays that of the sources. */
static char *rewrite_lines(const char *text, const GPtrArray *gone, GPtrArray *added)
{
    GString *list = g_string_new(NULL);
    g_autoptr(GPtrArray) lines = pattern_find_all("[^\\n]*\\n|[^\\n]+", text);
    guint next = 0;
    for (guint i = 0; i < lines->len; i++) {
        g_autofree char *name = pattern_find("^SHA512 \\((.+)\\) = ", lines->pdata[i]);
        if (!name || !strings_contain(gone, name))
            g_string_append(list, lines->pdata[i]);
        else if (next < added->len)
            g_string_append(list, added->pdata[next++]);
    }
    if (next < added->len && list->len && !g_str_has_suffix(list->str, "\n"))
        g_string_append_c(list, '\n');
    while (next < added->len)
        g_string_append(list, added->pdata[next++]);
    return g_string_free(list, FALSE);
}

static gboolean update_checksums(Bump *bump, const GPtrArray *before, const GPtrArray *after,
                                 GError **error)
{
    if (!(bump->checksums_path = path_beside(bump, OHPC_CHECKSUMS)))
        return TRUE;
    g_autoptr(GBytes) bytes = file_read(bump->checksums_path, MIB, error);
    if (!bytes)
        return FALSE;
    bump->old_checksums = g_strdup(g_bytes_get_data(bytes, NULL) ?: "");
    g_autoptr(GPtrArray) names = parts_of(after, FILE_NAME);
    g_autoptr(GPtrArray) old_names = parts_of(before, FILE_NAME);
    g_autoptr(GPtrArray) gone = strings_new();
    g_autoptr(GPtrArray) added = strings_new();
    for (guint i = 0; i < old_names->len; i++)
        if (!strings_contain(names, old_names->pdata[i]))
            strings_add_once(gone, old_names->pdata[i]);
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        g_autofree char *fetched = path_of_fetched(bump, name);
        if (!fetched && strings_contain(before, after->pdata[i]))
            continue;
        g_autofree char *beside = path_beside(bump, name);
        g_autofree char *sum = fetched || beside ? file_sha512(fetched ?: beside) : NULL;
        g_autofree char *line = sum ? g_strdup_printf("SHA512 (%s) = %s\n", name, sum) : NULL;
        strings_add_once(gone, name);
        strings_add_once(line ? added : bump->without_checksum, line ?: name);
    }
    bump->new_checksums = rewrite_lines(bump->old_checksums, gone, added);
    return TRUE;
}

gboolean spec_sources_update(Bump *bump, const GPtrArray *before, const GPtrArray *after,
                             GError **error)
{
    g_autoptr(GPtrArray) old = source_locations(before);
    g_autoptr(GPtrArray) new = source_locations(after);
    return check_moved(bump, old, new, error) &&
           (bump->request->no_sources || fetch_new(bump, old, after, error)) &&
           update_checksums(bump, old, new, error);
}
