/* Shell variables that are misspelt, never set or never read. */
#include <string.h>

#include "lint/shared_script.h"
#include "util/pattern.h"
#include "util/text.h"

#define SHORTEST_COMPARED 5
#define SETTING                                                                                    \
    "(?<![\\w$-])(?:(?:for|read(?: -\\w+)*|local|getopts \\S+) +(?=\\w)|(?=\\w+\\+?=))(\\w+)"
/* One with a default, as in ${A:-b}, is known to be optional. */
#define USE "\\\\.(*SKIP)(*FAIL)|\\$\\{?([A-Za-z_]\\w*+)(?!:?[-+=?])"
/* Another file, or a macro that is not known here, may set or read any variable. */
#define UNSEEN_CODE "(?m)^\\s*((\\.|source) (?!\\S*OHPC_setup)|set -a|%\\{?\\w\\w)"
#define MODULE_VARIABLE "^(\\w+)_(?:DIR|LIB|INC|BIN)$"

/* What rpm, the shell or a toolchain's module sets, or what build tools read. */
static const char *const well_known[] = {"CFLAGS",
                                         "CXXFLAGS",
                                         "CPPFLAGS",
                                         "FFLAGS",
                                         "FCFLAGS",
                                         "F77FLAGS",
                                         "F90FLAGS",
                                         "LDFLAGS",
                                         "CCFLAGS",
                                         "ASFLAGS",
                                         "ARFLAGS",
                                         "MFLAGS",
                                         "YFLAGS",
                                         "LFLAGS",
                                         "GOFLAGS",
                                         "MAKEFLAGS",
                                         "LDLIBS",
                                         "PATH",
                                         "GOPATH",
                                         "MANPATH",
                                         "INFOPATH",
                                         "MODULEPATH",
                                         "PYTHONPATH",
                                         "LIBRARY_PATH",
                                         "LD_LIBRARY_PATH",
                                         "LD_RUN_PATH",
                                         "PKG_CONFIG_PATH",
                                         "CMAKE_PREFIX_PATH",
                                         "DESTDIR",
                                         "MKLROOT",
                                         "MPI_DIR",
                                         "RPM_BUILD_ROOT",
                                         "RPM_BUILD_DIR",
                                         "RPM_SOURCE_DIR",
                                         "RPM_OPT_FLAGS",
                                         "RPM_LD_FLAGS",
                                         "RPM_INSTALL_PREFIX",
                                         "RPM_INSTALL_PREFIX0",
                                         "RPM_INSTALL_PREFIX1",
                                         "RPM_BUILD_NCPUS",
                                         "RPM_ARCH",
                                         "RPM_PACKAGE_NAME",
                                         "RPM_PACKAGE_VERSION",
                                         NULL};

static gboolean is_from_environment(const char *name)
{
    return g_strv_contains(well_known, name) ||
           pattern_matches(
               "^(CC|CXX|CPP|FC|F77|F90|AR|LD|LIBS|MPI(CC|CXX|FC|F77|F90)|IFS|HOME|PWD|"
               "LANG|LC_\\w+|TZ|TMPDIR|USER|SHELL|[CFR]PATH|OPTFLAGS|INCLUDE|OHPC_\\w+)$",
               name);
}

static void add_uses(gpointer word, gpointer uses)
{
    if (!strchr(word, '$'))
        return;
    g_autofree char *live =
        pattern_replace("\"(?:[^\"\\\\]|\\\\.)*\"(*SKIP)(*FAIL)|'[^']*'", word, "");
    g_ptr_array_extend_and_steal(uses, pattern_find_all(USE, live));
}

static GPtrArray *list_uses(const ShellCommand *command)
{
    GPtrArray *uses = strings_new();
    g_ptr_array_foreach(command->assignments, add_uses, uses);
    g_ptr_array_foreach(command->words, add_uses, uses);
    g_ptr_array_foreach(command->outputs, add_uses, uses);
    return uses;
}

/* The first line that sets it, in any branch: another cell's is no slip. */
static const SpecLine *find_setting(const LintSubject *subject, const char *name)
{
    for (guint i = 0; i < subject->lines->len; i++) {
        const SpecLine *line = subject->lines->pdata[i];
        if (line->kind != LINE_PLAIN || !strstr(line->text, name))
            continue;
        g_autoptr(GPtrArray) set = pattern_find_all(SETTING, line->text);
        if (strings_contain(set, name) || pattern_matches("\\bread\\s", line->text))
            return line;
    }
    return NULL;
}

static const char *find_near_miss(const char *name, const char *const *others, gsize count)
{
    for (gsize i = 0; strlen(name) >= SHORTEST_COMPARED && i < count; i++) {
        g_autofree char *mine = pattern_replace("\\d", name, "");
        g_autofree char *other = pattern_replace("\\d", others[i], "");
        if (strlen(others[i]) >= SHORTEST_COMPARED && !g_str_equal(mine, other) &&
            text_distance(name, others[i]) <= 1)
            return others[i];
    }
    return NULL;
}

static const char *find_well_known(const char *name)
{
    return find_near_miss(name, well_known, G_N_ELEMENTS(well_known) - 1);
}

/* $FFTW_LIB, in a section that loads no module at all. */
static char *find_unloaded_module(const SharedScript *shared, const char *name)
{
    g_autofree char *stem = pattern_find(MODULE_VARIABLE, name);
    g_autofree char *module = stem ? g_ascii_strdown(stem, -1) : NULL;
    const LintSubject *subject = shared->subject;
    if (!module || pattern_matches("^(hwloc|ucx|libfabric|pmix)$", module) ||
        pattern_matches("(?m)^[^#]*\\b(module|ml) +(?!purge)", shared->script->text))
        return NULL;
    const Variant *maker =
        suppliers_find_module(subject->suppliers, module, subject->variant->level);
    return maker && maker->package != subject->package ? g_steal_pointer(&module) : NULL;
}

/* $UCX_INC after `module load ucx`, however near it is to another name. */
static gboolean comes_of_loaded_module(const ShellScript *script, const char *name)
{
    g_autofree char *stem = pattern_find(MODULE_VARIABLE, name);
    g_autoptr(GPtrArray) loads =
        pattern_find_all("(?m)^\\s*module +(?:load|add) +(.*)", script->text);
    for (guint i = 0; stem && i < loads->len; i++)
        if (strcasestr(loads->pdata[i], stem))
            return TRUE;
    return FALSE;
}

static void report_unset(const SharedScript *shared, guint line, const char *name,
                         const GPtrArray *set)
{
    const ShellScript *script = shared->script;
    const SpecLine *setting = find_setting(shared->subject, name);
    const char *meant = find_near_miss(name, (const char *const *)set->pdata, set->len);
    meant = meant ? meant : find_well_known(name);
    g_autofree char *module = find_unloaded_module(shared, name);
    line = shared_script_find_word(shared, line, name);
    if (setting && setting->section > SECTION_PROSE && setting->section < script->section &&
        !pattern_matches(UNSEEN_CODE, script->text))
        shared_script_report(shared, line, name, SEVERITY_WARNING,
                             "$%s is empty in %s: it is set in an earlier section, and each has "
                             "a shell of its own",
                             name, script->name);
    else if (!setting && meant && !comes_of_loaded_module(script, name))
        shared_script_report(shared, line, name, SEVERITY_WARNING,
                             "nothing sets $%s; did you mean $%s?", name, meant);
    else if (!setting && module)
        shared_script_report(shared, line, name, SEVERITY_WARNING,
                             "$%s is empty: %s does not load the module '%s'", name, script->name,
                             module);
}

/* It is set in this section, for some other cell. */
static gboolean is_set_in_section(const SharedScript *shared, const char *name)
{
    g_autofree char *setting = g_strconcat(name, "=", NULL);
    for (guint i = 0; i < shared->subject->lines->len; i++) {
        const SpecLine *line = shared->subject->lines->pdata[i];
        if (line->section == shared->script->section && line->kind == LINE_PLAIN &&
            strstr(line->text, setting))
            return TRUE;
    }
    return FALSE;
}

static void check_uses(const SharedScript *shared)
{
    const ShellScript *script = shared->script;
    g_autoptr(GPtrArray) set = pattern_find_all(SETTING, script->text);
    g_autoptr(GPtrArray) seen = strings_new();
    for (guint i = 0; i < script->commands->len; i++) {
        const ShellCommand *command = script->commands->pdata[i];
        g_autoptr(GPtrArray) uses = list_uses(command);
        for (guint j = 0; j < uses->len; j++) {
            const char *name = uses->pdata[j];
            if (strings_contain(set, name) || strings_contain(seen, name))
                continue;
            strings_add_once(seen, name);
            if (!is_from_environment(name) && !is_set_in_section(shared, name))
                report_unset(shared, command->line, name, set);
        }
    }
}

static void check_unset_variable(LintSubject *subject)
{
    subject_visit_scripts(subject, check_uses);
}

static gboolean is_read(const LintSubject *subject, const char *name)
{
    g_autofree char *pattern = g_strdup_printf("\\b%s\\b(?!=)", name);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    for (guint i = 0; i < subject->lines->len; i++) {
        const SpecLine *line = subject->lines->pdata[i];
        if (line->kind == LINE_PLAIN && strstr(line->text, name) &&
            g_regex_match(regex, line->text, 0, NULL))
            return TRUE;
    }
    return FALSE;
}

static void check_assignments(const SharedScript *shared, const ShellCommand *command)
{
    gboolean exports = g_str_equal(command->program, "export");
    const GPtrArray *assignments = exports ? command->words : command->assignments;
    for (guint i = 0; i < assignments->len; i++) {
        g_autofree char *name = pattern_find("^(\\w+)=", assignments->pdata[i]);
        if (!name || is_from_environment(name))
            continue;
        const char *meant = find_well_known(name);
        if ((!meant && command->words->len) || is_read(shared->subject, name) ||
            !shared_script_find_line(shared, command->line))
            continue;
        if (meant)
            shared_script_report(shared, command->line, name, SEVERITY_WARNING,
                                 "nothing reads %s; did you mean %s?", name, meant);
        else if (!pattern_matches(UNSEEN_CODE, shared->script->text) &&
                 !g_str_has_suffix(shared->script->lines[command->line], "\\"))
            shared_script_report(shared, command->line, name, SEVERITY_WARNING,
                                 "%s is set, but neither read nor exported", name);
    }
}

static void check_unused_variable(LintSubject *subject)
{
    subject_visit_commands(subject, check_assignments);
}

const Rule variables_rules[] = {
    {"unset-variable", SEVERITY_WARNING, PER_SPEC(check_unset_variable),
     "A shell variable is empty by mistake",
     "Nothing sets the variable, and its name is one letter away from one that is set or well "
     "known, as CXXLAGS is. Or it is set in an earlier section, or by a module that this section "
     "does not load: each section has a new shell. Write ${NAME:-} if it may be empty."},
    {"unused-variable", SEVERITY_WARNING, PER_SPEC(check_unused_variable),
     "A shell variable is set to no effect",
     "No line reads the variable and it is not exported, or its name is one letter away from one "
     "that build tools read. An export or an echo may be missing in front of it."},
    {NULL},
};
