#include "obstext/spec.h"

#include <string.h>

#include "obstext/conditionals.h"
#include "rpmtext/dependency.h"
#include "util/text.h"

#define MAX_INCLUDES 10

typedef struct {
    const ObsSpecInput *input;
    ObsSpec *spec;
    ObsMacros *macros;
    ObsConditionals *branches;
    GPtrArray *exclusive_arches;
    gboolean in_preamble;
    gboolean is_past_main; /* the main package's preamble has ended */
    guint includes;
} Reader;

static void read_text(Reader *reader, char *text);

/* Only a blank ends it, so a comma after its bracket spoils it. */
static void add_dependencies(GPtrArray *list, const char *text)
{
    g_ptr_array_extend_and_steal(list, dependencies_in_tag(text));
}

/* What follows "TAG:", or NULL. */
static const char *value_of(const char *line, const char *tag)
{
    if (g_ascii_strncasecmp(line, tag, strlen(tag)) != 0)
        return NULL;
    line += strlen(tag);
    line += strspn(line, " \t");
    return *line == ':' ? line + 1 + strspn(line + 1, " \t") : NULL;
}

static void read_dependency_tag(const Reader *reader, const char *line)
{
    const ObsSpec *spec = reader->spec;
    const struct {
        const char *tag;
        GPtrArray *list;
    } tags[] = {
        {"BuildRequires", spec->requires},     {"BuildPrereq", spec->requires},
        {"#!BuildRequires", spec->requires},   {"BuildConflicts", spec->conflicts},
        {"#!BuildConflicts", spec->conflicts}, {"#!BuildIgnore", spec->ignores},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(tags); i++) {
        const char *value = value_of(line, tags[i].tag);
        if (value)
            add_dependencies(tags[i].list, value);
    }
}

static void define_tag(const Reader *reader, const char *line, const char *tag)
{
    const char *value = value_of(line, tag);
    g_autofree char *definition = value ? g_strchomp(g_strjoin(" ", tag, value, NULL)) : NULL;
    if (definition)
        obs_macros_define(reader->macros, definition);
}

static void read_main_tag(const Reader *reader, const char *line)
{
    static const char *const tags[] = {"name", "epoch", "version", "release",
                                       "NAME", "EPOCH", "VERSION", "RELEASE"};
    for (gsize i = 0; i < G_N_ELEMENTS(tags); i++)
        define_tag(reader, line, tags[i]);
    if (g_ascii_strncasecmp(line, "source", strlen("source")) == 0) {
        g_autofree char *tag = g_ascii_strup(line, (gssize)strcspn(line, " \t:"));
        define_tag(reader, line, tag);
    }
    const char *arches = value_of(line, "ExclusiveArch");
    if (arches)
        g_ptr_array_extend_and_steal(reader->exclusive_arches, config_split_words(arches));
    arches = value_of(line, "ExcludeArch");
    g_autoptr(GPtrArray) excluded = arches ? config_split_words(arches) : NULL;
    reader->spec->is_excluded |= excluded && strings_contain(excluded, reader->input->arch);
}

static void include(Reader *reader, const char *path)
{
    g_autofree char *name = g_strstrip(g_path_get_basename(path));
    g_autofree char *text = reader->includes++ < MAX_INCLUDES
                                ? reader->input->read_file(name, reader->input->data)
                                : NULL;
    if (text)
        read_text(reader, text);
}

static void read_section(Reader *reader, const char *line)
{
    static const char *const sections[] = {
        "%package",       "%description", "%prep",      "%build",     "%install",
        "%check",         "%clean",       "%pre",       "%post",      "%preun",
        "%postun",        "%pretrans",    "%posttrans", "%trigger",   "%triggerin",
        "%triggerpostun", "%triggerun",   "%files",     "%changelog", "%verifyscript"};
    for (gsize i = 0; i < G_N_ELEMENTS(sections); i++) {
        if (config_starts_with_word(line, sections[i])) {
            reader->in_preamble = i == 0;
            reader->is_past_main = TRUE;
        }
    }
}

static void read_expanded(Reader *reader, const char *line)
{
    const char *start = line + strspn(line, " \t");
    if (obs_conditionals_read(reader->branches, start, 0) ||
        !obs_conditionals_are_active(reader->branches))
        return;
    if (config_starts_with_word(start, "%include")) {
        include(reader, start + strlen("%include"));
    } else if (*start == '%') {
        read_section(reader, start);
    } else if (reader->in_preamble && strchr(line, ':')) {
        read_dependency_tag(reader, line);
        if (!reader->is_past_main)
            read_main_tag(reader, line);
    }
}

static gboolean is_doubtful(const char *line)
{
    static const char *const later[] = {
        "%bcond ", "%{load:", "%{gsub",   "%{sub",      "%{upper",   "%{lower",  "%{shrink",
        "%{len",   "%{rep ",  "%{quote:", "%{basename", "%{dirname", "%{suffix", "%{reverse"};
    for (const char *at = strchr(line, '%'); at && at[1]; at = strchr(at + 1, '%'))
        for (gsize i = 0; i < G_N_ELEMENTS(later); i++)
            if (at[2] == later[i][2] && g_str_has_prefix(at, later[i]))
                return TRUE;
    return FALSE;
}

static void read_line(Reader *reader, const char *line)
{
    const char *start = line + strspn(line, " \t");
    if (*start == '#' ? !g_str_has_prefix(line, "#!") : *start != '%' && !reader->in_preamble)
        return;
    if (obs_conditionals_are_active(reader->branches))
        reader->spec->is_doubtful |= is_doubtful(start);
    if (obs_conditionals_read(reader->branches, start, 0) ||
        !obs_conditionals_are_active(reader->branches))
        return;
    g_autofree char *expanded = obs_macros_expand(reader->macros, line);
    char *rest = expanded;
    for (const char *part = NULL; (part = strsep(&rest, "\n"));)
        read_expanded(reader, part);
}

/* Cuts the next line off `text`, with those that continue a definition or a "%{?name:". */
static char *take_line(char **text)
{
    char *line = strsep(text, "\n");
    const char *start = line + strspn(line, " \t");
    gboolean is_block = g_str_has_prefix(start, "%{") && g_str_has_suffix(start, ":");
    if (!is_block && !config_starts_with_word(start, "%define") &&
        !config_starts_with_word(start, "%global"))
        return line;
    int open = 0;
    for (char *last = line; *text; last = strsep(text, "\n")) {
        char *end = *text - 1;
        gboolean is_escaped = g_str_has_suffix(last, "\\");
        open = is_block ? config_count_open_brackets(last, open) : 0;
        if (!open && !is_escaped)
            break;
        if (is_escaped)
            end[-1] = ' ';
        *end = '\n';
    }
    return line;
}

static void read_text(Reader *reader, char *text)
{
    while (text)
        read_line(reader, take_line(&text));
}

ObsSpec *obs_spec_read(const ObsSpecInput *input)
{
    ObsSpec *spec = g_new(ObsSpec, 1);
    *spec = (ObsSpec){strings_new(), strings_new(), strings_new()};
    g_autoptr(ObsMacros) macros = obs_macros_new(input->arch);
    for (guint i = 0; i < input->macros->len; i++)
        obs_macros_define(macros, input->macros->pdata[i]);
    g_autoptr(ObsConditionals) branches = obs_conditionals_new(macros);
    g_autoptr(GPtrArray) arches = strings_new();
    Reader reader = {input, spec, macros, branches, arches, .in_preamble = TRUE};
    g_autofree char *text = g_strdup(input->text);
    read_text(&reader, text);
    spec->is_excluded |= arches->len && !strings_contain(arches, input->arch);
    spec->is_doubtful |= obs_macros_overflowed(macros);
    return spec;
}

void obs_spec_free(ObsSpec *spec)
{
    g_ptr_array_unref(spec->requires);
    g_ptr_array_unref(spec->conflicts);
    g_ptr_array_unref(spec->ignores);
    g_free(spec);
}
