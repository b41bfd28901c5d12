/* What goes into which RPM. */
#include "render/values/values.h"
#include "util/text.h"

static void emit_path(Writer *writer, json_t *lines, const Node *value,
                      G_GNUC_UNUSED gconstpointer data)
{
    g_autofree char *path = writer_fill(writer, value->text);
    gboolean is_relative = *path != '/' && *path != '%';
    json_array_append_new(lines, json_sprintf("%s%s", is_relative ? "%{install_path}/" : "", path));
}

static void emit_subpackage(Writer *writer, json_t *lines, const Node *record,
                            G_GNUC_UNUSED gconstpointer data)
{
    const SubpackageItem item = subpackage_item(record);
    json_t *values = json_pack("{ssso}", "subpackage", item.name.text, "files",
                               writer_list(writer, item.files, emit_path, NULL));
    values_add_prose(writer, values, item.summary, item.description);
    values_add_relations(writer, values, &item.relations);
    json_array_append_new(lines, values);
}

static json_t *scriptlet_values(Writer *writer)
{
    const Node *scriptlets = writer->description->scriptlets;
    json_t *values = json_array();
    for (guint i = 0; i < node_count(scriptlets); i++) {
        const Node *scriptlet = node_at(scriptlets, i);
        json_array_append_new(values, json_pack("{ssso}", "section", scriptlet->key, "script",
                                                writer_texts(writer, scriptlet)));
    }
    return values;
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
                  "scriptlets", scriptlet_values(writer)));
}
