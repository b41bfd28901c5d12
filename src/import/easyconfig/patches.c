#include "import/easyconfig/patches.h"

#include <string.h>

#include "import/easyconfig/templates.h"
#include "util/file.h"
#include "util/pattern.h"
#include "util/text.h"

#define MOST_LOCAL_BYTES (1024 * MIB)

const char *recipe_find_checksum(Recipe *recipe, json_t *item, const char *file)
{
    for (void *at = json_object_iter(item); at; at = json_object_iter_next(item, at))
        if (g_str_equal(recipe_expand(recipe, json_object_iter_key(at), AS_TEXT), file))
            return recipe_find_checksum(recipe, json_object_iter_value(at), file);
    /* Several that must all hold, a type with its value, or alternatives, of which we take one. */
    for (gsize i = 0; i < json_array_size(item); i++) {
        const char *found = recipe_find_checksum(recipe, json_array_get(item, i), file);
        if (found)
            return found;
    }
    const char *text = text_or_empty(item);
    return pattern_matches("^[0-9a-fA-F]{64}\\z", text) ? text : NULL;
}

GBytes *recipe_bring_file(Recipe *recipe, const char *key, const char *file, const char *sha256)
{
    g_autofree char *folder = g_path_get_dirname(recipe->path);
    g_autofree char *path = g_build_filename(folder, file, NULL);
    gboolean is_there = file_name_is_plain(file) && g_file_test(path, G_FILE_TEST_IS_REGULAR);
    GBytes *bytes = is_there ? file_read(path, MOST_LOCAL_BYTES, NULL) : NULL;
    if (!bytes) {
        draft_fixme(recipe->draft, key, "%.200s is not beside the easyconfig%s", file,
                    *key == 's' ? ", which gives no address for it" : "");
        return NULL;
    }
    g_autofree char *actual = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes);
    if (sha256 && g_ascii_strcasecmp(actual, sha256) != 0)
        draft_fixme(recipe->draft, key, "%s does not have the easyconfig's checksum", file);
    strings_add_once(recipe->draft->files, path);
    return bytes;
}

/* EasyBuild tries each level on the unpacked source. We have only the first file's two names.
 * Returns -1 when they do not tell. */
static int guess_strip(Recipe *recipe, GBytes *patch)
{
    g_auto(GStrv) names = pattern_groups("(?m)^--- (\\S+).*\\n\\+\\+\\+ (?!/dev/null)(\\S+)",
                                         g_bytes_get_data(patch, NULL) ?: "");
    if (!names || *names[2] == '/')
        return -1;
    g_auto(GStrv) old = g_strsplit(names[1], "/", -1);
    g_auto(GStrv) new = g_strsplit(names[2], "/", -1);
    for (int i = 0; new[i + 1]; i++)
        if (g_str_equal(new[i], recipe->source_dir))
            return i + 1;
    if (!new[1] || (g_str_equal(new[0], ".") && !new[2]))
        return 0;
    gboolean tops_differ = *old[0] && old[1] && !g_str_equal(old[0], new[0]);
    return tops_differ || pattern_matches("^[ab]$|[-_]v?\\d+\\.\\d", new[0]) ? 1 : -1;
}

static void add_patch(Recipe *recipe, const char *file, const char *sha256, const json_t *level)
{
    g_autoptr(GBytes) bytes = recipe_bring_file(recipe, "patches", file, sha256);
    json_int_t strip = level ? json_integer_value(level) : bytes ? guess_strip(recipe, bytes) : 1;
    if (strip < 0)
        draft_fixme(recipe->draft, "patches", "the 'strip' of %s is a guess", file);
    draft_add(recipe->draft, "patches",
              strip == 1 ? json_string(file)
                         : json_pack("{ssso}", "file", file, "strip",
                                     json_sprintf("%d", (int)MAX(strip, 0))));
}

/* A file among the patches is copied into the source. */
static void add_copy(Recipe *recipe, const char *file, const char *sha256, const char *folder)
{
    G_GNUC_UNUSED g_autoptr(GBytes) bytes = recipe_bring_file(recipe, "patches", file, sha256);
    draft_add_text(recipe->draft, "sources", file);
    draft_add_text(recipe->draft, "build.after_prep",
                   recipe_printf(recipe, "cp %%{_sourcedir}/%s %s", file, folder));
}

static gboolean carry_patch(Recipe *recipe, json_t *item, json_t *checksum)
{
    json_t *name = json_is_string(item) ? item : json_array_get(item, 0) ?: json_object_get(item, "name");
    json_t *detail = json_array_get(item, 1) ?: json_object_get(item, "level") ?: json_object_get(item, "copy");
    const char *file = recipe_expand(recipe, text_or_empty(name), AS_TEXT);
    const char *sha256 = recipe_find_checksum(recipe, checksum, file);
    if (!file_name_is_plain(file) ||
        json_array_size(item) + json_object_size(item) > (detail ? 2 : 1))
        return FALSE;
    if (!detail || json_is_integer(detail)) {
        add_patch(recipe, file, sha256, detail);
        return TRUE;
    }
    const char *folder = recipe_expand(recipe, text_or_empty(detail), AS_ADDRESS);
    if (g_str_has_suffix(file, ".patch") || !pattern_matches("^(?![/-])[\\w./{}+-]*\\z", folder))
        return FALSE;
    add_copy(recipe, file, sha256, *folder ? folder : ".");
    return TRUE;
}

void recipe_carry_patches(Recipe *recipe, json_t *checksums, gsize first)
{
    json_t *patches = recipe_take(recipe, "patches", JSON_ARRAY);
    for (gsize i = 0; i < json_array_size(patches); i++)
        if (!carry_patch(recipe, json_array_get(patches, i), json_array_get(checksums, first + i)))
            recipe_leave(recipe, "patches", "patches", json_array_get(patches, i));
}
