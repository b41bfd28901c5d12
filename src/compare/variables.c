#include "compare/variables.h"

#include <string.h>

#include "util/pattern.h"
#include "util/text.h"

/* Another variable may be exported, or read by a tool. */
#define LIST_OF_OPTIONS "(?i)(options|opts|args|flags?|variables)$"
/* No build is given these, and no module sets them. */
#define STARTS_EMPTY                                                                               \
    "(?i)^((conf|config|configure|cmake|make|build)_?)?(options|opts|args)$|^(baseflags|compiler_" \
    "flag)$"
#define SETS_ANY "(set -\\w*a|(eval|read|source|\\.)\\s(?!\\s*\\S+/OHPC_setup_))"
#define PLAIN_WORDS "^([\\w\\s=/.,:+@%-]|%?\\{\\{?[\\w]+}}?|\\$\\{?(" FOLDER_VARIABLE ")}?)*$"

typedef struct {
    const char *name;
    GPtrArray *words; /* NULL while they are not known */
} Variable;

static gboolean mentions(const char *text, const char *name)
{
    g_autoptr(GPtrArray) names =
        pattern_find_all("\\$\\{?[#!]?\\K\\w+|(?<![\\w/.-])\\w+(?![\\w/.-])", text);
    return strings_contain(names, name);
}

/* What follows NAME, if that is all of the statement; else NULL. */
static const char *assigned_value(const Statement *statement, const char *name)
{
    const char *word =
        statement->words->len == 1 && !*statement->rest ? statement->words->pdata[0] : "";
    return g_str_has_prefix(word, name) && word[strlen(name)] == '=' ? word + strlen(name) + 1
                                                                     : NULL;
}

static gboolean is_use(const char *word, const char *name)
{
    g_autofree char *used =
        pattern_find("^(?|\\$(\\w+)|\\$\\{(\\w+)}|\"\\$\\{(\\w+)\\[@]}\")$", word);
    return !g_strcmp0(used, name);
}

static GPtrArray *split_array(const char *value)
{
    g_autofree char *text = g_strdup_printf("%%build\n%.*s", (int)strlen(value) - 2, value + 1);
    g_autoptr(GPtrArray) scripts = shell_scripts_read(text);
    const GArray *tokens = ((ShellScript *)scripts->pdata[0])->tokens;
    GPtrArray *words = strings_new();
    for (guint i = 0; i < tokens->len; i++) {
        const ShellToken *token = &g_array_index(tokens, ShellToken, i);
        if (token->kind != TOKEN_COMMENT && *token->start != '\n')
            g_ptr_array_add(words, g_strndup(token->start, token->end - token->start));
    }
    return words;
}

/* Takes in an assignment. FALSE if its words cannot be told. */
static gboolean assign(Variable *variable, const char *value)
{
    g_autofree char *list = pattern_find("(?s)^(?|\"([^\"]*)\"|([^\"']*))$", value);
    g_autoptr(GPtrArray) given = *value == '(' && g_str_has_suffix(value, ")") ? split_array(value)
                                 : list ? pattern_find_all("\\S+", list)
                                        : NULL;
    g_autoptr(GPtrArray) words = strings_new();
    for (guint i = 0; given && i < given->len; i++) {
        const char *word = given->pdata[i];
        gboolean is_own = is_use(word, variable->name);
        if (is_own ? !variable->words : *value != '(' && !pattern_matches(PLAIN_WORDS, word))
            return FALSE;
        if (is_own)
            strings_add_all(words, variable->words);
        else
            g_ptr_array_add(words, g_strdup(word));
    }
    g_clear_pointer(&variable->words, g_ptr_array_unref);
    variable->words = g_steal_pointer(&words);
    return given != NULL;
}

/* Could it change a variable that the words name? PAPI_LIB comes of `module load papi`. */
static gboolean may_spoil(const Statement *statement, const GPtrArray *words)
{
    g_autofree char *text = strings_join(words, " ");
    g_autoptr(GPtrArray) stems = pattern_find_all("\\$\\{?([A-Za-z0-9]+)", text);
    gboolean sets =
        pattern_matches("^(module|ml|export|unset|\\.|source)\\s|(^|\\s)\\w+=", statement->source);
    for (guint i = 0; sets && i < stems->len; i++)
        if (strcasestr(statement->source, stems->pdata[i]) || strstr(statement->source, "_setup_"))
            return TRUE;
    return FALSE;
}

/* NULL if it names the variable in another way than as words of its first command. */
static GPtrArray *fill(const Statement *statement, const Variable *variable)
{
    g_autoptr(GPtrArray) words = strings_new();
    for (guint i = 0; i < statement->words->len; i++) {
        const char *word = statement->words->pdata[i];
        if (variable->words && is_use(word, variable->name))
            strings_add_all(words, variable->words);
        else if (mentions(word, variable->name))
            return NULL;
        else
            g_ptr_array_add(words, g_strdup(word));
    }
    return mentions(statement->rest, variable->name) ? NULL : g_steal_pointer(&words);
}

/* Tells whether every use of the variable can be filled in. With `for_real`, does that. */
static gboolean follow(GPtrArray *statements, const char *name, gboolean for_real)
{
    Variable variable = {name, pattern_matches(STARTS_EMPTY, name) ? strings_new() : NULL};
    gboolean is_known = TRUE;
    for (guint i = 0; is_known && i < statements->len; i++) {
        Statement *statement = statements->pdata[i];
        const char *value = assigned_value(statement, name);
        if (value) {
            is_known = assign(&variable, value);
            if (for_real)
                g_ptr_array_remove_index(statements, i--);
        } else if (mentions(statement->source, name) || statement->is_filled) {
            g_autoptr(GPtrArray) words = fill(statement, &variable);
            is_known = words != NULL;
            if (for_real) {
                g_ptr_array_unref(statement->words);
                statement->words = g_steal_pointer(&words);
                statement->is_filled = TRUE;
            }
        } else if (variable.words && may_spoil(statement, variable.words)) {
            g_clear_pointer(&variable.words, g_ptr_array_unref);
        }
    }
    g_clear_pointer(&variable.words, g_ptr_array_unref);
    return is_known;
}

/* A variable that is set and never used may be one that a tool reads, so only uses count. */
static GPtrArray *find_used(const GPtrArray *statements, gboolean only_arrays)
{
    GPtrArray *names = strings_new();
    for (guint i = 0; i < statements->len; i++) {
        const GPtrArray *words = ((const Statement *)statements->pdata[i])->words;
        for (guint j = 1; j < words->len; j++) {
            g_autofree char *name =
                pattern_find("^\"?\\$\\{?(?!" BUILD_VARIABLE ")(\\w+)", words->pdata[j]);
            gboolean is_array = strstr(words->pdata[j], "[@]") != NULL;
            if (name && is_use(words->pdata[j], name) &&
                (is_array || (!only_arrays && pattern_matches(LIST_OF_OPTIONS, name))))
                strings_add_once(names, name);
        }
    }
    return names;
}

/* No program can see an array, so one that the script does not use does nothing. */
static void drop_unused_arrays(GPtrArray *statements)
{
    for (guint i = statements->len; i--;) {
        const Statement *statement = statements->pdata[i];
        g_autofree char *name = statement->is_alone && statement->words->len == 1
                                    ? pattern_find("^(\\w*args)=\\(", statement->source)
                                    : NULL;
        gboolean is_used =
            !name || strstr(statement->source, "$(") || strchr(statement->source, '`');
        for (guint j = i + 1; !is_used && j < statements->len; j++) {
            const Statement *later = statements->pdata[j];
            g_autofree char *words = strings_join(later->words, " ");
            if (assigned_value(later, name) && !mentions(assigned_value(later, name), name))
                break;
            is_used = mentions(words, name) || mentions(later->rest, name);
        }
        if (!is_used)
            g_ptr_array_remove_index(statements, i);
    }
}

/* BLAS_LIB="-la -lb" is no folder, so its quotes matter. ${BLAS_LIB-} means the same, and says so.
 */
static void mark_lists(GPtrArray *statements, const char *text)
{
    g_autoptr(GPtrArray) names =
        pattern_find_all("\\b(" FOLDER_VARIABLE ")\\+?=(?:\"[^\"]*\\s|'[^']*\\s|\"?\\$\\()", text);
    for (guint i = 0; names->len && i < statements->len; i++) {
        GPtrArray *words = ((Statement *)statements->pdata[i])->words;
        for (guint j = 0; j < words->len; j++) {
            g_autofree char *word = words->pdata[j];
            gboolean is_list = FALSE;
            for (guint k = 0; k < names->len; k++)
                is_list |= mentions(word, names->pdata[k]);
            words->pdata[j] =
                is_list ? pattern_replace("'[^']*'(*SKIP)(*FAIL)|\\$(?|\\{(" FOLDER_VARIABLE
                                          ")}|(" FOLDER_VARIABLE "))",
                                          word, "${\\1-}")
                        : g_strdup(word);
        }
    }
}

void statements_fill_variables(GPtrArray *statements, const ShellScript *script)
{
    mark_lists(statements, script->text);
    gboolean is_closed = section_runs_in_build(script->section);
    for (guint i = 0; is_closed && i < statements->len; i++) {
        const Statement *statement = statements->pdata[i];
        is_closed = !pattern_matches("(;|&&|\\|\\||then|do|\\{) " SETS_ANY, statement->rest) &&
                    !pattern_matches("^" SETS_ANY, statement->source);
    }
    g_autoptr(GPtrArray) names = find_used(statements, !is_closed);
    for (guint i = 0; i < names->len; i++)
        if (follow(statements, names->pdata[i], FALSE))
            follow(statements, names->pdata[i], TRUE);
    drop_unused_arrays(statements);
}
