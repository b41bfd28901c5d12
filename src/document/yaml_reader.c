/* YAML into Nodes, from libyaml's events. */
#include "document/document.h"
#include "document/readers.h"

#include <string.h>
#include <yaml.h>

#include "document/yaml_hints.h"
#include "util/file.h"

#define MOST_TEXT_BYTES (4 * MIB)

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(yaml_event_t, yaml_event_delete)

typedef struct {
    yaml_parser_t parser;
    const char *file;
    const char *text;
    gsize size;
    Findings *findings;
    GHashTable *anchors; /* of finished Nodes only, so that no alias can make a cycle */
    gsize values_left;   /* these two count what aliases repeat, too */
    gsize bytes_left;
    gsize line; /* how far block_indent() has read, from 0 */
    gsize line_offset;
} Reader;

static void reader_start(Reader *reader)
{
    yaml_parser_initialize(&reader->parser);
    yaml_parser_set_input_string(&reader->parser, (const yaml_char_t *)reader->text, reader->size);
    reader->anchors =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)node_free);
}

static void reader_clear(Reader *reader)
{
    yaml_parser_delete(&reader->parser);
    g_hash_table_unref(reader->anchors);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reader, reader_clear)

static Position position_of(const Reader *reader, yaml_mark_t mark)
{
    return (Position){reader->file, (int)mark.line + 1, (int)mark.column + 1};
}

static gboolean next_event(Reader *reader, yaml_event_t *event)
{
    yaml_event_delete(event);
    if (yaml_parser_parse(&reader->parser, event))
        return TRUE;
    g_autofree char *text = g_strndup(reader->text, MIN(reader->size, MOST_TEXT_BYTES));
    yaml_report_failure(&reader->parser, reader->file, text, reader->findings);
    return FALSE;
}

/* Counts `node` against the limits; with `deep`, all that is in it as well. */
static gboolean spend(Reader *reader, const Node *node, int depth, gboolean deep)
{
    gsize bytes = (node->text ? strlen(node->text) : 0) + (node->key ? strlen(node->key) : 0);
    if (depth > DOCUMENT_MOST_DEPTH || !reader->values_left || bytes > reader->bytes_left) {
        findings_add_mistake(reader->findings, &node->position,
                             "past the limit of %d levels of nesting, %d values or %zu MiB of text "
                             "(what anchors and aliases repeat counts too)",
                             DOCUMENT_MOST_DEPTH, DOCUMENT_MOST_VALUES, MOST_TEXT_BYTES / MIB);
        return FALSE;
    }
    reader->values_left--;
    reader->bytes_left -= bytes;
    for (guint i = 0; deep && i < node_count(node); i++)
        if (!spend(reader, node_at(node, i), depth + 1, TRUE))
            return FALSE;
    return TRUE;
}

static Node *read_value(Reader *reader, const yaml_event_t *start, int depth);

static gboolean read_member(Reader *reader, Node *map, const Node *key, GHashTable *seen, int depth)
{
    if (key->kind != NODE_TEXT) {
        findings_add_mistake(reader->findings, &map->position,
                             "a key must be text; put a value in quotes when it starts with '{{'");
        return FALSE;
    }
    g_auto(yaml_event_t) event = {0};
    Node *value = next_event(reader, &event) ? read_value(reader, &event, depth) : NULL;
    if (!value)
        return FALSE;
    value->key = g_strdup(key->text);
    value->key_position = key->position;
    const Node *first = g_hash_table_lookup(seen, value->key);
    if (first) {
        findings_add_mistake(reader->findings, &key->position,
                             "duplicate key '%s'; it is also on line %d", key->text,
                             first->key_position.line);
        node_free(value);
        return TRUE;
    }
    g_hash_table_insert(seen, value->key, value);
    g_ptr_array_add(map->children, value);
    return TRUE;
}

static gboolean read_children(Reader *reader, Node *node, yaml_mark_t *end, int depth)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_auto(yaml_event_t) event = {0};
    while (next_event(reader, &event)) {
        if (event.type == YAML_SEQUENCE_END_EVENT || event.type == YAML_MAPPING_END_EVENT) {
            *end = event.end_mark;
            return TRUE;
        }
        g_autoptr(Node) child = read_value(reader, &event, depth);
        if (!child)
            return FALSE;
        if (node->kind == NODE_LIST)
            g_ptr_array_add(node->children, g_steal_pointer(&child));
        else if (!read_member(reader, node, child, seen, depth))
            return FALSE;
    }
    return FALSE;
}

static Node *read_alias(Reader *reader, const yaml_event_t *event, int depth)
{
    const char *name = (const char *)event->data.alias.anchor;
    const Node *target = g_hash_table_lookup(reader->anchors, name);
    if (target)
        return spend(reader, target, depth, TRUE) ? node_copy(target) : NULL;
    Position position = position_of(reader, event->start_mark);
    findings_add_mistake(
        reader->findings, &position,
        "no finished anchor '&%s' comes before this alias; put a value in quotes when "
        "it starts with '*'",
        name);
    return NULL;
}

/* libyaml does not tell how many blanks it took off the lines of a `|` scalar. */
static int block_indent(Reader *reader, const Node *block)
{
    gsize empty_lines = strspn(block->text, "\n");
    gsize at = reader->line_offset;
    for (; reader->line < block->position.line + empty_lines && at < reader->size; at++)
        reader->line += reader->text[at] == '\n';
    reader->line_offset = at;
    while (at < reader->size && reader->text[at] == ' ')
        at++;
    return (int)(at - reader->line_offset) - (int)strspn(block->text + empty_lines, " ");
}

static Node *read_value(Reader *reader, const yaml_event_t *start, int depth)
{
    if (start->type == YAML_ALIAS_EVENT)
        return read_alias(reader, start, depth);
    Position position = position_of(reader, start->start_mark);
    gboolean is_scalar = start->type == YAML_SCALAR_EVENT;
    g_autoptr(Node) node = node_new(start->type == YAML_MAPPING_START_EVENT ? NODE_MAP
                                    : is_scalar                             ? NODE_TEXT
                                                                            : NODE_LIST,
                                    &position);
    /* Scalars, sequences and mappings all start with these two members. */
    const char *anchor = (const char *)start->data.scalar.anchor;
    const char *tag = (const char *)start->data.scalar.tag;
    if (tag && !g_str_has_prefix(tag, "tag:yaml.org,"))
        findings_add_mistake(
            reader->findings, &position,
            "YAML takes '%s' for a tag; put the value in quotes, or in a condition "
            "write 'not'",
            tag);
    if (is_scalar) {
        node->text = g_strdup((const char *)start->data.scalar.value);
        node->is_block = start->data.scalar.style == YAML_LITERAL_SCALAR_STYLE;
        node->block_indent = node->is_block ? block_indent(reader, node) : 0;
        if (strlen(node->text) != start->data.scalar.length)
            findings_add_mistake(reader->findings, &position, "text cannot hold a NUL character");
    }
    yaml_mark_t end = start->end_mark;
    if (!spend(reader, node, depth, FALSE) ||
        (!is_scalar && !read_children(reader, node, &end, depth + 1)) ||
        (anchor && !spend(reader, node, depth, TRUE)))
        return NULL;
    node->end_line = (int)end.line + 1;
    node->end_column = (int)end.column + 1;
    if (anchor)
        g_hash_table_insert(reader->anchors, g_strdup(anchor), node_copy(node));
    return g_steal_pointer(&node);
}

/* The documents that are not empty, or NULL. */
static GPtrArray *read_documents(Reader *reader)
{
    g_autoptr(GPtrArray) documents = g_ptr_array_new_with_free_func((GDestroyNotify)node_free);
    g_auto(yaml_event_t) event = {0};
    while (next_event(reader, &event)) {
        if (event.type == YAML_STREAM_END_EVENT)
            return g_steal_pointer(&documents);
        if (event.type != YAML_DOCUMENT_START_EVENT)
            continue;
        g_autoptr(Node) root = next_event(reader, &event) ? read_value(reader, &event, 0) : NULL;
        if (!root)
            return NULL;
        if (!root->text || *root->text)
            g_ptr_array_add(documents, g_steal_pointer(&root));
    }
    return NULL;
}

/* Nobody sees blanks at a line's end, yet in a block scalar they would count. */
static char *without_trailing_blanks(const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++)
        g_strchomp(*line);
    return g_strjoinv("\n", lines);
}

Node *document_parse_yaml(const char *file, const char *text, Findings *findings)
{
    g_autofree char *trimmed = without_trailing_blanks(text);
    g_auto(Reader) reader = {.file = file,
                             .text = trimmed,
                             .size = strlen(trimmed),
                             .findings = findings,
                             .values_left = DOCUMENT_MOST_VALUES,
                             .bytes_left = MOST_TEXT_BYTES};
    reader_start(&reader);
    g_autoptr(GPtrArray) documents = read_documents(&reader);
    if (!documents)
        return NULL;
    if (!documents->len)
        return node_new(NODE_MAP, &(Position){file, 1, 1});
    if (documents->len > 1)
        findings_add_mistake(findings, &((Node *)documents->pdata[1])->position,
                             "a second YAML document starts here, and a file holds only one");
    return g_ptr_array_steal_index(documents, 0);
}

GPtrArray *document_parse_stream(const char *name, const char *data, gsize size, GError **error)
{
    g_autoptr(Findings) findings = findings_new();
    /* Without aliases, a stream cannot hold more than this. */
    g_auto(Reader) reader = {.file = g_intern_string(name),
                             .text = size ? data : "",
                             .size = size,
                             .findings = findings,
                             .values_left = size / 2 + DOCUMENT_MOST_VALUES,
                             .bytes_left = 2 * size + MOST_TEXT_BYTES};
    reader_start(&reader);
    g_autoptr(GPtrArray) documents = read_documents(&reader);
    return findings_check(findings, error) ? g_steal_pointer(&documents) : NULL;
}
