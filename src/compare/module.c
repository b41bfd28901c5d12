#include "compare/module.h"

#include <string.h>

#include "compare/word.h"
#include "modulefile/read.h"
#include "util/pattern.h"
#include "util/text.h"

#define MODULE_PATH "^\\S*/(?:modulefiles|moduledeps)/(?:[^\\s/]+/)+[^\\s/.][^\\s/]*$"
/* It makes no difference what stands before or after such a line. */
#define STANDS_ALONE "^(conflict|prereq|set|local|set[-_]alias)\\b"
#define SHELL_VALUE "(?s)\\\\.(*SKIP)(*FAIL)|\\$[\\w{(]|`"
/* One command, with no option such as a separator or a priority. */
#define PLAIN_ACTION                                                                               \
    "^((prepend-path|append-path|setenv) \\w+ (\"[^\"]*\"|[^\\s;]+)|(depends-on|family) "          \
    "[^\\s;-][^;]*|"                                                                               \
    "(prepend_path|append_path|setenv) ?\\( ?\"\\w+\" ?,[^,;]*\\)|(depends_on|family) "            \
    "?\\([^();]*\\))$"
#define PLAIN_VARIABLE "^(?|set (\\w+) [^\\s\\[;]+|local (\\w+) ?= ?\"[^\"]*\")$"

static const char *const action_names[] = {[MODULE_PREPEND_PATH] = "prepend-path",
                                           [MODULE_APPEND_PATH] = "append-path",
                                           [MODULE_SETENV] = "setenv",
                                           [MODULE_DEPENDS_ON] = "depends-on",
                                           [MODULE_FAMILY] = "family",
                                           [MODULE_NOT_FOLLOWED] = NULL};

typedef struct {
    char *path;
    GString *text;
    GPtrArray *if_installed;
    gboolean has_shell_values;
    guint place; /* how many other statements come before it */
} Written;

static void written_free(gpointer data)
{
    Written *written = data;
    g_free(written->path);
    g_string_free(written->text, TRUE);
    g_ptr_array_unref(written->if_installed);
    g_free(written);
}

/* Only the order of the lines about one variable matters. */
static void add_action(Aspect *aspect, const char *line)
{
    g_autofree char *subject = pattern_find("(?:path|setenv) (\\S+)|$", line);
    guint at = aspect->lines->len;
    for (; at; at--) {
        const char *before = aspect->lines->pdata[at - 1];
        g_autofree char *other = pattern_find("(?:path|setenv) (\\S+)|$", before);
        if ((*subject || *other ? strcmp(subject, other) : strcmp(line, before)) >= 0)
            break;
    }
    g_ptr_array_insert(aspect->lines, (int)at, g_strdup(line));
    aspect->is_ordered = TRUE;
}

/* FALSE, with nothing added, unless all that the line does is known. */
static gboolean add_actions(Aspect *aspect, const Modulefile *modulefile, int line)
{
    g_autoptr(GPtrArray) texts = strings_new();
    for (guint i = 0; i < modulefile->actions->len; i++) {
        const ModuleAction *action = modulefile->actions->pdata[i];
        if (action->line != line)
            continue;
        if (!action->value || action->conditional || !action_names[action->kind])
            return FALSE;
        g_ptr_array_add(texts,
                        g_strdup_printf("%s %s%s%s", action_names[action->kind], action->name ?: "",
                                        action->name ? " " : "", action->value));
    }
    for (guint i = 0; i < texts->len; i++)
        add_action(aspect, texts->pdata[i]);
    return texts->len > 0;
}

/* How many more blocks it opens than it closes. */
static int count_blocks(const char *line, gboolean is_lua)
{
    g_autoptr(GPtrArray) marks = pattern_find_all(
        is_lua ? "\"(?:\\\\.|[^\"])*\"(*SKIP)(*FAIL)|[()]|\\b(?:if|do|function|end)\\b"
               : "\\\\.(*SKIP)(*FAIL)|[{}]",
        line);
    int depth = 0;
    for (guint i = 0; i < marks->len; i++)
        depth += strchr(")}e", *(char *)marks->pdata[i]) ? -1 : 1;
    return depth;
}

/* A variable has been put in the actions, so it matters only if another line names it. */
static void drop_unused_variables(GPtrArray *lines)
{
    for (guint i = lines->len; i--;) {
        g_autofree char *name = pattern_find(PLAIN_VARIABLE, lines->pdata[i]);
        gboolean is_used = !name;
        for (guint j = i + 1; !is_used && j < lines->len; j++)
            is_used = strstr(lines->pdata[j], name) != NULL;
        if (!is_used)
            g_ptr_array_remove_index(lines, i);
    }
}

static void add_modulefile(Traits *traits, const Written *written, guint index)
{
    g_autofree char *name =
        index ? g_strdup_printf(ASPECT_MODULE " %u", index + 1) : g_strdup(ASPECT_MODULE);
    Aspect *aspect = traits_get_aspect(traits, name);
    gboolean is_lua = modulefile_syntax_of(written->path) == MODULEFILE_LUA;
    g_autoptr(Modulefile) modulefile =
        modulefile_read(written->text->str, modulefile_syntax_of(written->path), NULL);
    gboolean is_marked = is_lua || g_str_has_prefix(written->text->str, MODULEFILE_TCL_MARK);
    traits_add(traits, "module", "%s%s%s", written->path,
               is_marked ? "" : ", without " MODULEFILE_TCL_MARK,
               modulefile->syntax_error ? ", with a syntax error" : "");
    g_auto(GStrv) lines = g_strsplit(written->text->str, "\n", -1);
    for (guint i = 0; i < written->if_installed->len; i++)
        add_action(aspect, written->if_installed->pdata[i]);
    gboolean is_help = FALSE;
    gboolean keeps_order = FALSE;
    for (int i = 0, depth = 0; lines[i]; i++) {
        g_autofree char *line = g_strstrip(
            pattern_replace("\"[^\"]*\"(*SKIP)(*FAIL)|\\s*;\\s*#.*|\\s+", lines[i], " "));
        if (!*line || g_str_has_prefix(line, is_lua ? "--" : "#"))
            continue;
        if (!depth)
            is_help =
                pattern_matches("^(proc ModulesHelp\\b|module-whatis |(help|whatis) ?\\()", line);
        gboolean is_plain = !depth && !keeps_order && pattern_matches(PLAIN_ACTION, line) &&
                            !(written->has_shell_values && pattern_matches(SHELL_VALUE, line));
        if (!is_plain || !add_actions(aspect, modulefile, i + 1)) {
            traits_append(traits, is_help ? ASPECT_MODULE_HELP : ASPECT_MODULE_OTHER, line);
            keeps_order |= !is_help && !pattern_matches(STANDS_ALONE, line);
        }
        depth = MAX(0, depth + count_blocks(line, is_lua));
    }
    drop_unused_variables(traits_get_aspect(traits, ASPECT_MODULE_OTHER)->lines);
}

/* The words of a generated spec's add_if_present, such as MANPATH={,/share}/man. */
static void add_if_installed(Written *written, const char *command, const char *entry)
{
    g_auto(GStrv) parts = pattern_groups("^(\\w+)=([^{]*)(?:\\{([^}]*)}(.*))?", entry);
    g_auto(GStrv) choices = g_strsplit(parts && *parts[3] ? parts[3] : " ", ",", -1);
    if (strstr(entry, "'PYTHONPATH="))
        strings_add_once(written->if_installed,
                         IF_INSTALLED "prepend-path PYTHONPATH {{prefix}}/lib*/python*/*-packages");
    for (char **choice = choices; parts && *choice; choice++)
        g_ptr_array_add(written->if_installed,
                        g_strdup_printf(IF_INSTALLED "%s %s {{prefix}}%s%s%s", command, parts[1],
                                        parts[2], g_strstrip(*choice), parts[4]));
}

static gboolean take_generated(Written *written, const Statement *statement, const Statement *next)
{
    g_autoptr(GPtrArray) words =
        pattern_find_all("(?:^|\\|\\| )add_if_present (.*)", statement->source);
    g_autoptr(GPtrArray) entries =
        pattern_find_all("\\$\\(.*\\)|\\S+", words->len ? words->pdata[0] : "");
    for (guint i = 1; i < entries->len; i++)
        add_if_installed(written, entries->pdata[0], entries->pdata[i]);
    return words->len || g_str_has_prefix(statement->source, "add_if_present()") ||
           (next && g_str_has_prefix(statement->source, "cd ") &&
            g_str_has_prefix(next->source, "add_if_present "));
}

/* The text that `cat <<EOF` or `echo TEXT` writes, or NULL. */
static char *written_text(const Statement *statement, gboolean *has_shell_values)
{
    const char *program = statement_get_program(statement);
    const HereDocument *document = statement->document;
    if (g_str_equal(program, "echo") && statement->words->len == 2)
        return shell_word_value(statement->words->pdata[1]);
    if (!g_str_equal(program, "cat") || statement->words->len > 1 || !document || !document->lines)
        return NULL;
    g_autofree char *body = g_strjoinv("\n", document->lines);
    if (document->is_quoted)
        return g_steal_pointer(&body);
    *has_shell_values = pattern_matches(SHELL_VALUE, body);
    return pattern_replace(*has_shell_values ? "\\\\\n()" : "\\\\(?:([\\\\$`])|\n)", body, "\\1");
}

static char *spell_path(const char *word)
{
    g_autofree char *spelled = word_spell(word, FALSE);
    return pattern_replace("/+", spelled, "/");
}

static char *module_path(const Statement *statement)
{
    g_autofree char *output = spell_path(statement->output ?: "");
    return statement->is_alone ? pattern_find(MODULE_PATH, output) : NULL;
}

/* The build root has two spellings. */
static const char *below_root(const char *path)
{
    return strstr(path, "/opt/ohpc/") ?: path;
}

static gboolean take_writing(GPtrArray *files, const Statement *statement, guint place)
{
    gboolean has_shell_values = FALSE;
    g_autofree char *path = module_path(statement);
    g_autofree char *text = path ? written_text(statement, &has_shell_values) : NULL;
    Written *written = files->len ? files->pdata[files->len - 1] : NULL;
    if (!text || (statement->appends &&
                  (!written || !g_str_equal(below_root(written->path), below_root(path)))))
        return FALSE;
    if (!statement->appends) {
        written = g_new(Written, 1);
        *written =
            (Written){g_steal_pointer(&path), g_string_new(NULL), strings_new(), FALSE, place};
        g_ptr_array_add(files, written);
    }
    g_string_append_printf(written->text, "%s\n", text);
    written->has_shell_values |= has_shell_values;
    return TRUE;
}

/* A link named default, or a .version. */
static gboolean take_default(Traits *traits, const Statement *statement)
{
    g_autofree char *spelled = statement_spell(statement);
    g_autofree char *text = pattern_replace("/+", spelled, "/");
    g_autofree char *version = pattern_find(
        "(?s)^(?|ln -s\\w* (\\S+?)(?:\\.lua)? \\S+/default$|(?=.*>\\S+/\\.version(?:\\s|$))"
        ".*#%Module.*ModulesVersion\\s+[\\\\\"]*([^\\s\\\\\"]+))",
        text);
    g_autofree char *folder =
        pattern_find("([^\\s>]+/module(?:files|deps)/\\S+)/(?:default|\\.version)(?:\\s|$)", text);
    if (version && folder)
        traits_add(traits, "default module", "%s/%s", folder, version);
    return version && folder;
}

/* Takes the statement that makes a modulefile's folder, and notes those that touch the file later:
 * a generated spec writes it last. */
static void read_surroundings(Traits *traits, GPtrArray *statements, const Written *written)
{
    g_autofree char *folder = g_path_get_dirname(below_root(written->path));
    for (guint i = statements->len; i--;) {
        g_autofree char *text = statement_spell(statements->pdata[i]);
        g_autofree char *made = pattern_find("^(?:mkdir -p|install -d) (\\S+?)/*$", text);
        g_autofree char *path = made ? spell_path(made) : NULL;
        if (i < written->place && path && g_str_equal(below_root(path), folder)) {
            traits_add(traits, ASPECT_MODULE_FOLDER, "%s", path);
            g_ptr_array_remove_index(statements, i);
        } else if (i >= written->place && !made &&
                   pattern_matches("^exit\\b|/module(files|deps)\\b(?!\\S*/\\.version\\S)", text)) {
            traits_add(traits, "after the modulefile is written", "%s", text);
        }
    }
}

void traits_take_modulefiles(Traits *traits, GPtrArray *statements)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(written_free);
    for (guint i = 0; i < statements->len; i++) {
        const Statement *statement = statements->pdata[i];
        const Statement *next = i + 1 < statements->len ? statements->pdata[i + 1] : NULL;
        if (take_writing(files, statement, i) || take_default(traits, statement) ||
            (files->len && take_generated(files->pdata[files->len - 1], statement, next)))
            g_ptr_array_remove_index(statements, i--);
    }
    for (guint i = 0; i < files->len; i++)
        add_modulefile(traits, files->pdata[i], i);
    for (guint i = files->len; i--;)
        read_surroundings(traits, statements, files->pdata[i]);
}
