#include "import/easyconfig/recipe.h"

#include <string.h>

#include "util/pattern.h"
#include "util/text.h"

#define MOST_SHOWN 200
#define MOST_ITEMS 1000

/* EasyBuild 5's second spellings. Those with one name here just lose their underscores. */
static const char *const spellings[][2] = {
    {"deps", "dependencies"},
    {"build_deps", "builddependencies"},
    {"os_deps", "osdependencies"},
    {"configure_opts", "configopts"},
    {"pre_configure_opts", "preconfigopts"},
    {"env_mod_category", "moduleclass"},
    {"env_mod_extra_paths", "modextrapaths"},
    {"env_mod_extra_vars", "modextravars"},
    {"sanity_check_cmds", "sanity_check_commands"},
    {"exts_default_opts", "exts_default_options"},
    {"build_opts"},
    {"pre_build_opts"},
    {"install_opts"},
    {"pre_install_opts"},
    {"test_opts"},
    {"pre_test_opts"},
    {"run_test"},
    {"post_install_cmds"},
    {"max_parallel"},
    {"skip_steps"},
    {"toolchain_opts"},
    {"version_suffix"},
    {"version_prefix"},
    {"doc_urls"},
    {"doc_paths"},
};

/* They inform a reader, or steer EasyBuild's own checks and bookkeeping. */
#define WITHOUT_EFFECT                                                                             \
    "^(docurls|docpaths|citing|examples|usage|whatis|(site|upstream)_contacts|build_info_msg|"     \
    "software_license_urls|download_instructions|easybuild_version|buildstats|bin_lib_subdirs|"    \
    "check_readelf_rpath|skip_mod_files_sanity_check|cleanupold(build|install)|check_ldshared|"    \
    "sanity_pip_check|(exts_)?download_dep_fail|enhance_sanity_check|(github|bitbucket)_account)$"
/* When true, they ask for what a description does anyway. */
#define USUAL "^(keepsymlinks|separate_build_dir|use_pip)$"
#define OWN_VARIABLE "^(local_|_|.$)"
/* Older easyconfigs give their own variables any name. No parameter of the framework, or of an
 * easyblock whose steps are followed, has one of these forms. */
#define LIKELY_OWN_VARIABLE "^(?!altversion)[a-z]*(ver|[a-z]version|libs|bins|files|commit)$"

static void respell(PythonVariables *variables)
{
    for (gsize i = 0; i < G_N_ELEMENTS(spellings); i++) {
        const char *other = spellings[i][0];
        g_autofree char *squeezed = text_replace(other, "_", "");
        const char *usual = spellings[i][1] ?: squeezed;
        if (!json_object_get(variables->values, other) || json_object_get(variables->values, usual))
            continue;
        json_object_set(variables->values, usual, json_object_get(variables->values, other));
        json_object_set(variables->lines, usual, json_object_get(variables->lines, other));
        json_object_del(variables->values, other);
    }
}

Recipe *recipe_new(const Workspace *workspace, const Node *table, const char *path,
                   const char *arch, PythonVariables *variables)
{
    respell(variables);
    Recipe *recipe = g_new(Recipe, 1);
    *recipe = (Recipe){workspace,       table,         path,          arch,
                       variables,       json_object(), json_object(), json_object(),
                       json_object(),   strings_new(), draft_new(),   .easyblock = "",
                       .source_dir = ""};
    return recipe;
}

void recipe_free(Recipe *recipe)
{
    python_variables_free(recipe->variables);
    json_decref(recipe->taken);
    json_decref(recipe->templates);
    json_decref(recipe->roots);
    json_decref(recipe->mentioned);
    g_ptr_array_unref(recipe->texts);
    g_clear_pointer(&recipe->draft, draft_free);
    g_free(recipe);
}

const char *recipe_keep(Recipe *recipe, char *text)
{
    g_ptr_array_add(recipe->texts, text);
    return text;
}

const char *recipe_printf(Recipe *recipe, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return recipe_keep(recipe, text);
}

const char *recipe_lower(Recipe *recipe, const char *text)
{
    return recipe_keep(recipe, g_ascii_strdown(text, -1));
}

const char *text_or_empty(const json_t *value)
{
    return json_string_value(value) ?: "";
}

json_t *as_list(json_t *value)
{
    return !value ? json_array() : json_pack(json_is_array(value) ? "O" : "[O]", value);
}

json_t *recipe_peek(const Recipe *recipe, const char *name)
{
    return json_object_get(recipe->variables->values, name);
}

json_t *recipe_take(Recipe *recipe, const char *name, json_type type)
{
    json_t *value = recipe_peek(recipe, name);
    if (!value || json_typeof(value) != type ||
        json_array_size(value) + json_object_size(value) > MOST_ITEMS)
        return NULL;
    json_object_set_new(recipe->taken, name, json_true());
    return value;
}

const char *recipe_take_text(Recipe *recipe, const char *name)
{
    return text_or_empty(recipe_take(recipe, name, JSON_STRING));
}

gboolean recipe_is_a(const Recipe *recipe, const char *easyblock)
{
    return g_str_equal(recipe->easyblock, easyblock);
}

gboolean recipe_has_system(const Recipe *recipe, const char *system)
{
    return g_str_equal(text_or_empty(draft_get(recipe->draft, "build.system")), system);
}

const Node *recipe_software(const Recipe *recipe, const char *name)
{
    return node_get(node_get(recipe->table, "software"), name);
}

void recipe_leave(Recipe *recipe, const char *key, const char *name, json_t *value)
{
    g_autofree char *whole = json_dumps(value, JSON_ENCODE_ANY);
    gboolean is_long = g_utf8_strlen(whole, -1) > MOST_SHOWN;
    if (is_long)
        *g_utf8_offset_to_pointer(whole, MOST_SHOWN) = '\0';
    draft_fixme(recipe->draft, key, "%s%.80s (line %d) is not carried over: %s%s",
                value == recipe_peek(recipe, name) ? "" : "this part of ", name,
                (int)json_integer_value(json_object_get(recipe->variables->lines, name)), whole,
                is_long ? "..." : "");
}

static gboolean says_nothing(const json_t *value)
{
    return json_is_null(value) || (json_is_string(value) && !json_string_length(value)) ||
           (json_is_array(value) && !json_array_size(value)) ||
           (json_is_object(value) && !json_object_size(value));
}

void recipe_leave_the_rest(Recipe *recipe)
{
    json_t *values = recipe->variables->values;
    for (void *at = json_object_iter(values); at; at = json_object_iter_next(values, at)) {
        const char *name = json_object_iter_key(at);
        json_t *value = json_object_iter_value(at);
        gboolean is_own =
            pattern_matches(OWN_VARIABLE, name) ||
            (!recipe->has_own_easyblock && pattern_matches(LIKELY_OWN_VARIABLE, name) &&
             json_object_get(recipe->variables->read_back, name));
        if (is_own || json_object_get(recipe->taken, name) || says_nothing(value) ||
            pattern_matches(WITHOUT_EFFECT, name) ||
            (json_is_true(value) && pattern_matches(USUAL, name)))
            continue;
        recipe_leave(recipe, g_str_has_prefix(name, "mod") ? "module" : "build", name, value);
    }
}

static const char *as_name(Recipe *recipe, const char *text)
{
    g_autofree char *lower = g_ascii_strdown(text + strspn(text, "-_."), -1);
    return recipe_keep(recipe, pattern_replace("[^a-z0-9._+-]+", lower, "-"));
}

const char *recipe_package_name(Recipe *recipe, const char *name)
{
    return node_get_text(recipe_software(recipe, name), "name", as_name(recipe, name));
}

const char *recipe_package_suffix(Recipe *recipe, const char *versionsuffix)
{
    const char *suffix = as_name(recipe, versionsuffix);
    return *suffix ? suffix : NULL;
}

void recipe_add_once(Recipe *recipe, const char *path, json_t *item)
{
    json_t *list = draft_get(recipe->draft, path);
    for (gsize i = 0; i < json_array_size(list); i++) {
        if (json_equal(json_array_get(list, i), item)) {
            json_decref(item);
            return;
        }
    }
    draft_add(recipe->draft, path, item);
}
