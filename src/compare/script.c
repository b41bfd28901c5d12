#include "compare/script.h"

#include <string.h>

#include "compare/module.h"
#include "compare/variables.h"
#include "util/pattern.h"
#include "util/text.h"

/* Where nothing depends on their order, statements are put in this one. */
typedef enum {
    STEP_SETUP,
    STEP_LOAD,
    STEP_EXPORT,
    STEP_OTHER,
} Step;

/* The ways in which %setup, %patch and %autosetup say the same. NULL drops the statement. */
static const char *const prep_spellings[][2] = {
    {"^echo \"Patch #\\d|^STATUS=\"\\$\\?\"$|^if \\[ \\$STATUS -ne 0 ] ; then exit \\$STATUS ; fi$",
     NULL},
    {"^\\S*/rpmuncompress -x (?:-v )?", "unpack "},
    {"\\btar -x\\Kvv", ""},
    {"^(?:\\{ )?(?:\\S*/rpmuncompress|cat) (\\S+) (?:\\|\\| echo patch_fail ; } )?\\| "
     "(?:/usr/bin/)?(patch .*)",
     "\\2 <\\1"},
    {"(?:^patch|\\G(?!^)).*?\\K (?:-s|-f|--no-backup-if-mismatch)(?= )", ""},
    {"^patch (?!.*-p\\d)", "patch -p0 "},
};

GPtrArray *statement_loaded_modules(const Statement *statement)
{
    g_autofree char *text = statement_spell(statement);
    g_autofree char *modules =
        pattern_find("^module (?:load|add)((?: [\\w{%][\\w./+{}%-]*)+)$|^$", text);
    return modules && *modules ? pattern_find_all("\\S+", modules) : NULL;
}

gboolean statement_is_export(const Statement *statement)
{
    const GPtrArray *words = statement->words;
    gboolean is_export =
        words->len > 1 && !*statement->rest && g_str_equal(words->pdata[0], "export");
    for (guint i = 1; is_export && i < words->len; i++)
        is_export = shell_word_is_assignment(words->pdata[i]);
    return is_export;
}

static Step step_of(const char *line)
{
    return pattern_matches("^\\. \\S+/OHPC_setup_\\w+ \\S+$", line)                ? STEP_SETUP
           : pattern_matches("^module load \\S+$", line)                           ? STEP_LOAD
           : pattern_matches("^export \\w+=(\"(\\\\.|[^\"])*\"|[^\\s\"])*$", line) ? STEP_EXPORT
                                                                                   : STEP_OTHER;
}

static gboolean reads_export(const char *line, const char *export)
{
    g_autofree char *name = pattern_find("^export (\\w+)", export);
    g_autoptr(GPtrArray) names = pattern_find_all("\\w+", line);
    return strings_contain(names, name);
}

/* Would it do the same with no compiler and no module loaded, and leave those as they are? */
static gboolean ignores_modules(const char *line, const GPtrArray *earlier)
{
    if (!pattern_matches("^((cd|chmod|cp|ln|mkdir|mv|pushd|rm|sed) |(export )?\\w+=\\S*$)", line) ||
        pattern_matches("^(export )?(" BUILD_VARIABLE ")|\\$\\((?!pwd\\))|`|[;|&] ", line))
        return FALSE;
    g_autoptr(GPtrArray) names =
        pattern_find_all("\\\\.(*SKIP)(*FAIL)|\\$\\{?(?!RPM_|PWD\\b)(\\w+)", line);
    for (guint i = 0; i < names->len; i++) {
        gboolean is_own = FALSE;
        for (guint j = 0; !is_own && j < earlier->len && earlier->pdata[j] != line; j++) {
            g_autofree char *assigned = pattern_find("^(?:export )?(\\w+)=", earlier->pdata[j]);
            is_own = !g_strcmp0(assigned, names->pdata[i]);
        }
        if (!is_own)
            return FALSE;
    }
    return TRUE;
}

static gboolean comes_first(const char *line, const char *before, const GPtrArray *earlier)
{
    Step step = step_of(line);
    Step other = step_of(before);
    if (step != other)
        return step <= STEP_LOAD && step < other && ignores_modules(before, earlier);
    /* Of two versions of one module, the later stays. */
    if (step == STEP_LOAD && !strncmp(line, before, MAX(strcspn(line, "/"), strcspn(before, "/"))))
        return FALSE;
    if (step == STEP_EXPORT && (reads_export(line, before) || reads_export(before, line) ||
                                strstr(line, "$(") || strstr(before, "$(")))
        return FALSE;
    return (step == STEP_LOAD || step == STEP_EXPORT) && strcmp(line, before) < 0;
}

static void add_line(Aspect *aspect, char *line)
{
    guint at = aspect->lines->len;
    while (at && aspect->lines->len - at < FARTHEST_MOVE &&
           comes_first(line, aspect->lines->pdata[at - 1], aspect->lines))
        at--;
    g_ptr_array_insert(aspect->lines, (int)at, line);
}

static char *respell_prep(char *line)
{
    for (gsize i = 0; line && i < G_N_ELEMENTS(prep_spellings); i++) {
        if (!pattern_matches(prep_spellings[i][0], line))
            continue;
        g_autofree char *before = line;
        line = prep_spellings[i][1]
                   ? pattern_replace(prep_spellings[i][0], before, prep_spellings[i][1])
                   : NULL;
    }
    return line;
}

static void add_statement(Aspect *aspect, const Statement *statement)
{
    g_autoptr(GPtrArray) modules = statement_loaded_modules(statement);
    for (guint i = 0; modules && i < modules->len; i++)
        add_line(aspect, g_strconcat("module load ", modules->pdata[i], NULL));
    if (modules)
        return;
    gboolean splits = statement_is_export(statement) && !strpbrk(statement->source, "$`");
    for (guint i = 1; splits && i < statement->words->len; i++) {
        g_autofree char *assignment = word_spell(statement->words->pdata[i], TRUE);
        add_line(aspect, g_strconcat("export ", assignment, NULL));
    }
    if (splits)
        return;
    char *line = statement_spell(statement);
    line = g_str_equal(aspect->name, "%prep") ? respell_prep(line) : line;
    if (line)
        add_line(aspect, line);
}

void traits_read_script(Traits *traits, const char *aspect, const ShellScript *script)
{
    g_autoptr(GPtrArray) statements = statements_read(script);
    traits_get_aspect(traits, aspect)->is_ordered = TRUE;
    if (script->section == SECTION_INSTALL)
        traits_take_modulefiles(traits, statements);
    for (guint i = 0; i < statements->len; i++)
        add_statement(traits_get_aspect(traits, aspect), statements->pdata[i]);
    for (char **line = script->lines; !script->is_shell && *line; line++)
        if (*g_strchomp(*line))
            traits_append(traits, aspect, *line);
}
