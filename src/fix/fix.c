#include "fix/fix.h"

#include "checkout/hand_written.h"
#include "fix/checksums.h"
#include "fix/lines.h"
#include "fix/same.h"
#include "util/graph.h"
#include "util/paths.h"

/* One hand-written spec that is being mended. */
typedef struct {
    Package *package;
    const CellOptions *options;
    GPtrArray *cells;
    CellSet *before;
    char *text; /* with the changes that have been kept */
} Mender;

/* `text` with the fixes for `count` findings. */
static char *apply(const char *text, Finding *const *findings, guint count)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    guint length = g_strv_length(lines);
    for (guint i = 0; i < count; i++) {
        guint index = (guint)findings[i]->position.line - 1;
        char *fixed = index < length ? fix_line(findings[i]->rule, lines[index]) : NULL;
        if (fixed) {
            g_free(lines[index]);
            lines[index] = fixed;
        }
    }
    return g_strjoinv("\n", lines);
}

static gboolean keeps_all_cells(const Mender *mender, const CellSet *after)
{
    for (guint i = 0; i < after->asked->len; i++)
        if (!evaluation_is_kept(((Cell *)mender->before->asked->pdata[i])->evaluation,
                                ((Cell *)after->asked->pdata[i])->evaluation))
            return FALSE;
    return TRUE;
}

/* Tries them together, and else each half by itself. */
static gboolean try_fixes(Mender *mender, Finding *const *findings, guint count, GError **error)
{
    g_autofree char *draft = apply(mender->text, findings, count);
    if (g_str_equal(draft, mender->text))
        return TRUE;
    if (!mender->before &&
        !(mender->before = cells_evaluate(mender->cells, mender->options, error)))
        return FALSE;
    mender->package->draft = draft;
    g_autoptr(CellSet) after = cells_evaluate(mender->cells, mender->options, error);
    mender->package->draft = NULL;
    if (!after)
        return FALSE;
    if (keeps_all_cells(mender, after)) {
        g_free(mender->text);
        mender->text = g_steal_pointer(&draft);
    } else if (count == 1) {
        g_message("%s:%d is left as it is, since mending it would change more than that line",
                  path_below(mender->package->path, "."), findings[0]->position.line);
    } else {
        return try_fixes(mender, findings, count / 2, error) &&
               try_fixes(mender, findings + count / 2, count - count / 2, error);
    }
    return TRUE;
}

static gboolean fix_spec(GPtrArray *edits, Package *package, const LintResult *result,
                         const CellOptions *options, GError **error)
{
    g_autofree char *path = g_canonicalize_filename(package->path, NULL);
    g_autoptr(GPtrArray) findings = g_ptr_array_new();
    for (guint i = 0; i < result->findings->all->len; i++) {
        Finding *finding = result->findings->all->pdata[i];
        if (finding_is_open(finding) && g_str_equal(finding->position.file, path))
            g_ptr_array_add(findings, finding);
    }
    g_autoptr(GPtrArray) matrix = matrix_cells(options->workspace, package->variants, NULL, error);
    if (!matrix)
        return FALSE;
    g_autoptr(GPtrArray) cells = g_ptr_array_new();
    g_ptr_array_extend(cells, matrix, NULL, NULL);
    for (guint i = 0; i < result->cells->len; i++)
        if (((Cell *)result->cells->pdata[i])->variant->package == package)
            g_ptr_array_add(cells, result->cells->pdata[i]);
    g_autofree char *original = ohpc_spec_read(path);
    Mender mender = {package, options, cells, .text = g_strdup(original)};
    gboolean is_done = try_fixes(&mender, (Finding *const *)findings->pdata, findings->len, error);
    g_autofree char *text = mender.text;
    g_clear_pointer(&mender.before, cell_set_free);
    if (is_done && !g_str_equal(text, original))
        edits_add(edits, path, original, g_steal_pointer(&text));
    return is_done;
}

static gboolean lacks_checksum(const LintResult *result, const Package *package)
{
    for (guint i = 0; i < result->findings->all->len; i++) {
        const Finding *finding = result->findings->all->pdata[i];
        if (finding_is_open(finding) && g_str_equal(finding->rule, "missing-checksum") &&
            g_str_equal(finding->package, package->name))
            return TRUE;
    }
    return FALSE;
}

GPtrArray *fix_findings(const LintResult *result, const CellOptions *cell_options,
                        const LintOptions *options, GError **error)
{
    CellOptions with_text = *cell_options;
    with_text.want_text = TRUE;
    g_autoptr(GPtrArray) packages = g_ptr_array_new();
    for (guint i = 0; i < result->cells->len; i++)
        graph_add_edge(packages, ((Cell *)result->cells->pdata[i])->variant->package);
    g_autoptr(GPtrArray) edits = edits_new();
    for (guint i = 0; i < packages->len; i++) {
        Package *package = packages->pdata[i];
        if (package->hand_written && !fix_spec(edits, package, result, &with_text, error))
            return NULL;
        if (lacks_checksum(result, package))
            fix_checksums(edits, cell_options->workspace, package, result->cells, options);
    }
    return g_steal_pointer(&edits);
}
