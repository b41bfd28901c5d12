/* Whether installing an RPM brings the modules that its own modules load. The RPMs that were given
 * settle it; for the rest, only OpenHPC's way of naming packages can. */
#include <string.h>

#include "util/text.h"
#include "verify/subject.h"

#define FAMILY "(gnu|llvm|arm|acfl|intel|openmpi|mpich|mvapich|impi)\\d*"

static char *words_of(const char *text)
{
    g_autofree char *lower = g_strdelimit(g_ascii_strdown(text, -1), "/_", '-');
    return g_strconcat("-", lower, "-", NULL);
}

/* The module py3-numpy comes from python3.11-numpy or python311-numpy. */
static const char *without_python(const char *name)
{
    if (!g_str_has_prefix(name, "-py"))
        return name;
    const char *rest = name + strlen(g_str_has_prefix(name, "-python") ? "-python" : "-py");
    rest += strspn(rest, "0123456789.");
    return *rest == '-' && rest[1] ? rest : name;
}

gboolean subject_name_suits(const Subject *subject, const char *package, const char *module,
                            const char *modulefile)
{
    g_autofree char *bare = g_strndup(module, strcspn(module, "/@"));
    g_autofree char *wanted = words_of(bare);
    g_autofree char *name = words_of(package);
    const char *stem = without_python(wanted);
    if (!*bare || !g_str_has_prefix(without_python(name), stem))
        return FALSE;
    /* What follows may only say which build it is: netcdf-fortran is not netcdf. */
    g_autofree char *folder = g_path_get_dirname(modulefile);
    const char *own_suffix = strrchr(subject->payload->rpm->name, '-');
    g_autofree char *around = g_strjoin("-", "ohpc-compilers-devel-ucx-ofi-pmix-psm2", module,
                                        folder, own_suffix ? own_suffix : "", NULL);
    g_autofree char *allowed = words_of(around);
    g_auto(GStrv) words = g_strsplit(without_python(name) + strlen(stem), "-", -1);
    for (char **word = words; *word; word++) {
        g_autofree char *whole = words_of(*word);
        if (**word && !strstr(allowed, whole) &&
            (strstr(folder, "/moduledeps/") || !g_regex_match_simple("^" FAMILY "$", *word, 0, 0)))
            return FALSE;
    }
    return TRUE;
}

/* A module that another one asks for. */
typedef struct {
    const char *name;
    const char *level;     /* of the one that asks */
    gboolean may_go_lower; /* it has done something before that may open a further level */
} Need;

/* "gnu14-mpich-" below moduledeps/gnu14-mpich, and "" outside the hierarchy. So a level starts with
 * each of those above it. */
static char *level_of(const PayloadModule *module)
{
    const char *found = g_strrstr(module->entry->path, "/moduledeps/");
    if (!found)
        return g_strdup("");
    found += strlen("/moduledeps/");
    return g_strdup_printf("%.*s-", (int)strcspn(found, "/"), found);
}

/* The hdf5 that is built for one compiler is no use to a module for another. */
static const char *find_module(const Subject *holder, Need need)
{
    const GPtrArray *modules = holder->payload->modules;
    for (guint i = 0; i < modules->len; i++) {
        const PayloadModule *module = modules->pdata[i];
        if (!module_name_matches(need.name, module->name))
            continue;
        g_autofree char *level = level_of(module);
        if (g_str_has_prefix(need.level, level) ||
            (need.may_go_lower && g_str_has_prefix(level, need.level)))
            return module->name;
    }
    return NULL;
}

/* Among the RPMs that it requires, or among the rest. */
static const Subject *find_holder(const Subject *subject, Need need, gboolean required)
{
    for (guint i = 0; i < subject->others->len; i++) {
        const Subject *other = subject->others->pdata[i];
        if (g_hash_table_contains(subject->required, other) == required && find_module(other, need))
            return other;
    }
    return NULL;
}

static gboolean is_needed_by_name(const Subject *subject, const PayloadModule *module,
                                  const char *package)
{
    for (guint i = 0; i < module->read->actions->len; i++) {
        const ModuleAction *action = module->read->actions->pdata[i];
        if (module_action_needs_module(action) && action->value &&
            subject_name_suits(subject, package, action->value, module->entry->path))
            return TRUE;
    }
    return FALSE;
}

/* The stack's packages and libraries that it requires for no reason that can be seen. One of them
 * may hold a module under another name. */
static GPtrArray *find_unexplained(const Subject *subject, const PayloadModule *module,
                                   const char *wanted)
{
    g_autofree char *library = g_strdup_printf("lib%.*s", (int)strcspn(wanted, "/"), wanted);
    GPtrArray *found = strings_new();
    GHashTableIter unmet;
    g_hash_table_iter_init(&unmet, subject->unmet);
    for (gpointer name = NULL; g_hash_table_iter_next(&unmet, &name, NULL);) {
        if (g_str_has_suffix(name, "(ohpc)")
                ? g_ascii_strncasecmp(name, library, strlen(library)) == 0
                : g_str_has_suffix(name, "-ohpc") &&
                      !g_regex_match_simple("^(lmod|prun|" FAMILY ")-", name, 0, 0) &&
                      !is_needed_by_name(subject, module, name))
            g_ptr_array_add(found, g_strdup(name));
    }
    strings_sort(found);
    return found;
}

static gboolean is_required_by_name(const Subject *subject, const PayloadModule *module,
                                    const char *wanted)
{
    GHashTableIter unmet;
    g_hash_table_iter_init(&unmet, subject->unmet);
    for (gpointer name = NULL; g_hash_table_iter_next(&unmet, &name, NULL);)
        if (subject_name_suits(subject, name, wanted, module->entry->path))
            return TRUE;
    return FALSE;
}

static void check_need(Subject *subject, const PayloadModule *module, const ModuleAction *action,
                       Need need)
{
    const char *wanted = need.name;
    if (find_module(subject, need) || find_holder(subject, need, TRUE) ||
        is_required_by_name(subject, module, wanted))
        return;
    const char *file = module->entry->path;
    RuleId rule = action->conditional ? RULE_DEPENDENCY_UNPROVEN : RULE_DEPENDENCY_NOT_REQUIRED;
    g_autofree char *start =
        g_strdup_printf("it %s the module %s", action->conditional ? "may need" : "needs", wanted);
    g_autofree char *bare = g_strndup(wanted, strcspn(wanted, "/"));
    const Need any_version = {bare, need.level, need.may_go_lower};
    const Subject *other_version = find_holder(subject, any_version, TRUE);
    const Subject *holder = find_holder(subject, need, FALSE);
    g_autoptr(GPtrArray) unexplained = find_unexplained(subject, module, wanted);
    g_autofree char *candidates = strings_join(unexplained, " or ");
    if (holder)
        subject_report(subject, rule, file, action->line,
                       "%s, which is in %s, and no Requires brings that", start,
                       holder->payload->rpm->name);
    else if (other_version)
        subject_report(subject, rule, file, action->line, "%s, but %s has %s", start,
                       other_version->payload->rpm->name, find_module(other_version, any_version));
    else if (unexplained->len)
        subject_report(subject, RULE_DEPENDENCY_UNPROVEN, file, action->line,
                       "%s, and no Requires names it; if it comes with %s, give that RPM too",
                       start, candidates);
    else
        subject_report(subject, rule, file, action->line, "%s, and no Requires covers it", start);
}

void check_dependencies(Subject *subject)
{
    for (guint i = 0; i < subject->payload->modules->len; i++) {
        const PayloadModule *module = subject->payload->modules->pdata[i];
        g_autofree char *level = level_of(module);
        gboolean may_go_lower = FALSE;
        for (guint j = 0; j < module->read->actions->len; j++) {
            const ModuleAction *action = module->read->actions->pdata[j];
            if (module_action_needs_module(action) && action->value)
                check_need(subject, module, action, (Need){action->value, level, may_go_lower});
            may_go_lower |=
                module_action_needs_module(action) || !g_strcmp0(action->name, "MODULEPATH");
        }
    }
}
