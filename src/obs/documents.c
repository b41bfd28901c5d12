#include "obs/documents.h"

#include <string.h>

#include "obs/xml.h"

char *obs_link_text(const char *project, const char *package, const GPtrArray *defines)
{
    g_autoptr(xmlDoc) document = xml_new("link");
    xml_set_attribute(xml_root(document), "project", project);
    xml_set_attribute(xml_root(document), "package", package);
    xmlNode *patches = xml_add(xml_root(document), "patches", NULL);
    /* Each line goes on top of the one before. */
    for (guint i = defines->len; i > 0; i--) {
        g_autofree char *line = g_strconcat("%define ", defines->pdata[i - 1], NULL);
        xml_add(patches, "topadd", line);
    }
    return xml_to_text(document);
}

static xmlNode *add_named(xmlNode *parent, const char *element, const char *name, const char *text)
{
    xmlNode *node = xml_add(parent, element, text);
    xml_set_attribute(node, "name", name);
    return node;
}

char *obs_service_text(const Variant *rendered, gboolean download)
{
    g_autoptr(xmlDoc) document = xml_new("services");
    if (rendered) {
        g_autofree char *file = g_path_get_basename(rendered->package->path);
        xmlNode *service = add_named(xml_root(document), "service", "ohpcgen", NULL);
        add_named(service, "param", "description", file);
        add_named(service, "param", "variant", rendered->name);
    }
    if (download)
        add_named(xml_root(document), "service", "download_files", NULL);
    return rendered || download ? xml_to_text(document) : NULL;
}

/* OpenHPC's templates check the spec out as "git-infra", and extract it from there. */
static gboolean delivers_spec(const xmlNode *service)
{
    XML_FOR_EACH (param, service, "param") {
        const char *name = xml_attribute(param, "name", "");
        if ((g_str_equal(name, "filename") && g_str_equal(xml_text(param), "git-infra")) ||
            (g_str_equal(name, "files") && strstr(xml_text(param), ".spec")))
            return TRUE;
    }
    return FALSE;
}

char *obs_service_text_from_template(const char *template, gboolean download)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(template, strlen(template));
    g_autoptr(xmlDoc) document = xml_parse(bytes, "services", "", NULL);
    if (!document)
        return NULL;
    xmlNode *root = xml_root(document);
    for (xmlNode *service = xml_child(root, "service"), *next = NULL; service; service = next) {
        next = xml_next(service);
        download &= !g_str_equal(xml_attribute(service, "name", ""), "download_files");
        if (delivers_spec(service))
            xml_remove(service);
    }
    if (download)
        add_named(root, "service", "download_files", NULL);
    return xml_child(root, "service") ? xml_to_text(document) : g_strdup("");
}

static void add_each(xmlNode *parent, const char *element, const Node *list)
{
    for (guint i = 0; i < node_item_count(list); i++)
        xml_add(parent, element, node_item(list, i)->text);
}

/* "8G", "8 GiB" */
static void add_size(xmlNode *hardware, const char *element, const Node *size)
{
    if (!size)
        return;
    g_autofree char *number = g_strndup(size->text, strspn(size->text, "0123456789"));
    const char unit[] = {size->text[strcspn(size->text, "KMGT")], '\0'};
    xml_set_attribute(xml_add(xml_add(hardware, element, NULL), "size", number), "unit", unit);
}

static gboolean add_needs(xmlNode *parent, const Node *record, GError **error)
{
    const Constraints needs = constraints_item(record);
    /* Descriptions may name these two, as workers have them, but the front end's schema does not.
     */
    if (needs.sandbox &&
        g_strv_contains((const char *[]){"qemu", "zvm", NULL}, needs.sandbox->text))
        return position_error(error, &needs.sandbox->position,
                              "OBS refuses the sandbox '%s' in _constraints; it takes chroot, kvm, "
                              "lxc, xen and secure",
                              needs.sandbox->text);
    add_each(parent, "hostlabel", needs.host_labels);
    add_each(parent, "sandbox", needs.sandbox);
    if (needs.kernel)
        add_each(xml_add(xml_add(parent, "linux", NULL), "version", NULL), "min", needs.kernel);
    xmlNode *hardware = xml_add(parent, "hardware", NULL);
    if (node_item_count(needs.cpu_flags))
        add_each(xml_add(hardware, "cpu", NULL), "flag", needs.cpu_flags);
    add_each(hardware, "processors", needs.processors);
    add_each(hardware, "jobs", needs.jobs);
    add_size(hardware, "disk", needs.disk);
    add_size(hardware, "memory", needs.memory);
    add_size(hardware, "physicalmemory", needs.physical_memory);
    if (!hardware->children)
        xml_remove(hardware);
    return TRUE;
}

char *obs_constraints_text(const Targets *targets, const Node *constraints, GError **error)
{
    g_autoptr(xmlDoc) document = xml_new("constraints");
    xmlNode *root = xml_root(document);
    if (!add_needs(root, constraints, error))
        return NULL;
    const Node *by_arch = constraints_item(constraints).arch;
    for (guint i = 0; i < node_count(by_arch); i++) {
        const Node *needs = node_at(by_arch, i);
        g_autoptr(GError) failure = NULL;
        g_autoptr(GPtrArray) arches = targets_match_arches(targets, needs->key, &failure);
        if (!arches) {
            position_error(error, &needs->key_position, "%s", failure->message);
            return NULL;
        }
        xmlNode *overwrite = xml_add(root, "overwrite", NULL);
        xmlNode *conditions = xml_add(overwrite, "conditions", NULL);
        for (guint j = 0; j < arches->len; j++)
            xml_add(conditions, "arch", arches->pdata[j]);
        if (!add_needs(overwrite, needs, error))
            return NULL;
    }
    return root->children ? xml_to_text(document) : NULL;
}
