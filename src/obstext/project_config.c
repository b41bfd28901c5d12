#include "obstext/project_config.h"

#include <string.h>

#include "finding/findings.h"
#include "obstext/conditionals.h"
#include "util/error.h"
#include "util/file.h"
#include "util/text.h"

#define MAX_WITHDRAWALS 10000
#define MAX_WARNINGS 20

typedef struct {
    ProjectConfig *config;
    ObsMacros *macros;
    ObsConditionals *branches;
    Findings *findings;
    Position position;
    guint withdrawals;
    guint warnings;
    gboolean is_over_limit;
} Reader;

static const struct {
    const char *keyword;
    gsize offset;
} lists[] = {
    {"preinstall:", offsetof(ProjectConfig, preinstall)},
    {"vminstall:", offsetof(ProjectConfig, vminstall)},
    {"required:", offsetof(ProjectConfig, required)},
    {"support:", offsetof(ProjectConfig, support)},
    {"runscripts:", offsetof(ProjectConfig, runscripts)},
    {"keep:", offsetof(ProjectConfig, keep)},
    {"prefer:", offsetof(ProjectConfig, prefer)},
    {"ignore:", offsetof(ProjectConfig, ignore)},
    {"conflict:", offsetof(ProjectConfig, conflict)},
    {"expandflags:", offsetof(ProjectConfig, expand_flags)},
};

/* The rest of what OBS knows. */
static const char *const other_keywords[] = {
    "substitute:",   "fileprovides:",
    "macros:",       "assetsurl:",
    "binarytype:",   "buildengine:",
    "buildflags:",   "cbinstall:",
    "cbpreinstall:", "changetarget:",
    "cicntstart:",   "constraint:",
    "distmacro:",    "exportfilter:",
    "fromhost:",     "hostarch:",
    "onlynative:",   "alsonative:",
    "optflags:",     "order:",
    "patterntype:",  "publishfilter:",
    "publishflags:", "registryurl:",
    "release:",      ":macros",
    "releaseprg:",   "releasesuffix:",
    "repotype:",     "repourl:",
    "singleexport:", "target:",
    "type:",         NULL,
};

static GPtrArray **list_at(ProjectConfig *config, gsize index)
{
    return G_STRUCT_MEMBER_P(config, lists[index].offset);
}

/* Each platform reads the same config, so a warning is given only the first time. */
G_GNUC_PRINTF(2, 3)
static void warn(Reader *reader, const char *format, ...)
{
    if (reader->warnings++ >= MAX_WARNINGS)
        return;
    va_list args;
    va_start(args, format);
    g_autofree char *text = g_strdup_vprintf(format, args);
    va_end(args);
    g_autofree char *line =
        g_strdup_printf("%s:%d: %s", reader->position.file, reader->position.line, text);
    if (g_quark_try_string(line))
        return;
    g_intern_string(line);
    /* The user cannot mend other people's configs. */
    g_log(NULL, reader->config->is_joined ? G_LOG_LEVEL_INFO : G_LOG_LEVEL_WARNING, "%s", line);
}

static void report_unbalanced(Reader *reader, const char *message)
{
    if (reader->config->is_joined)
        warn(reader, "%s", message);
    else if (reader->findings->mistakes < MAX_WARNINGS)
        findings_add_mistake(reader->findings, &reader->position, "%s", message);
}

static void refuse(Reader *reader, const char *message)
{
    findings_add_mistake(reader->findings, &reader->position, "%s", message);
    reader->is_over_limit = TRUE;
}

static void withdraw(Reader *reader, GPtrArray *list, const char *entry)
{
    if (++reader->withdrawals == MAX_WITHDRAWALS + 1)
        refuse(reader, "more than " G_STRINGIFY(MAX_WITHDRAWALS) " entries are withdrawn");
    for (guint i = list->len; !reader->is_over_limit && i-- > 0;) {
        if (g_str_equal(entry, "*") || g_str_equal(entry, list->pdata[i]))
            g_ptr_array_remove_index(list, i);
    }
}

static void read_list(Reader *reader, GPtrArray *list, const GPtrArray *words)
{
    for (guint i = 1; i < words->len; i++) {
        const char *word = words->pdata[i];
        if (*word == '!')
            withdraw(reader, list, word + 1);
        else
            g_ptr_array_add(list, g_strdup(word));
    }
}

static void read_mapping(GHashTable *table, const GPtrArray *words)
{
    if (words->len < 2)
        return;
    const char *key = words->pdata[1];
    if (g_str_equal(key, "!*")) {
        g_hash_table_remove_all(table);
    } else if (*key == '!') {
        g_hash_table_remove(table, key + 1);
    } else {
        GPtrArray *values = strings_new();
        for (guint i = 2; i < words->len; i++) {
            /* A final = passes a version on when OBS rewrites a spec. It is no part of the name. */
            const char *word = words->pdata[i];
            g_ptr_array_add(values, g_strndup(word, strlen(word) - g_str_has_suffix(word, "=")));
        }
        g_hash_table_insert(table, g_strdup(key), values);
    }
}

static void warn_of_keyword(Reader *reader, const char *typed, const char *keyword)
{
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    for (gsize i = 0; i < G_N_ELEMENTS(lists); i++)
        g_ptr_array_add(known, (gpointer)lists[i].keyword);
    for (const char *const *other = other_keywords; *other; other++)
        g_ptr_array_add(known, (gpointer)*other);
    g_autofree char *hint = strchr(keyword + 1, ':') && !g_str_has_suffix(keyword, ":")
                                ? g_strdup("; a blank must follow the colon")
                                : text_suggest(keyword, known);
    warn(reader, "OBS skips this line, as '%s' is no keyword%s", typed, hint);
}

static void read_statement(Reader *reader, const GPtrArray *words)
{
    g_autofree char *keyword = g_ascii_strdown(words->pdata[0], -1);
    for (gsize i = 0; i < G_N_ELEMENTS(lists); i++) {
        if (g_str_equal(keyword, lists[i].keyword)) {
            read_list(reader, *list_at(reader->config, i), words);
            return;
        }
    }
    if (g_str_equal(keyword, "substitute:"))
        read_mapping(reader->config->substitutes, words);
    else if (g_str_equal(keyword, "fileprovides:"))
        read_mapping(reader->config->file_provides, words);
    else if (!strchr("#%", *keyword) && !g_strv_contains(other_keywords, keyword) &&
             reader->warnings < MAX_WARNINGS)
        warn_of_keyword(reader, words->pdata[0], keyword);
}

static void read_line(Reader *reader, const char *line)
{
    Branching branching = obs_conditionals_read(reader->branches, line, reader->position.line);
    const char *complaint = obs_conditionals_get_complaint(reader->branches);
    if (branching == BRANCHING_NONE && *line != '#' &&
        obs_conditionals_are_active(reader->branches)) {
        g_autofree char *expanded = obs_macros_expand(reader->macros, line);
        g_autoptr(GPtrArray) words = config_split_words(expanded);
        if (words->len)
            read_statement(reader, words);
    }
    if (obs_macros_overflowed(reader->macros))
        refuse(reader, "macros nest too deeply or grow too large; does one use itself?");
    else if (branching == BRANCHING_TOO_DEEP)
        refuse(reader, complaint);
    else if (branching == BRANCHING_UNBALANCED)
        report_unbalanced(reader, complaint);
    else if (branching == BRANCHING_UNDECIDED)
        warn(reader, "%s", complaint);
}

/* Keeps what rpm would take from a macro file. */
static void add_macro(Reader *reader, const char *text)
{
    static const char *const reserved[] = {"if",     "ifarch",   "ifnarch", "else", "endif",
                                           "define", "undefine", "global",  NULL};
    if (*text != '%')
        return;
    gsize length = strspn(++text, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_");
    g_autofree char *name = g_strndup(text, length);
    if (g_strv_contains(reserved, name))
        warn(reader, "'%%%s' does nothing in a Macros block, which holds '%%NAME BODY' lines",
             name);
    else if (length && text[length])
        g_ptr_array_add(reader->config->macros, g_strdup(text));
}

/* Reads the block that follows a "Macros:" line, and returns how many lines it took. */
static int read_macro_block(Reader *reader, char **lines)
{
    int first = reader->position.line;
    int count = 0;
    int open = 0;
    g_autoptr(GString) macro = g_string_new(NULL);
    for (; lines[count] && g_ascii_strcasecmp(lines[count], ":macros") != 0; count++) {
        const char *line = lines[count];
        if (!obs_conditionals_are_active(reader->branches) || (!macro->len && *line == '#'))
            continue;
        if (count == 0 && g_str_equal(line, "!"))
            g_ptr_array_set_size(reader->config->macros, 0);
        g_string_append_printf(macro, "%s%s", macro->len ? "\n" : "", line);
        open = config_count_open_brackets(line, open);
        if (open || g_str_has_suffix(line, "\\"))
            continue;
        reader->position.line = first + count + 1;
        add_macro(reader, macro->str);
        g_string_truncate(macro, 0);
    }
    if (macro->len)
        warn(reader, "the last macro of this Macros block is not finished, and is left out");
    return lines[count] ? count + 1 : count;
}

static void read_text(Reader *reader)
{
    g_auto(GStrv) lines = g_strsplit(reader->config->text, "\n", -1);
    for (char **line = lines; *line; line++)
        g_strstrip(*line);
    for (int i = 0; lines[i] && !reader->is_over_limit; i++) {
        reader->position.line = i + 1;
        if (g_ascii_strcasecmp(lines[i], "macros:") == 0)
            i += read_macro_block(reader, lines + i + 1);
        else
            read_line(reader, lines[i]);
    }
    reader->position.line = obs_conditionals_get_open_line(reader->branches);
    if (reader->position.line && !reader->is_over_limit)
        report_unbalanced(reader, "%if has no %endif");
}

static GHashTable *mapping_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                 (GDestroyNotify)g_ptr_array_unref);
}

static ProjectConfig *config_new(const char *name)
{
    ProjectConfig *config = g_new0(ProjectConfig, 1);
    config->name = g_strdup(name);
    config->macros = strings_new();
    for (gsize i = 0; i < G_N_ELEMENTS(lists); i++)
        *list_at(config, i) = strings_new();
    config->substitutes = mapping_new();
    config->file_provides = mapping_new();
    return config;
}

ProjectConfig *project_config_parse(const char *name, const char *text, const char *arch,
                                    const GPtrArray *macros, GError **error)
{
    if (strlen(text) > PROJECT_CONFIG_MAX_BYTES) {
        error_set(error, "the project config '%s' is larger than %zu MiB", name,
                  PROJECT_CONFIG_MAX_BYTES / MIB);
        return NULL;
    }
    g_autoptr(ProjectConfig) config = config_new(name);
    config->text = file_decode_text(name, text, strlen(text), error);
    if (!config->text)
        return NULL;

    g_autoptr(ObsMacros) defined = obs_macros_new(arch);
    g_autoptr(ObsConditionals) branches = obs_conditionals_new(defined);
    g_autoptr(Findings) findings = findings_new();
    Reader reader = {config, defined, branches, findings, {.file = name}};
    config->is_joined = g_str_has_prefix(config->text, "%define _project ") &&
                        strstr(config->text, "\n### from ") != NULL;
    /* A macro that a joined config does not define is undefined. */
    for (guint i = 0; macros && !config->is_joined && i < macros->len; i++)
        obs_macros_define(defined, macros->pdata[i]);
    read_text(&reader);
    return findings_check(findings, error) ? g_steal_pointer(&config) : NULL;
}

void project_config_free(ProjectConfig *config)
{
    g_free(config->name);
    g_free(config->text);
    g_ptr_array_unref(config->macros);
    for (gsize i = 0; i < G_N_ELEMENTS(lists); i++)
        g_ptr_array_unref(*list_at(config, i));
    g_hash_table_unref(config->substitutes);
    g_hash_table_unref(config->file_provides);
    g_free(config);
}

gboolean project_config_has_flag(const ProjectConfig *config, const char *flag)
{
    g_autofree char *with_value = g_strconcat(flag, ":", NULL);
    gboolean is_set = FALSE;
    for (guint i = 0; i < config->expand_flags->len; i++) {
        const char *entry = config->expand_flags->pdata[i];
        if (g_str_equal(entry, flag)) {
            is_set = TRUE;
        } else if (g_str_has_prefix(entry, with_value)) {
            const char *value = entry + strlen(with_value);
            is_set = *value && !g_str_equal(value, "0");
        }
    }
    return is_set;
}
