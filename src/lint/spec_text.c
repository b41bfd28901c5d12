#include "lint/spec_text.h"

#include <string.h>

#include "checkout/hand_written.h"
#include "util/pattern.h"

#define DEEPEST_INCLUDE 4
#define MOST_INCLUDES 64
#define LONGEST_MACRO_LINES 400

static const struct {
    const char *name;
    Section section;
} section_names[] = {
    {"package", SECTION_PREAMBLE},
    {"description", SECTION_PROSE},
    {"changelog", SECTION_PROSE},
    {"prep", SECTION_PREP},
    {"conf", SECTION_BUILD},
    {"build", SECTION_BUILD},
    {"install", SECTION_INSTALL},
    {"check", SECTION_CHECK},
    {"files", SECTION_FILES},
    {"clean", SECTION_SCRIPTLET},
    {"pre", SECTION_SCRIPTLET},
    {"post", SECTION_SCRIPTLET},
    {"preun", SECTION_SCRIPTLET},
    {"postun", SECTION_SCRIPTLET},
    {"pretrans", SECTION_SCRIPTLET},
    {"posttrans", SECTION_SCRIPTLET},
    {"preuntrans", SECTION_SCRIPTLET},
    {"postuntrans", SECTION_SCRIPTLET},
    {"verifyscript", SECTION_SCRIPTLET},
    {"generate_buildrequires", SECTION_BUILD},
    {"sourcelist", SECTION_PROSE},
    {"patchlist", SECTION_PROSE},
    {"sepolicy", SECTION_PROSE},
    {"end", SECTION_PROSE},
};

typedef struct {
    const Package *package;
    GPtrArray *lines;
    Section section;
    const SpecLine *part;
    const SpecLine *branch;
    int includes;
} Reader;

Section section_after(const char *line, Section current)
{
    if (*line++ != '%')
        return current;
    gsize length = strcspn(line, " \t\r\n");
    for (gsize i = 0; i < G_N_ELEMENTS(section_names); i++)
        if (strlen(section_names[i].name) == length &&
            !strncmp(line, section_names[i].name, length))
            return section_names[i].section;
    g_autofree char *word = g_strndup(line, length);
    return pattern_matches("^((trans)?file)?trigger(prein|in|un|postun)?$", word)
               ? SECTION_SCRIPTLET
               : current;
}

gboolean section_starts_at(const char *line)
{
    return *line == '%' && section_after(line, SECTION_PREP) == section_after(line, SECTION_FILES);
}

gboolean section_runs_in_build(Section section)
{
    return section >= SECTION_PREP && section <= SECTION_CHECK;
}

static void line_free(gpointer data)
{
    SpecLine *line = data;
    g_free(line->text);
    g_free(line->code);
    g_free(line->tag);
    g_free(line);
}

static LineKind kind_of(const char *text)
{
    if (*text != '%')
        return *text == '#' || !*text ? LINE_COMMENT : LINE_PLAIN;
    return pattern_matches("^%if(n?(arch|os))?\\b", text) ? LINE_IF
           : pattern_matches("^%elif(arch|os)?\\b", text) ? LINE_ELIF
           : pattern_matches("^%else\\b", text)           ? LINE_ELSE
           : pattern_matches("^%endif\\b", text)          ? LINE_ENDIF
                                                          : LINE_PLAIN;
}

static int open_braces(const char *text, int depth)
{
    for (const char *at = text; *at; at++) {
        if (*at == '{' && (depth || (at > text && at[-1] == '%')))
            depth++;
        else if (*at == '}' && depth)
            depth--;
    }
    return depth;
}

/* How many lines a definition, a test or a %{...} that starts at `lines` takes. */
static guint count_joined(char *const *lines)
{
    if (*lines[0] != '%')
        return 1;
    gboolean is_directive = pattern_matches("^%(define|global|if|elif)\\s", lines[0]);
    int depth = 0;
    for (guint i = 0; lines[i] && i < LONGEST_MACRO_LINES; i++) {
        depth = open_braces(lines[i], depth);
        if (!depth && !(is_directive && g_str_has_suffix(lines[i], "\\")))
            return i + 1;
    }
    return 1;
}

static void place_in_branch(Reader *reader, SpecLine *line)
{
    line->branch = reader->branch;
    if (line->kind > LINE_IF && reader->branch) {
        line->earlier = reader->branch;
        line->branch = reader->branch->branch;
    }
    if (line->kind >= LINE_IF)
        reader->branch = line->kind == LINE_ENDIF ? line->branch : line;
}

static SpecLine *add_line(Reader *reader, char *text, const Position *position)
{
    SpecLine *line = g_new0(SpecLine, 1);
    line->text = text;
    line->code = g_strdup(text);
    for (char *at = line->code; (at = strstr(at, "%%"));)
        at[0] = at[1] = ' ';
    line->position = *position;
    line->kind = kind_of(text);
    line->section = reader->section = section_after(text, reader->section);
    line->part = reader->part;
    if (g_str_has_prefix(text, "%package"))
        reader->part = line;
    place_in_branch(reader, line);
    if (line->section == SECTION_PREAMBLE && line->kind == LINE_PLAIN) {
        g_autofree char *tag = pattern_find("^([A-Za-z]+\\d*)(?:\\([\\w, ]*\\))?\\s*:", text);
        line->tag = tag ? g_ascii_strdown(tag, -1) : NULL;
    }
    g_ptr_array_add(reader->lines, line);
    return line;
}

/* The file that `%include %{_sourcedir}/NAME` or `%include %{SOURCE1}` reads, if we have it. */
static char *find_included(const Reader *reader, const SpecLine *line)
{
    g_autofree char *written = pattern_find("^%include\\s+(\\S+)", line->code);
    if (!written || !reader->package->hand_written)
        return NULL;
    g_autofree char *number = pattern_find("^%\\{?SOURCE(\\d+)", written);
    g_autofree char *tag = number ? g_strconcat("source", number, NULL) : NULL;
    const char *location = written;
    for (guint i = 0; tag && i < reader->lines->len; i++)
        if (spec_line_has_tag(reader->lines->pdata[i], tag))
            location = spec_line_get_value(reader->lines->pdata[i]);
    g_autofree char *name = g_strconcat("/", location, NULL);
    const char *ending = strrchr(name, '/');
    const GPtrArray *shared = reader->package->shared_files;
    for (guint i = 0; i < shared->len; i++)
        if (g_str_has_suffix(shared->pdata[i], ending))
            return g_strdup(shared->pdata[i]);
    return g_build_filename(reader->package->files_dir, ending, NULL);
}

static void read_lines(Reader *reader, const char *path, const char *text, int depth)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_auto(GStrv) lines =
        g_strsplit(valid + (g_str_has_prefix(valid, "\xef\xbb\xbf") ? 3 : 0), "\n", -1);
    for (char **line = lines; *line; line++)
        g_strstrip(*line);
    Position position = {g_intern_string(path)};
    for (guint i = 0; lines[i];) {
        position.line = (int)i + 1;
        GString *joined = g_string_new(lines[i]);
        for (guint end = i + count_joined(lines + i); ++i < end;)
            g_string_append_printf(joined, "\n%s", lines[i]);
        SpecLine *line = add_line(reader, g_string_free(joined, FALSE), &position);
        line->is_included = depth > 0;
        g_autofree char *included = *line->text == '%' ? find_included(reader, line) : NULL;
        if (included && depth < DEEPEST_INCLUDE && reader->includes++ < MOST_INCLUDES) {
            g_autofree char *inner = ohpc_spec_read(included);
            read_lines(reader, included, inner, depth + 1);
        }
    }
}

GPtrArray *spec_text_parse(const char *text, const Package *package)
{
    Reader reader = {package, g_ptr_array_new_with_free_func(line_free)};
    read_lines(&reader, package->path, text, 0);
    return reader.lines;
}

gboolean spec_line_is_test(const SpecLine *line)
{
    return line->kind == LINE_IF || line->kind == LINE_ELIF;
}

gboolean spec_line_has_tag(const SpecLine *line, const char *tag)
{
    return !g_strcmp0(line->tag, tag);
}

const char *spec_line_get_value(const SpecLine *line)
{
    const char *value = strchr(line->text, ':') + 1;
    return value + strspn(value, " \t");
}

GPtrArray *spec_line_macros(const SpecLine *line)
{
    g_autofree char *code = pattern_replace("%\\{with(?:out)?\\s+", line->code, "%{with_");
    return pattern_find_all("%(?:\\{(?:un)?defined\\s+|\\{?[?!]*)([A-Za-z_]\\w*)", code);
}

char *spec_line_defined_macro(const SpecLine *line)
{
    return line->kind == LINE_PLAIN ? pattern_find("%(?:define|global)\\s+(\\w+)", line->code)
                                    : NULL;
}

static char *squeeze_blanks(const char *text)
{
    return g_strstrip(pattern_replace("\\s+", text, " "));
}

gsize spec_text_likeness(const char *written, const char *expanded)
{
    g_autofree char *squeezed = squeeze_blanks(written);
    g_autofree char *glob =
        pattern_replace("%(?:(\\{(?:[^{}]++|(?1))*+\\})|\\(.*\\)|%|\\w+)", squeezed, "*");
    g_autofree char *text = squeeze_blanks(expanded);
    if (!g_pattern_match_simple(glob, text))
        return 0;
    gsize literal = 1;
    for (const char *at = glob; *at; at++)
        literal += *at != '*';
    return literal;
}
