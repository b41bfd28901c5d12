#include "import/draft.h"

#include <string.h>

#include "description/keys.h"
#include "util/file_batch.h"
#include "util/pattern.h"
#include "util/text.h"

#define WIDTH 100

static void fixme_free(gpointer data)
{
    Fixme *fixme = data;
    g_free(fixme->text);
    g_free(fixme);
}

Draft *draft_new(void)
{
    Draft *draft = g_new(Draft, 1);
    *draft = (Draft){json_object(), g_ptr_array_new_with_free_func(fixme_free), strings_new()};
    return draft;
}

void draft_free(Draft *draft)
{
    json_decref(draft->keys);
    g_ptr_array_unref(draft->fixmes);
    g_ptr_array_unref(draft->files);
    g_free(draft);
}

json_t *draft_get(const Draft *draft, const char *path)
{
    g_auto(GStrv) keys = g_strsplit(path, ".", -1);
    json_t *value = draft->keys;
    for (char **key = keys; *key; key++)
        value = json_object_get(value, *key);
    return value;
}

void draft_set(Draft *draft, const char *path, json_t *value)
{
    if (!value || json_is_null(value))
        return;
    g_auto(GStrv) keys = g_strsplit(path, ".", -1);
    json_t *map = draft->keys;
    char **key = keys;
    for (; key[1]; key++) {
        if (!json_object_get(map, *key))
            json_object_set_new(map, *key, json_object());
        map = json_object_get(map, *key);
    }
    json_object_set_new(map, *key, value);
}

void draft_set_text(Draft *draft, const char *path, const char *text)
{
    draft_set(draft, path, json_from_text(text));
}

void draft_add(Draft *draft, const char *path, json_t *value)
{
    if (!value || json_is_null(value))
        return;
    json_t *before = draft_get(draft, path);
    if (!json_is_array(before))
        draft_set(draft, path, before ? json_pack("[O]", before) : json_array());
    json_array_append_new(draft_get(draft, path), value);
}

void draft_add_text(Draft *draft, const char *path, const char *text)
{
    draft_add(draft, path, json_from_text(text));
}

void draft_fixme(Draft *draft, const char *key, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *raw = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *text = g_strchomp(text_printable(raw));
    for (guint i = 0; i < draft->fixmes->len; i++) {
        const Fixme *said = draft->fixmes->pdata[i];
        if (!g_strcmp0(said->key, key) && g_str_equal(said->text, text))
            return;
    }
    Fixme *fixme = g_new(Fixme, 1);
    *fixme = (Fixme){g_intern_string(key), g_steal_pointer(&text)};
    g_ptr_array_add(draft->fixmes, fixme);
}

char *draft_name(const Draft *draft)
{
    const char *name = json_string_value(draft_get(draft, "name"));
    const char *suffix = json_string_value(draft_get(draft, "suffix"));
    return g_strconcat(name ?: "FIXME", suffix ? "-" : NULL, suffix, NULL);
}

/* YAML refuses these, or takes them for the end of a line. */
static gboolean needs_escape(gunichar c)
{
    return g_unichar_iscntrl(c) || c == 0x2028 || c == 0x2029 || c == 0xfeff || c == 0xfffe ||
           c == 0xffff;
}

static gboolean has_escapes(const char *text, const char *but)
{
    for (const char *at = text; *at; at = g_utf8_next_char(at))
        if (!strchr(but, *at) && needs_escape(g_utf8_get_char(at)))
            return TRUE;
    return FALSE;
}

static gboolean may_be_bare(const char *text)
{
    return *text && !has_escapes(text, "") &&
           !pattern_matches("^[][{},#&*!|>'\"%@` ]|^[-?:]( |$)|: | #|[: ]$", text);
}

static void append_scalar(GString *out, const char *text)
{
    if (may_be_bare(text)) {
        g_string_append(out, text);
    } else if (strpbrk(text, "\"\\") && !has_escapes(text, "")) {
        g_autofree char *doubled = text_replace(text, "'", "''");
        g_string_append_printf(out, "'%s'", doubled);
    } else {
        g_string_append_c(out, '"');
        for (const char *at = text; *at; at = g_utf8_next_char(at)) {
            gunichar c = g_utf8_get_char(at);
            if (c == '\n' || c == '\t')
                g_string_append(out, c == '\n' ? "\\n" : "\\t");
            else if (needs_escape(c))
                g_string_append_printf(out, "\\u%04x", c);
            else
                g_string_append_unichar(c == '"' || c == '\\' ? g_string_append_c(out, '\\') : out,
                                        c);
        }
        g_string_append_c(out, '"');
    }
}

/* What follows "key:" or "-", to the end of its last line. */
static void append_text(GString *out, const char *text, int indent)
{
    if (!strchr(text, '\n') || has_escapes(text, "\n\t") || !text[strspn(text, " \t\n")] ||
        pattern_matches("\\\\[ \\t]+(\\n|$)", text)) {
        append_scalar(g_string_append_c(out, ' '), text);
        g_string_append_c(out, '\n');
        return;
    }
    g_autofree char *trimmed = g_strchomp(g_strdup(text));
    g_auto(GStrv) lines = g_strsplit(trimmed, "\n", -1);
    g_string_append(out, pattern_matches("^\\n*[ \\t]", text) ? " |2\n" : " |\n");
    for (char **line = lines; *line; line++)
        g_string_append_printf(out, "%*s%s\n", *g_strchomp(*line) ? indent + 2 : 0, "", *line);
}

static gboolean is_empty(const json_t *value)
{
    return !json_is_string(value) && !json_array_size(value) && !json_object_size(value);
}

static json_t *simplest_form(json_t *value)
{
    json_t *first = json_array_get(value, 0);
    return json_array_size(value) == 1 && json_is_string(first) ? first : value;
}

/* The catalogue's order, where it is not the schema's. */
static const char *const branch_keys[] = {"if", "why", "then", "else", NULL};
static const char *const first_keys[] = {
    "format",  "extends", "name",        "suffix",  "version", "epoch",
    "release", "summary", "description", "license", "url",     "group",
    "level",   "sources", "source_dir",  "patches", NULL};
static const char *const last_keys[] = {"add", "remove", "variants", "versions", NULL};

/* With `map` NULL, all that `fields` allow. */
static GPtrArray *keys_in_order(json_t *map, const Field *fields)
{
    g_autoptr(GPtrArray) all = strings_new();
    gboolean is_description = fields && schema_find_field(fields, "source_dir");
    for (const char *const *key = branch_keys; json_object_get(map, "then") && *key; key++)
        strings_add_once(all, *key);
    for (const char *const *key = first_keys; is_description && *key; key++)
        strings_add_once(all, *key);
    if (fields && schema_find_field(fields, "run"))
        strings_add_once(all, "name");
    for (const Field *field = fields; field && field->key; field++)
        if (!is_description || !g_strv_contains(last_keys, field->key))
            strings_add_once(all, field->key);
    for (const char *const *key = last_keys; is_description && *key; key++)
        strings_add_once(all, *key);
    for (void *at = json_object_iter(map); at; at = json_object_iter_next(map, at))
        strings_add_once(all, json_object_iter_key(at));
    GPtrArray *keys = strings_new();
    for (guint i = 0; i < all->len; i++)
        if (!map || json_object_get(map, all->pdata[i]))
            g_ptr_array_add(keys, g_strdup(all->pdata[i]));
    return keys;
}

/* Where a value stands in the schema. A table's keys are the user's, and `fields` its entries'. */
typedef struct {
    const Field *fields;
    gboolean is_table;
} Place;

static Place place_of_member(Place place, const char *key)
{
    if (place.is_table || g_strv_contains(branch_keys, key))
        return (Place){place.fields};
    const Field *field = place.fields ? schema_find_field(place.fields, key) : NULL;
    return field ? (Place){field->fields, (field->flags & FIELD_TABLE) != 0} : (Place){NULL};
}

static GPtrArray *members_to_print(json_t *map, Place place)
{
    GPtrArray *keys = keys_in_order(map, place.is_table ? NULL : place.fields);
    for (guint i = keys->len; !place.is_table && i-- > 0;)
        if (is_empty(json_object_get(map, keys->pdata[i])))
            g_ptr_array_remove_index(keys, i);
    return keys;
}

/* In brackets. FALSE where that would take quotes, or read badly: shell, or maps within. */
static gboolean append_flow(GString *out, json_t *value, Place place, gboolean is_inside)
{
    const char *text = json_string_value(value);
    if (text) {
        g_string_append(out, text);
        return may_be_bare(text) && !strpbrk(text, "[]{},:?");
    }
    if (json_is_array(value)) {
        g_string_append_c(out, '[');
        for (gsize i = 0; i < json_array_size(value); i++) {
            json_t *item = json_array_get(value, i);
            if (!json_is_string(item) || strchr(json_string_value(item), ' ') ||
                !append_flow(g_string_append(out, i ? ", " : ""), item, place, TRUE))
                return FALSE;
        }
        g_string_append_c(out, ']');
        return TRUE;
    }
    g_autoptr(GPtrArray) keys = members_to_print(value, place);
    g_string_append_c(out, '{');
    for (guint i = 0; i < keys->len; i++) {
        const char *key = keys->pdata[i];
        g_string_append_printf(out, "%s%s: ", i ? ", " : "", key);
        if (!pattern_matches("^\\w[\\w.+-]*$", key) ||
            !append_flow(out, simplest_form(json_object_get(value, key)), place, TRUE))
            return FALSE;
    }
    g_string_append_c(out, '}');
    return !is_inside;
}

static gboolean try_one_line(GString *out, json_t *value, Place place)
{
    g_autoptr(GString) flow = g_string_new(" ");
    const char *line = memrchr(out->str, '\n', out->len);
    gsize column = line ? strlen(line + 1) : out->len;
    if (!append_flow(flow, value, place, FALSE) || (column + flow->len > WIDTH && flow->len > 3))
        return FALSE;
    g_string_append_printf(out, "%s\n", flow->str);
    return TRUE;
}

static void append_member(GString *out, json_t *map, const char *key, Place place, int indent);

/* What follows "key:", or for an item "-", which stands in column `indent`. */
static void append_value(GString *out, json_t *value, Place place, int indent, gboolean is_item)
{
    if (json_is_string(value)) {
        append_text(out, json_string_value(value), indent);
        return;
    }
    if ((indent || json_object_size(value) < 2) && try_one_line(out, value, place))
        return;
    if (json_is_array(value)) {
        g_string_append_c(out, '\n');
        for (gsize i = 0; i < json_array_size(value); i++) {
            g_string_append_printf(out, "%*s-", indent + 2, "");
            append_value(out, json_array_get(value, i), place, indent + 2, TRUE);
        }
        return;
    }
    g_autoptr(GPtrArray) keys = members_to_print(value, place);
    g_string_append(out, !keys->len ? " {}\n" : is_item ? "" : "\n");
    for (guint i = 0; i < keys->len; i++) {
        g_string_append_printf(out, "%*s", is_item && !i ? 1 : indent + 2, "");
        append_member(out, value, keys->pdata[i], place, indent + 2);
    }
}

static void append_member(GString *out, json_t *map, const char *key, Place place, int indent)
{
    append_scalar(out, key);
    append_value(g_string_append_c(out, ':'), simplest_form(json_object_get(map, key)),
                 place_of_member(place, key), indent, FALSE);
}

static void append_comment(GString *out, const char *text)
{
    g_string_append(out, "# FIXME: ");
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if (c == '\n')
            g_string_append(out, at[1] == '\n' ? "\n#" : "\n#   ");
        else
            g_string_append_unichar(out, needs_escape(c) ? ' ' : c);
    }
    g_string_append_c(out, '\n');
}

char *draft_print(const Draft *draft)
{
    GString *out = g_string_new(NULL);
    g_autoptr(GPtrArray) keys = keys_in_order(NULL, description_fields);
    for (void *at = json_object_iter(draft->keys); at; at = json_object_iter_next(draft->keys, at))
        strings_add_once(keys, json_object_iter_key(at));
    for (guint i = 0; i < draft->fixmes->len; i++) {
        const Fixme *fixme = draft->fixmes->pdata[i];
        if (!fixme->key || !strings_contain(keys, fixme->key))
            append_comment(out, fixme->text);
    }
    for (guint k = 0; k < keys->len; k++) {
        const char *key = keys->pdata[k];
        for (guint i = 0; i < draft->fixmes->len; i++) {
            const Fixme *fixme = draft->fixmes->pdata[i];
            if (!g_strcmp0(fixme->key, key))
                append_comment(out, fixme->text);
        }
        if (!is_empty(json_object_get(draft->keys, key)))
            append_member(out, draft->keys, key, (Place){description_fields}, 0);
    }
    return g_string_free(out, FALSE);
}

gboolean draft_add_outputs(const Draft *draft, const char *text, const char *folder,
                           GPtrArray *outputs, GError **error)
{
    g_autofree char *name = draft_name(draft);
    g_autofree char *file = g_strconcat(name, ".yaml", NULL);
    g_autofree char *files_dir = g_build_filename(folder, name, NULL);
    outputs_add_text(outputs, folder, file, text);
    return outputs_add_copies(outputs, files_dir, draft->files, error);
}
