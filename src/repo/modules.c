#include "repo/modules.h"

#include <string.h>

#include "document/document.h"
#include "repo/unpack.h"
#include "util/error.h"
#include "util/text.h"

static void append(json_t *object, const char *key, json_t *value)
{
    if (!json_object_get(object, key))
        json_object_set_new(object, key, json_array());
    json_array_append_new(json_object_get(object, key), value);
}

json_t *modules_add_build(json_t *header, const char *name, const char *stream)
{
    json_t *build = json_pack("{so so s[] s[]}", "name", json_from_text(name), "stream",
                              json_from_text(stream), "packages", "requires");
    append(header, "modules", build);
    return build;
}

void modules_add_default(json_t *header, const char *name_and_stream)
{
    append(header, "defaults", json_from_text(name_and_stream));
}

static void add_requires(json_t *build, const Node *requirements)
{
    for (guint i = 0; i < node_count(requirements); i++) {
        const Node *module = node_at(requirements, i);
        g_autoptr(GPtrArray) streams = node_strings(module);
        g_autofree char *listed = strings_join(streams, ",");
        g_autofree char *text = g_strconcat(module->key ? module->key : "", ":", listed, NULL);
        append(build, "requires", json_from_text(text));
    }
}

static gboolean add_module(json_t *header, const Node *data)
{
    const char *name = node_get_text(data, "name", NULL);
    const char *stream = node_get_text(data, "stream", NULL);
    if (!name || !stream)
        return FALSE;
    json_t *build = modules_add_build(header, name, stream);
    g_autoptr(GPtrArray) packages = node_strings(node_get(node_get(data, "artifacts"), "rpms"));
    json_object_set_new(build, "packages", json_from_strings(packages));
    const Node *dependencies = node_get(data, "dependencies");
    for (guint i = 0; i < node_item_count(dependencies); i++)
        add_requires(build, node_get(node_item(dependencies, i), "requires"));
    return TRUE;
}

gboolean modules_add_from_yaml(json_t *header, const MetadataFile *file, GError **error)
{
    g_autoptr(GString) text = metadata_read(file, error);
    g_autoptr(GPtrArray) documents =
        text ? document_parse_stream(file->href, text->str, text->len, error) : NULL;
    for (guint i = 0; documents && i < documents->len; i++) {
        const char *kind = node_get_text(documents->pdata[i], "document", NULL);
        const Node *data = node_get(documents->pdata[i], "data");
        const char *module = node_get_text(data, "module", NULL);
        const char *stream = node_get_text(data, "stream", "");
        if (!kind || (g_str_equal(kind, "modulemd") && !add_module(header, data)))
            return error_set(error, "document %u of '%s' describes no module", i + 1, file->href);
        if (g_str_equal(kind, "modulemd-defaults") && module && *stream) {
            g_autofree char *both = g_strconcat(module, ":", stream, NULL);
            modules_add_default(header, both);
        }
    }
    return documents != NULL;
}

/* OBS's name for its key, and for the source packages that each stand for a build of a stream. */
#define OBS_MODULES "buildservice:modules"

/* Each label, "nodejs-18" or "nodejs-18@CONTEXT", to the packages that have it. */
static json_t *gather_obs_labels(Repo *repo, Id key)
{
    const Pool *pool = repo->pool;
    json_t *labels = json_object();
    Dataiterator found;
    dataiterator_init(&found, repo->pool, repo, 0, key, NULL, 0);
    while (dataiterator_step(&found)) {
        if (found.solvid <= 0)
            continue;
        const Solvable *package = pool_id2solvable(pool, found.solvid);
        const char *evr = pool_id2str(pool, package->evr);
        g_autofree char *text =
            g_strdup_printf("%s-%s%s.%s", pool_id2str(pool, package->name),
                            strchr(evr, ':') ? "" : "0:", evr, pool_id2str(pool, package->arch));
        append(labels, pool_id2str(pool, found.kv.id), json_from_text(text));
    }
    dataiterator_free(&found);
    return labels;
}

/* NULL for a label with no dash, which marks packages of no stream. */
static json_t *add_obs_build(json_t *header, const char *label, json_t *packages)
{
    g_autofree char *name = g_strndup(label, strcspn(label, "@"));
    char *dash = strrchr(name, '-');
    if (!dash)
        return NULL;
    *dash = '\0';
    json_t *build = modules_add_build(header, name, dash + 1);
    json_array_extend(json_object_get(build, "packages"), packages);
    return build;
}

static gboolean has_module(const json_t *header, const char *name)
{
    const json_t *builds = json_object_get(header, "modules");
    for (size_t i = 0; i < json_array_size(builds); i++) {
        if (!g_strcmp0(json_string_value(json_object_get(json_array_get(builds, i), "name")), name))
            return TRUE;
    }
    return FALSE;
}

/* "perl-5.26" is a stream, and "perl" and "perl-DBI" are any stream of a module. */
static void add_obs_requires(const json_t *header, json_t *build, const Solvable *entry)
{
    const Repo *repo = entry->repo;
    for (const Id *each = repo->idarraydata + entry->requires; entry->requires && *each; each++) {
        const char *wanted = pool_id2str(repo->pool, *each);
        const char *dash = has_module(header, wanted) ? NULL : strrchr(wanted, '-');
        g_autofree char *text =
            dash ? g_strdup_printf("%.*s:%s", (int)(dash - wanted), wanted, dash + 1)
                 : g_strconcat(wanted, ":", NULL);
        append(build, "requires", json_from_text(text));
    }
}

void modules_add_from_obs(json_t *header, Repo *repo)
{
    Id key = pool_str2id(repo->pool, OBS_MODULES, 0);
    if (!key)
        return;
    g_autoptr(json_t) labels = gather_obs_labels(repo, key);
    g_autoptr(GHashTable) entries = g_hash_table_new(NULL, NULL);
    Id id = 0;
    Solvable *entry = NULL;
    FOR_REPO_SOLVABLES(repo, id, entry)
    {
        if (entry->name != key || entry->arch != ARCH_SRC)
            continue;
        g_autofree char *label = g_strdup(pool_id2str(repo->pool, entry->evr));
        if (g_str_has_suffix(label, "@"))
            label[strlen(label) - 1] = '\0';
        json_t *build = add_obs_build(header, label, json_object_get(labels, label));
        if (build)
            g_hash_table_insert(entries, build, entry);
    }
    const char *label = NULL;
    json_t *packages = NULL;
    json_object_foreach(labels, label, packages)
    {
        /* Only an OBS that describes no builds goes by the stream alone. */
        if (!g_hash_table_size(entries))
            add_obs_build(header, label, packages);
    }
    GHashTableIter each;
    gpointer build = NULL, its_entry = NULL;
    for (g_hash_table_iter_init(&each, entries); g_hash_table_iter_next(&each, &build, &its_entry);)
        add_obs_requires(header, build, its_entry);
}

static void module_build_free(gpointer data)
{
    ModuleBuild *build = data;
    g_free(build->name);
    g_free(build->stream);
    g_ptr_array_unref(build->packages);
    g_ptr_array_unref(build->requires);
    g_free(build);
}

void modules_read(const json_t *header, Repository *repository)
{
    repository->default_streams = json_to_strings(json_object_get(header, "defaults"));
    repository->module_builds = g_ptr_array_new_with_free_func(module_build_free);
    const json_t *builds = json_object_get(header, "modules");
    for (size_t i = 0; i < json_array_size(builds); i++) {
        const json_t *stored = json_array_get(builds, i);
        ModuleBuild *build = g_new(ModuleBuild, 1);
        build->name = g_strdup(json_string_value(json_object_get(stored, "name")));
        build->stream = g_strdup(json_string_value(json_object_get(stored, "stream")));
        build->packages = json_to_strings(json_object_get(stored, "packages"));
        build->requires = json_to_strings(json_object_get(stored, "requires"));
        g_ptr_array_add(repository->module_builds, build);
    }
}
