/* Sanity checks, as tests. */
#include "import/easyconfig/parts.h"

#include <string.h>

#include "import/easyconfig/environment.h"
#include "import/easyconfig/shell.h"
#include "import/easyconfig/templates.h"
#include "util/pattern.h"
#include "util/text.h"

/* As a word of shell; NULL for what is no path. */
static const char *path_word(Recipe *recipe, const json_t *value)
{
    if (!json_is_string(value))
        return NULL;
    const char *path = *json_string_value(value) ? json_string_value(value) : ".";
    if (!pattern_matches("^(?!-)([\\w.,:@+/=-]|%\\(\\w+\\)s)+\\z", path))
        return recipe_keep(recipe, g_shell_quote(recipe_expand(
                                       recipe, recipe_printf(recipe, "./%s", path), AS_TEXT)));
    /* The distro chooses the Python, and EasyBuild links lib and lib64 to each other. */
    path = recipe_keep(
        recipe, pattern_replace("^lib(64)?/python%\\(pyshortver\\)s", path, "lib*/python3.*"));
    path = recipe_keep(recipe, pattern_replace("^lib64(/|$)", path, "lib*\\1"));
    if (g_str_has_suffix(path, ".a"))
        draft_set_text(recipe->draft, "build.keep_static", "true");
    return recipe_expand(recipe, path, AS_TEST);
}

/* `check` is a command that fails unless all of its arguments pass. */
static void append_paths(Recipe *recipe, GString *script, json_t *list, const char *check)
{
    g_autoptr(GPtrArray) plain = g_ptr_array_new();
    for (gsize i = 0; i < json_array_size(list); i++) {
        json_t *item = json_array_get(list, i);
        g_autoptr(GPtrArray) choices = g_ptr_array_new();
        for (gsize j = 0; j < MAX(json_array_size(item), 1); j++) {
            const char *word = path_word(recipe, json_array_get(item, j) ?: item);
            if (!word)
                recipe_leave(recipe, "tests", "sanity_check_paths", item);
            /* No package of the stack has libtool archives. */
            else if (!g_str_has_suffix(word, ".la"))
                g_ptr_array_add(json_is_array(item) ? choices : plain, (char *)word);
        }
        if (choices->len)
            g_string_append_printf(
                script, "%s %s\n", check,
                recipe_keep(recipe,
                            strings_join(choices, recipe_printf(recipe, " || %s ", check))));
    }
    if (plain->len)
        g_string_append_printf(script, "%s\n", recipe_keep(recipe, command_wrap(check, plain, "")));
}

static void carry_paths(Recipe *recipe)
{
    json_t *paths = recipe_take(recipe, "sanity_check_paths", JSON_OBJECT);
    g_autoptr(GString) files = g_string_new(NULL);
    g_autoptr(GString) folders = g_string_new(NULL);
    append_paths(recipe, files, json_object_get(paths, "files"), "ls -dL");
    append_paths(recipe, folders, json_object_get(paths, "dirs"), "filled");
    if (folders->len)
        g_string_prepend(
            folders, "filled() { for dir; do ls -A \"$dir/\" | grep -m1 . || return; done; }\n");
    if (files->len || folders->len)
        draft_add(
            recipe->draft, "tests",
            json_pack("{ssss}", "name", "files", "run",
                      recipe_printf(recipe, "cd {{prefix}}\n%s%s", files->str, folders->str)));
}

static void add_command(Recipe *recipe, const char *given)
{
    json_object_clear(recipe->mentioned);
    const char *command = recipe_expand(recipe, given, AS_TEST);
    if (draft_get(recipe->draft, "python"))
        command = recipe_keep(recipe, pattern_replace("(^|&& *|\\| *)python3?(?= )", command,
                                                      "\\1{{python_program}}"));
    g_autoptr(GPtrArray) assignments = recipe_missing_variables(recipe, "tests");
    g_autoptr(GString) script = g_string_new(NULL);
    for (guint i = 0; i < assignments->len; i++)
        g_string_append_printf(script, "export \"%s\"\n", (char *)assignments->pdata[i]);
    /* For EasyBuild only the last status counts. */
    if (pattern_matches("[;\\n]", command))
        g_string_append(script, "set +e\n");
    if (*command)
        draft_add_text(recipe->draft, "tests", g_strstrip(g_string_append(script, command)->str));
}

static void carry_commands(Recipe *recipe)
{
    json_t *commands = recipe_take(recipe, "sanity_check_commands", JSON_ARRAY);
    for (gsize i = 0; i < json_array_size(commands); i++) {
        json_t *item = json_array_get(commands, i);
        add_command(
            recipe,
            json_string_value(item)
                ?: recipe_printf(recipe, "%s %s",
                                 json_string_value(json_array_get(item, 0)) ?: "%(namelower)s",
                                 json_string_value(json_array_get(item, 1)) ?: "-h"));
    }
}

static void carry_import_check(Recipe *recipe)
{
    json_t *options = recipe_peek(recipe, "options");
    json_t *given = json_object_get(options, "modulename");
    if (json_object_size(options) == 1 && (json_is_string(given) || json_is_false(given)))
        recipe_take(recipe, "options", JSON_OBJECT);
    const char *module =
        recipe_expand(recipe, json_string_value(given) ?: "%(namelower)s", AS_TEXT);
    if (!json_is_string(given))
        module = recipe_keep(recipe, text_replace(module, "-", "_"));
    if (!json_is_false(given))
        draft_add_text(recipe->draft, "tests",
                       recipe_printf(recipe, "{{python_program}} -c %s",
                                     recipe_keep(recipe, g_shell_quote(recipe_printf(
                                                             recipe, "import %s", module)))));
}

void recipe_carry_tests(Recipe *recipe)
{
    carry_paths(recipe);
    if (recipe_is_a(recipe, "PythonPackage"))
        carry_import_check(recipe);
    carry_commands(recipe);
}
