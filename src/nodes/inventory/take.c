/* Walks the hierarchy, and follows what each module needs as loading it would. */
#include "nodes/inventory/take.h"

#include <string.h>

#include "nodes/inventory/pointers.h"
#include "nodes/inventory/scope.h"
#include "nodes/inventory/trial.h"
#include "util/error.h"
#include "util/interrupt.h"
#include "util/pattern.h"
#include "util/text.h"

#define LEVEL_LIMIT 8
#define NEED_DEPTH_LIMIT 200
#define VERDICT_LIMIT 500000

typedef struct {
    const InstalledModule *module; /* as it was read, or else `tried` */
    InstalledModule *tried;
    Health health;
    Scope *after;        /* once the module is loaded */
    GPtrArray *needs;    /* the names of the modules that it loads */
    GPtrArray *may_need; /* those that it loads under a condition, or if they are the default */
    gboolean lacks_a_need;
} Verdict;

typedef struct {
    const InventoryOptions *options;
    GHashTable *folders;        /* by path */
    const ModuleSystem *system; /* NULL when nothing is to be loaded */
    GPtrArray *levels;          /* the Scopes of their own that levels of the hierarchy have */
    json_t *listed;
    GPtrArray *listed_scopes; /* for each of `listed` */
    int depth;
    guint work;
    GError *error;
} Inventory;

static void verdict_free(gpointer data)
{
    g_ptr_array_unref(((Verdict *)data)->health.problems);
    g_ptr_array_unref(((Verdict *)data)->needs);
    g_ptr_array_unref(((Verdict *)data)->may_need);
    g_clear_pointer(&((Verdict *)data)->tried, installed_module_free);
    g_free(data);
}

static gboolean may_go_on(Inventory *inventory)
{
    if (++inventory->work > VERDICT_LIMIT && !inventory->error)
        error_set(&inventory->error, "the hierarchy has more than the limit of %d modules",
                  VERDICT_LIMIT);
    return !inventory->error;
}

static const ModuleFolder *get_folder(Inventory *inventory, const char *given)
{
    g_autofree char *path = g_canonicalize_filename(given, NULL);
    ModuleFolder *folder = g_hash_table_lookup(inventory->folders, path);
    if (!folder && !inventory->error) {
        folder = module_folder_read(path, inventory->options, &inventory->error);
        if (folder)
            g_hash_table_insert(inventory->folders, folder->path, folder);
    }
    return folder;
}

static const ModuleFolder *get_opened_folder(Inventory *inventory, const ModuleAction *action)
{
    gboolean opens = module_action_adds_path(action) && !g_strcmp0(action->name, "MODULEPATH");
    return opens && action->value && *action->value == '/' ? get_folder(inventory, action->value)
                                                           : NULL;
}

static const Verdict *judge(Inventory *inventory, const InstalledModule *module, Scope *scope);

static void judge_need(Inventory *inventory, const ModuleAction *action, Verdict *verdict)
{
    Scope *scope = verdict->after;
    g_autofree char *typed = pattern_replace("\\.lua$", action->value, "");
    const char *wanted = scope_resolve_name(scope, typed);
    g_autoptr(GPtrArray) candidates = scope_find_candidates(scope, wanted);
    if (candidates->len && action->kind != MODULE_TRY_LOAD && !scope_has_lmod_name(scope, wanted))
        health_note(&verdict->health, MODULE_UNDECIDED,
                    "it needs %s, which Environment Modules finds, and Lmod does not",
                    action->value);
    ModuleStatus best = MODULE_BROKEN;
    ModuleStatus worst = MODULE_OK;
    const char *culprit = NULL;
    for (guint i = 0; i < candidates->len; i++) {
        const InstalledModule *candidate = candidates->pdata[i];
        const Verdict *found = judge(inventory, candidate, scope);
        g_ptr_array_add(action->conditional || candidates->len > 1 ? verdict->may_need
                                                                   : verdict->needs,
                        candidate->name);
        culprit = found->health.status > worst ? candidate->name : culprit;
        best = MIN(best, found->health.status);
        worst = MAX(worst, found->health.status);
        if (found->after != scope)
            verdict->after = scope_note_opener(scope_join(verdict->after, found->after),
                                               verdict->after, candidate->name);
    }
    gboolean sure = !action->conditional && best == MODULE_BROKEN;
    if (action->kind == MODULE_TRY_LOAD && !candidates->len)
        return;
    verdict->lacks_a_need |= !candidates->len;
    if (!candidates->len || culprit)
        health_note(
            &verdict->health, sure ? MODULE_BROKEN : MODULE_UNDECIDED, "it %s %s, which is %s",
            action->conditional || best < worst ? "may need" : "needs",
            culprit ? culprit : action->value, culprit ? module_status_names[worst] : "not there");
}

/* Starts the verdict afresh, from the actions of `module`. */
static void follow(Inventory *inventory, const InstalledModule *module, Scope *scope,
                   Verdict *verdict)
{
    verdict->module = module;
    verdict->after = scope;
    verdict->health.status = module->health.status;
    g_ptr_array_set_size(verdict->health.problems, 0);
    g_ptr_array_set_size(verdict->needs, 0);
    g_ptr_array_set_size(verdict->may_need, 0);
    strings_add_all(verdict->health.problems, module->health.problems);
    if (inventory->depth == NEED_DEPTH_LIMIT || !may_go_on(inventory)) {
        health_note(&verdict->health, MODULE_UNDECIDED, "what it needs goes too deep to follow");
        return;
    }
    inventory->depth++;
    for (guint i = 0; i < module->read->actions->len; i++) {
        const ModuleAction *action = module->read->actions->pdata[i];
        const ModuleFolder *opened = get_opened_folder(inventory, action);
        Scope *after = action->kind == MODULE_APPEND_PATH ? scope_append(verdict->after, opened)
                                                          : scope_add(verdict->after, opened);
        verdict->after = scope_note_opener(after, verdict->after, module->name);
        if (action->value &&
            (module_action_needs_module(action) || action->kind == MODULE_TRY_LOAD))
            judge_need(inventory, action, verdict);
    }
    inventory->depth--;
}

static gboolean is_to_be_loaded(const Inventory *inventory, const Verdict *verdict)
{
    const InstalledModule *module = verdict->module;
    if (!inventory->system || inventory->error || inventory->depth == NEED_DEPTH_LIMIT ||
        *module->name == '-' ||
        (!inventory->system->is_lmod && modulefile_syntax_of(module->file) == MODULEFILE_LUA))
        return FALSE;
    return inventory->options->load == LOAD_ALL || module->is_unsure || verdict->lacks_a_need ||
           verdict->health.status == MODULE_UNDECIDED;
}

static void judge_by_loading(Inventory *inventory, Scope *scope, Verdict *verdict)
{
    Health *health = &verdict->health;
    const ModuleShell *shell = scope_get_shell(scope, inventory->system);
    if (!shell->environment) {
        if (health->status != MODULE_BROKEN)
            health_note(health, MODULE_UNDECIDED, "it could not be tried: %s", shell->failure);
        return;
    }
    g_autofree char *module_path = scope_to_text(scope);
    InstalledModule *tried =
        module_trial(verdict->module, inventory->system, shell, module_path, inventory->options);
    verdict->tried = tried;
    if (tried->read) {
        follow(inventory, tried, scope, verdict);
        return;
    }
    /* What the reader found stands, and its doubts are now settled. */
    guint count = health->problems->len;
    for (guint i = count; i--;)
        if (health->status != MODULE_BROKEN ||
            pattern_matches("^(line \\d+: cannot tell|it may) ", health->problems->pdata[i]))
            g_ptr_array_remove_index(health->problems, i);
    if (health->status != MODULE_BROKEN || health->problems->len < count)
        health_note(health, tried->health.status, "%s", (char *)tried->health.problems->pdata[0]);
}

static const Verdict *judge(Inventory *inventory, const InstalledModule *module, Scope *scope)
{
    Verdict *verdict = g_hash_table_lookup(scope->verdicts, module);
    if (verdict)
        return verdict;
    verdict = g_new(Verdict, 1);
    *verdict = (Verdict){.health.problems = strings_new(),
                         .needs = g_ptr_array_new(),
                         .may_need = g_ptr_array_new()};
    /* Stored first, so that a circle of needs ends. */
    g_hash_table_insert(scope->verdicts, (gpointer)module, verdict);
    follow(inventory, module, scope, verdict);
    if (is_to_be_loaded(inventory, verdict))
        judge_by_loading(inventory, scope, verdict);
    return verdict;
}

static json_t *module_to_json(const Inventory *inventory, const InstalledModule *module,
                              const Verdict *verdict)
{
    const Health *health = &verdict->health;
    json_t *entry = json_pack("{so ss}", "name", json_from_text(module->name), "status",
                              module_status_names[health->status]);
    if (health->problems->len)
        json_object_set_new(entry, "problems", json_from_strings(health->problems));
    if (module->is_hidden)
        json_object_set_new(entry, "hidden", json_true());
    if (verdict->needs->len)
        json_object_set_new(entry, "needs", json_from_strings(verdict->needs));
    if (verdict->may_need->len)
        json_object_set_new(entry, "may_need", json_from_strings(verdict->may_need));
    if (!inventory->options->without_programs)
        json_object_set_new(entry, "programs", json_from_strings(verdict->module->programs));
    return entry;
}

static void list_level(Inventory *inventory, const GPtrArray *folders, Scope *scope,
                       GPtrArray *via);

/* Lists what loading `module` makes available. */
static void descend(Inventory *inventory, const InstalledModule *module, Scope *scope,
                    GPtrArray *via)
{
    g_autoptr(GPtrArray) opened = g_ptr_array_new();
    const Verdict *verdict = judge(inventory, module, scope);
    for (guint i = 0; i < verdict->module->read->actions->len; i++) {
        const ModuleAction *action = verdict->module->read->actions->pdata[i];
        const ModuleFolder *folder = get_opened_folder(inventory, action);
        if (folder && !scope_has(scope, folder))
            g_ptr_array_insert(opened, action->kind == MODULE_PREPEND_PATH ? 0 : -1,
                               (gpointer)folder);
    }
    if (!opened->len || via->len == LEVEL_LIMIT)
        return;
    g_ptr_array_add(via, module->name);
    /* Two versions of a compiler may open one folder, and set different variables for it. */
    Scope *level = scope_note_opener(scope_copy(verdict->after), scope, module->name);
    g_ptr_array_add(inventory->levels, level);
    list_level(inventory, opened, level, via);
    g_ptr_array_remove_index(via, via->len - 1);
}

static void list_level(Inventory *inventory, const GPtrArray *folders, Scope *scope, GPtrArray *via)
{
    /* Of two modules with one name, the first on MODULEPATH is the one that loads. */
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < folders->len; i++) {
        const ModuleFolder *folder = folders->pdata[i];
        json_t *modules = json_array();
        json_array_append_new(inventory->listed,
                              json_pack("{so so so}", "path", json_from_text(folder->path), "via",
                                        json_from_strings(via), "modules", modules));
        g_ptr_array_add(inventory->listed_scopes, scope);
        for (guint j = 0; j < folder->modules->len && !inventory->error; j++) {
            const InstalledModule *module = folder->modules->pdata[j];
            if (!g_hash_table_add(names, module->name))
                continue;
            if (g_hash_table_contains(scope->verdicts, module))
                may_go_on(inventory);
            const Verdict *verdict = judge(inventory, module, scope);
            json_array_append_new(modules, module_to_json(inventory, module, verdict));
            descend(inventory, module, scope, via);
        }
    }
}

/* A module that a default or an alias stands for should be there, and so is listed. */
static void list_lost_targets(Inventory *inventory, json_t *entry, const Scope *scope)
{
    const char *path = json_string_value(json_object_get(entry, "path"));
    const ModuleFolder *folder = g_hash_table_lookup(inventory->folders, path);
    g_autoptr(GPtrArray) lost =
        folder ? pointers_find_lost(folder, scope, inventory->folders) : NULL;
    for (guint i = 0; lost && i < lost->len; i++) {
        const ModulePointer *pointer = lost->pdata[i];
        gboolean is_default = g_str_has_suffix(pointer->name, "/default");
        g_autofree char *problem =
            g_strdup_printf("it is not there, but %s makes it %s", pointer->file,
                            is_default ? "the default" : pointer->name);
        json_array_append_new(json_object_get(entry, "modules"),
                              json_pack("{so ss s[o] so*}", "name", json_from_text(pointer->target),
                                        "status", module_status_names[MODULE_BROKEN], "problems",
                                        json_from_text(problem), "hidden",
                                        is_default ? NULL : json_true()));
    }
}

static char *write_line(const char *host, json_t *folders)
{
    g_autoptr(json_t) document =
        json_pack("{si ss sO}", "format", INVENTORY_FORMAT, "host", host, "folders", folders);
    char *compact = json_dumps(document, JSON_COMPACT | JSON_ENSURE_ASCII);
    char *line = text_replace(compact, " ", "\\u0020");
    free(compact);
    return line;
}

static void drop_purged_folders(Inventory *inventory, GPtrArray *top)
{
    g_autoptr(ModuleShell) shell = module_shell_new(inventory->system);
    g_auto(GStrv) paths = module_shell_list(shell, "MODULEPATH");
    g_autoptr(GPtrArray) left = g_ptr_array_new();
    for (char **path = paths; *path; path++)
        g_ptr_array_add(left, **path ? (gpointer)get_folder(inventory, *path) : NULL);
    for (guint i = top->len; left->len && i--;)
        if (!g_ptr_array_find(left, top->pdata[i], NULL))
            g_ptr_array_remove_index(top, i);
}

/* srun passes on the user's MODULEPATH, with the levels that loaded modules have opened. Those
 * belong below their modules, or one compiler's libraries would pass for another's. */
static void drop_opened_levels(Inventory *inventory, GPtrArray *top, const char *loaded_modules)
{
    g_auto(GStrv) loaded = g_strsplit(loaded_modules ? loaded_modules : "", ":", -1);
    g_autoptr(GPtrArray) all = g_ptr_array_copy(top, NULL, NULL);
    gboolean is_unsure = FALSE;
    for (guint i = 0; i < all->len; i++) {
        const ModuleFolder *folder = all->pdata[i];
        for (guint j = 0; j < folder->modules->len; j++) {
            const InstalledModule *module = folder->modules->pdata[j];
            if (!g_strv_contains((const char *const *)loaded, module->name))
                continue;
            is_unsure |= module->is_unsure;
            for (guint k = 0; k < module->read->actions->len; k++) {
                const ModuleFolder *opened =
                    get_opened_folder(inventory, module->read->actions->pdata[k]);
                if (opened != folder)
                    g_ptr_array_remove(top, (gpointer)opened);
            }
        }
    }
    if (is_unsure && inventory->system)
        drop_purged_folders(inventory, top);
}

char *inventory_take(const char *module_path, const char *loaded_modules,
                     const InventoryOptions *options, GError **error)
{
    g_autoptr(GHashTable) folders =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)module_folder_free);
    g_autoptr(json_t) listed = json_array();
    g_autoptr(ModuleSystem) system = options->load == LOAD_NONE ? NULL : module_system_find();
    if (!system && options->load == LOAD_ALL) {
        error_set(error,
                  "--load all needs Lmod or Environment Modules; set LMOD_CMD or MODULES_CMD");
        return NULL;
    }
    g_autoptr(GPtrArray) levels = g_ptr_array_new_with_free_func((GDestroyNotify)scope_free);
    g_autoptr(GPtrArray) listed_scopes = g_ptr_array_new();
    Inventory inventory = {options, folders, system, levels, listed, listed_scopes};

    g_auto(GStrv) paths = g_strsplit(module_path, ":", -1);
    g_autoptr(GPtrArray) top = g_ptr_array_new();
    for (char **path = paths; *path; path++) {
        const ModuleFolder *folder = **path ? get_folder(&inventory, *path) : NULL;
        if (folder && !g_ptr_array_find(top, folder, NULL))
            g_ptr_array_add(top, (gpointer)folder);
    }
    drop_opened_levels(&inventory, top, loaded_modules);
    Scope *empty = scope_new(verdict_free);
    Scope *scope = empty;
    for (guint i = top->len; i--;)
        scope = scope_add(scope, top->pdata[i]);
    g_autoptr(GPtrArray) via = g_ptr_array_new();
    list_level(&inventory, top, scope, via);
    for (guint i = 0; i < listed_scopes->len; i++)
        list_lost_targets(&inventory, json_array_get(listed, i), listed_scopes->pdata[i]);
    scope_free(empty);
    if (!inventory.error && interrupt_check(&inventory.error))
        return write_line(options->host, listed);
    g_propagate_error(error, inventory.error);
    return NULL;
}
