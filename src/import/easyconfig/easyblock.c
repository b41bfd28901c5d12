/* Which easyblock's steps the description follows. */
#include "import/easyconfig/constants.h"
#include "import/easyconfig/parts.h"

#include <string.h>

#include "util/pattern.h"
#include "util/text.h"

static const char *const followed[] = {
    "ConfigureMake", "CMakeMake", "CMakeNinja",    "MesonNinja", "MakeCp",
    "CMakeMakeCp",   "Tarball",   "PythonPackage", "Bundle",     NULL};

/* An extension's %(name)s is its own. */
static json_t *with_name(Recipe *recipe, json_t *options, const char *name)
{
    const char *text = recipe_keep(recipe, json_dumps(options, 0));
    const char *const values[][2] = {
        {"%(name)s", name},
        {"%(namelower)s", recipe_lower(recipe, name)},
        {"%(nameletter)s", recipe_printf(recipe, "%c", *name)},
        {"%(nameletterlower)s", recipe_printf(recipe, "%c", g_ascii_tolower(*name))}};
    for (gsize i = 0; i < G_N_ELEMENTS(values); i++)
        text = recipe_keep(recipe, text_replace(text, values[i][0], values[i][1]));
    return json_loads(text, 0, NULL);
}

/* A PythonBundle of one package is that package. */
static gboolean lift_only_extension(Recipe *recipe)
{
    json_t *list = recipe_peek(recipe, "exts_list");
    json_t *only = json_array_size(list) == 1 ? json_array_get(list, 0) : NULL;
    const char *name = text_or_empty(json_array_get(only, 0));
    if (!pattern_matches("^\\w[\\w.-]{0,99}\\z", name) ||
        !json_equal(json_array_get(only, 1), recipe_peek(recipe, "version")))
        return FALSE;
    g_autoptr(json_t) given = json_pack("{sss[s]}", "source_tmpl", "%(name)s-%(version)s.tar.gz",
                                        "source_urls", PYPI_SOURCE);
    json_object_update(given, recipe_peek(recipe, "exts_default_options"));
    json_object_update(given, json_array_get(only, 2));
    json_t *sources = json_object_get(given, "sources") ?: json_object_get(given, "source_tmpl");
    json_object_set_new(given, "sources", as_list(sources));
    json_object_del(given, "source_tmpl");
    json_t *module = json_object_get(given, "modulename");
    json_object_set_new(
        given, "options",
        json_pack("{so}", "modulename",
                  module ? json_incref(module)
                         : json_take_text(g_strdelimit(g_ascii_strdown(name, -1), "-", '_'))));
    json_object_del(given, "modulename");
    g_autoptr(json_t) options = with_name(recipe, given, name);
    for (void *at = json_object_iter(options); at; at = json_object_iter_next(options, at))
        if (recipe_peek(recipe, json_object_iter_key(at)))
            return FALSE;
    PythonVariables *variables = recipe->variables;
    for (void *at = json_object_iter(options); at; at = json_object_iter_next(options, at))
        json_object_set(variables->lines, json_object_iter_key(at),
                        json_object_get(variables->lines, "exts_list"));
    json_object_update(variables->values, options);
    recipe_take(recipe, "exts_list", JSON_ARRAY);
    recipe_take(recipe, "exts_default_options", JSON_OBJECT);
    return options != NULL;
}

static gboolean needs_to_build(const Recipe *recipe, const char *tool)
{
    json_t *list = recipe_peek(recipe, "builddependencies");
    for (gsize i = 0; i < json_array_size(list); i++)
        if (g_str_equal(text_or_empty(json_array_get(json_array_get(list, i), 0)), tool))
            return TRUE;
    return FALSE;
}

static const char *guess_easyblock(const Recipe *recipe)
{
    json_t *given = recipe_peek(recipe, "configopts");
    const char *options = text_or_empty(json_array_get(given, 0) ?: given);
    if (pattern_matches("^\\s*--(with|enable|disable)", options))
        return "ConfigureMake";
    return needs_to_build(recipe, "Meson")       ? "MesonNinja"
           : needs_to_build(recipe, "CMake")     ? "CMakeMake"
           : needs_to_build(recipe, "Autotools") ? "ConfigureMake"
                                                 : "";
}

void recipe_choose_easyblock(Recipe *recipe)
{
    const char *named = recipe_take_text(recipe, "easyblock");
    if (g_str_equal(named, "PythonBundle") && lift_only_extension(recipe))
        named = "PythonPackage";
    if (g_strv_contains(followed, named)) {
        recipe->easyblock = named;
        return;
    }
    recipe->has_own_easyblock = TRUE;
    if (!*named || g_str_has_prefix(named, "EB_"))
        recipe->easyblock = guess_easyblock(recipe);
    if (!*named) {
        const char *name = text_or_empty(recipe_peek(recipe, "name"));
        g_autofree char *minus = text_replace(name, "-", "_minus_");
        g_autofree char *plus = text_replace(minus, "+", "_plus_");
        named = recipe_printf(recipe, "EB_%s",
                              recipe_keep(recipe, text_replace(plus, ".", "_period_")));
    }
    draft_fixme(
        recipe->draft, "build", "the steps are in the easyblock %.80s, which is Python; %s", named,
        *recipe->easyblock ? "the build system is a guess, and lacks the options that it adds"
                           : "write them here");
}
