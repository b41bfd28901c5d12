#include "render/line_map.h"

#include <string.h>

#include "template/template.h"

struct LineMap {
    GHashTable *sources; /* a json_t to its ValueSource */
    GArray *spans;       /* the TemplateSpans of those */
};

typedef struct {
    const Node *node;
    Condition *condition;
} ValueSource;

static void value_source_free(gpointer data)
{
    condition_unref(((ValueSource *)data)->condition);
    g_free(data);
}

static void value_unref(gpointer value)
{
    json_decref(value);
}

LineMap *line_map_new(void)
{
    LineMap *map = g_rc_box_new(LineMap);
    *map = (LineMap){g_hash_table_new_full(NULL, NULL, value_unref, value_source_free),
                     g_array_new(FALSE, FALSE, sizeof(TemplateSpan))};
    return map;
}

LineMap *line_map_ref(LineMap *map)
{
    return g_rc_box_acquire(map);
}

static void line_map_clear(gpointer data)
{
    LineMap *map = data;
    g_hash_table_unref(map->sources);
    g_array_unref(map->spans);
}

void line_map_unref(LineMap *map)
{
    g_rc_box_release_full(map, line_map_clear);
}

void line_map_note(LineMap *map, json_t *value, const Node *node, Condition *condition)
{
    /* Jansson has only one true, false and null. */
    if (!node || (!json_is_string(value) && !json_is_object(value)))
        return;
    ValueSource source = {node, condition_ref(condition)};
    g_hash_table_insert(map->sources, json_incref(value), g_memdup2(&source, sizeof source));
}

gboolean line_map_knows(const LineMap *map, const json_t *value)
{
    return g_hash_table_contains(map->sources, value);
}

void line_map_place(LineMap *map, const GArray *spans)
{
    for (guint i = 0; i < spans->len; i++)
        if (line_map_knows(map, g_array_index(spans, TemplateSpan, i).value))
            g_array_append_vals(map->spans, &g_array_index(spans, TemplateSpan, i), 1);
}

static const TemplateSpan *find_span(const LineMap *map, gsize start, gsize end)
{
    for (guint i = 0; i < map->spans->len; i++) {
        const TemplateSpan *span = &g_array_index(map->spans, TemplateSpan, i);
        if (span->start < end && span->end > start)
            return span;
    }
    return NULL;
}

gboolean line_map_find(const LineMap *map, const char *text, int line, const char *word,
                       Origin *origin)
{
    const char *start = text;
    for (int number = 1; number < line && strchr(start, '\n'); number++)
        start = strchr(start, '\n') + 1;
    gsize length = strcspn(start, "\n");
    const char *found = word ? g_strstr_len(start, (gssize)length, word) : NULL;
    const TemplateSpan *span =
        found ? find_span(map, found - text, found - text + strlen(word)) : NULL;
    span = span ? span : find_span(map, start - text, start - text + length);
    if (!span)
        return FALSE;
    guint index = 0;
    for (const char *at = text + span->start; json_is_string(span->value) && at < start; at++)
        index += *at == '\n';
    const ValueSource *source = g_hash_table_lookup(map->sources, span->value);
    *origin = (Origin){node_line_position(source->node, index), source->condition};
    return TRUE;
}
