/* No library carries these files. GKeyFile refuses `key: value` and continued lines. inih cuts a
 * section's name at 49 bytes, which no setting changes, and oscrc names its sections by URL. */
#include "document/ini.h"

#include <string.h>

#include "util/file.h"

#define LARGEST_FILE MIB

typedef struct {
    GPtrArray *sections;
    GHashTable *by_name;
    gboolean is_oscrc;
    IniSection *section;
    IniEntry *entry; /* the one that a line indented further would continue */
    gsize entry_indent;
    GString *value; /* of that entry, so far */
} Reader;

static void entry_free(gpointer data)
{
    IniEntry *entry = data;
    g_free(entry->key);
    g_free(entry->value);
    g_free(entry);
}

static void section_free(gpointer data)
{
    IniSection *section = data;
    g_free(section->name);
    g_ptr_array_unref(section->entries);
    g_free(section);
}

static void end_entry(Reader *reader)
{
    if (reader->entry)
        reader->entry->value = g_strchug(g_string_free(reader->value, FALSE));
    reader->entry = NULL;
}

static void start_section(Reader *reader, const char *name, const Position *position)
{
    reader->section = g_hash_table_lookup(reader->by_name, name);
    if (reader->section)
        return;
    reader->section = g_new(IniSection, 1);
    *reader->section =
        (IniSection){g_strdup(name), *position, g_ptr_array_new_with_free_func(entry_free)};
    g_ptr_array_add(reader->sections, reader->section);
    g_hash_table_insert(reader->by_name, reader->section->name, reader->section);
}

static void start_entry(Reader *reader, char *line, char *separator, const Position *position)
{
    *separator = '\0';
    reader->entry = g_new(IniEntry, 1);
    *reader->entry = (IniEntry){g_ascii_strdown(g_strchomp(line), -1), NULL, *position};
    char *value = g_strchug(separator + 1);
    char *comment = reader->is_oscrc ? strstr(value, " ;") : NULL;
    if (comment)
        *comment = '\0';
    reader->value = g_string_new(g_strchomp(value));
    g_ptr_array_add(reader->section->entries, reader->entry);
}

/* Returns what is wrong with the line, or NULL. */
static const char *read_line(Reader *reader, char *line, const Position *position)
{
    gsize indent = strspn(line, " \t");
    g_strstrip(line);
    if (!*line || *line == '#' || *line == ';')
        return NULL;
    if (reader->is_oscrc && !indent &&
        g_regex_match_simple("^rem(\\s|$)", line, G_REGEX_CASELESS, 0))
        return NULL;
    if (reader->entry && indent > reader->entry_indent) {
        g_string_append_printf(reader->value, "\n%s", line);
        return NULL;
    }
    end_entry(reader);
    if (*line == '[') {
        char *end = strrchr(line, ']');
        if (!end)
            return "a section's name must end with ']'";
        *end = '\0';
        start_section(reader, g_strstrip(line + 1), position);
        return NULL;
    }
    char *separator = strpbrk(line, "=:");
    if (!separator || separator == line)
        return "expected 'key = value' or '[section]'";
    if (!reader->section)
        return "a '[section]' line must come before the first key";
    reader->entry_indent = indent;
    start_entry(reader, line, separator, position);
    return NULL;
}

static GPtrArray *parse(const char *name, const char *text, gboolean is_oscrc, GError **error)
{
    g_autoptr(GPtrArray) sections = g_ptr_array_new_with_free_func(section_free);
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(Findings) findings = findings_new();
    g_autofree char *copy = g_strdup(text);
    Reader reader = {sections, by_name, is_oscrc};
    Position position = {g_intern_string(name)};
    for (char *rest = copy; rest;) {
        position.line++;
        const char *mistake = read_line(&reader, strsep(&rest, "\n"), &position);
        if (mistake)
            findings_add_mistake(findings, &position, "%s", mistake);
    }
    end_entry(&reader);
    return findings_check(findings, error) ? g_steal_pointer(&sections) : NULL;
}

GPtrArray *ini_parse_text(const char *name, const char *text, GError **error)
{
    return parse(name, text, FALSE, error);
}

GPtrArray *ini_load_oscrc(const char *path, GError **error)
{
    g_autofree char *text = file_read_text(path, LARGEST_FILE, error);
    return text ? parse(path, text, TRUE, error) : NULL;
}

GPtrArray *ini_load(const char *path, GError **error)
{
    g_autofree char *text = file_read_text(path, LARGEST_FILE, error);
    return text ? ini_parse_text(path, text, error) : NULL;
}

const IniSection *ini_find_section(const GPtrArray *sections, const char *name)
{
    for (guint i = 0; sections && i < sections->len; i++) {
        const IniSection *section = sections->pdata[i];
        if (g_str_equal(section->name, name))
            return section;
    }
    return NULL;
}

const IniEntry *ini_find(const IniSection *section, const char *key)
{
    for (guint i = section ? section->entries->len : 0; i > 0; i--) {
        const IniEntry *entry = section->entries->pdata[i - 1];
        if (g_str_equal(entry->key, key))
            return entry;
    }
    return NULL;
}

const char *ini_get(const IniSection *section, const char *key, const char *fallback)
{
    const IniEntry *entry = ini_find(section, key);
    return entry ? entry->value : fallback;
}

gboolean ini_get_flag(const IniSection *section, const char *key, gboolean *value, GError **error)
{
    const IniEntry *entry = ini_find(section, key);
    if (!entry)
        return TRUE;
    g_autofree char *word = g_ascii_strdown(entry->value, -1);
    *value = g_strv_contains((const char *[]){"1", "yes", "true", "on", NULL}, word);
    if (*value || g_strv_contains((const char *[]){"0", "no", "false", "off", NULL}, word))
        return TRUE;
    return position_error(error, &entry->position, "'%s' must be 1 or 0", key);
}
