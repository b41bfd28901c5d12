/* What goes into which RPM. */
#include "render/values/values.h"
#include "util/text.h"

static void emit_path(Writer *writer, json_t *lines, const Node *value,
                      G_GNUC_UNUSED gconstpointer data)
{
    g_autofree char *path = writer_fill(writer, value->text);
    gboolean is_relative = *path != '/' && *path != '%';
    gboolean is_config =
        description_is_system(writer->description) && g_str_has_prefix(path, "/etc/");
    json_array_append_new(lines, json_sprintf("%s%s",
                                              is_relative ? "%{install_path}/"
                                              : is_config ? "%config(noreplace) "
                                                          : "",
                                              path));
}

/* The system layout may add to any section, so it has those that are not given too. */
static json_t *scriptlet_values(Writer *writer, const Node *scriptlets, gboolean is_main)
{
    g_autoptr(GPtrArray) sections = node_keys(scriptlets);
    const Description *own = writer->description;
    if (is_main && (own->users || own->services))
        strings_add_once(sections, "pre");
    if (is_main && (own->services || own->devel.is_on))
        strings_add_once(sections, "post");
    if (is_main && own->services)
        strings_add_once(sections, "preun");
    if (is_main && (own->services || own->devel.is_on))
        strings_add_once(sections, "postun");
    json_t *values = json_array();
    for (guint i = 0; i < sections->len; i++) {
        const char *section = sections->pdata[i];
        json_array_append_new(values, json_pack("{ss so sb sb sb sb}", "section", section, "script",
                                                writer_texts(writer, node_get(scriptlets, section)),
                                                "in_pre", g_str_equal(section, "pre"), "in_post",
                                                g_str_equal(section, "post"), "in_preun",
                                                g_str_equal(section, "preun"), "in_postun",
                                                g_str_equal(section, "postun")));
    }
    return values;
}

static void emit_subpackage(Writer *writer, json_t *lines, const Node *record,
                            G_GNUC_UNUSED gconstpointer data)
{
    const SubpackageItem item = subpackage_item(record);
    json_t *values = json_pack("{ssso}", "subpackage", item.name.text, "files",
                               writer_list(writer, item.files, emit_path, NULL));
    json_object_update_new(values,
                           json_pack("{sb so}", "is_noarch", item.noarch.is_on, "scriptlets",
                                     scriptlet_values(writer, item.scriptlets, FALSE)));
    values_add_prose(writer, values, item.summary, item.description);
    values_add_relations(writer, values, &item.relations);
    json_array_append_new(lines, values);
}

static gboolean is_license(const char *path)
{
    return *path != '/' && *path != '%' &&
           g_regex_match_simple(
               "^(\\S*/)?(COPYING|COPYRIGHT|LICEN[CS]E|NOTICE|EULA)S?([.*-][^/\\s]*|\\d*)$", path,
               G_REGEX_CASELESS, 0);
}

static void emit_doc(Writer *writer, json_t *lines, const Node *value, gconstpointer wants_license)
{
    g_autoptr(GPtrArray) named = node_strings(writer->description->license_files);
    if (!strings_contain(named, value->text) &&
        is_license(value->text) == *(const gboolean *)wants_license)
        json_array_append_new(lines, json_take_text(writer_fill(writer, value->text)));
}

static json_t *doc_values(Writer *writer, gboolean wants_license)
{
    return writer_list(writer, writer->description->docs, emit_doc, &wants_license);
}

/* `docs` has them all, for templates that know no %license. */
static void add_docs(Writer *writer, json_t *values)
{
    g_autoptr(json_t) named = writer_texts(writer, writer->description->license_files);
    json_t *all = writer_texts(writer, writer->description->docs);
    g_autoptr(json_t) licenses = doc_values(writer, TRUE);
    g_autoptr(json_t) others = doc_values(writer, FALSE);
    json_array_extend(all, named);
    json_array_extend(licenses, named);
    json_object_update_new(values,
                           json_pack("{so so so}", "docs", all, "license_rows",
                                     lines_in_rows(licenses), "doc_rows", lines_in_rows(others)));
}

void values_add_files(Writer *writer, json_t *values)
{

    add_docs(writer, values);
    json_object_update_new(
        values,
        json_pack("{so so so}", "files",
                  writer_list(writer, writer->description->files, emit_path, NULL), "subpackages",
                  writer_list(writer, writer->description->subpackages, emit_subpackage, NULL),
                  "scriptlets", scriptlet_values(writer, writer->description->scriptlets, TRUE)));
}
