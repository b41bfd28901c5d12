#include "description/placeholder.h"

#include <string.h>

#include "description/version.h"
#include "util/text.h"

static const struct {
    const char *name;
    Placeholders needs;
    Level level;
    const char *macro; /* NULL for those that plain_value() gives */
    gboolean needs_system_layout;
} placeholders[] = {
    {"name"},
    {"version"},
    {"major"},
    {"minor"},
    {"major_minor"},
    {"release_version"},
    {"version_underscores"},
    {"version_dashes"},
    {"commit"},
    {"python", PLACEHOLDERS_NAME, LEVEL_STANDALONE, PYTHON_NAME_MACRO},
    {"python_program", PLACEHOLDERS_INSTALLED, LEVEL_STANDALONE, PYTHON_PROGRAM_MACRO},
    {"prefix", PLACEHOLDERS_INSTALLED, LEVEL_STANDALONE, "%{install_path}"},
    {"staged", PLACEHOLDERS_SPEC, LEVEL_STANDALONE, "%{buildroot}%{install_path}"},
    {"destdir", PLACEHOLDERS_SPEC, LEVEL_STANDALONE, "%{buildroot}"},
    {"jobs", PLACEHOLDERS_SPEC, LEVEL_STANDALONE, "%{?_smp_mflags}"},
    {"arch", PLACEHOLDERS_INSTALLED, LEVEL_STANDALONE, "%{_target_cpu}"},
    {"compiler", PLACEHOLDERS_INSTALLED, LEVEL_COMPILER, "%{compiler_family}"},
    {"mpi", PLACEHOLDERS_INSTALLED, LEVEL_MPI, "%{mpi_family}"},
    {"libdir", PLACEHOLDERS_INSTALLED, LEVEL_STANDALONE, "%{_libdir}", TRUE},
    {"libexecdir", PLACEHOLDERS_INSTALLED, LEVEL_STANDALONE, "%{_libexecdir}", TRUE},
    {"unitdir", PLACEHOLDERS_INSTALLED, LEVEL_STANDALONE, "%{_prefix}/lib/systemd/system", TRUE},
};

/* Finds the next {{word}}. Any other braces are text, as in awk or Python. */
static const char *find_next(const char *text, char **word, const char **after)
{
    for (const char *at = strstr(text, "{{"); at; at = strstr(at + 1, "{{")) {
        const char *start = at + 2 + strspn(at + 2, " ");
        gsize length = strspn(start, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_");
        const char *end = start + length + strspn(start + length, " ");
        if (length && g_str_has_prefix(end, "}}")) {
            *word = g_strndup(start, length);
            *after = end + 2;
            return at;
        }
    }
    return NULL;
}

static char *plain_value(const char *word, const Variant *variant)
{
    const char *version = variant->description.version.text;
    g_autofree char *numbers = g_strndup(version, strspn(version, "0123456789."));
    g_auto(GStrv) parts = g_strsplit(numbers, ".", 3);
    const char *major = parts[0] ? parts[0] : "0";
    const char *minor = parts[0] && parts[1] && *parts[1] ? parts[1] : "0";
    if (g_str_equal(word, "name"))
        return g_strdup(variant->description.name.text);
    if (g_str_equal(word, "major") || g_str_equal(word, "minor"))
        return g_strdup(word[1] == 'a' ? major : minor);
    if (g_str_equal(word, "major_minor"))
        return g_strconcat(major, ".", minor, NULL);
    if (g_str_equal(word, "version_underscores"))
        return g_strdelimit(g_strdup(version), ".", '_');
    if (g_str_equal(word, "version_dashes"))
        return g_strdelimit(g_strdup(version), ".", '-');
    if (g_str_equal(word, "commit"))
        return g_strdup(description_main_source(variant).commit.text);
    if (g_str_equal(word, "release_version"))
        return g_strndup(version, version_release_length(version));
    return g_strdup(version);
}

/* NULL when `word` means nothing here. */
static char *value_of(const char *word, const Variant *variant, Placeholders allowed)
{
    if (allowed == PLACEHOLDERS_SPEC && g_str_equal(word, "version")) {
        g_autofree char *tag = description_rpm_version(variant);
        if (!g_strcmp0(tag, variant->description.version.text))
            return g_strdup("%{version}");
    }
    for (gsize i = 0; i < G_N_ELEMENTS(placeholders); i++)
        if (g_str_equal(placeholders[i].name, word) && placeholders[i].needs <= allowed &&
            placeholders[i].level <= variant->level &&
            (!placeholders[i].needs_system_layout || description_is_system(&variant->description)))
            return placeholders[i].macro ? g_strdup(placeholders[i].macro)
                                         : plain_value(word, variant);
    return NULL;
}

static void report(const Node *node, const char *word, Findings *findings)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (gsize i = 0; i < G_N_ELEMENTS(placeholders); i++)
        g_ptr_array_add(names, (gpointer)placeholders[i].name);
    g_autofree char *hint = text_suggest(word, names);
    if (strings_contain(names, word))
        findings_add_mistake(findings, &node->position, "'{{%s}}' has no value here", word);
    else
        findings_add_mistake(findings, &node->position, "unknown placeholder '{{%s}}'%s", word,
                             hint);
}

void placeholders_check(const Node *node, const Variant *variant, Placeholders allowed,
                        Findings *findings)
{
    for (const char *rest = node->text;;) {
        g_autofree char *word = NULL;
        if (!find_next(rest, &word, &rest))
            return;
        g_autofree char *value = value_of(word, variant, allowed);
        if (!value)
            report(node, word, findings);
    }
}

GPtrArray *placeholders_list_macros(const char *text, const Variant *variant, Placeholders allowed)
{
    GPtrArray *macros = strings_new();
    for (const char *rest = text;;) {
        g_autofree char *word = NULL;
        if (!find_next(rest, &word, &rest))
            return macros;
        g_autofree char *value = value_of(word, variant, allowed);
        if (value && *value == '%')
            strings_add_once(macros, value);
    }
}

char *placeholders_fill(const char *text, const Variant *variant, Placeholders allowed)
{
    return placeholders_fill_expanded(text, variant, allowed, NULL);
}

char *placeholders_fill_expanded(const char *text, const Variant *variant, Placeholders allowed,
                                 GHashTable *expansions)
{
    if (!text)
        return NULL;
    GString *filled = g_string_new(NULL);
    for (const char *rest = text;;) {
        g_autofree char *word = NULL;
        const char *before = rest;
        const char *start = find_next(rest, &word, &rest);
        g_string_append_len(filled, before, start ? start - before : -1);
        if (!start)
            return g_string_free(filled, FALSE);
        g_autofree char *value = value_of(word, variant, allowed);
        const char *expanded = value && expansions ? g_hash_table_lookup(expansions, value) : NULL;
        g_string_append(filled, expanded ?: value ?: "");
    }
}
