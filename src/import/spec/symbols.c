#include "import/spec/symbols.h"

#include <string.h>

#include "compare/differences.h"
#include "compare/read.h"
#include "lint/spec_text.h"
#include "util/pattern.h"
#include "util/text.h"

/* Stands for the % of a macro that rpm must leave alone. */
#define HIDDEN "\x01"
#define BRANCH_MACRO "_ohpcgen_branch_"
#define REFERENCE "%%|%\\(|%\\{[!?]*\\w+}?|%[A-Za-z_]\\w*|[^%]+|%"
#define EXPANDED_BY_RPM                                                                            \
    "^((SOURCE|PATCH)\\d+|S|P|with|without|(with|without)_\\w+|defined|undefined|nil|_docdir|_"    \
    "sourcedir)$"
/* The spec may define these, and a generated one does too. */
#define KEPT "^(ohpc_setup_compiler|python_lib_dir|PROJ_(NAME|DELIM))$"

static const char *const placeholders[][2] = {
    {"buildroot", "{{destdir}}"}, {"install_path", "{{prefix}}"},
    {"version", "{{version}}"},   {"compiler_family", "{{compiler}}"},
    {"mpi_family", "{{mpi}}"},    {"_smp_mflags", "{{jobs}}"},
    {"_target_cpu", "{{arch}}"},  {"__mkdir_p", "mkdir -p"},
    {"__ln_s", "ln -s"},
};

/* The longest first. */
static const char *const folders[][2] = {
    {"/opt/ohpc/pub/apps", "OHPC_APPS"},
    {"/opt/ohpc/pub/compiler", "OHPC_COMPILERS"},
    {"/opt/ohpc/pub/libs", "OHPC_LIBS"},
    {"/opt/ohpc/pub/mpi", "OHPC_MPI_STACKS"},
    {"/opt/ohpc/pub/utils", "OHPC_UTILS"},
    {"/opt/ohpc/pub/modulefiles", "OHPC_MODULES"},
    {"/opt/ohpc/pub/moduledeps", "OHPC_MODULEDEPS"},
    {"/opt/ohpc/pub", "OHPC_PUB"},
    {"/opt/ohpc/admin", "OHPC_ADMIN"},
    {"/usr/src/packages/SOURCES", "_sourcedir"},
};

typedef struct {
    GPtrArray *own;      /* the macros that the spec defines */
    GPtrArray *decisive; /* those that a test, a tag or another macro uses */
    gboolean has_python;
} Macros;

static const char *placeholder_for(const Macros *macros, const char *name)
{
    for (gsize i = 0; i < G_N_ELEMENTS(placeholders); i++)
        if (g_str_equal(placeholders[i][0], name))
            return placeholders[i][1];
    if (macros->has_python && pattern_matches("^(__python|python_prefix)$", name))
        return *name == '_' ? "{{python_program}}" : "{{python}}";
    return pattern_matches("^__(cat|chmod|chown|cp|grep|install|make|mkdir|mv|rm|sed|tar)$", name)
               ? name + 2
               : NULL;
}

static void hide_macros(GString *out, const Macros *macros, const char *line)
{
    g_autofree char *escaped = text_replace(line, "{{", "{" HIDDEN "{nil}{");
    g_autoptr(GPtrArray) parts = pattern_find_all(REFERENCE, escaped);
    for (guint i = 0; i < parts->len; i++) {
        const char *part = parts->pdata[i];
        g_autofree char *name = pattern_find("^%[{!?]*([A-Za-z_]\\w*)", part);
        const char *placeholder = pattern_matches("^%(\\w+|\\{\\??\\w+})$", part) && name
                                      ? placeholder_for(macros, name)
                                      : NULL;
        gboolean is_expanded = !name || pattern_matches(EXPANDED_BY_RPM, name) ||
                               (strings_contain(macros->own, name) && !pattern_matches(KEPT, name));
        if (placeholder || (is_expanded && !g_str_equal(part, "%(")))
            g_string_append(out, placeholder ?: part);
        else
            g_string_append(g_string_append(out, HIDDEN), part + 1);
    }
}

static void add_line(GString *out, const Macros *macros, const char *line, Section section)
{
    g_auto(GStrv) definition =
        pattern_groups("^(\\s*%(?:define|global)\\s+(\\w+)\\s)([^\\\\]*)$", line);
    const char *body = definition ? definition[3] : line;
    gboolean is_for_rpm =
        pattern_matches(
            "%\\[|%\\(\\s*(echo|tr|cut|sed)\\b|%\\{(lua|expand|shrink|basename|dirname|suffix):|"
            "%(define|global|undefine|include|bcond)",
            body) ||
        section_starts_at(line);
    gboolean is_for_scripts = definition ? *definition[2] != '_' &&
                                               !strings_contain(macros->decisive, definition[2]) &&
                                               !placeholder_for(macros, definition[2])
                                         : section > SECTION_PROSE && section != SECTION_FILES;
    g_string_append_len(out, line, body == line ? 0 : (gssize)strlen(definition[1]));
    if (is_for_scripts && !is_for_rpm)
        hide_macros(out, macros, body);
    else
        g_string_append(out, body);
    g_string_append_c(out, '\n');
}

static Macros find_macros(const char *text, const GPtrArray *lines)
{
    Macros macros = {strings_new(), strings_new(),
                     pattern_matches("ohpc_python_dependent\\s+1", text)};
    for (guint i = 0; i < lines->len; i++) {
        const SpecLine *line = lines->pdata[i];
        g_autoptr(GPtrArray) defined = pattern_find_all(
            "%(?:define|global)\\s+(\\w+)", line->kind == LINE_COMMENT ? "" : line->code);
        g_autoptr(GPtrArray) used = spec_line_macros(line);
        strings_add_all(macros.own, defined);
        if (spec_line_is_test(line) || line->section == SECTION_PREAMBLE ||
            line->section == SECTION_FILES || defined->len || section_starts_at(line->text))
            strings_add_all(macros.decisive, used);
    }
    return macros;
}

Symbols *symbols_new(const char *text, const GPtrArray *lines)
{
    Symbols *symbols = g_new(Symbols, 1);
    symbols->branches = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    Macros macros = find_macros(text, lines);
    g_auto(GStrv) written = g_strsplit(text, "\n", -1);
    GString *out = g_string_new(NULL);
    Section section = SECTION_PREAMBLE;
    gsize comments_start = 0;
    for (int i = 0, branch = 0; written[i]; i++) {
        const char *line = written[i];
        section = section_after(line, section);
        gboolean is_comment = pattern_matches("^\\s*#", line);
        if (pattern_matches("^\\s*%(if|elif|else|endif)", line)) {
            /* A comment above a branch is about that branch. */
            g_autofree char *whole = g_strconcat(line, "\n", NULL);
            gboolean opens = pattern_matches("^\\s*%if[^\\\\]*$", line);
            g_string_insert(out, opens ? (gssize)comments_start : -1, whole);
            comments_start = opens ? comments_start + strlen(whole) : out->len;
            branch = strstr(line, "%endif") || strchr(line, '\\') ? 0 : i + 1;
        } else {
            if (branch && !is_comment && line[strspn(line, " \t\r")] &&
                !pattern_matches("^\\s*%[a-z]", line)) {
                g_string_append_printf(out, "%%{expand:%%%%global " BRANCH_MACRO "%d 1}", branch);
                g_hash_table_insert(symbols->branches, GINT_TO_POINTER(branch),
                                    g_strstrip(g_strdup(written[branch - 1])));
                branch = 0;
            }
            add_line(out, &macros, line, section);
            comments_start = pattern_matches("^\\s*#(?![!%])", line) ? comments_start : out->len;
        }
    }
    g_ptr_array_unref(macros.own);
    g_ptr_array_unref(macros.decisive);
    symbols->text = g_string_free(out, FALSE);
    return symbols;
}

void symbols_free(Symbols *symbols)
{
    g_free(symbols->text);
    g_hash_table_unref(symbols->branches);
    g_free(symbols);
}

static void replace_in(char **text, const char *find, const char *replacement)
{
    g_autofree char *before = *text;
    *text = find && *find ? text_replace(before, find, replacement) : g_steal_pointer(&before);
}

/* A scriptlet has no such variable. */
static char *name_build_root(const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    Section section = SECTION_PREAMBLE;
    for (char **line = lines; *line; line++) {
        g_autofree char *before = *line;
        section = section_after(before, section);
        *line = section_runs_in_build(section)
                    ? pattern_replace(BUILD_ROOT_VARIABLE, before, "{{destdir}}")
                    : g_strdup(before);
    }
    return g_strjoinv("\n", lines);
}

char *symbols_restore(Symbols *symbols, const Cell *cell, const Evaluation *evaluation)
{
    for (guint i = 0; i < evaluation->macros->len; i++)
        if (g_str_has_prefix(evaluation->macros->pdata[i], BRANCH_MACRO))
            g_hash_table_remove(
                symbols->branches,
                GINT_TO_POINTER(
                    strtol((char *)evaluation->macros->pdata[i] + strlen(BRANCH_MACRO), NULL, 10)));
    g_autofree char *escaped = pattern_replace("(?m)^%[a-z_]+(?=\\s)(*SKIP)(*FAIL)|%(?=[\\w{(%[])",
                                               evaluation->text, "%%");
    g_autofree char *rooted = name_build_root(escaped);
    char *text = text_replace(rooted, HIDDEN, "%");
    replace_in(&text, macros_find(cell->evaluation->macros, "buildroot"), "{{destdir}}");
    replace_in(&text, macros_find(cell->evaluation->macros, "install_path"), "{{prefix}}");
    replace_in(&text, "{{destdir}}//", "{{destdir}}/");
    replace_in(&text, "{{destdir}}/{{prefix}}", "{{staged}}");
    replace_in(&text, "{{destdir}}{{prefix}}", "{{staged}}");
    return text;
}

static int lower_line_first(gconstpointer a, gconstpointer b)
{
    return GPOINTER_TO_INT(a) - GPOINTER_TO_INT(b);
}

void symbols_note_unreached(const Symbols *symbols)
{
    g_autoptr(GList) lines =
        g_list_sort(g_hash_table_get_keys(symbols->branches), lower_line_first);
    g_autoptr(GString) list = g_string_new(NULL);
    for (const GList *line = lines; line; line = line->next)
        g_string_append_printf(list, "\n  line %d: %s", GPOINTER_TO_INT(line->data),
                               (char *)g_hash_table_lookup(symbols->branches, line->data));
    if (lines)
        g_message("no cell of the matrix takes these branches, so the description lacks them:%s",
                  list->str);
}

char *symbols_name_version(const Cell *cell, const char *text)
{
    const char *version = cell->evaluation->version;
    g_autoptr(GPtrArray) parts = pattern_find_all("\\d+(?:\\.\\d+)*|\\D+", text);
    GString *named = g_string_new(NULL);
    for (guint i = 0; i < parts->len; i++)
        g_string_append(named, strchr(version, '.') && g_str_equal(parts->pdata[i], version)
                                   ? "{{version}}"
                                   : parts->pdata[i]);
    return g_string_free(named, FALSE);
}

char *symbols_name_values(const Cell *cell, const char *text)
{
    g_autofree char *general = cell_generalize(cell, text);
    char *named = pattern_replace("(?<=[\\w}])-ohpc\\b(?![-./])", general, "%{PROJ_DELIM}");
    for (gsize i = 0; i < G_N_ELEMENTS(folders); i++) {
        g_autofree char *folder = g_strconcat(folders[i][0], "/", NULL);
        g_autofree char *macro = g_strdup_printf("%%{%s}/", folders[i][1]);
        replace_in(&named, folder, macro);
    }
    return named;
}
