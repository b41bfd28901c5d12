#include "bump/spec.h"

#include "bump/spec_edit.h"
#include "bump/spec_patches.h"
#include "bump/spec_sources.h"
#include "checkout/hand_written.h"
#include "util/error.h"
#include "util/graph.h"
#include "util/paths.h"
#include "util/pattern.h"
#include "util/text.h"

static gboolean check_request(const BumpRequest *request, GError **error)
{
    if (request->commit || request->date)
        return error_set_code(error, ERROR_USAGE, "--commit and --date are for descriptions");
    if (request->from && request->no_sources)
        return error_set_code(error, ERROR_USAGE, "--from contradicts --no-sources");
    if (!pattern_matches("^[A-Za-z0-9]+(?:[._+~^][A-Za-z0-9]+)*\\z", request->version))
        return error_set_code(error, ERROR_USAGE,
                              "'%s' cannot stand in a Version tag, as 8.4 or 1.5.0~rc1 can",
                              request->version);
    return TRUE;
}

static const Evaluation *evaluation_at(const CellSet *set, guint index)
{
    return ((const Cell *)set->asked->pdata[index])->evaluation;
}

/* That of the first `count` cells. */
static char *find_old_version(const CellSet *before, guint count, GError **error)
{
    g_autoptr(GPtrArray) versions = strings_new();
    for (guint i = 0; i < count; i++) {
        const Cell *cell = before->asked->pdata[i];
        if (cell->evaluation->status == EVALUATION_BROKEN) {
            error_set(error, "the spec of '%s' does not parse for %s: %s", cell->variant->name,
                      cell->target.distro->name, evaluation_get_error(cell->evaluation)->message);
            return NULL;
        }
        if (cell->evaluation->status == EVALUATION_OK)
            strings_add_once(versions, cell->evaluation->version);
    }
    if (versions->len == 1)
        return g_strdup(versions->pdata[0]);
    g_autofree char *list = words_list(versions, versions->len);
    if (versions->len)
        error_set(error,
                  "the spec has the versions %s; choose one with --compiler, --distro or the like",
                  list);
    else
        error_set(error, "the spec excludes every chosen cell");
    return NULL;
}

static gboolean edit_text(Bump *bump, GError **error)
{
    const char *old = bump->old_version;
    const char *new = bump->request->version;
    if (!bump_check_not_a_tag(new, old, error))
        return FALSE;
    if (g_str_equal(old, new)) {
        bump->new_text = g_strdup(bump->old_text);
        return TRUE;
    }
    gboolean is_shared = FALSE;
    g_autofree char *text = spec_edit_version(bump->old_text, old, new, &is_shared);
    g_autofree char *path = paths_shorten(bump->old->package->path);
    if (!text)
        return error_set(
            error,
            "cannot put %s in place of %s in '%s': neither its Version tag nor the macros "
            "that it defines for that spell it out in a way that fits",
            new, old, path);
    /* The cells that keep their version would go back to a release that they have had. */
    bump->new_text = is_shared ? g_strdup(text) : spec_edit_reset_release(text);
    g_ptr_array_extend_and_steal(bump->notes, spec_edit_leftovers(bump->new_text, old));
    if (is_shared)
        strings_add_once(bump->notes, "Release is left as it is, since other versions share it");
    return TRUE;
}

/* rpm is the judge of the edit. Returns the cells that have the new version. */
static GPtrArray *find_moved(const Bump *bump, const CellSet *before, const CellSet *after,
                             guint chosen, GError **error)
{
    g_autoptr(GPtrArray) moved = g_ptr_array_new();
    for (guint i = 0; i < after->asked->len; i++) {
        Cell *cell = after->asked->pdata[i];
        const Evaluation *was = evaluation_at(before, i);
        const Evaluation *is = cell->evaluation;
        if (was->status != EVALUATION_OK)
            continue;
        gboolean has_moved = g_str_equal(was->version, bump->old_version) &&
                             !g_strcmp0(is->version, bump->request->version);
        if (is->status == EVALUATION_OK && has_moved) {
            g_ptr_array_add(moved, cell);
        } else if (is->status != EVALUATION_OK || i < chosen ||
                   !g_str_equal(was->version, is->version)) {
            g_autofree char *id = cell_id(cell);
            error_set(error, "the edit would leave %s %s %s; make it by hand", id,
                      is->status == EVALUATION_OK ? "at version" : "as",
                      is->status == EVALUATION_OK ? is->version
                                                  : evaluation_status_name(is->status));
            return NULL;
        }
    }
    return g_steal_pointer(&moved);
}

Bump *bump_prepare_spec(const GPtrArray *chosen, const BumpRequest *request,
                        const CellOptions *options, GError **error)
{
    const Variant *variant = ((const Cell *)chosen->pdata[0])->variant;
    Package *package = variant->package;
    g_autoptr(GPtrArray) matrix =
        check_request(request, error)
            ? matrix_cells(options->workspace, package->variants, NULL, error)
            : NULL;
    if (!matrix)
        return NULL;
    g_autoptr(GPtrArray) cells = g_ptr_array_new();
    g_ptr_array_extend(cells, (GPtrArray *)chosen, NULL, NULL);
    g_ptr_array_extend(cells, matrix, NULL, NULL);
    CellOptions with_text = *options;
    with_text.want_text = TRUE;

    g_autoptr(Bump) bump = bump_new(variant, request);
    bump->old_text = ohpc_spec_read(package->path);
    g_autoptr(CellSet) before = cells_evaluate(cells, options, error);
    if (!before || !(bump->old_version = find_old_version(before, chosen->len, error)) ||
        !edit_text(bump, error))
        return NULL;
    package->draft = bump->new_text;
    g_autoptr(CellSet) after = cells_evaluate(cells, &with_text, error);
    g_autoptr(GPtrArray) moved = after ? find_moved(bump, before, after, chosen->len, error) : NULL;
    if (!moved || !spec_sources_update(bump, before->asked, after->asked, error) ||
        !spec_patches_try(bump, moved, error))
        return NULL;
    for (guint i = 0; i < moved->len; i++)
        graph_add_edge(bump->changed, (gpointer)((const Cell *)moved->pdata[i])->variant);
    return g_steal_pointer(&bump);
}
