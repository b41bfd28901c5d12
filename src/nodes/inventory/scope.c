#include "nodes/inventory/scope.h"

#include <string.h>

#include "util/text.h"

#define SYMBOL_DEPTH_LIMIT 8

void scope_free(Scope *scope)
{
    g_hash_table_unref(scope->longer);
    g_hash_table_unref(scope->verdicts);
    g_clear_pointer(&scope->shell, module_shell_free);
    g_free(scope);
}

static Scope *scope_make(const ModuleFolder *folder, Scope *rest, GDestroyNotify free_verdict)
{
    Scope scope = {folder, rest,
                   g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)scope_free),
                   g_hash_table_new_full(NULL, NULL, NULL, free_verdict), free_verdict};
    return g_memdup2(&scope, sizeof scope);
}

Scope *scope_new(GDestroyNotify free_verdict)
{
    return scope_make(NULL, NULL, free_verdict);
}

Scope *scope_copy(const Scope *scope)
{
    return scope_make(scope->folder, scope->rest, scope->free_verdict);
}

gboolean scope_has(const Scope *scope, const ModuleFolder *folder)
{
    while (scope->folder && scope->folder != folder)
        scope = scope->rest;
    return scope->folder != NULL;
}

Scope *scope_add(Scope *scope, const ModuleFolder *folder)
{
    if (!folder || scope_has(scope, folder))
        return scope;
    if (!g_hash_table_contains(scope->longer, folder))
        g_hash_table_insert(scope->longer, (gpointer)folder,
                            scope_make(folder, scope, scope->free_verdict));
    return g_hash_table_lookup(scope->longer, folder);
}

Scope *scope_append(Scope *scope, const ModuleFolder *folder)
{
    if (!folder || scope_has(scope, folder))
        return scope;
    return scope->folder ? scope_add(scope_append(scope->rest, folder), scope->folder)
                         : scope_add(scope, folder);
}

Scope *scope_join(Scope *scope, const Scope *more)
{
    return more->folder ? scope_add(scope_join(scope, more->rest), more->folder) : scope;
}

static const char *look_up(const Scope *scope, const char *(*get)(const ModuleRc *, const char *),
                           const char *name)
{
    for (; scope->folder; scope = scope->rest)
        if (get(scope->folder->rc, name))
            return get(scope->folder->rc, name);
    return NULL;
}

/* Lmod follows one alias, and then any number of symbols. */
const char *scope_resolve_name(const Scope *scope, const char *name)
{
    name = look_up(scope, modulerc_get_alias, name) ?: name;
    for (int i = 0; i < SYMBOL_DEPTH_LIMIT; i++)
        name = look_up(scope, modulerc_get_symbol, name) ?: name;
    return name;
}

gboolean scope_has_lmod_name(const Scope *scope, const char *name)
{
    g_autofree char *start = g_strdup(name);
    for (char *end = start + strlen(start); end; end = strrchr(start, '/')) {
        *end = '\0';
        for (const Scope *each = scope; each->folder; each = each->rest)
            if (g_hash_table_contains(each->folder->short_names, start))
                return TRUE;
    }
    return FALSE;
}

GPtrArray *scope_find_candidates(const Scope *scope, const char *wanted)
{
    GPtrArray *candidates = g_ptr_array_new();
    for (; scope->folder; scope = scope->rest) {
        const GPtrArray *versions = module_folder_get_versions(scope->folder, wanted);
        for (guint i = 0; versions && i < versions->len; i++) {
            InstalledModule *module = versions->pdata[i];
            gboolean exact = g_str_equal(module->name, wanted);
            if (exact)
                g_ptr_array_set_size(candidates, 0);
            if (exact || (!module->is_hidden && module_name_may_load(wanted, module->name)))
                g_ptr_array_add(candidates, module);
            if (exact)
                return candidates;
        }
    }
    return candidates;
}

char *scope_to_text(const Scope *scope)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    for (; scope->folder; scope = scope->rest)
        g_ptr_array_add(paths, scope->folder->path);
    return strings_join(paths, ":");
}

Scope *scope_note_opener(Scope *scope, Scope *before, const char *opener)
{
    if (scope != before && !scope->opener) {
        scope->before = before;
        scope->opener = opener;
    }
    return scope;
}

const ModuleShell *scope_get_shell(Scope *scope, const ModuleSystem *system)
{
    if (scope->shell)
        return scope->shell;
    if (!scope->opener)
        return scope->shell = module_shell_new(system);
    const ModuleShell *shell = scope_get_shell(scope->before, system);
    if (!shell->environment || module_shell_has_loaded(shell, scope->opener))
        return shell;
    g_autofree char *module_path = scope_to_text(scope->before);
    scope->shell = module_shell_load(system, shell, scope->opener, module_path);
    g_free(scope->shell->failure);
    scope->shell->failure = g_strdup_printf("%s does not load", scope->opener);
    return scope->shell;
}
