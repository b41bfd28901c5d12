#include "template/template.h"

#include <string.h>

#include "finding/findings.h"
#include "template/parse.h"
#include "util/file.h"
#include "util/text.h"

#define MOST_BYTES (16 * MIB)
#define MOST_STEPS 2000000

typedef struct {
    TemplateReader reader;
    gconstpointer data;
    GHashTable *parsed; /* file name to Parts */
    GPtrArray *scopes;  /* of json_t, innermost last */
    GString *out;
    GArray *spans;      /* of TemplateSpan, or NULL */
    GPtrArray *used;    /* the names in {{?x}} that the result is known to use */
    GPtrArray *skipped; /* the others */
    int depth;
    guint steps;
} Expander;

static gboolean expand_parts(Expander *expander, const char *file, const GPtrArray *parts,
                             GError **error);

static void report_unknown(const Expander *expander, const char *name, const Position *position,
                           GError **error)
{
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    for (guint i = 0; i < expander->scopes->len; i++) {
        json_t *scope = expander->scopes->pdata[i];
        for (void *at = json_object_iter(scope); at; at = json_object_iter_next(scope, at))
            g_ptr_array_add(known, (gpointer)json_object_iter_key(at));
    }
    g_autofree char *hint = text_suggest(name, known);
    position_error(error, position, "unknown name '%s'%s", name, hint);
}

static json_t *look_up(const Expander *expander, const char *name, const Position *position,
                       GError **error)
{
    const GPtrArray *scopes = expander->scopes;
    if (g_str_equal(name, "."))
        return scopes->pdata[scopes->len - 1];
    g_auto(GStrv) path = g_strsplit(name, ".", TEMPLATE_MOST_DEPTH);
    json_t *value = NULL;
    for (guint i = scopes->len; *path && !value && i--;)
        value = json_object_get(scopes->pdata[i], *path);
    for (guint i = 1; value && path[i]; i++)
        value = json_object_get(value, path[i]);
    if (!value)
        report_unknown(expander, name, position, error);
    return value;
}

static gboolean is_empty(const json_t *value)
{
    return json_is_false(value) || json_is_null(value) ||
           (json_is_array(value) && !json_array_size(value)) ||
           (json_is_string(value) && !json_string_length(value));
}

static void note_span(const Expander *expander, gsize start, const json_t *value)
{
    TemplateSpan span = {start, expander->out->len, value};
    if (expander->spans)
        g_array_append_val(expander->spans, span);
}

static gboolean expand_section(Expander *expander, const char *file, const Part *part,
                               json_t *value, GError **error)
{
    size_t count = json_is_array(value) ? json_array_size(value) : !is_empty(value);
    gboolean fine = TRUE;
    for (size_t i = 0; fine && i < count; i++) {
        json_t *item = json_is_array(value) ? json_array_get(value, i) : value;
        const char *verbatim = json_string_value(json_object_get(item, "verbatim"));
        gsize start = expander->out->len;
        if (verbatim) {
            g_string_append_printf(expander->out, "%s\n", verbatim);
        } else {
            /* A flag leaves {{.}} to the list around it. */
            GPtrArray *scopes = expander->scopes;
            g_ptr_array_add(scopes, json_is_true(item) ? scopes->pdata[scopes->len - 1] : item);
            fine = expand_parts(expander, file, part->body, error);
            g_ptr_array_remove_index(scopes, scopes->len - 1);
        }
        note_span(expander, start, item);
    }
    return fine;
}

static gboolean expand_file(Expander *expander, const char *name, GError **error)
{
    g_autofree char *file = g_strconcat("templates/", name, NULL);
    GPtrArray *parts = g_hash_table_lookup(expander->parsed, name);
    if (!parts) {
        g_autofree char *text = expander->reader(name, expander->data, error);
        parts = text ? template_parse(file, text, error) : NULL;
        if (!parts)
            return FALSE;
        g_hash_table_insert(expander->parsed, g_strdup(name), parts);
    }
    return expand_parts(expander, file, parts, error);
}

static gboolean expand_if_used(Expander *expander, const char *file, const Part *part,
                               GError **error)
{
    g_auto(GStrv) names = g_strsplit(part->text, " ", -1);
    for (char **name = names; *name; name++) {
        if (strings_contain(expander->used, *name))
            return expand_parts(expander, file, part->body, error);
        strings_add_once(expander->skipped, *name);
    }
    return TRUE;
}

static gboolean expand_part(Expander *expander, const char *file, const Part *part, GError **error)
{
    const Position position = {file, part->line};
    gsize cost = 1;
    gboolean is_include = part->kind == PART_INCLUDE;
    json_t *value = NULL;
    if (is_include ? *part->text == '*' : part->kind != PART_TEXT && part->kind != PART_IF_USED) {
        value = look_up(expander, part->text + is_include, &position, error);
        if (!value)
            return FALSE;
        cost += json_array_size(value);
    }
    expander->steps += cost;
    if (expander->depth > TEMPLATE_MOST_DEPTH || expander->steps > MOST_STEPS ||
        expander->out->len > MOST_BYTES)
        return position_error(error, &position,
                              "past the limit of %d levels of sections and templates, %d steps or "
                              "%zu MiB of output",
                              TEMPLATE_MOST_DEPTH, MOST_STEPS, MOST_BYTES / MIB);
    if (part->kind == PART_SECTION)
        return expand_section(expander, file, part, value, error);
    if (part->kind == PART_IF_USED)
        return expand_if_used(expander, file, part, error);
    if (part->kind == PART_INVERTED)
        return !is_empty(value) || expand_parts(expander, file, part->body, error);
    if (json_is_integer(value) && !is_include) {
        g_string_append_printf(expander->out, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
        return TRUE;
    }
    const char *text = value ? json_string_value(value) : part->text;
    if (!text)
        return position_error(error, &position, "'%s' is not text", part->text);
    if (is_include)
        return expand_file(expander, text, error);
    gsize start = expander->out->len;
    g_string_append(expander->out, text);
    if (value)
        note_span(expander, start, value);
    return TRUE;
}

static gboolean expand_parts(Expander *expander, const char *file, const GPtrArray *parts,
                             GError **error)
{
    gboolean fine = TRUE;
    expander->depth++;
    for (guint i = 0; fine && i < parts->len; i++)
        fine = expand_part(expander, file, parts->pdata[i], error);
    expander->depth--;
    return fine;
}

/* As %name, %{?name}, %{defined name} or ${name[@]}. */
static gboolean text_uses(const char *text, const char *name)
{
    gsize length = strlen(name);
    for (const char *at = text; length && (at = strstr(at, name)); at++) {
        const char *start = at;
        while (start > text && strchr("{?!#", start[-1]))
            start--;
        gboolean is_tested = at - text >= 8 && g_str_has_prefix(at - 8, "defined ");
        if (!g_ascii_isalnum(at[length]) && at[length] != '_' &&
            (is_tested || (start > text && strchr("%$", start[-1]))))
            return TRUE;
    }
    return FALSE;
}

/* Returns whether the result turned out to use a name that was skipped. */
static gboolean find_used_names(const Expander *expander)
{
    guint known = expander->used->len;
    for (guint i = 0; i < expander->skipped->len; i++)
        if (text_uses(expander->out->str, expander->skipped->pdata[i]))
            strings_add_once(expander->used, expander->skipped->pdata[i]);
    return expander->used->len > known;
}

char *template_expand(const char *name, json_t *values, TemplateReader reader, gconstpointer data,
                      GHashTable *parsed, GArray *spans, GError **error)
{
    g_autoptr(GHashTable) own =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GPtrArray) scopes = g_ptr_array_new();
    g_autoptr(GPtrArray) used = strings_new();
    g_autoptr(GPtrArray) skipped = strings_new();
    g_autoptr(GString) out = g_string_new(NULL);
    g_ptr_array_add(scopes, values);
    Expander expander = {reader, data, parsed ? parsed : own, scopes, out, spans, used, skipped};
    /* A line that comes in may use further names. */
    do {
        g_string_truncate(out, 0);
        g_ptr_array_set_size(skipped, 0);
        if (spans)
            g_array_set_size(spans, 0);
        if (!expand_file(&expander, name, error))
            return NULL;
    } while (find_used_names(&expander));
    return g_string_free(g_steal_pointer(&out), FALSE);
}
