/* Recording a cell's problems. */
#include <string.h>

#include "check/steps.h"
#include "rpmtext/names.h"
#include "util/text.h"

static void check_problem_free(gpointer data)
{
    CheckProblem *problem = data;
    g_free(problem->id);
    g_free(problem->dependency);
    g_ptr_array_unref(problem->chain);
    g_free(problem->message);
    g_free(problem->fix);
    g_free(problem->file);
    json_decref(problem->details);
    g_free(problem);
}

void unit_begin_check(Unit *unit)
{
    if (unit->needs)
        return;
    unit->checked.problems = g_ptr_array_new_with_free_func(check_problem_free);
    unit->needs = g_ptr_array_new();
    unit->blames = g_ptr_array_new_with_free_func(g_free);
}

static char *problem_id(const Unit *unit, const CheckProblem *problem)
{
    g_autofree char *cell = cell_id(&unit->evaluated.cell);
    g_autofree char *name = problem->dependency ? names_of_one(problem->dependency) : NULL;
    return g_strjoin(" ", cell, problem->at_install ? "install" : "build", problem->kind, name,
                     NULL);
}

CheckProblem *unit_report(Unit *unit, CellStatus status, gboolean at_install, const char *kind,
                          const char *dependency, const char *format, ...)
{
    CheckProblem *problem = g_new0(CheckProblem, 1);
    problem->is_warning = status == CELL_OK;
    problem->at_install = at_install;
    problem->kind = kind;
    problem->dependency = g_strdup(dependency);
    problem->chain = strings_new();
    va_list args;
    va_start(args, format);
    problem->message = g_strdup_vprintf(format, args);
    va_end(args);
    problem->id = problem_id(unit, problem);
    g_ptr_array_add(unit->checked.problems, problem);
    unit->checked.status = MAX(unit->checked.status, status);
    return problem;
}

gboolean unit_cannot_be_built(const Unit *unit)
{
    return unit->checked.status >= CELL_DEPENDENCY_FAILED;
}

/* The cell itself, unless all its errors follow from others'. */
static const CheckedCell *root_cause(const CheckedCell *cell)
{
    const CheckedCell *cause = NULL;
    for (guint i = 0; i < cell->problems->len; i++) {
        const CheckProblem *problem = cell->problems->pdata[i];
        if (!problem->is_warning && !problem->cause)
            return cell;
        cause = cause ? cause : problem->cause;
    }
    return cause ? cause : cell;
}

void unit_report_stopped(Unit *unit, gboolean at_install, const char *name, const Unit *sibling)
{
    const CheckedCell *cause = root_cause(&sibling->checked);
    for (guint i = 0; i < unit->checked.problems->len; i++)
        if (((CheckProblem *)unit->checked.problems->pdata[i])->cause == cause)
            return;
    CheckProblem *problem =
        unit_report(unit, at_install ? CELL_UNINSTALLABLE : CELL_DEPENDENCY_FAILED, at_install,
                    "dependency-failed", name, "needs %s\nbut that cannot be built", name);
    problem->cause = cause;
}

static void take_explanation(CheckProblem *reported, const Problem *problem)
{
    g_autoptr(GPtrArray) lines = problem_explain(problem);
    for (guint i = lines->len; i-- > 0;)
        if (g_str_has_prefix(lines->pdata[i], "fix: "))
            g_ptr_array_remove_index(lines, i);
    g_free(reported->message);
    reported->message = strings_join(lines, "\n");
    reported->fix = g_strdup(problem->fix);
}

static const Absentee *find_absentee(const Checking *checking, const Problem *problem)
{
    if (!problem->dependency || problem->is_warning ||
        (problem->kind != PROBLEM_NOTHING_PROVIDES && problem->kind != PROBLEM_OUTSIDE_SNAPSHOT))
        return NULL;
    g_autofree char *name = names_of_one(problem->dependency);
    return g_hash_table_lookup(checking->absentees, name);
}

static void take_chain(Unit *unit, CheckProblem *reported, const Problem *problem)
{
    Unit *sibling = NULL;
    for (guint i = 0; i < problem->chain->len; i++) {
        const Binary *binary = problem->chain->pdata[i];
        g_ptr_array_add(reported->chain, g_strdup(binary->name));
        if (binary->owner && binary->owner != unit)
            sibling = binary->owner;
    }
    if (sibling && !reported->is_warning && !reported->cause)
        g_ptr_array_add(unit->blames, g_memdup2(&(Blame){reported, sibling}, sizeof(Blame)));
}

static void take_problem(const Checking *checking, Unit *unit, const Problem *problem,
                         gboolean at_install)
{
    const Absentee *absentee = find_absentee(checking, problem);
    CheckProblem *reported = NULL;
    if (absentee) {
        reported = absentee_report(absentee, unit, at_install, problem->dependency, NULL);
    } else {
        CellStatus status = at_install ? CELL_UNINSTALLABLE : CELL_UNRESOLVABLE;
        reported = unit_report(unit, problem->is_warning ? CELL_OK : status, at_install,
                               problem_kind_name(problem->kind), problem->dependency, "%s", "");
        take_explanation(reported, problem);
        reported->details = problem_to_json(problem);
    }
    take_chain(unit, reported, problem);
    /* An installation's chain starts with the cell's own package. */
    for (guint i = reported->chain->len; absentee && i-- > (at_install ? 1 : 0);) {
        g_autofree char *rest = reported->message;
        reported->message =
            g_strdup_printf("needs %s\nwhich %s", (char *)reported->chain->pdata[i], rest);
    }
}

/* An installation repeats what the build root or another subpackage has shown. */
static gboolean is_repeat(const Unit *unit, const Problem *problem)
{
    for (guint i = 0; problem->dependency && i < unit->checked.problems->len; i++) {
        const CheckProblem *known = unit->checked.problems->pdata[i];
        if (known->is_warning == problem->is_warning &&
            g_strcmp0(known->dependency, problem->dependency) == 0 &&
            (!known->is_warning || g_str_equal(known->kind, problem_kind_name(problem->kind))))
            return TRUE;
    }
    return FALSE;
}

void checking_take_resolution(const Checking *checking, Unit *unit, const Resolution *resolution,
                              gboolean at_install)
{
    for (guint i = 0; i < resolution->problems->len; i++)
        if (!is_repeat(unit, resolution->problems->pdata[i]))
            take_problem(checking, unit, resolution->problems->pdata[i], at_install);
    for (guint i = 0; g_hash_table_size(checking->absentees) && i < resolution->root->len; i++) {
        const Binary *binary = g_array_index(resolution->root, RootEntry, i).binary;
        const Absentee *absentee =
            binary->owner ? NULL : g_hash_table_lookup(checking->absentees, binary->name);
        gboolean is_new = absentee != NULL;
        for (guint j = 0; is_new && j < unit->checked.problems->len; j++)
            is_new = g_strcmp0(((CheckProblem *)unit->checked.problems->pdata[j])->dependency,
                               binary->name) != 0;
        if (is_new)
            absentee_report(absentee, unit, at_install, binary->name, binary);
    }
}

static gboolean fails_for(const Unit *unit, const char *dependency)
{
    for (guint i = 0; unit->checked.problems && i < unit->checked.problems->len; i++) {
        const CheckProblem *problem = unit->checked.problems->pdata[i];
        if (!problem->is_warning && !problem->cause &&
            g_strcmp0(problem->dependency, dependency) == 0)
            return TRUE;
    }
    return FALSE;
}

void unit_settle_blames(Unit *unit)
{
    gboolean is_stopped = FALSE;
    for (guint i = 0; i < unit->blames->len; i++) {
        const Blame *blame = unit->blames->pdata[i];
        if (fails_for(blame->sibling, blame->problem->dependency)) {
            blame->problem->cause = &blame->sibling->checked;
            is_stopped |= unit_cannot_be_built(blame->sibling);
        }
    }
    if (is_stopped && unit->checked.status == CELL_UNRESOLVABLE &&
        root_cause(&unit->checked) != &unit->checked)
        unit->checked.status = CELL_DEPENDENCY_FAILED;
}
