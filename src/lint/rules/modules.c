/* Modules that a build loads, or that a modulefile asks for. */
#include <string.h>

#include "lint/subject.h"
#include "util/pattern.h"
#include "util/text.h"
#include "workspace/uses.h"

/* What vendors' toolchains install by scripts of their own. */
#define VENDOR_MODULE "^(mkl|tbb|mpi|oneapi|compiler|compiler-rt|acfl|armpl|binutils)$"
/* The packages that every build has, and the modules that an MPI stack among them may bring. */
#define BASE_PACKAGE "^(ohpc-|lmod-|intel-mpi-)|-compilers-"
#define MPI_STACK_MODULE "^(prun|hwloc|ucx|libfabric|pmix)$"

typedef enum {
    MODULE_SUPPLIED,
    MODULE_IN_DOUBT, /* a package that is not the workspace's may bring it */
    MODULE_ABSENT,
} Presence;

static gboolean is_toolchain_module(const LintSubject *subject, const Cell *cell,
                                    const char *module)
{
    const Target *target = &cell->target;
    if ((target->compiler && g_str_equal(module, target->compiler->name)) ||
        (target->mpi && g_str_equal(module, target->mpi->name)))
        return TRUE;
    gboolean is_free_toolchain = target->compiler && g_str_equal(target->compiler->class, "gnu") &&
                                 !(target->mpi && g_str_equal(target->mpi->class, "impi"));
    return !is_free_toolchain && pattern_matches(VENDOR_MODULE, module) &&
           !suppliers_find_module(subject->suppliers, module, subject->variant->level);
}

/* A description knows the modules of what it uses, even of packages from a repository. */
static gboolean uses_supply(const LintSubject *subject, const Cell *cell, const char *module,
                            gboolean to_build)
{
    const Variant *variant = subject->variant;
    if (!variant->tree)
        return FALSE;
    g_autoptr(GPtrArray) items = variant_select(variant, variant->description.uses, NULL);
    for (guint i = 0; i < items->len; i++) {
        g_autoptr(Use) use = use_resolve(subject->workspace, variant, items->pdata[i], NULL);
        if (!use || !(to_build ? use->for_build : use->for_run))
            continue;
        g_autoptr(GPtrArray) names = stack_names(use->variant, NAME_MODULE);
        for (guint j = 0; j < names->len; j++) {
            const Name *name = names->pdata[j];
            if (g_str_equal(name->text, module) && condition_holds(name->condition, &cell->target))
                return TRUE;
        }
    }
    return FALSE;
}

/* fftw is the module of fftw-gnu14-mpich-ohpc, and py3-numpy that of python311-numpy-gnu14-ohpc. */
static gboolean is_named_after(const char *package, const char *module)
{
    g_autofree char *stem = pattern_replace("^python[\\d.]*-", package, "py3-");
    return g_str_has_prefix(stem, module) && stem[strlen(module)] == '-';
}

static Presence find_in_foreign(const LintSubject *subject, const GPtrArray *packages,
                                const char *module)
{
    Presence presence = MODULE_ABSENT;
    for (guint i = 0; i < packages->len; i++) {
        const char *package = packages->pdata[i];
        if (is_named_after(package, module))
            return MODULE_SUPPLIED;
        gboolean is_mpi = families_in_name(subject->workspace->targets, package).own_mpi != NULL;
        if (is_mpi ? pattern_matches(MPI_STACK_MODULE, module)
                   : !pattern_matches(BASE_PACKAGE, package))
            presence = MODULE_IN_DOUBT;
    }
    return presence;
}

/* `supplier` is set when a cell of the workspace has the module. */
static Presence find_module(const LintSubject *subject, const Supplied *closure, const char *module,
                            const Cell **supplier)
{
    for (guint i = 0; i < closure->cells->len; i++) {
        *supplier = closure->cells->pdata[i];
        if (strings_contain(lint_cell_get_supplied(*supplier)->supplies, module))
            return MODULE_SUPPLIED;
    }
    *supplier = NULL;
    return find_in_foreign(subject, closure->foreign, module);
}

static gboolean is_given(const LintSubject *subject, const Cell *cell, const char *module)
{
    return is_toolchain_module(subject, cell, module) ||
           strings_contain(lint_cell_get_script(cell)->supplies, module);
}

static char *advise(const LintSubject *subject, const char *module, Presence presence)
{
    if (presence == MODULE_IN_DOUBT)
        return g_strdup(", unless a package from the repositories brings it");
    const Variant *maker =
        suppliers_find_module(subject->suppliers, module, subject->variant->level);
    return maker ? g_strdup_printf("; '%s' does", maker->name) : g_strdup("");
}

static Position place_of_need(LintSubject *subject, const Cell *cell, const ModuleNeed *need)
{
    return place_of_expansion(subject, cell, need->section, need->line, need->module);
}

static void check_build_module(LintSubject *subject, const Cell *cell)
{
    const GPtrArray *loads = lint_cell_get_script(cell)->loads;
    if (!loads->len)
        return;
    g_auto(Supplied) root =
        suppliers_close(subject->suppliers, cell, cell->evaluation->build_requires);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < loads->len; i++) {
        const ModuleNeed *load = loads->pdata[i];
        if (!g_hash_table_add(seen, load->module))
            continue;
        const Cell *supplier = NULL;
        Presence presence = find_module(subject, &root, load->module, &supplier);
        if (presence == MODULE_SUPPLIED || is_given(subject, cell, load->module) ||
            uses_supply(subject, cell, load->module, TRUE))
            continue;
        g_autofree char *advice = advise(subject, load->module, presence);
        lint_report(subject, cell, presence == MODULE_ABSENT ? SEVERITY_FATAL : SEVERITY_WARNING,
                    place_of_need(subject, cell, load),
                    "the build loads the module '%s', which no BuildRequires supplies%s",
                    load->module, advice);
    }
}

/* Might rpm add the missing Requires by itself, for a shared library that the build links? */
static gboolean may_come_by_soname(LintSubject *subject, const Cell *cell, const char *module)
{
    const GPtrArray *binaries = cell->evaluation->packages;
    if (binaries->len && g_str_equal(((const BinaryPackage *)binaries->pdata[0])->arch, "noarch"))
        return FALSE;
    g_auto(Supplied) root =
        suppliers_close(subject->suppliers, cell, cell->evaluation->build_requires);
    const Cell *supplier = NULL;
    if (find_module(subject, &root, module, &supplier) != MODULE_SUPPLIED)
        return uses_supply(subject, cell, module, TRUE);
    return !supplier || lint_cell_get_supplied(supplier)->has_libraries;
}

static void check_run_module(LintSubject *subject, const Cell *cell)
{
    const GPtrArray *needs = lint_cell_get_script(cell)->needs;
    if (!needs->len)
        return;
    g_autoptr(GPtrArray) requires = lint_cell_requires(cell);
    g_auto(Supplied) installed = suppliers_close(subject->suppliers, cell, requires);
    for (guint i = 0; i < needs->len; i++) {
        const ModuleNeed *need = needs->pdata[i];
        const Cell *supplier = NULL;
        Presence presence = find_module(subject, &installed, need->module, &supplier);
        if (presence == MODULE_SUPPLIED || is_given(subject, cell, need->module) ||
            uses_supply(subject, cell, need->module, FALSE))
            continue;
        gboolean by_soname = may_come_by_soname(subject, cell, need->module);
        g_autofree char *advice =
            by_soname
                ? g_strdup("; a BuildRequires does, which helps only if a shared library is linked")
                : advise(subject, need->module, presence);
        lint_report(subject, cell,
                    presence == MODULE_ABSENT && !by_soname ? SEVERITY_ERROR : SEVERITY_WARNING,
                    place_of_need(subject, cell, need),
                    "the modulefile needs the module '%s', which no Requires supplies%s",
                    need->module, advice);
    }
}

static void check_modulefile_syntax(LintSubject *subject, const Cell *cell)
{
    const GPtrArray *modulefiles = lint_cell_get_script(cell)->modulefiles;
    for (guint i = 0; i < modulefiles->len; i++) {
        const WrittenModule *written = modulefiles->pdata[i];
        const Modulefile *modulefile = written->modulefile;
        if (!modulefile->syntax_error || !written->is_certain)
            continue;
        guint index = (guint)modulefile->syntax_error_line - 1;
        char **lines = written->command->document->lines;
        const char *line = index < g_strv_length(lines) ? lines[index] : "";
        lint_report(subject, cell, SEVERITY_ERROR,
                    place_of_expansion(subject, cell, SECTION_INSTALL, line, NULL),
                    "the modulefile cannot be loaded: %s", modulefile->syntax_error);
    }
}

const Rule modules_rules[] = {
    {"build-module-missing", SEVERITY_ERROR, PER_CELL(check_build_module),
     "No dependency supplies a module that the build loads",
     "The build runs 'module load' on a module that no BuildRequires installs, directly or "
     "through the Requires of the workspace's packages. It is a warning when the build root has "
     "a stack package from the repositories, whose own Requires lint does not know."},
    {"run-module-missing", SEVERITY_ERROR, PER_CELL(check_run_module),
     "No dependency supplies a module that the modulefile needs",
     "The modulefile has depends-on, prereq or load for a module that no Requires installs. "
     "Loading it then fails, for users and in the builds of other packages. It is a warning when "
     "a BuildRequires supplies a library that rpm may turn into a Requires by its soname, which "
     "does not happen for a static one; and when a stack package from the repositories may "
     "bring it."},
    {"modulefile-syntax", SEVERITY_ERROR, PER_CELL(check_modulefile_syntax),
     "A modulefile cannot be parsed",
     "The here-document that writes the modulefile gives text that is not valid Tcl or Lua, such "
     "as a summary with a quote in it. The package builds, and its module does not load."},
    {NULL},
};
