#include "import/easyconfig/templates.h"

#include <string.h>

#include "util/pattern.h"
#include "util/text.h"

#define WORD G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_"
#define MOST_VALUE_BYTES 200
#define SOURCE_FOLDER "%{_builddir}/%{buildsubdir}"

/* Templates are known by their names without underscores, which covers most second spellings. */
static void define(Recipe *recipe, const char *name, const char *value)
{
    if (strlen(value) <= MOST_VALUE_BYTES)
        json_object_set_new(recipe->templates, name, json_from_text(value));
}

static void define_dependency_versions(Recipe *recipe, json_t *list)
{
    static const char *const prefixes[][2] = {{"CUDA", "cuda"}, {"CUDAcore", "cuda"},
                                              {"Java", "java"}, {"Perl", "perl"},
                                              {"Python", "py"}, {"R", "r"}};
    for (gsize i = 0; i < json_array_size(list); i++) {
        const char *name = text_or_empty(json_array_get(json_array_get(list, i), 0));
        const char *version = text_or_empty(json_array_get(json_array_get(list, i), 1));
        version = recipe_expand(recipe, version, AS_TEXT);
        g_auto(GStrv) parts = g_strsplit(version, ".", 3);
        for (gsize j = 0; *version && j < G_N_ELEMENTS(prefixes); j++) {
            const char *prefix = prefixes[j][1];
            if (g_ascii_strcasecmp(name, prefixes[j][0]) != 0)
                continue;
            define(recipe, recipe_printf(recipe, "%sver", prefix), version);
            define(recipe, recipe_printf(recipe, "%smajver", prefix), parts[0]);
            define(recipe, recipe_printf(recipe, "%sshortver", prefix),
                   parts[1] ? recipe_printf(recipe, "%s.%s", parts[0], parts[1]) : version);
            if (parts[1])
                define(recipe, recipe_printf(recipe, "%sminver", prefix), parts[1]);
        }
    }
}

void recipe_define_templates(Recipe *recipe)
{
    const char *name = text_or_empty(recipe_peek(recipe, "name"));
    const char *version = text_or_empty(recipe_peek(recipe, "version"));
    const char *letter = recipe_keep(recipe, g_utf8_substring(name, 0, 1));
    define(recipe, "name", name);
    define(recipe, "namelower", recipe_lower(recipe, name));
    define(recipe, "nameletter", letter);
    define(recipe, "nameletterlower", recipe_lower(recipe, letter));
    define(recipe, "version", version);
    g_auto(GStrv) parts = g_strsplit(version, ".", 4);
    define(recipe, "versionmajor", parts[0]);
    if (parts[1]) {
        define(recipe, "versionminor", parts[1]);
        define(recipe, "versionmajorminor", recipe_printf(recipe, "%s.%s", parts[0], parts[1]));
    }
    if (parts[1] && parts[2]) {
        define(recipe, "versionpatch", parts[2]);
        define(recipe, "versionminorpatch", recipe_printf(recipe, "%s.%s", parts[1], parts[2]));
        define(recipe, "versionmajorminorpatch",
               recipe_printf(recipe, "%s.%s.%s", parts[0], parts[1], parts[2]));
    }
    define(recipe, "arch", recipe->arch);
    define(recipe, "sysroot", "");
    define(recipe, "rpathenabled", "false");
    json_t *toolchain = recipe_peek(recipe, "toolchain");
    define(recipe, "toolchainname", text_or_empty(json_object_get(toolchain, "name")));
    define(recipe, "toolchainversion", text_or_empty(json_object_get(toolchain, "version")));
    define_dependency_versions(recipe, recipe_peek(recipe, "dependencies"));
    define_dependency_versions(recipe, recipe_peek(recipe, "builddependencies"));
    static const char *const given[][3] = {
        {"versionsuffix", "versionsuffix", ""},
        {"versionprefix", "versionprefix", ""},
        {"githubaccount", "github_account", "%(namelower)s"},
        {"bitbucketaccount", "bitbucket_account", "%(namelower)s"}};
    for (gsize i = 0; i < G_N_ELEMENTS(given); i++) {
        const char *text = json_string_value(recipe_peek(recipe, given[i][1])) ?: given[i][2];
        define(recipe, given[i][0], recipe_expand(recipe, text, AS_TEXT));
    }
}

const char *recipe_start_dir(Recipe *recipe)
{
    const char *dir = json_string_value(draft_get(recipe->draft, "build.dir"));
    return dir ? recipe_printf(recipe, "%s/%s", SOURCE_FOLDER, dir) : SOURCE_FOLDER;
}

const char *recipe_root_variable(Recipe *recipe, const char *software)
{
    g_autofree char *plus = text_replace(software, "+", "plus");
    g_autofree char *minus = text_replace(plus, "-", "min");
    g_autofree char *dotless = text_replace(minus, ".", "");
    return recipe_printf(recipe, "EBROOT%s", recipe_keep(recipe, g_ascii_strup(dotless, -1)));
}

static const char *key_for(TextUse use)
{
    return (const char *[]){NULL, "sources", "module", "tests", "build", "build"}[use];
}

static const char *version_placeholder(Recipe *recipe, const char *name)
{
    const char *version = text_or_empty(json_object_get(recipe->templates, "version"));
    if (!g_str_equal(version, text_or_empty(draft_get(recipe->draft, "version"))))
        return NULL;
    if (g_str_equal(name, "version"))
        return "{{version}}";
    /* Ours are the leading digits, and EasyBuild's whatever stands between the dots. */
    if (!pattern_matches("^\\d+\\.\\d+(\\.|$)", version))
        return NULL;
    return g_str_equal(name, "versionmajor")        ? "{{major}}"
           : g_str_equal(name, "versionminor")      ? "{{minor}}"
           : g_str_equal(name, "versionmajorminor") ? "{{major_minor}}"
                                                    : NULL;
}

static const char *placeholder_for(Recipe *recipe, const char *name, TextUse use)
{
    if (use >= AS_MODULE && g_str_equal(name, "installdir"))
        return use == AS_INSTALL ? "{{staged}}" : "{{prefix}}";
    if (use >= AS_MODULE && g_str_equal(name, "arch"))
        return "{{arch}}";
    if (use >= AS_TEST && g_str_equal(name, "parallel"))
        return "$(nproc)";
    if (use >= AS_TEST && g_str_equal(name, "mpicmdprefix"))
        return "mpiexec -n 1";
    if (use >= AS_TEST && g_str_equal(name, "python") && draft_get(recipe->draft, "python"))
        return "{{python_program}}";
    if (use >= AS_BUILD && g_str_equal(name, "startdir"))
        return recipe_start_dir(recipe);
    if (use >= AS_BUILD && g_str_equal(name, "builddir"))
        return g_str_equal(recipe->source_dir, ".") ? SOURCE_FOLDER : "%{_builddir}";
    return use >= AS_ADDRESS ? version_placeholder(recipe, name) : NULL;
}

static void append_literal(Recipe *recipe, GString *out, const char *text, gsize length,
                           TextUse use)
{
    gboolean has_macros = use >= AS_MODULE && use != AS_TEST;
    for (const char *at = text; at < text + length; at++) {
        g_string_append_c(out, *at);
        if (*at == '%' && has_macros)
            g_string_append_c(out, '%');
        if (use == AS_TEXT || at[0] != '{' || at[1] != '{')
            continue;
        const char *end = at + 2 + strspn(at + 2, WORD " ");
        if (g_str_has_prefix(end, "}}") && has_macros)
            g_string_append(out, "%{nil}");
        else if (g_str_has_prefix(end, "}}"))
            draft_fixme(recipe->draft, key_for(use), "%.*s is text, but reads as a placeholder",
                        (int)(end + 2 - at), at);
    }
}

static void append_template(Recipe *recipe, GString *out, const char *written, TextUse use)
{
    g_autofree char *name = text_replace(written, "_", "");
    const char *placeholder = placeholder_for(recipe, name, use);
    const char *value = json_string_value(json_object_get(recipe->templates, name));
    /* The version of EasyBuild's Python or toolchain says nothing of the stack's. */
    if (use >= AS_MODULE &&
        pattern_matches("^(cuda|java|perl|py|r)(maj|min|short)?ver$|^toolchain", name))
        value = NULL;
    if (placeholder) {
        g_string_append(out, placeholder);
        return;
    }
    if (!value) {
        value = recipe_printf(recipe, "%%(%s)s", written);
        draft_fixme(recipe->draft, key_for(use), "EasyBuild's %.80s has no value here", value);
    }
    append_literal(recipe, out, value, strlen(value), use);
}

/* `at` is at a run of per cent signs. Before (name)s each pair is one, and a last one is the
 * template's; anywhere else they are all text. Returns what follows. */
static const char *append_percents(Recipe *recipe, GString *out, const char *at, TextUse use)
{
    gsize count = strspn(at, "%");
    const char *name = at + count + (at[count] == '(');
    gsize length = at[count] == '(' ? strspn(name, WORD) : 0;
    gboolean has_name = length && g_str_has_prefix(name + length, ")s");
    append_literal(recipe, out, at, has_name ? count / 2 : count, use);
    if (!has_name || count % 2 == 0)
        return at + count;
    append_template(recipe, out, recipe_keep(recipe, g_strndup(name, length)), use);
    return name + length + 2;
}

/* `at` is at a dollar sign. Returns what follows the part that it has written. */
static const char *append_variable(Recipe *recipe, GString *out, const char *at, TextUse use)
{
    gboolean has_braces = at[1] == '{';
    g_autofree char *name = g_strndup(at + 1 + has_braces, strspn(at + 1 + has_braces, WORD));
    const char *end = at + 1 + has_braces + strlen(name);
    const char *root = json_string_value(json_object_get(recipe->roots, name));
    if (!root || (has_braces && *end++ != '}')) {
        if (g_str_has_prefix(name, "EB"))
            draft_fixme(recipe->draft, key_for(use), "EasyBuild's $%.80s has no value here", name);
        json_object_set_new(recipe->mentioned, name, json_true());
        g_string_append_c(out, '$');
        return at + 1;
    }
    g_autofree char *next = g_strndup(end, 7);
    g_autofree char *libraries = pattern_find("^/lib(?:64)?(?![\\w.-])", next);
    if (g_str_equal(root, "/usr") && libraries) {
        g_string_append(out, use == AS_TEST ? "/usr/lib64" : "%{_libdir}");
        return end + strlen(libraries);
    }
    if (*root == '$' && has_braces)
        g_string_append_printf(out, "${%s}", root + 1);
    else
        g_string_append(out, *root == '{' && use == AS_INSTALL ? "{{staged}}" : root);
    return end;
}

const char *recipe_expand(Recipe *recipe, const char *text, TextUse use)
{
    static const char objects[] = "%(builddir)s/easybuild_obj";
    GString *out = g_string_new(NULL);
    for (const char *at = text; *at;) {
        gsize length = strcspn(at, use >= AS_TEST ? "%$" : "%");
        append_literal(recipe, out, at, length, use);
        at += length;
        if (use >= AS_BUILD && !strncmp(at, objects, strlen(objects))) {
            g_string_append_printf(out, "%s/_build", recipe_start_dir(recipe));
            at += strlen(objects);
        } else if (*at) {
            at = (*at == '%' ? append_percents : append_variable)(recipe, out, at, use);
        }
    }
    return recipe_keep(recipe, g_string_free(out, FALSE));
}
