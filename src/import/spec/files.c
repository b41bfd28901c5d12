/* Documents, subpackages and scriptlets. */
#include "import/spec/parts.h"

#include <string.h>

#include "import/spec/shell.h"
#include "import/spec/symbols.h"
#include "util/pattern.h"
#include "util/text.h"

static const char *const scriptlets[] = {"pre", "post", "preun", "postun", "posttrans", NULL};

static void add_documents(SpecReading *reading, const CellReading *cell)
{
    const GPtrArray *lines = cell_reading_get_lines(cell, ASPECT_FILES);
    for (guint i = 0; i < lines->len; i++) {
        g_auto(GStrv) parts = pattern_groups("^%(doc|license) ([^/%{].*)", lines->pdata[i]);
        g_autofree char *file = parts ? symbols_name_version(cell->cell, parts[2]) : NULL;
        if (file)
            list_add_text(reading, cell,
                          *parts[1] == 'l' && !pattern_matches("^(COPYING|LICENSE)", file)
                              ? "license_files"
                              : "docs",
                          file, NULL);
    }
}

static void add_scriptlets(SpecReading *reading, const CellReading *cell)
{
    for (const char *const *name = scriptlets; *name; name++) {
        g_autofree char *heading = g_strconcat("%", *name, NULL);
        g_autofree char *key = g_strconcat("scriptlets.", *name, NULL);
        const ShellScript *section = cell_reading_get_section(cell, heading);
        g_autoptr(GPtrArray) statements = shell_read_section(cell, heading);
        g_autofree char *program =
            section && !section->is_shell ? pattern_find("-p\\s*(/\\S+)", section->heading) : NULL;
        if (program)
            shell_add_text(reading, cell, key, program);
        for (guint i = 0; i < statements->len; i++)
            shell_add_statement(reading, cell, key, statements->pdata[i]);
    }
}

/* NULL when it has none. */
static json_t *lines_of(const CellReading *cell, const char *aspect, const char *package)
{
    g_autofree char *name = g_strdup_printf("%s of %s", aspect, package);
    const GPtrArray *lines = cell_reading_get_lines(cell, name);
    json_t *list = lines->len ? json_array() : NULL;
    for (guint i = 0; i < lines->len; i++) {
        g_autofree char *named = symbols_name_values(cell->cell, lines->pdata[i]);
        json_array_append_new(list, json_take_text(symbols_name_version(cell->cell, named)));
    }
    return list;
}

static void add_subpackage(SpecReading *reading, const CellReading *cell,
                           const BinaryPackage *package)
{
    g_autofree char *lead =
        g_strconcat(json_string_value(draft_get(reading->draft, "name")), "-", NULL);
    const char *main_name = cell->cell->evaluation->name;
    gboolean follows_main =
        g_str_has_prefix(package->name, main_name) && package->name[strlen(main_name)] == '-';
    g_autofree char *general =
        cell_generalize(cell->cell, package->name + (follows_main ? strlen(main_name) + 1 : 0));
    g_autofree char *name =
        pattern_replace("-\\{\\{\\w+}}|-ohpc\\b",
                        general + (g_str_has_prefix(general, lead) ? strlen(lead) : 0), "");
    g_autofree char *summary = g_strconcat("Summary of ", package->name, NULL);
    g_autofree char *description = g_strconcat("%description of ", package->name, NULL);
    g_autoptr(json_t) files = lines_of(cell, ASPECT_FILES, package->name);
    if (!files)
        return;
    json_t *item =
        json_pack("{so so so sO so* so* so* so* ss*}", "name", json_from_text(name), "summary",
                  json_from_text(cell_reading_get_value(cell, summary) ?: name), "description",
                  json_from_text(cell_reading_get_value(cell, description) ?: name), "files", files,
                  "requires", lines_of(cell, "Requires", package->name), "provides",
                  lines_of(cell, "Provides", package->name), "conflicts",
                  lines_of(cell, "Conflicts", package->name), "obsoletes",
                  lines_of(cell, "Obsoletes", package->name), "noarch",
                  g_str_equal(package->arch, "noarch") ? "true" : NULL);
    list_add(reading, cell, "subpackages", item, NULL);
}

void import_files(SpecReading *reading, const CellReading *cell)
{
    const Evaluation *evaluation = cell->cell->evaluation;
    add_documents(reading, cell);
    add_scriptlets(reading, cell);
    for (guint i = 0; i < evaluation->packages->len; i++)
        if (!g_str_equal(((BinaryPackage *)evaluation->packages->pdata[i])->name, evaluation->name))
            add_subpackage(reading, cell, evaluation->packages->pdata[i]);
}
