/* Dependencies on other packages of the stack. */
#include <string.h>

#include "lint/need.h"
#include "util/pattern.h"
#include "util/text.h"

static NamedFamilies families_of(const Need *need)
{
    return families_in_name(need->subject->workspace->targets, need->name);
}

static gboolean differs(const Family *own, const char *named)
{
    return own && named && !g_str_equal(own->name, named);
}

/* Another class's compiler may well be needed, as Intel's needs GNU's C++ library. */
static gboolean is_other_generation(const Need *need)
{
    const Family *own = need->cell->target.compiler;
    g_autofree char *named = own ? pattern_find("^(\\w+)-compilers-ohpc$", need->name) : NULL;
    const Family *like =
        named ? family_like(need->subject->workspace->targets->compilers, named) : NULL;
    return like && g_str_equal(like->class, own->class) && differs(own, named);
}

static void check_families(const Need *need)
{
    const Target *target = &need->cell->target;
    NamedFamilies named = families_of(need);
    gboolean is_other_mpi = differs(target->mpi, named.mpi) || differs(target->mpi, named.own_mpi);
    if (differs(target->compiler, named.compiler) || is_other_generation(need))
        need_report(need, SEVERITY_ERROR,
                    is_other_mpi ? "which is of another compiler and another MPI family"
                                 : "which is of another compiler family");
    else if (is_other_mpi)
        need_report(need, SEVERITY_ERROR, "which is of another MPI family");
}

static void check_cross_family(LintSubject *subject, const Cell *cell)
{
    needs_visit(subject, cell, check_families);
}

static gboolean builds_anything(const Need *need)
{
    for (guint i = 0; i < need->subject->lines->len; i++) {
        const SpecLine *line = need->subject->lines->pdata[i];
        if (line->section == SECTION_BUILD && line->kind == LINE_PLAIN &&
            section_after(line->text, SECTION_PREAMBLE) != SECTION_BUILD &&
            !g_str_has_prefix(line->text, "%ohpc_setup_compiler") &&
            subject_reaches(need->subject, need->cell, line))
            return TRUE;
    }
    return FALSE;
}

static void check_level(const Need *need)
{
    const Variant *variant = need->subject->variant;
    NamedFamilies named = families_of(need);
    if (variant->level == LEVEL_MPI || !named.compiler)
        return;
    /* Gathering such packages is what a meta-package is for. */
    gboolean is_meta = !need->to_build && !builds_anything(need);
    if (is_meta && (variant->level == LEVEL_STANDALONE || named.own_mpi))
        return;
    if (suppliers_find(need->subject->suppliers, need->cell, need->name).variant == variant)
        return;
    if (variant->level == LEVEL_STANDALONE)
        need_report(need, SEVERITY_ERROR,
                    "which has a compiler family, while this package has none");
    else if (named.mpi || named.own_mpi)
        need_report(need, SEVERITY_ERROR, "which has an MPI family, while this package has none");
}

static void check_up_level(LintSubject *subject, const Cell *cell)
{
    needs_visit(subject, cell, check_level);
}

static void check_built(const Need *need)
{
    Supply supply = suppliers_find(need->subject->suppliers, need->cell, need->name);
    /* What the workspace provides under a name of the distro's, the distro may have too. */
    if (supply.kind != SUPPLY_NOT_BUILT || !name_is_of_stack(need->name))
        return;
    g_autofree char *what = g_strdup_printf(
        "which '%s' does not build for every cell that needs it", supply.variant->name);
    need_report(need, SEVERITY_ERROR, what);
}

static void check_not_built_there(LintSubject *subject, const Cell *cell)
{
    needs_visit(subject, cell, check_built);
}

static gboolean has_need(const GPtrArray *dependencies, const char *wanted)
{
    for (guint i = 0; i < dependencies->len; i++) {
        g_autofree char *name = dependency_name(dependencies->pdata[i]);
        if (!g_strcmp0(name, wanted))
            return TRUE;
    }
    return FALSE;
}

/* The stack packages that some cell builds with, without families. */
static GPtrArray *list_built_with(const LintSubject *subject)
{
    GPtrArray *names = strings_new();
    for (guint i = 0; i < subject->cells->len; i++) {
        const Cell *cell = subject->cells->pdata[i];
        const GPtrArray *dependencies = cell->evaluation->build_requires;
        for (guint j = 0; j < dependencies->len; j++) {
            g_autofree char *name = dependency_name(dependencies->pdata[j]);
            if (!name_is_of_stack(name))
                continue;
            g_autofree char *neutral = name_without_families(name, &cell->target);
            strings_add_once(names, neutral);
        }
    }
    return names;
}

static void check_build_only_condition(LintSubject *subject)
{
    g_autoptr(GPtrArray) built_with = list_built_with(subject);
    for (guint i = 0; i < subject->cells->len; i++) {
        const Cell *cell = subject->cells->pdata[i];
        if (cell->evaluation->status != EVALUATION_OK)
            continue;
        g_autoptr(GPtrArray) requires = lint_cell_requires(cell);
        for (guint j = 0; j < requires->len; j++) {
            g_autofree char *name = dependency_name(requires->pdata[j]);
            if (!name_is_of_stack(name))
                continue;
            g_autofree char *neutral = name_without_families(name, &cell->target);
            if (strings_contain(built_with, neutral) &&
                !has_need(cell->evaluation->build_requires, name))
                need_report(&(Need){subject, cell, FALSE, name, name}, SEVERITY_WARNING,
                            "also where it is built without it; use the BuildRequires' condition");
        }
    }
}

const Rule dependencies_rules[] = {
    {"cross-family", SEVERITY_ERROR, PER_CELL(check_cross_family),
     "A dependency is of another family",
     "A package built for one compiler or MPI depends on a package built for another, as when "
     "gnu14 or openmpi5 is written where the macro belongs. Their modules cannot be loaded "
     "together. Use %{compiler_family} and %{mpi_family}, or 'uses' in a description."},
    {"up-level", SEVERITY_ERROR, PER_CELL(check_up_level),
     "A package depends on one of a higher level",
     "A standalone package depends on one that has a compiler family, or a package with no MPI "
     "on one that has. The default family is then built into it, whichever the user has chosen. "
     "Raise the package's level. A standalone package with nothing in %build is taken for a "
     "meta-package, and may require anything."},
    {"not-built-there", SEVERITY_ERROR, PER_CELL(check_not_built_there),
     "A dependency is not built for this cell",
     "The workspace builds the package, but not for this distro, architecture or family: a skip, "
     "a list of families, ExclusiveArch or a conditional subpackage leaves it out. Give the "
     "dependency the same condition, or skip these cells too."},
    {"build-only-condition", SEVERITY_WARNING, PER_SPEC(check_build_only_condition),
     "A dependency is conditional at build time only",
     "Some cells build with a package of the stack and others without, yet those require it too. "
     "Usually the condition around the BuildRequires was forgotten around the Requires."},
    {NULL},
};
