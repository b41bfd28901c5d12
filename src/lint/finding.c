#include "lint/finding.h"

#include <string.h>

#include "util/text.h"

const char *severity_name(Severity severity)
{
    return severity == SEVERITY_ERROR ? "error" : "warning";
}

static void finding_free(gpointer data)
{
    Finding *finding = data;
    g_free(finding->package);
    g_free(finding->message);
    g_ptr_array_unref(finding->cells);
    g_free(finding->where);
    g_free(finding->waiver_reason);
    g_free(finding);
}

Findings *findings_new(void)
{
    Findings *findings = g_new(Findings, 1);
    findings->all = g_ptr_array_new_with_free_func(finding_free);
    findings->by_identity = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return findings;
}

void findings_free(Findings *findings)
{
    g_hash_table_unref(findings->by_identity);
    g_ptr_array_unref(findings->all);
    g_free(findings);
}

Finding *findings_add(Findings *findings, const char *package, const char *rule, Severity severity,
                      const Position *position, const char *message)
{
    g_autofree char *file = g_canonicalize_filename(position->file, NULL);
    g_autofree char *identity = g_strdup_printf("%s %s %d %s:%d:%d %s", package, rule, severity,
                                                file, position->line, position->column, message);
    Finding *finding = g_hash_table_lookup(findings->by_identity, identity);
    if (finding)
        return finding;
    finding = g_new(Finding, 1);
    *finding = (Finding){g_strdup(package), rule, severity, *position, g_strdup(message),
                         g_ptr_array_new()};
    finding->position.file = g_intern_string(file);
    g_ptr_array_add(findings->all, finding);
    g_hash_table_insert(findings->by_identity, g_steal_pointer(&identity), finding);
    return finding;
}

static GPtrArray *axis_values(const GPtrArray *cells, Axis axis)
{
    GPtrArray *values = strings_new();
    for (guint i = 0; i < cells->len; i++)
        if (cell_value_on(cells->pdata[i], axis))
            strings_add_once(values, cell_value_on(cells->pdata[i], axis));
    return values;
}

/* How many of the cells have one of `values` on each axis that has any. */
static guint count_matching(const GPtrArray *cells, GPtrArray *const *values)
{
    guint count = 0;
    for (guint i = 0; i < cells->len; i++) {
        gboolean matches = TRUE;
        for (Axis axis = 0; matches && axis < AXIS_COUNT; axis++) {
            const char *value = cell_value_on(cells->pdata[i], axis);
            matches = !value || !values[axis] || strings_contain(values[axis], value);
        }
        count += matches;
    }
    return count;
}

/* Leaves out each axis that says nothing more, so that aarch64 is not followed by all the families
 * that are built there. */
static char *describe_cells(const GPtrArray *cells, const GPtrArray *all)
{
    GPtrArray *values[AXIS_COUNT];
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        values[axis] = axis_values(cells, axis);
    guint matching = count_matching(all, values);
    for (int axis = AXIS_COUNT - 1; axis >= 0; axis--) {
        g_autoptr(GPtrArray) tried = g_steal_pointer(&values[axis]);
        if (count_matching(all, values) != matching)
            values[axis] = g_steal_pointer(&tried);
    }
    g_autoptr(GPtrArray) parts = strings_new();
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        g_autoptr(GPtrArray) kept = values[axis];
        if (kept)
            g_ptr_array_add(parts, strings_join(kept, " "));
    }
    return parts->len ? strings_join(parts, ", ") : NULL;
}

static void set_where(Finding *finding, const GPtrArray *linted)
{
    if (!finding->cells->len)
        return;
    const Package *first = ((const Cell *)finding->cells->pdata[0])->variant->package;
    gboolean is_shared = !g_str_equal(first->name, finding->package);
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    for (guint i = 0; i < linted->len; i++) {
        const Cell *cell = linted->pdata[i];
        if (cell->variant->package == first)
            g_ptr_array_add(others, (gpointer)cell);
    }
    if (is_shared)
        g_ptr_array_extend(others, finding->cells, NULL, NULL);
    finding->where = describe_cells(finding->cells, others);
}

static int compare_findings(gconstpointer first, gconstpointer second)
{
    const Finding *a = *(const Finding *const *)first;
    const Finding *b = *(const Finding *const *)second;
    int order = strcmp(a->position.file, b->position.file);
    return order ? order : a->position.line - b->position.line;
}

void findings_finish(Findings *findings, const GPtrArray *linted)
{
    g_ptr_array_sort(findings->all, compare_findings);
    for (guint i = 0; i < findings->all->len; i++)
        set_where(findings->all->pdata[i], linted);
}

/* One key for each of its cells, or one for none, that is the same in another workspace. */
static GPtrArray *lasting_keys(const Finding *finding)
{
    GPtrArray *keys = strings_new();
    for (guint i = 0; i < MAX(1, finding->cells->len); i++) {
        GString *key = g_string_new(NULL);
        g_string_printf(key, "%s %s %d %s", finding->package, finding->rule, finding->severity,
                        finding->message);
        for (Axis axis = 0; finding->cells->len && axis < AXIS_COUNT; axis++) {
            const char *value = cell_value_on(finding->cells->pdata[i], axis);
            g_string_append_printf(key, "\n%s", value ? value : "");
        }
        g_ptr_array_add(keys, g_string_free(key, FALSE));
    }
    return keys;
}

/* Returns the lowest of the counts before the change. */
static int change_counts(GHashTable *counts, const Finding *finding, int change)
{
    g_autoptr(GPtrArray) keys = lasting_keys(finding);
    int lowest = G_MAXINT;
    for (guint i = 0; i < keys->len; i++) {
        int *count = g_hash_table_lookup(counts, keys->pdata[i]);
        if (!count) {
            count = g_new0(int, 1);
            g_hash_table_insert(counts, g_strdup(keys->pdata[i]), count);
        }
        lowest = MIN(lowest, *count);
        *count += change;
    }
    return lowest;
}

void findings_mark_known(Findings *findings, const Findings *earlier)
{
    g_autoptr(GHashTable) counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (guint i = 0; i < earlier->all->len; i++)
        if (!((const Finding *)earlier->all->pdata[i])->waiver_reason)
            change_counts(counts, earlier->all->pdata[i], 1);
    for (guint i = 0; i < findings->all->len; i++) {
        Finding *finding = findings->all->pdata[i];
        finding->is_known = !finding->waiver_reason && change_counts(counts, finding, -1) > 0;
    }
}
