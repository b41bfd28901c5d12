#include "obs/meta.h"

#include <string.h>

#include "obs/xml.h"
#include "util/error.h"
#include "util/text.h"

#define LONGEST_TITLE 250

void obs_meta_change_free(ObsMetaChange *change)
{
    g_free(change->before);
    g_free(change->after);
    g_ptr_array_unref(change->added);
    g_ptr_array_unref(change->overruled);
    g_free(change);
}

static char *meta_route(const ObsProject *project, const char *package)
{
    return package ? obs_route("/source/%s/%s/_meta", project->name, package)
                   : obs_route("/source/%s/_meta", project->name);
}

gboolean obs_meta_read(const ObsProject *project, const char *package, GBytes **meta,
                       GError **error)
{
    g_autofree char *route = meta_route(project, package);
    const ObsRequest request = {.route = route, .root = package ? "package" : "project"};
    GError *failure = NULL;
    *meta = obs_send(project->client, &request, &failure);
    /* Through a project link, the server answers with another project's package. */
    g_autoptr(xmlDoc) found = *meta && package ? xml_parse(*meta, "package", "", NULL) : NULL;
    if (found &&
        !g_str_equal(xml_attribute(xml_root(found), "project", project->name), project->name))
        g_clear_pointer(meta, g_bytes_unref);
    return obs_allow_absent(failure, error);
}

GHashTable *obs_package_metas(const ObsProject *project, const GPtrArray *names, GError **error)
{
    g_autoptr(GHashTable) metas =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    g_autofree char *match = g_strdup_printf("@project='%s'", project->name);
    g_autofree char *route = obs_route("/search/package?match=%s", match);
    g_autoptr(GError) failure = NULL;
    g_autoptr(xmlDoc) collection = obs_get_xml(project->client, route, "collection", &failure);
    /* A site may refuse a search with more results than it likes. */
    if (!collection && !g_error_matches(failure, OBS_ERROR, 403) &&
        !g_error_matches(failure, GATEWAY_ERROR, 403)) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return NULL;
    }
    for (guint i = 0; !collection && i < names->len; i++) {
        GBytes *meta = NULL;
        if (!obs_meta_read(project, names->pdata[i], &meta, error))
            return NULL;
        if (meta)
            g_hash_table_insert(metas, g_strdup(names->pdata[i]), meta);
    }
    XML_FOR_EACH (package, collection ? xml_root(collection) : NULL, "package") {
        char *text = xml_node_to_text(package);
        g_hash_table_insert(metas, g_strdup(xml_attribute(package, "name", "")),
                            g_bytes_new_take(text, strlen(text)));
    }
    return g_steal_pointer(&metas);
}

/* Starts `change` from the server's document, or from a new one. */
static xmlDoc *open_meta(const ObsProject *project, const char *package, GBytes *meta,
                         ObsMetaChange *change, GError **error)
{
    const char *kind = package ? "package" : "project";
    const char *name = package ? package : project->name;
    *change = (ObsMetaChange){.added = strings_new(), .overruled = strings_new()};
    if (!meta) {
        xmlDoc *document = xml_new(kind);
        xml_set_attribute(xml_root(document), "name", name);
        if (package)
            xml_set_attribute(xml_root(document), "project", project->name);
        xml_add(xml_root(document), "title", name);
        xml_add(xml_root(document), "description", NULL);
        return document;
    }
    g_autoptr(xmlDoc) document = xml_parse(meta, kind, obs_client_get_api(project->client), error);
    if (!document)
        return NULL;
    if (xml_child(xml_root(document), "scmsync")) {
        error_set(error, "%s '%s' takes its sources from git (scmsync), so push cannot write them",
                  kind, name);
        return NULL;
    }
    change->before = xml_to_text(document);
    return g_steal_pointer(&document);
}

static char *squeeze(const char *text)
{
    g_auto(GStrv) words = g_regex_split_simple("\\s+", text, G_REGEX_RAW, 0);
    return g_strstrip(g_strjoinv(" ", words));
}

/* Servers differ in the white space that they keep, which must not look like a change. */
static void set_prose(xmlNode *root, const char *element, const char *text, glong longest)
{
    if (!text)
        return;
    xmlNode *node = xml_child(root, element);
    node = node ? node : xml_add(root, element, NULL);
    g_autofree char *before = g_strdup(xml_text(node));
    g_autofree char *cut = g_utf8_substring(text, 0, MIN(longest, g_utf8_strlen(text, -1)));
    xml_set_text(node, g_strchomp(cut));
    g_autofree char *old_words = squeeze(before);
    g_autofree char *new_words = squeeze(xml_text(node));
    if (g_str_equal(old_words, new_words))
        xml_set_text(node, before);
}

static xmlNode *find_flag(const xmlNode *build, const char *kind, const char *place)
{
    XML_FOR_EACH (flag, build, kind) {
        g_autofree char *own = g_strconcat(xml_attribute(flag, "repository", "*"), "/",
                                           xml_attribute(flag, "arch", "*"), NULL);
        if (g_str_equal(own, place))
            return flag;
    }
    return NULL;
}

static void add_flag(xmlNode *root, const char *place)
{
    xmlNode *build = xml_child(root, "build");
    xmlNode *flag = xml_add(build ? build : xml_add(root, "build", NULL), "disable", NULL);
    if (g_str_equal(place, OBS_EVERYWHERE))
        return;
    g_auto(GStrv) parts = g_strsplit(place, "/", 2);
    xml_set_attribute(flag, "repository", parts[0]);
    xml_set_attribute(flag, "arch", parts[1]);
}

static void edit_flags(xmlNode *root, const ObsMetaEdit *edit, ObsMetaChange *change)
{
    for (guint i = 0; edit->disable && i < edit->disable->len; i++) {
        const char *place = edit->disable->pdata[i];
        if (find_flag(xml_child(root, "build"), "enable", place)) {
            strings_add_once(change->overruled, place);
        } else if (!find_flag(xml_child(root, "build"), "disable", place)) {
            add_flag(root, place);
            strings_add_once(change->added, place);
        }
    }
    for (guint i = 0; edit->release && i < edit->release->len; i++) {
        xmlNode *build = xml_child(root, "build");
        xmlNode *flag = find_flag(build, "disable", edit->release->pdata[i]);
        if (flag)
            xml_remove(xmlChildElementCount(build) == 1 ? build : flag);
    }
}

static gboolean is_on_path(const xmlNode *node, const GPtrArray *path)
{
    for (guint i = 0; i < path->len; i++) {
        const ObsPath *entry = path->pdata[i];
        if (g_str_equal(entry->project, xml_attribute(node, "project", "")) &&
            g_str_equal(entry->repository, xml_attribute(node, "repository", "")))
            return TRUE;
    }
    return FALSE;
}

static void set_path(xmlNode *repository, const GPtrArray *path, ObsMetaChange *change)
{
    for (xmlNode *node = NULL; path->len && (node = xml_child(repository, "path"));) {
        change->drops_path |= !is_on_path(node, path);
        xml_remove(node);
    }
    for (guint i = 0; i < path->len; i++) {
        const ObsPath *entry = path->pdata[i];
        xmlNode *node = xml_add(repository, "path", NULL);
        xml_set_attribute(node, "project", entry->project);
        xml_set_attribute(node, "repository", entry->repository);
        if (xml_child(repository, "arch"))
            xmlAddPrevSibling(xml_child(repository, "arch"), node);
    }
}

static void edit_repository(xmlNode *root, const ObsRepository *wanted, ObsMetaChange *change)
{
    xmlNode *repository = xml_child(root, "repository");
    while (repository && !g_str_equal(xml_attribute(repository, "name", ""), wanted->name))
        repository = xml_next(repository);
    if (!repository) {
        repository = xml_add(root, "repository", NULL);
        xml_set_attribute(repository, "name", wanted->name);
    }
    set_path(repository, wanted->path, change);
    for (guint i = 0; i < wanted->arches->len; i++) {
        const xmlNode *arch = xml_child(repository, "arch");
        while (arch && !g_str_equal(xml_text(arch), wanted->arches->pdata[i]))
            arch = xml_next(arch);
        if (!arch)
            xml_add(repository, "arch", wanted->arches->pdata[i]);
    }
}

ObsMetaChange *obs_meta_edit(const ObsProject *project, const char *package, GBytes *meta,
                             const ObsMetaEdit *edit, GError **error)
{
    g_autoptr(ObsMetaChange) change = g_new(ObsMetaChange, 1);
    g_autoptr(xmlDoc) document = open_meta(project, package, meta, change, error);
    if (!document)
        return NULL;
    xmlNode *root = xml_root(document);
    set_prose(root, "title", edit->title, LONGEST_TITLE);
    set_prose(root, "description", edit->description, G_MAXLONG);
    edit_flags(root, edit, change);
    set_prose(root, "url", edit->url, G_MAXLONG);
    for (guint i = 0; edit->repositories && i < edit->repositories->len; i++)
        edit_repository(root, edit->repositories->pdata[i], change);
    change->after = xml_to_text(document);
    return g_steal_pointer(&change);
}

typedef struct {
    const ObsProject *project;
    const char *package;
    const ObsMetaEdit *edit;
    gboolean is_new;
} Update;

static ObsMetaChange *read_and_edit(const Update *update, GError **error)
{
    g_autoptr(GBytes) meta = NULL;
    if (!obs_meta_read(update->project, update->package, &meta, error))
        return NULL;
    if (meta || update->is_new)
        return obs_meta_edit(update->project, update->package, meta, update->edit, error);
    error_set(error, "someone deleted it on the server just now; run push again");
    return NULL;
}

/* The server stores meta in a form of its own, so the text that was sent is never found there. */
static gboolean check_edited(G_GNUC_UNUSED ObsClient *client, gconstpointer update, gboolean *done,
                             GError **error)
{
    g_autoptr(ObsMetaChange) change = read_and_edit(update, error);
    *done = !obs_meta_differs(change);
    return change != NULL;
}

gboolean obs_meta_update(const ObsProject *project, const char *package, const ObsMetaEdit *edit,
                         gboolean is_new, GError **error)
{
    const Update update = {project, package, edit, is_new};
    g_autoptr(ObsMetaChange) change = read_and_edit(&update, error);
    if (!obs_meta_differs(change))
        return change != NULL;
    g_autofree char *route = meta_route(project, package);
    const ObsRequest request = {
        "PUT",          route, change->after, strlen(change->after), .check_done = check_edited,
        .data = &update};
    g_autoptr(GBytes) reply = obs_send(project->client, &request, error);
    return reply != NULL;
}
