#include "import/spec/import.h"

#include <string.h>

#include "compare/switches.h"
#include "import/spec/parts.h"
#include "util/file_batch.h"
#include "util/pattern.h"
#include "util/scratch.h"
#include "util/text.h"
#include "workspace/open.h"

/* The key above which a difference is said. */
static const char *const keys_of_aspects[][2] = {
    {" of \\S+$|^RPMs", "subpackages"},
    {"^Name|^prefix", "name"},
    {"^(Version|Release)", "version"},
    {"^Summary", "summary"},
    {"^%description", "description"},
    {"^License", "license"},
    {"^URL", "url"},
    {"^Group", "group"},
    {"^sources|^%prep", "sources"},
    {"^(#!)?Build", "build_requires"},
    {"^Requires", "requires"},
    {"^Provides", "provides"},
    {"^%(build|install|check)", "build"},
    {"module", "module"},
    {"^%files", "files"},
    {"^%(pre|post)", "scriptlets"},
    {"^macros", "macros"},
};

/* The draft as a package, beside the spec. */
typedef struct {
    Scratch *scratch;
    Workspace *workspace;
    GPtrArray *cells;
    GPtrArray *comparisons; /* of SpecComparison: one for each setting of the switches */
    GError *refusal;        /* why the draft does not load; there are no comparisons then */
} Trial;

static void trial_clear(Trial *trial)
{
    g_clear_pointer(&trial->comparisons, g_ptr_array_unref);
    g_clear_pointer(&trial->cells, g_ptr_array_unref);
    g_clear_pointer(&trial->workspace, workspace_free);
    g_clear_pointer(&trial->scratch, scratch_free);
    g_clear_error(&trial->refusal);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Trial, trial_clear)

/* Returns the description's path. */
static char *stage(const Draft *draft, const char *folder, GError **error)
{
    g_autofree char *text = draft_print(draft);
    g_autoptr(GPtrArray) outputs = outputs_new();
    g_autoptr(GPtrArray) written = draft_add_outputs(draft, text, folder, outputs, error)
                                       ? outputs_write(outputs, error)
                                       : NULL;
    return written ? g_strdup(written->pdata[0]) : NULL;
}

static gboolean try_draft(Trial *trial, SpecReading *reading, const SpecImport *import,
                          GError **error)
{
    lists_write(reading);
    trial->comparisons = g_ptr_array_new_with_free_func((GDestroyNotify)spec_comparison_free);
    trial->scratch = scratch_new(NULL, error);
    g_autofree char *path =
        trial->scratch ? stage(reading->draft, trial->scratch->path, error) : NULL;
    trial->workspace = path ? workspace_open(".", import->release, error) : NULL;
    if (!trial->workspace)
        return FALSE;
    g_autoptr(GPtrArray) variants =
        workspace_select(trial->workspace, (char *[]){path, NULL}, &trial->refusal);
    trial->cells =
        variants ? matrix_cells(trial->workspace, variants, import->filter, &trial->refusal) : NULL;
    for (guint i = 0; !trial->refusal && i < reading->settings->len; i++) {
        Side spec = import->spec;
        spec.options.defines = reading->settings->pdata[i];
        Side draft = {spec.options, trial->cells};
        draft.options.workspace = trial->workspace;
        SpecComparison *comparison = compare_sides(&spec, &draft, &trial->refusal);
        if (comparison)
            g_ptr_array_add(trial->comparisons, comparison);
    }
    return TRUE;
}

static const CellReading *find_reading(const SpecReading *reading, guint setting, const Cell *like)
{
    guint at = 0;
    return g_ptr_array_find((GPtrArray *)reading->space.cells,
                            cell_set_find(reading->sets->pdata[setting], like), &at)
               ? reading->readings->pdata[at]
               : NULL;
}

/* The spec's ExclusiveArch, or the OBS configuration, leaves some cells out. */
static void limit_cells(const SpecReading *reading, const SpecComparison *comparison)
{
    g_autofree char *subset = g_strnfill(comparison->pairs->len, CELL_IN);
    g_autoptr(GPtrArray) cells = g_ptr_array_new();
    for (guint i = 0; i < comparison->pairs->len; i++) {
        const CellPair *pair = &g_array_index(comparison->pairs, CellPair, i);
        g_ptr_array_add(cells, (gpointer)(pair->b ?: pair->a));
        subset[i] = (char)(!pair->a ? CELL_OUT : pair->b ? CELL_IN : CELL_EITHER);
    }
    if (strchr(subset, CELL_EITHER))
        return;
    g_autofree char *only =
        strchr(subset, CELL_OUT) ? cells_explain(&(CellSpace){cells}, subset) : NULL;
    draft_set_text(reading->draft, "only", only);
}

static void complete_draft(SpecReading *reading, const Trial *trial)
{
    for (guint i = 0; i < trial->comparisons->len; i++) {
        const SpecComparison *comparison = trial->comparisons->pdata[i];
        if (!i)
            limit_cells(reading, comparison);
        for (guint j = 0; j < comparison->pairs->len; j++) {
            const CellPair *pair = &g_array_index(comparison->pairs, CellPair, j);
            const CellReading *cell = pair->a_traits ? find_reading(reading, i, pair->a) : NULL;
            if (cell && pair->b->evaluation->status == EVALUATION_OK)
                import_missing(reading, cell, pair, comparison->pairs);
        }
    }
}

static const char *key_of_aspect(const char *aspect)
{
    for (gsize i = 0; i < G_N_ELEMENTS(keys_of_aspects); i++)
        if (pattern_matches(keys_of_aspects[i][0], aspect))
            return keys_of_aspects[i][1];
    return NULL;
}

/* `said` holds those that an earlier setting of the switches had too. */
static void mark(Draft *draft, const Difference *difference, const GPtrArray *all,
                 const char *setting, GPtrArray *said)
{
    g_autofree char *text = difference_describe(difference, "the spec", "this description");
    if (strings_contain(said, text))
        return;
    g_ptr_array_add(said, g_strdup(text));
    g_autofree char *condition =
        difference->cells->len < all->len ? cells_explain_among(difference->cells, all) : NULL;
    int heading = (int)strcspn(text, "\n");
    draft_fixme(draft, key_of_aspect(difference->aspect), "%.*s%s%s%s%s%s", heading, text,
                condition ? ", where " : "", condition ?: "", setting ? ", " : "", setting ?: "",
                text + heading);
}

static void mark_differences(const SpecReading *reading, const Trial *trial)
{
    g_autoptr(GPtrArray) said = strings_new();
    if (trial->refusal) {
        g_autofree char *folder = g_strconcat(trial->scratch->path, "/", NULL);
        g_autofree char *why = text_replace(trial->refusal->message, folder, "");
        g_autofree char *placeless = pattern_replace("(?m)^\\S+:\\d+:\\d+: error: ", why, "");
        draft_fixme(reading->draft, NULL,
                    "this description does not load, so it was not completed or compared:\n%s",
                    g_strchomp(placeless));
    }
    for (guint i = 0; i < trial->comparisons->len; i++) {
        const SpecComparison *comparison = trial->comparisons->pdata[i];
        const GPtrArray *defines = reading->settings->pdata[i];
        g_autofree char *setting = i ? turn_describe(defines->pdata[defines->len - 1]) : NULL;
        for (guint j = 0; j < comparison->doubts->len; j++)
            mark(reading->draft, comparison->doubts->pdata[j], comparison->cells, setting, said);
        for (guint j = 0; j < comparison->differences->len; j++)
            mark(reading->draft, comparison->differences->pdata[j], comparison->cells, setting,
                 said);
    }
}

static gboolean write_first_draft(SpecReading *reading, GError **error)
{
    g_autoptr(Workspace) catalogue = workspace_open_catalogue(error);
    g_autoptr(GPtrArray) loaded = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    if (!catalogue)
        return FALSE;
    import_identity(reading);
    import_prep(reading);
    for (guint i = 0; i < reading->readings->len; i++) {
        g_ptr_array_add(loaded, import_uses(reading, reading->readings->pdata[i], catalogue));
        import_files(reading, reading->readings->pdata[i]);
    }
    import_build(reading, loaded);
    return TRUE;
}

Draft *import_spec(const SpecImport *import, GError **error)
{
    g_autoptr(SpecReading) reading = spec_reading_new(&import->spec, error);
    g_auto(Trial) first = {0};
    g_auto(Trial) second = {0};
    if (!reading || !write_first_draft(reading, error) ||
        !try_draft(&first, reading, import, error))
        return NULL;
    complete_draft(reading, &first);
    if (!try_draft(&second, reading, import, error))
        return NULL;
    mark_differences(reading, &second);
    if (pattern_matches("(?m)^%changelog\\s*^\\*", reading->text))
        g_message("the spec's %%changelog is not carried over");
    return g_steal_pointer(&reading->draft);
}
