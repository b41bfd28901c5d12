/* Names and versions of dependencies, against what the workspace builds. */
#include <string.h>

#include "lint/need.h"
#include "rpmtext/version.h"
#include "util/pattern.h"
#include "util/text.h"

/* OpenHPC builds these too, but a spec may well mean the distro's. */
#define IN_DISTROS                                                                                 \
    "^(autoconf|automake|libtool|cmake|hwloc|valgrind|munge|ucx|libfabric|pmix|papi|pdsh|genders|" \
    "slurm|conman|lmod|singularity|ganglia|nagios|nrpe|mrsh|flex|annobin|lua|python|perl|spack)"

static void check_known(const Need *need)
{
    Suppliers *suppliers = need->subject->suppliers;
    const Target *target = &need->cell->target;
    NamedFamilies named = families_in_name(need->subject->workspace->targets, need->name);
    /* cross-family reports these. */
    if ((target->compiler && named.compiler &&
         !g_str_equal(target->compiler->name, named.compiler)) ||
        (target->mpi && named.mpi && !g_str_equal(target->mpi->name, named.mpi)))
        return;
    /* An earlier release's compilers stay in the repository. */
    if (!need->subject->workspace->is_ohpc || !need->subject->package->hand_written ||
        !name_is_of_stack(need->name) ||
        pattern_matches("^(gnu|llvm)\\d+-compilers-ohpc$", need->name) ||
        suppliers_may_make(suppliers, need->name) || need_is_own(need))
        return;
    g_autofree char *neutral = name_without_families(need->name, &need->cell->target);
    g_autoptr(GPtrArray) made = suppliers_list_names(suppliers);
    const char *nearest = text_nearest(neutral, made);
    g_autofree char *what =
        nearest && text_distance(neutral, nearest) <= 2
            ? g_strdup_printf("which nothing here builds; did you mean %s?", nearest)
            : g_strdup("which nothing here builds");
    need_report(need, SEVERITY_WARNING, what);
}

static void check_unknown_package(LintSubject *subject, const Cell *cell)
{
    needs_visit(subject, cell, check_known);
}

static void check_version(const Need *need)
{
    g_auto(Dependency) wanted = dependency_parse(need->text);
    if (wanted.relation == RELATION_NONE || !name_is_of_stack(need->name))
        return;
    Supply supply = suppliers_find(need->subject->suppliers, need->cell, need->name);
    if (supply.kind != SUPPLY_FOUND || !g_str_equal(supply.binary->name, need->name) ||
        dependency_admits(&wanted, supply.binary->evr) || strchr(wanted.version, '%'))
        return;
    g_autofree char *version = evr_version(supply.binary->evr);
    g_autofree char *asked = evr_version(wanted.version);
    /* OBS gives the release. */
    if (g_str_equal(version, asked))
        return;
    g_autofree char *what = g_strdup_printf("in a version%s, but '%s' builds %s", wanted.limit,
                                            supply.variant->name, version);
    need_report(need, SEVERITY_WARNING, what);
}

static void check_unmet_version(LintSubject *subject, const Cell *cell)
{
    needs_visit(subject, cell, check_version);
}

static void check_suffix(const Need *need)
{
    Suppliers *suppliers = need->subject->suppliers;
    if (name_is_of_stack(need->name) || need_is_own(need))
        return;
    g_autofree char *suffixed = g_strconcat(need->name, "-ohpc", NULL);
    gboolean has_family =
        families_in_name(need->subject->workspace->targets, suffixed).compiler != NULL;
    if (!suppliers_makes(suppliers, need->name) && suppliers_makes(suppliers, suffixed) &&
        (has_family || (!need->to_build && !pattern_matches(IN_DISTROS, need->name))))
        need_report(need, SEVERITY_WARNING, "but what is built here has -ohpc at its end");
}

static void check_missing_suffix(LintSubject *subject, const Cell *cell)
{
    needs_visit(subject, cell, check_suffix);
}

static void check_spelling(const Need *need)
{
    if (pattern_matches("^[\\w.+-]+[<>=]", need->name))
        need_report(need, SEVERITY_ERROR,
                    "which rpm takes for one name; put blanks around the comparison");
    else if (pattern_matches("^[^%$]*[{}]", need->name))
        need_report(need, SEVERITY_ERROR,
                    "which has braces left in it; a macro's % is missing or misplaced");
}

static void check_dependency_spelling(LintSubject *subject, const Cell *cell)
{
    needs_visit(subject, cell, check_spelling);
}

static void check_names_itself(LintSubject *subject, const Cell *cell)
{
    for (guint i = 0; i < cell->evaluation->packages->len; i++) {
        const BinaryPackage *binary = cell->evaluation->packages->pdata[i];
        const struct {
            const char *tag;
            const GPtrArray *names;
        } lists[] = {{"provides", binary->provides},
                     {"obsoletes", binary->obsoletes},
                     {"requires", binary->requires}};
        for (gsize j = 0; j < G_N_ELEMENTS(lists); j++)
            if (strings_contain(lists[j].names, binary->name))
                lint_report(
                    subject, cell, SEVERITY_WARNING,
                    place_of_dependency(subject, cell, lists[j].tag, binary->name),
                    "the package %s its own name; another name or another condition may be meant",
                    lists[j].tag);
    }
}

static const DistroClass *kind_of(const Cell *cell)
{
    const GPtrArray *classes = cell->target.distro->classes;
    return classes->pdata[classes->len - 1];
}

static gboolean tests_distro(const SpecLine *line)
{
    for (const SpecLine *test = line->branch; test;
         test = test->earlier ? test->earlier : test->branch)
        if (pattern_matches("rhel|centos|suse_version|sles?_version|openEuler", test->text))
            return TRUE;
    return FALSE;
}

/* `lines` are the dependencies of one kind and one package that hang on the distro. */
static void check_branches(LintSubject *subject, const GPtrArray *lines)
{
    g_autoptr(GHashTable) served = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < lines->len; i++) {
        g_autoptr(GHashTable) kinds = g_hash_table_new(NULL, NULL);
        for (guint j = 0; j < subject->cells->len; j++) {
            const Cell *cell = subject->cells->pdata[j];
            if (subject_reaches(subject, cell, lines->pdata[i]) &&
                g_hash_table_add(kinds, (gpointer)kind_of(cell)))
                g_hash_table_add(served, (gpointer)kind_of(cell));
        }
        if (g_hash_table_size(kinds) > 1)
            return;
    }
    for (guint i = 0; g_hash_table_size(served) > 1 && i < subject->cells->len; i++) {
        const Cell *cell = subject->cells->pdata[i];
        const SpecLine *first = lines->pdata[0];
        if (!g_hash_table_contains(served, kind_of(cell)))
            lint_report(
                subject, cell, SEVERITY_WARNING, first->branch->position,
                "each other kind of distro has dependencies of its own here, and %s has none",
                kind_of(cell)->macro);
    }
}

static void check_distro_without_branch(LintSubject *subject)
{
    g_autoptr(GPtrArray) lines = g_ptr_array_new();
    for (guint i = 0; subject->package->hand_written && i < subject->lines->len; i++) {
        SpecLine *line = subject->lines->pdata[i];
        if (line->tag && !line->is_included && pattern_matches("^(build)?requires$", line->tag) &&
            tests_distro(line))
            g_ptr_array_add(lines, line);
        if (lines->len && section_starts_at(line->text)) {
            check_branches(subject, lines);
            g_ptr_array_set_size(lines, 0);
        }
    }
}

const Rule tree_rules[] = {
    {"unknown-package", SEVERITY_WARNING, PER_CELL(check_unknown_package),
     "Nothing in the checkout builds a dependency",
     "In a checkout of OpenHPC, a dependency ends in -ohpc and no spec makes a package of that "
     "name. It was renamed or dropped, or is misspelt. An earlier release may still supply it, "
     "which check-repos can tell."},
    {"unmet-version", SEVERITY_WARNING, PER_CELL(check_unmet_version),
     "The workspace builds another version of a dependency",
     "A dependency asks for a version of a stack package that is not the one built here."},
    {"missing-suffix", SEVERITY_WARNING, PER_CELL(check_missing_suffix),
     "A dependency lacks the stack's suffix",
     "The workspace builds the package with -ohpc at its end, and nothing here provides the name "
     "without. Names that distros commonly have too, such as cmake and hwloc, are left alone."},
    {"dependency-spelling", SEVERITY_ERROR, PER_CELL(check_dependency_spelling),
     "A dependency is spelt so that no package can match it",
     "For rpm only a blank ends a name, so foo>=1.0 asks for a package of that very name. A name "
     "with braces in it comes from a slip such as {%name}."},
    {"names-itself", SEVERITY_WARNING, PER_CELL(check_names_itself),
     "A package provides, requires or obsoletes itself",
     "A package has its own name, with no version, in Provides, Requires or Obsoletes. Such a "
     "Provides matches every version that is asked for. Usually a condition is inverted, or the "
     "line was meant for another subpackage."},
    {"distro-without-branch", SEVERITY_WARNING, PER_SPEC(check_distro_without_branch),
     "No branch of a condition covers one of the distros",
     "A package chooses dependencies for two kinds of distro, such as RHEL and SUSE, and a third "
     "in the matrix gets neither's."},
    {NULL},
};
