/* Programs that a build runs, and that a bare build root lacks. */
#include <string.h>

#include "lint/shared_script.h"
#include "rpmtext/macro.h"
#include "util/pattern.h"
#include "util/text.h"

static const struct {
    const char *program;
    const char *package;
    const char *brought_by; /* matches the name of any package that brings it */
    gboolean is_on_suse;    /* every build root there has it */
} tools[] = {
    {"^g?make$", "make", "\\b(g?make|cmake|automake|kernel\\S*-devel)\\b", TRUE},
    {"^(gcc|cc)$", "gcc", "gcc|clang|-compilers-|libtool|kernel\\S*-devel", TRUE},
    {"^[gc]\\+\\+$", "gcc-c++", "c\\+\\+|-compilers-"},
    {"^gfortran$", "gfortran", "fortran|-compilers-"},
    {"^(cmake3?|ctest)$", "cmake", "cmake"},
    {"^meson$", "meson", "meson"},
    {"^ninja$", "ninja", "ninja|meson"},
    {"^(autoreconf|autoconf|autoheader)$", "autoconf", "autoconf|automake|libtool|autotools"},
    {"^(aclocal|automake)$", "automake", "automake|libtool|autotools"},
    {"^libtoolize$", "libtool", "libtool|autotools"},
    {"^bison$", "bison", "bison"},
    {"^flex$", "flex", "flex"},
    {"^git$", "git", "\\bgit\\b"},
    {"^chrpath$", "chrpath", "chrpath"},
    {"^patchelf$", "patchelf", "patchelf"},
    {"^dos2unix$", "dos2unix", "dos2unix"},
    {"^doxygen$", "doxygen", "doxygen"},
    {"^fdupes$", "fdupes", "fdupes"},
    {"^rsync$", "rsync", "rsync"},
    {"^go$", "golang", "\\bgo"},
    {"^python3(\\.\\d+)?$", "python3", "python|\\bpy|meson"},
};

/* Its BuildRequires, with what the workspace's packages among them require. */
static char *list_build_root(const LintSubject *subject, const Cell *cell)
{
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    g_ptr_array_extend(all, cell->evaluation->build_requires, NULL, NULL);
    g_auto(Supplied) root = suppliers_close(subject->suppliers, cell, all);
    for (guint i = 0; i < root.cells->len; i++)
        g_ptr_array_extend_and_steal(all, lint_cell_requires(root.cells->pdata[i]));
    return strings_join(all, " ");
}

static void check_command(const SharedScript *shared, const ShellCommand *command, GPtrArray *seen)
{
    const char *word = command->words->len ? command->words->pdata[0] : "";
    if (command->is_conditional || (strchr(word, '/') && !pattern_matches("^(/usr)?/bin/", word)))
        return;
    for (gsize i = 0; i < G_N_ELEMENTS(tools); i++) {
        if (!pattern_matches(tools[i].program, command->program) ||
            strings_contain(seen, tools[i].package))
            continue;
        strings_add_once(seen, tools[i].package);
        SharedScript lacking = *shared;
        g_autoptr(GPtrArray) cells = lacking.cells = g_ptr_array_new();
        for (guint j = 0; j < shared->cells->len; j++) {
            Cell *cell = shared->cells->pdata[j];
            g_autofree char *direct = strings_join(cell->evaluation->build_requires, " ");
            if (pattern_matches(tools[i].brought_by, direct) ||
                cell->evaluation->generates_build_requires ||
                (tools[i].is_on_suse && macros_find(cell->target.distro->macros, "suse_version")))
                continue;
            g_autofree char *root = list_build_root(shared->subject, cell);
            if (!pattern_matches(tools[i].brought_by, root))
                g_ptr_array_add(cells, cell);
        }
        if (cells->len)
            shared_script_report(&lacking, command->line, NULL, SEVERITY_WARNING,
                                 "the build runs %s, and no BuildRequires names it",
                                 tools[i].package);
    }
}

static void check_script(const SharedScript *shared)
{
    if (!section_runs_in_build(shared->script->section))
        return;
    /* What an earlier section runs has been reported there. */
    g_autoptr(GPtrArray) seen = strings_new();
    g_autoptr(GPtrArray) nobody = g_ptr_array_new();
    const GPtrArray *scripts = lint_cell_get_script(shared->cell)->sections;
    for (guint i = 0; i < scripts->len; i++) {
        const ShellScript *script = scripts->pdata[i];
        const SharedScript earlier = {shared->subject, script, shared->cell, nobody};
        for (guint j = 0; section_runs_in_build(script->section) && j < script->commands->len; j++)
            check_command(script == shared->script ? shared : &earlier, script->commands->pdata[j],
                          seen);
        if (script == shared->script)
            return;
    }
}

static void check_missing_tool(LintSubject *subject)
{
    subject_visit_scripts(subject, check_script);
}

const Rule tools_rules[] = {
    {"missing-tool", SEVERITY_WARNING, PER_SPEC(check_missing_tool),
     "The build runs a tool that it does not require",
     "A section runs make, gcc, cmake, autoreconf, python3 or the like, and no BuildRequires names "
     "it, directly or through the workspace's packages. It is on one's own machine, and in a "
     "build root only by luck."},
    {NULL},
};
