#include "snapshot/snapshot.h"

#include <string.h>

#include "document/document.h"
#include "document/schema.h"
#include "repo/data.h"
#include "repo/image.h"
#include "repo/modules.h"
#include "repo/package_list.h"
#include "util/error.h"
#include "util/text.h"
#include "workspace/workspace.h"

#define LIST_LIMIT (512 * MIB)

static const char *const rules[] = {"obs", "solver", NULL};

static const Field repository_fields[] = {
    {"name", VALUE_LINE, FIELD_REQUIRED},
    {"packages", VALUE_LINE, FIELD_REQUIRED | FIELD_LIST},
    {"origin", VALUE_LINE},
    {"priority", VALUE_LINE, .pattern = "^-?[0-9]{1,9}$", .pattern_help = "a whole number"},
    {"module_hotfixes", VALUE_FLAG},
    {NULL},
};

static const Field platform_fields[] = {
    {"distros", VALUE_NAME, FIELD_REQUIRED | FIELD_LIST},
    {"arches", VALUE_NAME, FIELD_REQUIRED | FIELD_LIST},
    {"rules", VALUE_CHOICE, .choices = rules},
    {"prjconf", VALUE_LINE},
    {"obs_path", VALUE_LINE, FIELD_LIST},
    {"names", VALUE_LINE, FIELD_LIST},
    {"repos", VALUE_RECORD, FIELD_REQUIRED | FIELD_LIST, .fields = repository_fields},
    {NULL},
};

static const Field manifest_fields[] = {
    {"format", VALUE_NUMBER, FIELD_REQUIRED},
    {"sample", VALUE_FLAG},
    {"platforms", VALUE_RECORD, FIELD_REQUIRED | FIELD_LIST, .fields = platform_fields},
    {NULL},
};

struct Snapshot {
    char *folder;
    Node *manifest;
};

Snapshot *snapshot_open(const char *folder, GError **error)
{
    g_autofree char *path = g_build_filename(folder, SNAPSHOT_MANIFEST, NULL);
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        error_set(error, "'%s' is not a snapshot: there is no '%s'; for a repository, use --repo",
                  folder, path);
        return NULL;
    }
    g_autoptr(Findings) findings = findings_new();
    g_autoptr(Node) manifest = document_load(path, findings);
    const char *format = node_get_text(manifest, "format", SNAPSHOT_FORMAT);
    if (!g_str_equal(format, SNAPSHOT_FORMAT))
        findings_add_mistake(findings, &node_get(manifest, "format")->position,
                             "this ohpcgen reads snapshots of format " SNAPSHOT_FORMAT ", not %s",
                             format);
    else if (manifest)
        schema_check(manifest, manifest_fields, findings);
    if (!findings_check(findings, error))
        return NULL;
    Snapshot *snapshot = g_new(Snapshot, 1);
    *snapshot = (Snapshot){g_strdup(folder), g_steal_pointer(&manifest)};
    return snapshot;
}

void snapshot_free(Snapshot *snapshot)
{
    g_free(snapshot->folder);
    node_free(snapshot->manifest);
    g_free(snapshot);
}

gboolean snapshot_is_sample(const Snapshot *snapshot)
{
    return node_get_flag(snapshot->manifest, "sample", FALSE);
}

static gboolean lists(const Node *platform, const char *key, const char *value)
{
    g_autoptr(GPtrArray) values = node_strings(node_get(platform, key));
    return strings_contain(values, value);
}

/* `arch` may be NULL, for any. */
static const Node *find_platform(const Snapshot *snapshot, const char *distro, const char *arch)
{
    const Node *platforms = node_get(snapshot->manifest, "platforms");
    for (guint i = 0; i < node_item_count(platforms); i++) {
        const Node *platform = node_item(platforms, i);
        if (lists(platform, "distros", distro) && (!arch || lists(platform, "arches", arch)))
            return platform;
    }
    return NULL;
}

GPtrArray *snapshot_obs_path(const Snapshot *snapshot, const char *distro)
{
    return node_strings(node_get(find_platform(snapshot, distro, NULL), "obs_path"));
}

static char *list_all(const Snapshot *snapshot, const char *key)
{
    g_autoptr(GPtrArray) all = strings_new();
    const Node *platforms = node_get(snapshot->manifest, "platforms");
    for (guint i = 0; i < node_item_count(platforms); i++) {
        const Node *values = node_get(node_item(platforms, i), key);
        for (guint j = 0; j < node_item_count(values); j++)
            strings_add_once(all, node_item(values, j)->text);
    }
    return strings_join(all, ", ");
}

static gboolean read_names(const Node *files, GHashTable *covered, GError **error)
{
    for (guint i = 0; i < node_item_count(files); i++) {
        g_autofree char *path = setting_resolve_path(node_item(files, i));
        g_autofree char *text = file_read_text(path, LIST_LIMIT, error);
        if (!text)
            return FALSE;
        char *rest = text;
        int number = 0;
        for (const char *name = NULL; (name = package_list_next_line(&rest, &number));)
            g_hash_table_add(covered, g_strdup(name));
    }
    return TRUE;
}

/* Makes the repository ready. */
static gboolean read_packages(Repository *repository, const Node *files, const char *arch,
                              GHashTable *offered, GError **error)
{
    g_autoptr(json_t) header = json_object();
    g_autoptr(Pool) pool = image_new_pool();
    const PackageListTarget target = {repo_create(pool, ""), header, arch, offered};
    g_autoptr(CacheKey) key = cache_key_new();
    cache_key_add(key, arch);
    for (guint i = 0; i < node_item_count(files); i++) {
        g_autofree char *path = setting_resolve_path(node_item(files, i));
        g_autofree char *text = file_read_text(path, LIST_LIMIT, error);
        if (!text)
            return FALSE;
        cache_key_add(key, text);
        if (!package_list_parse(path, text, &target, error))
            return FALSE;
    }
    repo_internalize(target.repo);
    repository->data->image = image_from_snapshot(header, target.repo);
    repository->data->key = g_strdup(cache_key_get(key));
    modules_read(header, repository);
    repository->is_ready = TRUE;
    return TRUE;
}

void snapshot_platform_free(SnapshotPlatform *platform)
{
    g_ptr_array_unref(platform->repositories);
    g_free(platform->config_path);
    g_free(platform);
}

static gboolean read_repositories(const Snapshot *snapshot, const Node *entry, const char *arch,
                                  GPtrArray *repositories, GError **error)
{
    g_autoptr(GHashTable) covered = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    if (!read_names(node_get(entry, "names"), covered, error))
        return FALSE;
    /* A sample is a world of its own: what it provides has no other provider. */
    GHashTable *offered = snapshot_is_sample(snapshot) ? covered : NULL;
    const Node *listed = node_get(entry, "repos");
    for (guint i = 0; i < node_item_count(listed); i++) {
        const Node *node = node_item(listed, i);
        Repository *repository = repository_new(node_get_text(node, "name", NULL),
                                                node_get_text(node, "origin", snapshot->folder));
        const char *priority = node_get_text(node, "priority", NULL);
        if (priority)
            repository->priority = (int)strtol(priority, NULL, 10);
        repository->module_hotfixes = node_get_flag(node, "module_hotfixes", FALSE);
        repository->is_sample = snapshot_is_sample(snapshot);
        repository->data->covered = g_hash_table_ref(covered);
        g_ptr_array_add(repositories, repository);
        if (!read_packages(repository, node_get(node, "packages"), arch, offered, error))
            return FALSE;
    }
    return TRUE;
}

SnapshotPlatform *snapshot_load(const Snapshot *snapshot, const char *distro, const char *arch,
                                GError **error)
{
    const Node *entry = find_platform(snapshot, distro, arch);
    if (!entry) {
        g_autofree char *distros = list_all(snapshot, "distros");
        g_autofree char *arches = list_all(snapshot, "arches");
        error_set(error,
                  "%s on %s is outside the snapshot, which has %s on %s; choose with --distro "
                  "and --arch",
                  distro, arch, distros, arches);
        return NULL;
    }
    g_autoptr(SnapshotPlatform) platform = g_new0(SnapshotPlatform, 1);
    const Node *config = node_get(entry, "prjconf");
    platform->uses_solver = g_str_equal(node_get_text(entry, "rules", "obs"), "solver");
    platform->config_path = config ? setting_resolve_path(config) : NULL;
    platform->repositories = g_ptr_array_new_with_free_func((GDestroyNotify)repository_free);
    if (!read_repositories(snapshot, entry, arch, platform->repositories, error))
        return NULL;
    return g_steal_pointer(&platform);
}
