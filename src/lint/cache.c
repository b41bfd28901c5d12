#include "lint/cache.h"

#include "checkout/checkout.h"
#include "source/cache.h"
#include "util/cache.h"
#include "util/file.h"
#include "util/json.h"
#include "util/process.h"

#define CACHE_KIND "lint-1"
#define DAYS_KEPT 30

static void add_folder(CacheKey *key, const char *parent, const char *name)
{
    g_autofree char *folder = g_build_filename(parent, name, NULL);
    g_autoptr(GPtrArray) names = file_list_dir(folder);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
        cache_key_add(key, names->pdata[i]);
        cache_key_add_stamp(key, path);
    }
}

static void add_package(CacheKey *key, const Package *package, GHashTable *folders)
{
    cache_key_add(key, package->path);
    cache_key_add_stamp(key, package->path);
    /* Many packages may lie in one. */
    if (g_hash_table_add(folders, package->files_dir))
        add_folder(key, package->files_dir, NULL);
    for (guint i = 0; i < package->base_paths->len; i++) {
        cache_key_add_stamp(key, package->base_paths->pdata[i]);
        add_folder(key, package->base_dirs->pdata[i], NULL);
    }
    g_autofree char *service = g_build_filename(package->files_dir, "..", "_service", NULL);
    cache_key_add_stamp(key, service);
    for (guint i = 0; i < package->shared_files->len; i++)
        cache_key_add_stamp(key, package->shared_files->pdata[i]);
}

static void add_cells(CacheKey *key, const GPtrArray *cells)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) folders = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < cells->len; i++) {
        const Cell *cell = cells->pdata[i];
        if (g_hash_table_add(seen, cell->variant->package))
            add_package(key, cell->variant->package, folders);
        if (cell->spec && g_hash_table_add(seen, (gpointer)cell->spec))
            cache_key_add(key, cell->spec->text);
        if (cell->evaluation)
            cache_key_add_bytes(key, cell->evaluation->record);
    }
}

static void add_workspace(CacheKey *key, const Workspace *workspace)
{
    g_autoptr(json_t) settings = node_to_json(workspace->settings);
    g_autofree char *text = json_dumps(settings, JSON_COMPACT);
    cache_key_add(key, text);
    const GPtrArray *families[] = {workspace->matrix.compilers, workspace->matrix.mpis};
    for (gsize i = 0; i < G_N_ELEMENTS(families); i++)
        for (guint j = 0; j < families[i]->len; j++)
            cache_key_add(key, ((const Family *)families[i]->pdata[j])->name);
    if (workspace->is_ohpc) {
        add_folder(key, workspace->root, "components");
        add_folder(key, workspace->root, "misc/obs");
        cache_key_add(key, ohpc_tree_get_release(workspace->ohpc));
    }
}

static char *digest_inputs(const LintRun *run)
{
    g_autoptr(CacheKey) key = cache_key_new();
    cache_key_add_stamp(key, "/proc/self/exe");
    for (const char *const *tool = ARGV("bash", "shellcheck", "patch"); *tool; tool++) {
        g_autofree char *path = g_find_program_in_path(*tool);
        cache_key_add_stamp(key, path ? path : "");
    }
    source_cache_add_to_key(key);
    add_workspace(key, run->cell_options->workspace);
    add_cells(key, suppliers_get_cells(run->suppliers));
    return g_strdup(cache_key_get(key));
}

LintCache lint_cache_open(const LintRun *run, const GPtrArray *rules)
{
    g_autoptr(CacheKey) key = cache_key_new();
    const GPtrArray *linted = suppliers_get_linted(run->suppliers);
    const GPtrArray *defines = run->cell_options->defines;
    const char *root = run->cell_options->workspace->root;
    cache_key_add(key, root ? root : "");
    cache_key_add(key, run->options->is_whole_workspace ? "whole" : "");
    for (guint i = 0; defines && i < defines->len; i++)
        cache_key_add(key, defines->pdata[i]);
    for (guint i = 0; i < rules->len; i++)
        cache_key_add(key, ((const Rule *)rules->pdata[i])->name);
    for (guint i = 0; i < linted->len; i++) {
        g_autofree char *id = cell_id(linted->pdata[i]);
        cache_key_add(key, id);
        cache_key_add(key, lint_run_is_asked(run, linted->pdata[i]) ? "" : "sibling");
    }
    return (LintCache){run, g_strdup(cache_key_get(key)), digest_inputs(run)};
}

void lint_cache_clear(LintCache *cache)
{
    g_free(cache->entry);
    g_free(cache->digest);
}

static void restore_finding(const LintRun *run, const json_t *saved)
{
    const GPtrArray *linted = suppliers_get_linted(run->suppliers);
    const char *rule = NULL;
    const char *package = NULL;
    const char *message = NULL;
    const char *key_path = NULL;
    int severity = 0;
    json_t *cells = NULL;
    Position position = {0};
    if (json_unpack((json_t *)saved, "[sssisiiso]", &rule, &package, &message, &severity,
                    &position.file, &position.line, &position.column, &key_path, &cells) != 0)
        return;
    position.key_path = *key_path ? g_intern_string(key_path) : NULL;
    Finding *finding = lint_add_finding(run->findings, package, g_intern_string(rule), severity,
                                        &position, message);
    for (gsize i = 0; i < json_array_size(cells); i++)
        g_ptr_array_add(finding->cells,
                        linted->pdata[json_integer_value(json_array_get(cells, i)) % linted->len]);
}

static gboolean is_off(const LintRun *run)
{
    return run->options->fetches_sources || run->cell_options->no_cache;
}

gboolean lint_cache_restore(const LintCache *cache)
{
    const LintRun *run = cache->run;
    g_autoptr(json_t) saved = is_off(run) ? NULL : cache_read_json(CACHE_KIND, cache->entry);
    if (g_strcmp0(json_string_value(json_object_get(saved, "digest")), cache->digest) != 0)
        return FALSE;
    const json_t *findings = json_object_get(saved, "findings");
    for (gsize i = 0; i < json_array_size(findings); i++)
        restore_finding(run, json_array_get(findings, i));
    g_ptr_array_extend_and_steal(run->notes, json_to_strings(json_object_get(saved, "notes")));
    return TRUE;
}

/* NULL when a text of it is not UTF-8. */
static json_t *save_finding(const Finding *finding, GHashTable *numbers)
{
    json_t *cells = json_array();
    for (guint i = 0; i < finding->cells->len; i++)
        json_array_append_new(cells, json_integer(GPOINTER_TO_UINT(
                                         g_hash_table_lookup(numbers, finding->cells->pdata[i]))));
    const Position *position = &finding->position;
    return json_pack("[sssisiiso]", finding->rule, finding->package, finding->message,
                     finding->severity, position->file, position->line, position->column,
                     position->key_path ? position->key_path : "", cells);
}

void lint_cache_save(const LintCache *cache)
{
    const LintRun *run = cache->run;
    const GPtrArray *linted = suppliers_get_linted(run->suppliers);
    if (is_off(run))
        return;
    g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < linted->len; i++)
        g_hash_table_insert(numbers, linted->pdata[i], GUINT_TO_POINTER(i));
    g_autoptr(json_t) findings = json_array();
    for (guint i = 0; i < run->findings->all->len; i++)
        if (json_array_append_new(findings, save_finding(run->findings->all->pdata[i], numbers)) !=
            0)
            return;
    g_autoptr(json_t) saved = json_pack("{sssOso}", "digest", cache->digest, "findings", findings,
                                        "notes", json_from_strings(run->notes));
    cache_write_json(CACHE_KIND, cache->entry, saved);
    cache_prune(CACHE_KIND, DAYS_KEPT);
}
