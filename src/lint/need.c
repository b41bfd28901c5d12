#include "lint/need.h"

#include "rpmtext/dependency.h"

static void visit_list(Need need, const GPtrArray *dependencies, void (*visit)(const Need *need))
{
    for (guint i = 0; i < dependencies->len; i++) {
        g_autofree char *name = dependency_name(dependencies->pdata[i]);
        need.text = dependencies->pdata[i];
        need.name = name;
        if (!dependency_is_rich(name))
            visit(&need);
    }
}

void needs_visit(LintSubject *subject, const Cell *cell, void (*visit)(const Need *need))
{
    g_autoptr(GPtrArray) requires = lint_cell_requires(cell);
    visit_list((Need){subject, cell, TRUE}, cell->evaluation->build_requires, visit);
    visit_list((Need){subject, cell, FALSE}, requires, visit);
}

gboolean need_is_own(const Need *need)
{
    return lint_cell_find_provider(need->cell, need->name) != NULL;
}

void need_report(const Need *need, Severity severity, const char *what)
{
    g_autofree char *name = name_without_families(need->name, &need->cell->target);
    Position position = place_of_dependency(
        need->subject, need->cell, need->to_build ? "buildrequires" : "requires", need->name);
    lint_report(need->subject, need->cell, severity, position, "%s %s, %s",
                need->to_build ? "BuildRequires" : "Requires", name, what);
}
