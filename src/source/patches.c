#include "source/patches.h"

#include <sys/stat.h>

#include "description/placeholder.h"
#include "source/archive.h"
#include "util/error.h"
#include "util/file.h"
#include "util/pattern.h"
#include "util/process.h"
#include "util/progress.h"
#include "util/scratch.h"
#include "util/shortage.h"
#include "util/text.h"
#include "workspace/matrix.h"

#define MOST_PATCH_BYTES (256 * MIB)
#define PATCH_SECONDS 300

typedef struct {
    const Workspace *workspace;
    const Variant *variant;
    const FetchOptions *options;
    GPtrArray *patches; /* of Patch */
    GPtrArray *trials;
    GPtrArray *tried;  /* of Patch, borrowed */
    GPtrArray *series; /* of char *: one for each set of sources and patches that has been tried */
} Trier;

const char *patch_status_name(PatchStatus status)
{
    static const char *const names[] = {"not-tried", "left-out", "applies", "already-upstream",
                                        "fails"};
    return names[status];
}

static void trial_free(gpointer data)
{
    PatchTrial *trial = data;
    g_free(trial->file);
    g_free(trial->details);
    g_free(trial);
}

GPtrArray *patch_trials_new(void)
{
    return g_ptr_array_new_with_free_func(trial_free);
}

void patch_trials_add(GPtrArray *trials, const char *file, PatchStatus status, const char *details)
{
    PatchTrial *trial = NULL;
    for (guint i = 0; i < trials->len && !trial; i++)
        if (g_str_equal(((PatchTrial *)trials->pdata[i])->file, file))
            trial = trials->pdata[i];
    if (!trial) {
        trial = g_new0(PatchTrial, 1);
        trial->file = g_strdup(file);
        g_ptr_array_add(trials, trial);
    }
    if (status < trial->status)
        return;
    g_free(trial->details);
    trial->status = status;
    trial->details = g_strdup(details);
}

/* It exits with 2 both for a malformed patch, which it quotes, and for a full disk. */
static gboolean check_patch_ran(const ProcessResult *result, GError **error)
{
    if (!strstr(result->err, "malformed patch") &&
        !shortage_check(shortage_from_text(result->err), error))
        return FALSE;
    return result->status <= 2 || error_set(error, "'patch' failed with status %d", result->status);
}

static ProcessResult *run_patch(const char *folder, GBytes *text, const char *const *arguments,
                                GError **error)
{
    const ProcessOptions options = {.folder = folder,
                                    .env = ARGV("LC_ALL=C", "POSIXLY_CORRECT", "PATCH_GET"),
                                    .input = g_bytes_get_data(text, NULL),
                                    .input_size = g_bytes_get_size(text),
                                    .seconds = PATCH_SECONDS};
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    const char *const *parts[] = {
        ARGV("patch", "--force", "--no-backup-if-mismatch", "--reject-file=-"), arguments};
    for (gsize i = 0; i < G_N_ELEMENTS(parts); i++)
        for (const char *const *word = parts[i]; *word; word++)
            g_strv_builder_add(builder, *word);
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    g_autoptr(ProcessResult) result = process_run((const char *const *)argv, &options, error);
    if (!result || (result->status && !check_patch_ran(result, error)))
        return NULL;
    return g_steal_pointer(&result);
}

static char *complaints(const ProcessResult *result)
{
    g_autofree char *said = g_strconcat(result->out, result->err, NULL);
    g_auto(GStrv) lines = g_strsplit(said, "\n", -1);
    g_autoptr(GPtrArray) kept = g_ptr_array_new();
    for (char **line = lines; *line; line++)
        if (**line && !g_regex_match_simple("^(--|The text leading|Hunk #\\d+ succeeded|Perhaps)",
                                            *line, G_REGEX_RAW, 0))
            g_ptr_array_add(kept, *line);
    return strings_join(kept, "\n");
}

gboolean patch_apply(const char *folder, const char *path, const GPtrArray *options, char **failure,
                     GError **error)
{
    struct stat status;
    if (stat(path, &status) == 0 && !status.st_size)
        return TRUE;
    g_autoptr(GBytes) text = archive_read_compressed(path, MOST_PATCH_BYTES, error);
    g_autoptr(GPtrArray) arguments = g_ptr_array_new();
    g_ptr_array_extend(arguments, (GPtrArray *)options, NULL, NULL);
    g_ptr_array_add(arguments, NULL);
    g_autoptr(ProcessResult) result =
        text ? run_patch(folder, text, (const char *const *)arguments->pdata, error) : NULL;
    if (result && strstr(result->out, "git binary diffs are not supported"))
        return error_set_code(error, ERROR_UNSUPPORTED,
                              "a patch changes binary files, which only git can do");
    if (result && result->status) {
        g_autofree char *all = complaints(result);
        g_autofree char *first =
            pattern_find("(?m)^(?:patching file \\S+\\n(?=Hunk))?(?!patching file).+", all);
        *failure = text_replace(first ? first : all, "\n", ": ");
    }
    return result != NULL;
}

static gboolean try_patch(const Trier *trier, const Patch *patch, const char *folder,
                          GError **error)
{
    g_autofree char *path = package_find_file(trier->variant->package, patch->file);
    g_autoptr(GError) unreadable = NULL;
    g_autoptr(GBytes) text = archive_read_compressed(path, MOST_PATCH_BYTES, &unreadable);
    if (!text) {
        patch_trials_add(trier->trials, patch->file, PATCH_FAILS, unreadable->message);
        return TRUE;
    }
    g_autofree char *strip = g_strdup_printf("-p%u", patch->strip);
    g_autoptr(ProcessResult) reverse =
        run_patch(folder, text, ARGV("--fuzz=0", strip, "--dry-run", "--reverse"), error);
    g_autoptr(ProcessResult) forward =
        reverse ? run_patch(folder, text, ARGV("--fuzz=0", strip, "--dry-run"), error) : NULL;
    if (!forward)
        return FALSE;
    if (forward->status != 0 && reverse->status == 0) {
        patch_trials_add(trier->trials, patch->file, PATCH_UPSTREAM, NULL);
        return TRUE;
    }
    /* The verdict is that of a real run: a dry one cannot follow a patch that changes a file
     * twice. */
    g_autoptr(ProcessResult) result = run_patch(folder, text, ARGV("--fuzz=0", strip), error);
    if (!result)
        return FALSE;
    g_autofree char *details = result->status ? complaints(result) : NULL;
    patch_trials_add(trier->trials, patch->file, details ? PATCH_FAILS : PATCH_APPLIES, details);
    return TRUE;
}

static gboolean unpack_source(const Trier *trier, const Node *node, const char *folder,
                              GError **error)
{
    g_autoptr(Source) source = source_new(trier->variant, node);
    g_autofree char *path = source_is_local(source)
                                ? package_find_file(trier->variant->package, source->file)
                                : source_fetch(source, trier->options, error);
    return path && archive_unpack(path, folder, error);
}

static char *source_dir_name(const Variant *variant)
{
    g_autofree char *written = description_source_dir(variant);
    return placeholders_fill(written, variant, PLACEHOLDERS_PLAIN);
}

static gboolean report_no_source_dir(const char *name, GError **error)
{
    return error_set(error, "the source has no folder '%s'; see 'source_dir'", name);
}

/* Returns the folder in which patches apply. */
static char *unpack_sources(const Trier *trier, const GPtrArray *sources, const char *parent,
                            GError **error)
{
    g_autofree char *name = source_dir_name(trier->variant);
    g_autofree char *folder = g_build_filename(parent, name, NULL);
    for (guint i = 0; i < sources->len; i++) {
        const Node *node = sources->pdata[i];
        if (source_is_unpacked(node, i == 0) &&
            !unpack_source(trier, node, i ? folder : parent, error))
            return NULL;
        if (!g_file_test(folder, G_FILE_TEST_IS_DIR)) {
            report_no_source_dir(name, error);
            return NULL;
        }
    }
    return g_steal_pointer(&folder);
}

/* `sources` and `wanted` hold Nodes. */
static gboolean try_series(const Trier *trier, const GPtrArray *sources, const GPtrArray *wanted,
                           GError **error)
{
    g_autoptr(GString) key = g_string_new(NULL);
    g_autoptr(GPtrArray) patches = g_ptr_array_new();
    for (guint i = 0; i < trier->patches->len; i++) {
        Patch *patch = trier->patches->pdata[i];
        if (g_ptr_array_find((GPtrArray *)wanted, patch->node, NULL)) {
            g_ptr_array_add(patches, patch);
            g_string_append_printf(key, "%u ", i);
        }
    }
    for (guint i = 0; i < sources->len; i++)
        g_string_append_printf(key, "%p ", sources->pdata[i]);
    if (!patches->len || !sources->len || strings_contain(trier->series, key->str))
        return TRUE;
    g_ptr_array_add(trier->series, g_strdup(key->str));
    g_ptr_array_extend(trier->tried, patches, NULL, NULL);

    progress_show("trying the patches of %s", trier->variant->name);
    g_autoptr(Scratch) scratch = scratch_new(NULL, error);
    g_autofree char *folder = scratch ? unpack_sources(trier, sources, scratch->path, error) : NULL;
    gboolean fine = folder != NULL;
    for (guint i = 0; fine && i < patches->len; i++)
        fine = try_patch(trier, patches->pdata[i], folder, error);
    progress_clear();
    return fine;
}

static gboolean try_for_cells(const Trier *trier, const GPtrArray *cells, GError **error)
{
    for (guint i = 0; i < cells->len; i++) {
        const Target *target = &((const Cell *)cells->pdata[i])->target;
        g_autoptr(GPtrArray) sources =
            variant_select(trier->variant, trier->variant->description.sources, target);
        g_autoptr(GPtrArray) wanted =
            variant_select(trier->variant, trier->variant->description.patches, target);
        if (!try_series(trier, sources, wanted, error))
            return FALSE;
    }
    return TRUE;
}

/* A patch behind a switch, installed() or a target outside the matrix goes with those that have
 * the same condition or none. */
static gboolean try_the_rest(const Trier *trier, const Target *target, GError **error)
{
    g_autoptr(GPtrArray) items = variant_items(trier->variant, trier->variant->description.patches);
    g_autoptr(GPtrArray) choices = items_flatten(items);
    g_autoptr(GPtrArray) sources =
        variant_select(trier->variant, trier->variant->description.sources, target);
    for (guint i = 0; i < choices->len; i++) {
        const Choice *choice = choices->pdata[i];
        gboolean done = !patch_is_for_version(trier->variant, choice->value);
        for (guint j = 0; j < trier->tried->len; j++)
            done |= ((Patch *)trier->tried->pdata[j])->node == choice->value;
        g_autoptr(GPtrArray) wanted = g_ptr_array_new();
        for (guint j = 0; !done && j < choices->len; j++) {
            const Choice *other = choices->pdata[j];
            if (condition_is(other->condition, TRUE) ||
                condition_equal(other->condition, choice->condition))
                g_ptr_array_add(wanted, (gpointer)other->value);
        }
        if (!try_series(trier, sources, wanted, error))
            return FALSE;
    }
    return TRUE;
}

/* Why the tree that the patches are for cannot be made here; or NULL. */
static const char *find_obstacle(const Trier *trier)
{
    g_autoptr(GPtrArray) sources =
        variant_select(trier->variant, trier->variant->description.sources, NULL);
    if (trier->variant->description.build.prep.instead)
        return "the description has its own 'prep'";
    if (!sources->len || !source_is_unpacked(sources->pdata[0], TRUE))
        return "no source is unpacked for it";
    return NULL;
}

/* With no patch to try, nothing is unpacked, and a renamed folder would show only in the build. */
static gboolean check_source_dir(const Trier *trier, GError **error)
{
    g_autoptr(GPtrArray) sources =
        variant_select(trier->variant, trier->variant->description.sources, NULL);
    g_autoptr(Source) source = source_new(trier->variant, sources->pdata[0]);
    g_autofree char *path = source_find_cached(source);
    if (!path || !archive_is_readable(path))
        return TRUE;
    g_autoptr(GPtrArray) files = archive_list(path, error);
    g_autofree char *name = source_dir_name(trier->variant);
    g_autofree char *start = g_strconcat(name, g_str_has_suffix(name, "/") ? "" : "/", NULL);
    for (guint i = 0; files && i < files->len; i++)
        if (g_str_equal(name, ".") || g_str_has_prefix(files->pdata[i], start))
            return TRUE;
    return files && report_no_source_dir(name, error);
}

/* Lists every patch, in the description's order. Returns whether they can be tried. */
static gboolean list_patches(const Trier *trier)
{
    const char *obstacle = find_obstacle(trier);
    g_autoptr(GPtrArray) nodes =
        variant_select(trier->variant, trier->variant->description.patches, NULL);
    for (guint i = 0; i < nodes->len; i++) {
        const Node *node = nodes->pdata[i];
        g_autofree char *file =
            placeholders_fill(patch_item(node).file.text, trier->variant, PLACEHOLDERS_PLAIN);
        if (patch_is_for_version(trier->variant, node))
            patch_trials_add(trier->trials, file, PATCH_NOT_TRIED, obstacle);
        else
            patch_trials_add(trier->trials, file, PATCH_LEFT_OUT, NULL);
    }
    return !obstacle;
}

gboolean patches_try(const Workspace *workspace, const Variant *variant,
                     const FetchOptions *options, GPtrArray *trials, GError **error)
{
    g_autoptr(GPtrArray) patches = description_patches(variant);
    g_autoptr(GPtrArray) tried = g_ptr_array_new();
    g_autoptr(GPtrArray) series = strings_new();
    const Trier trier = {workspace, variant, options, patches, trials, tried, series};
    if (!list_patches(&trier))
        return TRUE;
    if (!patches->len)
        return check_source_dir(&trier, error);
    g_autoptr(GPtrArray) variants = g_ptr_array_new();
    g_ptr_array_add(variants, (gpointer)variant);
    g_autoptr(GPtrArray) cells = matrix_cells(workspace, variants, NULL, error);
    return cells && try_for_cells(&trier, cells, error) &&
           try_the_rest(&trier, cells->len ? &((Cell *)cells->pdata[0])->target : NULL, error);
}
