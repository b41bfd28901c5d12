#include "document/splice.h"

#include <string.h>

#include "document/document.h"

#define BOM "\xef\xbb\xbf"

typedef struct {
    gsize start;
    gsize end;
} Span;

typedef struct {
    Span span;
    char *text;
} Change;

struct Splicer {
    char *text;
    const char *newline;
    gboolean is_json;
    Node *tree; /* as it is written, with the keys that have no value */
    /* Jansson keeps no marks. So a JSON file is also read as YAML, from `marked`, which has the
     * same bytes in the same places but for those that YAML would take differently. */
    char *marked;
    Node *marked_tree;
    GArray *changes; /* of Change */
};

static gsize bom_length(const char *text)
{
    return g_str_has_prefix(text, BOM) ? strlen(BOM) : 0;
}

static void parse(Splicer *splicer, const char *path)
{
    gsize start = bom_length(splicer->text);
    for (char *at = splicer->marked + start; splicer->is_json && *at; at++) {
        if (*at == '\\')
            at[0] = at[1] = 'x';
        else if (*at == '\t')
            *at = ' ';
        else if ((guchar)*at >= 0x7f)
            *at = 'x';
    }
    g_autoptr(Findings) ignored = findings_new();
    splicer->tree = document_parse(path, splicer->text + start, ignored);
    splicer->marked_tree = document_parse("marks.yaml", splicer->marked + start, ignored);
}

static void change_clear(gpointer change)
{
    g_free(((Change *)change)->text);
}

Splicer *splicer_new(const char *path, const char *text)
{
    Splicer *splicer = g_new(Splicer, 1);
    *splicer =
        (Splicer){g_strdup(text), strstr(text, "\r\n") ? "\r\n" : "\n", document_is_json(path),
                  .marked = g_strdup(text), .changes = g_array_new(FALSE, FALSE, sizeof(Change))};
    g_array_set_clear_func(splicer->changes, change_clear);
    parse(splicer, path);
    return splicer;
}

void splicer_free(Splicer *splicer)
{
    g_free(splicer->text);
    g_free(splicer->marked);
    g_clear_pointer(&splicer->tree, node_free);
    g_clear_pointer(&splicer->marked_tree, node_free);
    g_array_unref(splicer->changes);
    g_free(splicer);
}

gboolean node_same_place(const Node *a, const Node *b)
{
    return a->position.line == b->position.line && a->position.column == b->position.column &&
           g_strcmp0(a->position.key_path, b->position.key_path) == 0;
}

static const Node *find_twin(const Node *wanted, const Node *plain, const Node *marked)
{
    if (!plain || !marked || node_count(plain) != node_count(marked))
        return NULL;
    if (node_same_place(plain, wanted) && plain->kind == wanted->kind)
        return marked;
    const Node *twin = NULL;
    for (guint i = 0; !twin && i < node_count(plain); i++)
        twin = find_twin(wanted, node_at(plain, i), node_at(marked, i));
    return twin;
}

static const Node *with_marks(const Splicer *splicer, const Node *node)
{
    return splicer->is_json && node ? find_twin(node, splicer->tree, splicer->marked_tree) : node;
}

/* The member `key` of `record` that is written with no value, and so counts as absent. */
static const Node *find_blank(const Splicer *splicer, const Node *record, const char *key)
{
    return node_get(find_twin(record, splicer->tree, splicer->marked_tree), key);
}

/* Lines end where libyaml ends them, and columns count characters. */
static gsize offset_of(const Splicer *splicer, int line, int column)
{
    const char *at = splicer->marked + bom_length(splicer->marked);
    for (; *at && line > 1; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        line -=
            c == '\n' || (c == '\r' && at[1] != '\n') || c == 0x85 || c == 0x2028 || c == 0x2029;
    }
    for (; *at && column > 1; column--)
        at = g_utf8_next_char(at);
    return (gsize)(at - splicer->marked);
}

static Span span_of(const Splicer *splicer, const Node *node)
{
    return (Span){offset_of(splicer, node->position.line, node->position.column),
                  offset_of(splicer, node->end_line, node->end_column)};
}

static char *line_before(const Splicer *splicer, const Position *position)
{
    gsize start = offset_of(splicer, position->line, 1);
    return g_strndup(splicer->text + start,
                     offset_of(splicer, position->line, position->column) - start);
}

/* The end of the line that a value ends on, comment included. */
static gsize line_end_after(const Splicer *splicer, Span value)
{
    while (value.end > value.start && g_ascii_isspace(splicer->text[value.end - 1]))
        value.end--;
    return value.end + strcspn(splicer->text + value.end, "\r\n");
}

/* Takes `text`. Variants share their Nodes' places, so the same change may come twice. */
static gboolean change(Splicer *splicer, gsize start, gsize end, char *text)
{
    g_autofree char *owned = text;
    guint index = 0;
    for (; index < splicer->changes->len; index++) {
        const Change *other = &g_array_index(splicer->changes, Change, index);
        if (other->span.start == start && g_str_equal(other->text, text))
            return TRUE;
        if (other->span.start > start)
            break;
    }
    const Change added = {{start, end}, g_steal_pointer(&owned)};
    g_array_insert_val(splicer->changes, index, added);
    return TRUE;
}

static gboolean refuse(const Node *node, GError **error)
{
    return position_error(error, &node->position,
                          "cannot edit this in place; write it on one line, with no escapes");
}

gboolean splicer_replace(Splicer *splicer, const Node *node, const char *value, GError **error)
{
    const Node *marked = with_marks(splicer, node);
    if (g_str_equal(node->text, value))
        return TRUE;
    if (!marked)
        return refuse(node, error);
    Span span = span_of(splicer, marked);
    if (splicer->is_json)
        return change(splicer, span.start, span.end, g_strdup_printf("\"%s\"", value));
    /* The span takes in quotes, an anchor or a block's header, which all stay. */
    const char *found =
        g_strrstr_len(splicer->text + span.start, (gssize)(span.end - span.start), node->text);
    if (!found)
        return refuse(node, error);
    gsize start = (gsize)(found - splicer->text);
    return change(splicer, start, start + strlen(node->text), g_strdup(value));
}

static char *member_text(const Splicer *splicer, const char *key, const char *value)
{
    return g_strdup_printf(splicer->is_json ? "\"%s\": \"%s\"" : "%s: %s", key, value);
}

static gboolean add_member(Splicer *splicer, const Node *map, const Node *after, const char *member)
{
    Span value = span_of(splicer, after);
    g_autofree char *indent = line_before(splicer, &after->key_position);
    if (g_regex_match_simple("^([&!]\\S+\\s+)*\\{", splicer->text + span_of(splicer, map).start, 0,
                             0)) {
        gboolean own_line = !indent[strspn(indent, " \t")];
        return change(splicer, value.end, value.end,
                      g_strconcat(",", own_line ? splicer->newline : " ", own_line ? indent : "",
                                  member, NULL));
    }
    gsize end = line_end_after(splicer, value);
    return change(
        splicer, end, end,
        g_strdup_printf("%s%*s%s", splicer->newline, after->key_position.column - 1, "", member));
}

static gboolean expand_short_form(Splicer *splicer, const Node *text, const char *key,
                                  const char *member)
{
    Span span = span_of(splicer, text);
    g_autofree char *before = line_before(splicer, &text->position);
    if (!splicer->is_json && g_regex_match_simple("^ *(- +)+$", before, 0, 0)) {
        gsize end = line_end_after(splicer, span);
        return change(splicer, span.start, span.start, g_strconcat(key, ": ", NULL)) &&
               change(
                   splicer, end, end,
                   g_strdup_printf("%s%*s%s", splicer->newline, (int)strlen(before), "", member));
    }
    const char *quote = strchr("\"'", splicer->text[span.start]) ? "" : "\"";
    return change(splicer, span.start, span.start,
                  g_strdup_printf(splicer->is_json ? "{\"%s\": %s" : "{%s: %s", key, quote)) &&
           change(splicer, span.end, span.end, g_strdup_printf("%s, %s}", quote, member));
}

static gboolean fill_blank(Splicer *splicer, const Node *blank, const char *value)
{
    Span span = span_of(splicer, blank);
    const char *quote = splicer->is_json ? "\"" : "";
    const char *gap = !splicer->is_json && splicer->text[span.start - 1] == ':' ? " " : "";
    return change(splicer, span.start, span.end, g_strconcat(gap, quote, value, quote, NULL));
}

gboolean splicer_set(Splicer *splicer, const Node *record, const char *key, const char *value,
                     const char *after, GError **error)
{
    if (node_get(record, key))
        return splicer_replace(splicer, node_get(record, key), value, error);
    const Node *blank = find_blank(splicer, record, key);
    if (blank)
        return fill_blank(splicer, blank, value);
    const Node *marked = with_marks(splicer, record);
    const Node *neighbour = with_marks(splicer, node_get(record, after));
    g_autofree char *member = member_text(splicer, key, value);
    if (marked && marked->kind == NODE_TEXT)
        return expand_short_form(splicer, marked, after, member);
    return marked && neighbour ? add_member(splicer, marked, neighbour, member)
                               : refuse(record, error);
}

char *splicer_finish(const Splicer *splicer)
{
    GString *text = g_string_new(splicer->text);
    for (guint i = splicer->changes->len; i--;) {
        const Change *each = &g_array_index(splicer->changes, Change, i);
        g_string_erase(text, (gssize)each->span.start, (gssize)(each->span.end - each->span.start));
        g_string_insert(text, (gssize)each->span.start, each->text);
    }
    return g_string_free(text, FALSE);
}
