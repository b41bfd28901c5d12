/* Whether installing an RPM brings the modules that its own modules load. The RPMs that were given
 * settle it; for the rest, only OpenHPC's way of naming packages can. */
#include <string.h>

#include "module/subject.h"
#include "util/text.h"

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

static const char *find_module(const Subject *holder, const char *wanted)
{
    const GPtrArray *modules = holder->result->modules;
    for (guint i = 0; i < modules->len; i++)
        if (module_name_matches(wanted, modules->pdata[i]))
            return modules->pdata[i];
    return NULL;
}

/* Among the RPMs that it requires, or among the rest. */
static const Subject *find_holder(const Subject *subject, const char *wanted, gboolean required)
{
    for (guint i = 0; i < subject->others->len; i++) {
        const Subject *other = subject->others->pdata[i];
        if (g_hash_table_contains(subject->required, other) == required &&
            find_module(other, wanted))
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

static void check_need(Subject *subject, const PayloadModule *module, const ModuleAction *action)
{
    const char *wanted = action->value;
    if (find_module(subject, wanted) || find_holder(subject, wanted, TRUE) ||
        is_required_by_name(subject, module, wanted))
        return;
    const char *file = module->entry->path;
    RuleId rule = action->conditional ? RULE_DEPENDENCY_UNPROVEN : RULE_DEPENDENCY_NOT_REQUIRED;
    g_autofree char *start =
        g_strdup_printf("it %s the module %s", action->conditional ? "may need" : "needs", wanted);
    g_autofree char *bare = g_strndup(wanted, strcspn(wanted, "/"));
    const Subject *other_version = find_holder(subject, bare, TRUE);
    const Subject *holder = find_holder(subject, wanted, FALSE);
    g_autoptr(GPtrArray) unexplained = find_unexplained(subject, module, wanted);
    g_autofree char *candidates = strings_join(unexplained, " or ");
    if (holder)
        subject_report(subject, rule, file, action->line,
                       "%s, which is in %s, and no Requires brings that", start,
                       holder->payload->rpm->name);
    else if (other_version)
        subject_report(subject, rule, file, action->line, "%s, but %s has %s", start,
                       other_version->payload->rpm->name, find_module(other_version, bare));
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
        for (guint j = 0; j < module->read->actions->len; j++) {
            const ModuleAction *action = module->read->actions->pdata[j];
            if (module_action_needs_module(action) && action->value)
                check_need(subject, module, action);
        }
    }
}
