#include "report/formats/junit.h"

#include "report/output.h"
#include "util/text.h"

/* XML has no way to carry control characters, U+FFFE or U+FFFF. */
static char *escape(const char *text)
{
    g_autofree char *printable = text_printable(text);
    g_autofree char *without_fffe = text_replace(printable, "\xef\xbf\xbe", "\\ufffe");
    g_autofree char *legal = text_replace(without_fffe, "\xef\xbf\xbf", "\\uffff");
    return g_markup_escape_text(legal, -1);
}

static gboolean is_at(const GridEntry *entry, const GridEntry *target)
{
    return !target || (entry->distro == target->distro && entry->arch == target->arch);
}

/* `target` is NULL for all of them. */
static void print_start(const Grid *grid, const char *start, const char *name,
                        const GridEntry *target)
{
    guint counts[OUTCOME_FAILED + 1] = {0};
    for (guint i = 0; i < grid->entries->len; i++) {
        const GridEntry *entry = &g_array_index(grid->entries, GridEntry, i);
        counts[entry->outcome] += is_at(entry, target);
    }
    guint skipped = counts[OUTCOME_SKIPPED] + counts[OUTCOME_PENDING];
    g_autofree char *escaped = escape(name);
    output_print("%s name=\"%s\" tests=\"%u\" failures=\"%u\" errors=\"0\" skipped=\"%u\">\n",
                 start, escaped, counts[OUTCOME_PASSED] + counts[OUTCOME_FAILED] + skipped,
                 counts[OUTCOME_FAILED], skipped);
}

/* CI systems tell cases apart by class and name alone, so the name has the target too. */
static void print_case(const GridEntry *entry, const char *suite)
{
    g_autofree char *package = escape(entry->package);
    g_autofree char *whole_name = g_strconcat(entry->name, " on ", suite, NULL);
    g_autofree char *name = escape(whole_name);
    g_autofree char *status = escape(entry->status);
    g_autofree char *details = escape(entry->details ? entry->details : "");
    output_print("    <testcase classname=\"%s\" name=\"%s\">", package, name);
    if (entry->outcome == OUTCOME_FAILED)
        output_print("<failure type=\"%s\" message=\"%s\">%s</failure>", status, status, details);
    else if (entry->outcome != OUTCOME_PASSED)
        output_print("<skipped message=\"%s\"/>", status);
    if (entry->outcome != OUTCOME_FAILED && *details)
        output_print("<system-out>%s</system-out>", details);
    output_print("</testcase>\n");
}

void junit_print(const Grid *grid, const char *title)
{
    g_auto(GridTable) table = grid_tabulate(grid);
    output_print("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    print_start(grid, "<testsuites", title, NULL);
    for (guint i = 0; i < table.columns->len; i++) {
        const GridEntry *target = table.columns->pdata[i];
        g_autofree char *suite = g_strconcat(target->distro, "/", target->arch, NULL);
        print_start(grid, "  <testsuite", suite, target);
        for (guint j = 0; j < grid->entries->len; j++) {
            const GridEntry *entry = &g_array_index(grid->entries, GridEntry, j);
            if (is_at(entry, target))
                print_case(entry, suite);
        }
        output_print("  </testsuite>\n");
    }
    output_print("</testsuites>\n");
}
