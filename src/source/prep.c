#include "source/prep.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>

#include "source/archive.h"
#include "source/patches.h"
#include "util/cache.h"
#include "util/error.h"
#include "util/file.h"
#include "util/json.h"
#include "util/paths.h"
#include "util/process.h"
#include "util/scratch.h"
#include "util/shortage.h"
#include "util/text.h"

#define CACHE_KIND "prep-3"
#define DAYS_KEPT 30
#define MOST_SHOWN 3

static void step_free(gpointer data)
{
    PrepStep *step = data;
    g_free(step->path);
    g_ptr_array_unref(step->options);
    g_free(step->failure);
    g_free(step);
}

GPtrArray *prep_steps_new(void)
{
    return g_ptr_array_new_with_free_func(step_free);
}

PrepStep *prep_steps_add(GPtrArray *steps, PrepAction action, const char *path)
{
    PrepStep *step = g_new(PrepStep, 1);
    *step = (PrepStep){action, g_strdup(path), strings_new()};
    g_ptr_array_add(steps, step);
    return step;
}

typedef struct {
    char *top;
    char *folder;
} Tree;

/* An archive's links may lead anywhere, so each folder on the way is looked at. */
static char *path_inside(const Tree *tree, const char *path)
{
    g_autofree char *joined = g_build_filename(*path == '/' ? tree->top : tree->folder, path, NULL);
    g_autofree char *whole = g_canonicalize_filename(joined, NULL);
    g_autofree char *existing = g_strdup(whole);
    g_autofree char *real = NULL;
    while (!(real = realpath(existing, NULL)) && strrchr(existing, '/') > existing)
        *strrchr(existing, '/') = '\0';
    gsize length = strlen(tree->top);
    gboolean is_inside = real && g_str_has_prefix(real, tree->top) && strchr("/", real[length]);
    return is_inside ? g_steal_pointer(&whole) : NULL;
}

static char *describe_folder(const char *folder)
{
    g_autoptr(GPtrArray) names = file_list_dir(folder);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *name = names->pdata[i];
        names->pdata[i] = g_strdup_printf("'%s'", name);
    }
    return names->len ? words_list(names, MOST_SHOWN) : g_strdup("nothing");
}

static gboolean has_match(const Tree *tree, const char *pattern)
{
    g_autofree char *folder = g_regex_escape_string(tree->folder, -1);
    g_autofree char *whole = g_build_filename(folder, pattern, NULL);
    glob_t found;
    gboolean has = glob(whole, GLOB_BRACE | GLOB_NOSORT, NULL, &found) == 0;
    globfree(&found);
    return has;
}

static gboolean transfer(const Tree *tree, PrepStep *step, const char *from, GError **error)
{
    g_autofree char *named = path_inside(tree, step->options->pdata[0]);
    g_autofree char *within =
        g_build_filename(step->options->pdata[0], step->options->pdata[1], NULL);
    g_autofree char *to = named && g_file_test(named, G_FILE_TEST_IS_DIR)
                              ? path_inside(tree, within)
                              : g_strdup(named);
    if (!to)
        return error_set_code(error, ERROR_UNSUPPORTED, "'%s' leads out of the sources", within);
    if (!g_file_test(from, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK)) {
        step->failure = g_strdup("");
        return TRUE;
    }
    g_autoptr(ProcessResult) result = process_check(
        step->action == PREP_MOVE ? ARGV("mv", "-fT", from, to)
                                  : ARGV("cp", "-RHT", "--remove-destination", from, to),
        NULL, error);
    return result != NULL;
}

static gboolean unpack(const Tree *tree, PrepStep *step, GError **error)
{
    if (archive_is_readable(step->path))
        return archive_unpack(step->path, tree->folder, error);
    /* tar knows formats that libarchive may not, but none of them is text. */
    g_autoptr(GBytes) start = file_map(step->path, error);
    gsize size = 0;
    const char *data = start ? g_bytes_get_data(start, &size) : NULL;
    if (!start || (size && !g_utf8_validate(data, (gssize)size, NULL)))
        return start && error_set_code(error, ERROR_UNSUPPORTED,
                                       "one of its archives is of a kind that cannot be read");
    step->failure = g_strdup("");
    return TRUE;
}

static gboolean take_step(Tree *tree, PrepStep *step, GError **error)
{
    if (step->action == PREP_UNPACK)
        return unpack(tree, step, error);
    if (step->action == PREP_PATCH)
        return patch_apply(tree->folder, step->path, step->options, &step->failure, error);
    if (step->action == PREP_ADD)
        return transfer(tree, step, step->path, error);
    if (step->action == PREP_EXPECT || step->action == PREP_LOOK_FOR) {
        g_autofree char *pattern =
            g_strconcat(step->path, step->action == PREP_EXPECT ? "" : "{,.in}", NULL);
        step->failure = has_match(tree, pattern) ? NULL : g_strdup("");
        return TRUE;
    }
    g_autofree char *path = path_inside(tree, step->path);
    if (!path)
        return error_set_code(error, ERROR_UNSUPPORTED, "'%s' leads out of the sources",
                              step->path);
    gboolean is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);
    if (step->action == PREP_MAKE_FOLDER)
        return file_make_dir(path, error);
    if (step->action == PREP_COPY || step->action == PREP_MOVE)
        return transfer(tree, step, path, error);
    if (step->action != PREP_ENTER) {
        if (!g_str_equal(path, tree->top) && (!is_folder || step->action == PREP_REMOVE_TREE))
            file_remove_tree(path);
    } else if (is_folder) {
        g_free(tree->folder);
        tree->folder = g_steal_pointer(&path);
    } else {
        step->failure = describe_folder(tree->folder);
    }
    return TRUE;
}

static gboolean take_steps(GPtrArray *steps, GError **error)
{
    g_autoptr(Scratch) scratch = scratch_new(NULL, error);
    g_autofree char *top = scratch ? realpath(scratch->path, NULL) : NULL;
    Tree tree = {top, g_strdup(top)};
    gboolean fine = top != NULL;
    for (guint i = 0; fine && i < steps->len; i++) {
        PrepStep *step = steps->pdata[i];
        fine = take_step(&tree, step, error);
        if (step->failure && step->action != PREP_LOOK_FOR)
            break;
    }
    g_free(tree.folder);
    Shortage shortage = top ? shortage_probe(top) : SHORTAGE_NONE;
    if (shortage)
        g_clear_error(error);
    return shortage_check(shortage, error) && fine;
}

/* A file in the store of sources has its checksum for a name. */
gboolean prep_step_reads_source(const PrepStep *step)
{
    return step->action == PREP_ADD || step->action == PREP_UNPACK || step->action == PREP_PATCH;
}

static void add_to_key(CacheKey *key, const PrepStep *step)
{
    g_autofree char *store = cache_folder("sources");
    gboolean is_read = prep_step_reads_source(step) && path_below(step->path, store) == step->path;
    g_autofree char *sum = is_read ? file_sha512(step->path) : NULL;
    g_autofree char *options = strings_join(step->options, " ");
    g_autofree char *text =
        g_strdup_printf("%d %s %s", step->action, sum ? sum : step->path, options);
    cache_key_add(key, text);
}

gboolean prep_try(GPtrArray *steps, GError **error)
{
    g_autoptr(CacheKey) key = cache_key_new();
    for (guint i = 0; i < steps->len; i++)
        add_to_key(key, steps->pdata[i]);
    g_autoptr(json_t) failures = cache_read_json(CACHE_KIND, cache_key_get(key));
    if (failures) {
        for (guint i = 0; i < steps->len; i++)
            ((PrepStep *)steps->pdata[i])->failure =
                g_strdup(json_string_value(json_array_get(failures, i)));
        return TRUE;
    }
    if (!take_steps(steps, error))
        return FALSE;
    failures = json_array();
    for (guint i = 0; i < steps->len; i++)
        json_array_append_new(failures, json_from_text(((PrepStep *)steps->pdata[i])->failure));
    cache_write_json(CACHE_KIND, cache_key_get(key), failures);
    cache_prune(CACHE_KIND, DAYS_KEPT);
    return TRUE;
}
