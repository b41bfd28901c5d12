/* What goes into which RPM. */
#include "render/values.h"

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
    json_t *values = json_pack("{ssso}", "subpackage", node_get_text(record, "name", ""), "files",
                               writer_list(writer, node_get(record, "files"), emit_path, NULL));
    values_add_prose(values, record);
    values_add_relations(writer, values, record);
    json_array_append_new(lines, values);
}

static json_t *scriptlet_values(Writer *writer)
{
    const Node *scriptlets = node_get(writer->tree, "scriptlets");
    json_t *values = json_array();
    for (guint i = 0; i < node_count(scriptlets); i++) {
        const Node *scriptlet = node_at(scriptlets, i);
        json_array_append_new(values, json_pack("{ssso}", "section", scriptlet->key, "script",
                                                writer_texts(writer, scriptlet)));
    }
    return values;
}

void values_add_files(Writer *writer, json_t *values)
{
    const Node *tree = writer->tree;
    json_object_update_new(
        values,
        json_pack("{so so so so}", "docs", writer_texts(writer, node_get(tree, "docs")), "files",
                  writer_list(writer, node_get(tree, "files"), emit_path, NULL), "subpackages",
                  writer_list(writer, node_get(tree, "subpackages"), emit_subpackage, NULL),
                  "scriptlets", scriptlet_values(writer)));
}
