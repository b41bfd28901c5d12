#include "document/node.h"

#include <string.h>

#include "util/text.h"

Node *node_new(NodeKind kind, const Position *position)
{
    Node *node = g_new0(Node, 1);
    node->kind = kind;
    node->position = *position;
    node->key_position = *position;
    node->children = g_ptr_array_new_with_free_func((GDestroyNotify)node_free);
    return node;
}

Node *node_new_text(const char *text, const Position *position)
{
    Node *node = node_new(NODE_TEXT, position);
    node->text = g_strdup(text);
    return node;
}

Node *node_copy(const Node *node)
{
    Node *copy = g_memdup2(node, sizeof *node);
    copy->key = g_strdup(node->key);
    copy->text = g_strdup(node->text);
    copy->children = g_ptr_array_new_full(node->children->len, (GDestroyNotify)node_free);
    for (guint i = 0; i < node->children->len; i++)
        g_ptr_array_add(copy->children, node_copy(node->children->pdata[i]));
    return copy;
}

void node_free(Node *node)
{
    if (!node)
        return;
    g_free(node->key);
    g_free(node->text);
    g_ptr_array_unref(node->children);
    g_free(node);
}

const Node *node_get(const Node *map, const char *key)
{
    for (guint i = 0; map && map->kind == NODE_MAP && i < map->children->len; i++)
        if (g_str_equal(node_at(map, i)->key, key))
            return node_at(map, i);
    return NULL;
}

const char *node_get_text(const Node *map, const char *key, const char *fallback)
{
    const Node *member = node_get(map, key);
    return member && member->text ? member->text : fallback;
}

gboolean node_get_flag(const Node *map, const char *key, gboolean fallback)
{
    const char *text = node_get_text(map, key, NULL);
    return text ? g_str_equal(text, "true") : fallback;
}

guint node_count(const Node *node)
{
    return node ? node->children->len : 0;
}

const Node *node_at(const Node *node, guint index)
{
    return node->children->pdata[index];
}

GPtrArray *node_keys(const Node *map)
{
    GPtrArray *keys = strings_new();
    for (guint i = 0; i < node_count(map); i++)
        g_ptr_array_add(keys, g_strdup(node_at(map, i)->key));
    return keys;
}

Position node_line_position(const Node *node, guint index)
{
    if (!node->is_block)
        return node->position;
    const char *line = node->text;
    for (guint i = 0; i < index && strchr(line, '\n'); i++)
        line = strchr(line, '\n') + 1;
    return (Position){node->position.file, node->position.line + 1 + (int)index,
                      node->block_indent + 1 + (int)strspn(line, " \t")};
}

guint node_item_count(const Node *list)
{
    return list && list->kind != NODE_LIST ? 1 : node_count(list);
}

const Node *node_item(const Node *list, guint index)
{
    return list->kind == NODE_LIST ? node_at(list, index) : list;
}

GPtrArray *node_strings(const Node *list)
{
    GPtrArray *strings = strings_new();
    for (guint i = 0; i < node_item_count(list); i++)
        if (node_item(list, i)->text)
            g_ptr_array_add(strings, g_strdup(node_item(list, i)->text));
    return strings;
}

void node_set(Node *map, const char *key, Node *value)
{
    char *own_key = g_strdup(key);
    g_free(value->key);
    value->key = own_key;
    guint index = 0;
    if (g_ptr_array_find(map->children, node_get(map, own_key), &index)) {
        node_free(map->children->pdata[index]);
        map->children->pdata[index] = value;
    } else {
        g_ptr_array_add(map->children, value);
    }
}

void node_remove(Node *map, const char *key)
{
    g_ptr_array_remove(map->children, (gpointer)node_get(map, key));
}

void node_merge(Node *map, const Node *overlay, int depth)
{
    for (guint i = 0; i < node_count(overlay); i++) {
        const Node *member = node_at(overlay, i);
        Node *earlier = (Node *)node_get(map, member->key);
        if (depth > 0 && earlier && earlier->kind == NODE_MAP && member->kind == NODE_MAP)
            node_merge(earlier, member, depth - 1);
        else
            node_set(map, member->key, node_copy(member));
    }
}

json_t *node_to_json(const Node *node)
{
    if (node->kind == NODE_TEXT)
        return json_from_text(node->text);
    json_t *json = node->kind == NODE_MAP ? json_object() : json_array();
    for (guint i = 0; i < node_count(node); i++) {
        const Node *child = node_at(node, i);
        if (node->kind == NODE_MAP)
            json_object_set_new(json, child->key, node_to_json(child));
        else
            json_array_append_new(json, node_to_json(child));
    }
    return json;
}

const char *record_get_text(const Node *record, const char *first)
{
    return record->text ? record->text : node_get_text(record, first, NULL);
}
