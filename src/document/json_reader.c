/* JSON into Nodes. Jansson keeps no positions, so a value's place is its key path. */
#include "document/readers.h"

typedef struct {
    const char *file;
    Findings *findings;
    guint values;
} Reader;

static char *scalar_text(Reader *reader, const json_t *json, const Position *position)
{
    if (json_is_string(json))
        return g_strdup(json_string_value(json));
    if (json_is_integer(json))
        return g_strdup_printf("%" JSON_INTEGER_FORMAT, json_integer_value(json));
    if (json_is_boolean(json))
        return g_strdup(json_is_true(json) ? "true" : "false");
    if (json_is_null(json))
        return g_strdup("");
    findings_add_mistake(reader->findings, position,
                         "put this number in quotes: as numbers, 8.10 and 8.1 are the same");
    return g_strdup_printf("%g", json_real_value(json));
}

/* NULL past a limit. */
static Node *convert(Reader *reader, json_t *json, const char *path, int depth)
{
    Position position = {reader->file, .key_path = g_intern_string(path)};
    if (depth > DOCUMENT_MOST_DEPTH || ++reader->values > DOCUMENT_MOST_VALUES) {
        findings_add_mistake(reader->findings, &position,
                             "past the limit of %d levels of nesting or %d values",
                             DOCUMENT_MOST_DEPTH, DOCUMENT_MOST_VALUES);
        return NULL;
    }
    if (!json_is_array(json) && !json_is_object(json)) {
        Node *scalar = node_new(NODE_TEXT, &position);
        scalar->text = scalar_text(reader, json, &position);
        return scalar;
    }
    g_autoptr(Node) node = node_new(json_is_array(json) ? NODE_LIST : NODE_MAP, &position);
    for (size_t i = 0; i < json_array_size(json); i++) {
        g_autofree char *item_path = g_strdup_printf("%s[%zu]", path, i);
        Node *item = convert(reader, json_array_get(json, i), item_path, depth + 1);
        if (!item)
            return NULL;
        g_ptr_array_add(node->children, item);
    }
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at)) {
        const char *key = json_object_iter_key(at);
        g_autofree char *member_path = g_strdup_printf("%s%s%.80s", path, *path ? "." : "", key);
        Node *member = convert(reader, json_object_iter_value(at), member_path, depth + 1);
        if (!member)
            return NULL;
        member->key = g_strdup(key);
        g_ptr_array_add(node->children, member);
    }
    return g_steal_pointer(&node);
}

Node *document_parse_json(const char *file, const char *text, Findings *findings)
{
    json_error_t failure;
    g_autoptr(json_t) json = json_loads(text, JSON_REJECT_DUPLICATES, &failure);
    if (!json) {
        findings_add_mistake(findings, &(Position){file, MAX(failure.line, 1), failure.column},
                             "not valid JSON: %s", failure.text);
        return NULL;
    }
    return convert(&(Reader){file, findings}, json, "", 0);
}
