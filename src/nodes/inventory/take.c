/* Walks the hierarchy, and follows what each module needs as loading it would. */
#include "nodes/inventory/take.h"

#include <string.h>

#include "nodes/inventory/installed.h"
#include "util/error.h"
#include "util/pattern.h"
#include "util/text.h"

#define LEVEL_LIMIT 8
#define NEED_DEPTH_LIMIT 200
#define SYMBOL_DEPTH_LIMIT 8
#define VERDICT_LIMIT 500000

/* A MODULEPATH, from its first folder. Equal ones are one object, so that what was found under one
 * is not looked for again. */
typedef struct Scope {
    const ModuleFolder *folder;
    struct Scope *rest;
    GHashTable *longer;   /* ModuleFolder to the Scope with it in front */
    GHashTable *verdicts; /* InstalledModule to Verdict */
} Scope;

typedef struct {
    Health health;
    Scope *after;        /* once the module is loaded */
    GPtrArray *needs;    /* the names of the modules that it loads */
    GPtrArray *may_need; /* those that it loads under a condition, or if they are the default */
} Verdict;

typedef struct {
    const InventoryOptions *options;
    GHashTable *folders; /* by path */
    json_t *listed;
    int depth;
    guint work;
    GError *error;
} Inventory;

static void verdict_free(gpointer data)
{
    g_ptr_array_unref(((Verdict *)data)->health.problems);
    g_ptr_array_unref(((Verdict *)data)->needs);
    g_ptr_array_unref(((Verdict *)data)->may_need);
    g_free(data);
}

static void scope_free(gpointer data)
{
    g_hash_table_unref(((Scope *)data)->longer);
    g_hash_table_unref(((Scope *)data)->verdicts);
    g_free(data);
}

static Scope *scope_new(const ModuleFolder *folder, Scope *rest)
{
    Scope scope = {folder, rest, g_hash_table_new_full(NULL, NULL, NULL, scope_free),
                   g_hash_table_new_full(NULL, NULL, NULL, verdict_free)};
    return g_memdup2(&scope, sizeof scope);
}

static gboolean scope_has(const Scope *scope, const ModuleFolder *folder)
{
    while (scope->folder && scope->folder != folder)
        scope = scope->rest;
    return scope->folder != NULL;
}

static Scope *scope_add(Scope *scope, const ModuleFolder *folder)
{
    if (!folder || scope_has(scope, folder))
        return scope;
    if (!g_hash_table_contains(scope->longer, folder))
        g_hash_table_insert(scope->longer, (gpointer)folder, scope_new(folder, scope));
    return g_hash_table_lookup(scope->longer, folder);
}

static Scope *scope_append(Scope *scope, const ModuleFolder *folder)
{
    if (!folder || scope_has(scope, folder))
        return scope;
    return scope->folder ? scope_add(scope_append(scope->rest, folder), scope->folder)
                         : scope_add(scope, folder);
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

static const char *look_up(const Scope *scope, const char *(*get)(const ModuleRc *, const char *),
                           const char *name)
{
    for (; scope->folder; scope = scope->rest)
        if (get(scope->folder->rc, name))
            return get(scope->folder->rc, name);
    return NULL;
}

/* Lmod follows one alias, and then any number of symbols. */
static const char *resolve_name(const Scope *scope, const char *name)
{
    name = look_up(scope, modulerc_get_alias, name) ?: name;
    for (int i = 0; i < SYMBOL_DEPTH_LIMIT; i++)
        name = look_up(scope, modulerc_get_symbol, name) ?: name;
    return name;
}

/* To Lmod, mpi/openmpi/5 is a version of mpi/openmpi, and nothing is called mpi. */
static gboolean is_name_to_lmod(const Scope *scope, const char *name)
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

/* The module of exactly that name, or else each that may be its default. */
static GPtrArray *find_candidates(const Scope *scope, const char *wanted)
{
    g_autofree char *stem = g_strndup(wanted, strcspn(wanted, "/"));
    GPtrArray *candidates = g_ptr_array_new();
    for (; scope->folder; scope = scope->rest) {
        const GPtrArray *versions = g_hash_table_lookup(scope->folder->by_stem, stem);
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

static const Verdict *judge(Inventory *inventory, const InstalledModule *module, Scope *scope);

static Scope *scope_join(Scope *scope, const Scope *more)
{
    return more->folder ? scope_add(scope_join(scope, more->rest), more->folder) : scope;
}

static void judge_need(Inventory *inventory, const ModuleAction *action, Verdict *verdict)
{
    Scope *scope = verdict->after;
    g_autofree char *typed = pattern_replace("\\.lua$", action->value, "");
    const char *wanted = resolve_name(scope, typed);
    g_autoptr(GPtrArray) candidates = find_candidates(scope, wanted);
    if (candidates->len && action->kind != MODULE_TRY_LOAD && !is_name_to_lmod(scope, wanted))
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
            verdict->after = scope_join(verdict->after, found->after);
    }
    gboolean sure = !action->conditional && best == MODULE_BROKEN;
    if (action->kind == MODULE_TRY_LOAD && !candidates->len)
        return;
    if (!candidates->len || culprit)
        health_note(
            &verdict->health, sure ? MODULE_BROKEN : MODULE_UNDECIDED, "it %s %s, which is %s",
            action->conditional || best < worst ? "may need" : "needs",
            culprit ? culprit : action->value, culprit ? module_status_names[worst] : "not there");
}

static const Verdict *judge(Inventory *inventory, const InstalledModule *module, Scope *scope)
{
    Verdict *verdict = g_hash_table_lookup(scope->verdicts, module);
    if (verdict)
        return verdict;
    verdict = g_new(Verdict, 1);
    *verdict = (Verdict){
        {module->health.status, strings_new()}, scope, g_ptr_array_new(), g_ptr_array_new()};
    for (guint i = 0; i < module->health.problems->len; i++)
        g_ptr_array_add(verdict->health.problems, g_strdup(module->health.problems->pdata[i]));
    /* Stored first, so that a circle of needs ends. */
    g_hash_table_insert(scope->verdicts, (gpointer)module, verdict);
    if (inventory->depth == NEED_DEPTH_LIMIT || !may_go_on(inventory)) {
        health_note(&verdict->health, MODULE_UNDECIDED, "what it needs goes too deep to follow");
        return verdict;
    }
    inventory->depth++;
    for (guint i = 0; i < module->read->actions->len; i++) {
        const ModuleAction *action = module->read->actions->pdata[i];
        const ModuleFolder *opened = get_opened_folder(inventory, action);
        verdict->after = action->kind == MODULE_APPEND_PATH ? scope_append(verdict->after, opened)
                                                            : scope_add(verdict->after, opened);
        if (action->value &&
            (module_action_needs_module(action) || action->kind == MODULE_TRY_LOAD))
            judge_need(inventory, action, verdict);
    }
    inventory->depth--;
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
        json_object_set_new(entry, "programs", json_from_strings(module->programs));
    return entry;
}

static void list_level(Inventory *inventory, const GPtrArray *folders, Scope *scope,
                       GPtrArray *via);

/* Lists what loading `module` makes available. */
static void descend(Inventory *inventory, const InstalledModule *module, Scope *scope,
                    GPtrArray *via)
{
    g_autoptr(GPtrArray) opened = g_ptr_array_new();
    for (guint i = 0; i < module->read->actions->len; i++) {
        const ModuleAction *action = module->read->actions->pdata[i];
        const ModuleFolder *folder = get_opened_folder(inventory, action);
        if (folder && !scope_has(scope, folder))
            g_ptr_array_insert(opened, action->kind == MODULE_PREPEND_PATH ? 0 : -1,
                               (gpointer)folder);
    }
    if (!opened->len || via->len == LEVEL_LIMIT)
        return;
    g_ptr_array_add(via, module->name);
    list_level(inventory, opened, judge(inventory, module, scope)->after, via);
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

static char *write_line(const char *host, json_t *folders)
{
    g_autoptr(json_t) document =
        json_pack("{si ss sO}", "format", INVENTORY_FORMAT, "host", host, "folders", folders);
    char *compact = json_dumps(document, JSON_COMPACT | JSON_ENSURE_ASCII);
    char *line = text_replace(compact, " ", "\\u0020");
    free(compact);
    return line;
}

/* srun passes on the user's MODULEPATH, with the levels that loaded modules have opened. Those
 * belong below their modules, or one compiler's libraries would pass for another's. */
static void drop_opened_levels(Inventory *inventory, GPtrArray *top, const char *loaded_modules)
{
    g_auto(GStrv) loaded = g_strsplit(loaded_modules ? loaded_modules : "", ":", -1);
    g_autoptr(GPtrArray) all = g_ptr_array_copy(top, NULL, NULL);
    for (guint i = 0; i < all->len; i++) {
        const ModuleFolder *folder = all->pdata[i];
        for (guint j = 0; j < folder->modules->len; j++) {
            const InstalledModule *module = folder->modules->pdata[j];
            if (!g_strv_contains((const char *const *)loaded, module->name))
                continue;
            for (guint k = 0; k < module->read->actions->len; k++) {
                const ModuleFolder *opened =
                    get_opened_folder(inventory, module->read->actions->pdata[k]);
                if (opened != folder)
                    g_ptr_array_remove(top, (gpointer)opened);
            }
        }
    }
}

char *inventory_take(const char *module_path, const char *loaded_modules,
                     const InventoryOptions *options, GError **error)
{
    g_autoptr(GHashTable) folders =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)module_folder_free);
    g_autoptr(json_t) listed = json_array();
    Inventory inventory = {options, folders, listed};

    g_auto(GStrv) paths = g_strsplit(module_path, ":", -1);
    g_autoptr(GPtrArray) top = g_ptr_array_new();
    for (char **path = paths; *path; path++) {
        const ModuleFolder *folder = **path ? get_folder(&inventory, *path) : NULL;
        if (folder && !g_ptr_array_find(top, folder, NULL))
            g_ptr_array_add(top, (gpointer)folder);
    }
    drop_opened_levels(&inventory, top, loaded_modules);
    Scope *empty = scope_new(NULL, NULL);
    Scope *scope = empty;
    for (guint i = top->len; i--;)
        scope = scope_add(scope, top->pdata[i]);
    g_autoptr(GPtrArray) via = g_ptr_array_new();
    list_level(&inventory, top, scope, via);
    scope_free(empty);
    if (!inventory.error)
        return write_line(options->host, listed);
    g_propagate_error(error, inventory.error);
    return NULL;
}
