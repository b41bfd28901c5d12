/* The steps of the generic easyblocks, as phases. */
#include "import/easyconfig/parts.h"

#include <string.h>

#include "import/easyconfig/shell.h"
#include "import/easyconfig/templates.h"
#include "util/pattern.h"
#include "util/text.h"

#define IN_BUILD_FOLDER "cd _build && "

/* EasyBuild runs "BEFORE COMMAND OPTIONS". */
typedef struct {
    const char *phase, *args_key;
    const char *before, *command, *options;
    gboolean is_usual;  /* `command` is what the build system runs anyway */
    const char *folder; /* shell that goes to where it runs; "" for the start folder */
} Step;

static const char *build_folder(const Recipe *recipe)
{
    return recipe_has_system(recipe, "cmake") || recipe_has_system(recipe, "meson")
               ? IN_BUILD_FOLDER
               : "";
}

/* A list has EasyBuild build once for each item. */
static const char *take_options(Recipe *recipe, const char *name)
{
    json_t *rounds = recipe_take(recipe, name, JSON_ARRAY);
    if (json_array_size(rounds) > 1)
        draft_fixme(recipe->draft, "build", "%s asks for %zu builds, and this is only the first",
                    name, json_array_size(rounds));
    if (json_array_size(rounds) && !json_is_string(json_array_get(rounds, 0)))
        recipe_leave(recipe, "build", name, rounds);
    return rounds ? text_or_empty(json_array_get(rounds, 0)) : recipe_take_text(recipe, name);
}

static const char *take_shell(Recipe *recipe, const char *name, TextUse use)
{
    const char *shell = recipe_expand(recipe, take_options(recipe, name), use);
    return recipe_keep(recipe, g_strstrip(g_strdup(shell)));
}

static void add_shell(Recipe *recipe, const char *key, const char *shell)
{
    Draft *draft = recipe->draft;
    draft_add(draft, recipe_printf(recipe, "build.%s", key),
              json_take_text(command_isolate(shell)));
    if (!strstr(key, "install") &&
        pattern_matches(
            "\\b(mkdir|cp|mv|ln|install) [^&;|]*\\{\\{prefix|\\bmake [^&;|]*\\binstall\\b", shell))
        draft_fixme(draft, "build",
                    "'%s' installs, which only the install phase may do, in {{staged}}", key);
    if (*build_folder(recipe) && pattern_matches("(^|[\\s=\"'])\\.\\./|\\bcd \\.\\.", shell))
        draft_fixme(draft, "build",
                    "'%s' has a path with '..', and _build is inside the source, "
                    "where EasyBuild's is beside it",
                    key);
    if (recipe_has_system(recipe, "cmake") && pattern_matches("\\bninja\\b", shell))
        draft_fixme(draft, "build", "'%s' runs ninja, and this build is made with make", key);
}

/* Moves whole commands that leave the shell alone to before_PHASE. */
static gboolean separate_before(Recipe *recipe, const Step *step)
{
    if (!*step->before)
        return TRUE;
    g_autoptr(GPtrArray) commands = command_split_chain(step->before);
    guint count = commands->len - 1;
    gboolean are_simple = !*step->folder && !*(char *)commands->pdata[count];
    for (guint i = 0; are_simple && i < count; i++)
        are_simple = command_is_simple(commands->pdata[i]);
    if (are_simple && count == 1 && g_str_equal(step->phase, "configure") &&
        pattern_matches("^autoreconf( +(-[fiv]+|--force|--install|--verbose))+$",
                        commands->pdata[0])) {
        draft_set_text(recipe->draft, "build.autoreconf", "true");
        return TRUE;
    }
    for (guint i = 0; are_simple && i < count; i++)
        add_shell(recipe, recipe_printf(recipe, "before_%s", step->phase), commands->pdata[i]);
    return are_simple;
}

static void add_step(Recipe *recipe, const Step *step)
{
    gboolean is_alone = separate_before(recipe, step);
    g_autoptr(GPtrArray) words = step->args_key ? command_to_arguments(step->options) : NULL;
    gboolean is_plain = is_alone && step->is_usual && (words || !*step->options);
    /* The array is filled before the shell that may set its variables. */
    gboolean has_array = words && words->len > 3 &&
                         (is_alone || !pattern_matches("\\$(?!\\{?\\w+_DIR\\b)", step->options));
    if (words && (is_plain || has_array))
        draft_set(recipe->draft, recipe_printf(recipe, "build.%s", step->args_key),
                  json_from_strings(words));
    if (!is_plain)
        add_shell(recipe, step->phase,
                  recipe_printf(recipe, "%s%s%s%s %s", step->folder, is_alone ? "" : step->before,
                                is_alone ? "" : " ", step->command,
                                has_array ? "\"${args[@]}\"" : step->options));
}

static void prefix_option(Recipe *recipe, Step *step, const char *option)
{
    step->options = recipe_printf(recipe, "%s %s", option, step->options);
}

static void configure_with_script(Recipe *recipe, Step *step)
{
    const char *start = take_shell(recipe, "configure_cmd_prefix", AS_BUILD);
    const char *script = take_shell(recipe, "configure_cmd", AS_BUILD);
    const char *option = json_string_value(recipe_take(recipe, "prefix_opt", JSON_STRING));
    gboolean has_no_prefix = recipe_take(recipe, "configure_without_installdir", JSON_TRUE) != NULL;
    step->is_usual = !*start && !*script && !option && !has_no_prefix;
    step->command = recipe_printf(
        recipe, "%s%s%s", start, *script ? script : "./configure",
        has_no_prefix    ? ""
        : step->is_usual ? " --prefix={{prefix}} --libdir={{prefix}}/lib"
                         : recipe_printf(recipe, " %s{{prefix}}",
                                         recipe_expand(recipe, option ?: "--prefix=", AS_BUILD)));
}

static void configure_with_cmake(Recipe *recipe, Step *step)
{
    const char *source = take_shell(recipe, "srcdir", AS_BUILD);
    const char *type = take_shell(recipe, "build_type", AS_BUILD);
    if (*type && !strstr(step->options, "-DCMAKE_BUILD_TYPE="))
        prefix_option(recipe, step, recipe_printf(recipe, "-DCMAKE_BUILD_TYPE=%s", type));
    if (recipe_take(recipe, "build_shared_libs", JSON_TRUE))
        prefix_option(recipe, step, "-DBUILD_SHARED_LIBS=ON");
    if (recipe_take(recipe, "build_shared_libs", JSON_FALSE))
        prefix_option(recipe, step, "-DBUILD_SHARED_LIBS=OFF");
    step->is_usual = !*source;
    if (!*source || !strchr("%/", *source))
        source =
            recipe_printf(recipe, "%s%s%s", recipe_start_dir(recipe), *source ? "/" : "", source);
    step->command = recipe_printf(recipe,
                                  "cmake %s -DCMAKE_BUILD_TYPE=Release "
                                  "-DCMAKE_INSTALL_PREFIX={{prefix}} -DCMAKE_INSTALL_LIBDIR=lib",
                                  source);
}

static void carry_configure(Recipe *recipe)
{
    Step step = {"configure",
                 "args",
                 take_shell(recipe, "preconfigopts", AS_BUILD),
                 .options = take_shell(recipe, "configopts", AS_BUILD),
                 .is_usual = TRUE,
                 .folder = *build_folder(recipe) ? "mkdir -p _build && " IN_BUILD_FOLDER : ""};
    if (recipe_has_system(recipe, "cmake"))
        configure_with_cmake(recipe, &step);
    else if (recipe_has_system(recipe, "autotools"))
        configure_with_script(recipe, &step);
    else
        step.command = recipe_printf(
            recipe, "meson setup %s --buildtype=release --prefix={{prefix}} --libdir=lib",
            recipe_start_dir(recipe));
    if (*step.folder && pattern_matches("(^|[\\s=\"'])\\.\\./", step.options))
        draft_fixme(recipe->draft, "build",
                    "configopts has a path with '..', which starts at EasyBuild's build folder");
    add_step(recipe, &step);
}

static void carry_compile(Recipe *recipe)
{
    json_int_t most = json_integer_value(recipe_take(recipe, "maxparallel", JSON_INTEGER)
                                             ?: recipe_take(recipe, "parallel", JSON_INTEGER));
    gboolean is_ninja = recipe_has_system(recipe, "meson");
    if (most == 1 || recipe_take(recipe, "parallel", JSON_FALSE) ||
        recipe_take(recipe, "maxparallel", JSON_FALSE)) {
        draft_set_text(recipe->draft, "build.parallel", "false");
        most = 1;
    }
    const char *own = take_shell(recipe, "build_cmd", AS_BUILD);
    Step step = {"compile",
                 "compile_args",
                 take_shell(recipe, "prebuildopts", AS_BUILD),
                 recipe_printf(recipe, "%s%s",
                               *own       ? own
                               : is_ninja ? "ninja"
                                          : "make",
                               !most                   ? " {{jobs}}"
                               : most == 1 && is_ninja ? " -j1"
                                                       : ""),
                 take_shell(recipe, "buildopts", AS_BUILD),
                 !*own,
                 build_folder(recipe)};
    if (most > 1)
        prefix_option(recipe, &step, recipe_printf(recipe, "-j%d", (int)MIN(most, 9999)));
    /* With several targets, all of it is run for each. */
    json_t *targets = recipe_peek(recipe, "build_cmd_targets");
    if (json_array_size(targets) <= 1)
        prefix_option(recipe, &step, take_shell(recipe, "build_cmd_targets", AS_BUILD));
    step.options += strspn(step.options, " ");
    add_step(recipe, &step);
}

static void carry_check(Recipe *recipe)
{
    gboolean is_meson = recipe_has_system(recipe, "meson");
    gboolean is_cmake = recipe_has_system(recipe, "cmake");
    gboolean is_on = !is_meson && recipe_take(recipe, "runtest", JSON_TRUE) != NULL;
    recipe_take(recipe, "runtest", JSON_FALSE);
    const char *target = recipe_expand(recipe, recipe_take_text(recipe, "runtest"), AS_BUILD);
    const char *own = is_meson ? "" : take_shell(recipe, "test_cmd", AS_BUILD);
    if (!is_on && !*target && !*own) {
        recipe_take_text(recipe, "pretestopts");
        recipe_take_text(recipe, "testopts");
        return;
    }
    const char *program = *own || is_meson    ? own
                          : is_on && is_cmake ? "ctest --output-on-failure"
                                              : "make";
    const char *command =
        recipe_printf(recipe, "%s%s%s", program, *program && *target ? " " : "", target);
    const char *usual = is_meson   ? "^(meson|ninja) test *$"
                        : is_cmake ? "^(make test|ctest --output-on-failure) *$"
                                   : "^make check *$";
    Step step = {"check",
                 NULL,
                 take_shell(recipe, "pretestopts", AS_BUILD),
                 command,
                 take_shell(recipe, "testopts", AS_BUILD),
                 pattern_matches(usual, command),
                 build_folder(recipe)};
    add_step(recipe, &step);
    if (!draft_get(recipe->draft, "build.check"))
        draft_set_text(recipe->draft, "build.self_test", "true");
}

/* EasyBuild installs in place, and rpm in a build root. What has been told the prefix before gets
 * DESTDIR. What is told only now gets the staged prefix, which works without support for that. */
static void carry_install(Recipe *recipe)
{
    const char *own = take_shell(recipe, "install_cmd", AS_INSTALL);
    const char *before = take_shell(recipe, "preinstallopts", AS_INSTALL);
    const char *options = take_shell(recipe, "installopts", AS_INSTALL);
    const char *command = *own                                 ? own
                          : recipe_has_system(recipe, "meson") ? "ninja install"
                                                               : "make install";
    gboolean is_staged =
        strstr(own, "{{staged}}") ||
        (recipe_has_system(recipe, "make") &&
         (strstr(options, "{{staged}}") || pattern_matches("=\\S*\\{\\{staged", before)));
    Step step = {"install", "install_args", before, command, options, FALSE, build_folder(recipe)};
    if (is_staged) {
        add_step(recipe, &step);
        return;
    }
    gsize first = command_first_length(options);
    g_autofree char *arguments = g_strndup(options, first);
    step.options = recipe_printf(
        recipe, "%s%s", recipe_keep(recipe, text_replace(arguments, "{{staged}}", "{{prefix}}")),
        options + first);
    step.before = recipe_keep(
        recipe, pattern_replace("(=[\"']?)\\{\\{staged\\}\\}", before, "\\1{{prefix}}"));
    step.is_usual = !*own && !(recipe_has_system(recipe, "meson") && *options);
    if (*own && !pattern_matches("^(make|ninja|cmake|meson)\\b", own))
        draft_fixme(recipe->draft, "build", "'install' must put its files below {{destdir}}");
    gboolean installs_more = pattern_matches(
        "\\b(make|ninja)\\b", recipe_printf(recipe, "%s %s", before, options + first));
    if (installs_more || !pattern_matches("^make [^&;|]*$", command))
        step.folder = recipe_printf(recipe, "export DESTDIR={{destdir}} && %s", step.folder);
    else
        step.command = recipe_printf(recipe, "%s DESTDIR={{destdir}}", command);
    add_step(recipe, &step);
}

/* A pattern for files, as shell; NULL if it would need quotes. */
static const char *as_glob(Recipe *recipe, const json_t *value)
{
    const char *text =
        json_is_string(value) && pattern_matches("^(?!-)([][\\w.,:@+*?!/=-]|%\\(\\w+\\)s)*\\z",
                                                 json_string_value(value))
            ? json_string_value(value)
            : NULL;
    return text ? recipe_expand(recipe, text, AS_INSTALL) : NULL;
}

/* `item` is a list of patterns with a folder. In the list, a pair renames. */
static gboolean add_copies(Recipe *recipe, json_t *item)
{
    json_t *files = json_array_get(item, 0);
    const char *folder = as_glob(recipe, json_array_get(item, 1));
    if (!folder || !json_is_array(files))
        return FALSE;
    const char *target = recipe_printf(recipe, "{{staged}}%s%s", *folder ? "/" : "", folder);
    const char *open = draft_get(recipe->draft, "build.dir") ? " $(here_or_above" : "";
    const char *close = *open ? ")" : "";
    g_autoptr(GPtrArray) plain = g_ptr_array_new();
    g_autoptr(GPtrArray) lines = g_ptr_array_new();
    if (*folder)
        g_ptr_array_add(lines, (char *)recipe_printf(recipe, "mkdir -p %s", target));
    for (gsize i = 0; i < json_array_size(files); i++) {
        json_t *file = json_array_get(files, i);
        const char *from = as_glob(recipe, json_array_get(file, 0) ?: file);
        const char *to = as_glob(recipe, json_array_get(file, 1));
        if (!from || !*from || (json_is_array(file) && !to))
            return FALSE;
        g_ptr_array_add(to ? lines : plain,
                        (char *)(to ? recipe_printf(recipe, "cp -aH%s %s%s %s/%s", open, from,
                                                    close, target, to)
                                    : from));
    }
    if (plain->len)
        g_ptr_array_add(
            lines, (char *)recipe_keep(
                       recipe, command_wrap(recipe_printf(recipe, "cp -aH -t %s%s", target, open),
                                            plain, close)));
    if (lines->len)
        draft_add(recipe->draft, "build.install", json_take_text(strings_join(lines, "\n")));
    return TRUE;
}

static void carry_copies(Recipe *recipe)
{
    json_t *list = recipe_take(recipe, "files_to_copy", JSON_ARRAY);
    /* What the start folder lacks is looked for at the top of the source. */
    if (json_array_size(list) && draft_get(recipe->draft, "build.dir"))
        draft_add_text(
            recipe->draft, "build.install",
            "here_or_above() for name; do\n"
            "  [ -e \"$name\" ] && echo \"$name\" || echo %{_builddir}/%{buildsubdir}/$name\n"
            "done");
    for (gsize i = 0; i < json_array_size(list);) {
        json_t *names = json_array();
        for (; json_is_string(json_array_get(list, i)); i++)
            json_array_append(names, json_array_get(list, i));
        g_autoptr(json_t) to_top = json_pack("[os]", names, "");
        json_t *item = json_array_size(names) ? to_top : json_array_get(list, i++);
        if (!add_copies(recipe, item))
            recipe_leave(recipe, "build", "files_to_copy", item);
    }
    if (!draft_get(recipe->draft, "build.install"))
        draft_set_text(recipe->draft, "build.install", ":");
}

static void carry_python(Recipe *recipe)
{
    const char *file =
        text_or_empty(json_array_get(draft_get(recipe->draft, "build.after_prep"), 0));
    gboolean is_wheel = g_str_equal(recipe->source_dir, ".") && strstr(file, ".whl ");
    Step step = {
        "compile",
        "compile_args",
        take_shell(recipe, "preinstallopts", AS_BUILD),
        is_wheel
            ? "{{python_program}} -m pip wheel --no-deps --wheel-dir _build *.whl"
            : "{{python_program}} -m pip wheel --no-build-isolation --no-deps --wheel-dir _build .",
        take_shell(recipe, "installopts", AS_BUILD),
        !is_wheel,
        ""};
    add_step(recipe, &step);
}

/* Shell that was written for the prefix may have put the staged one into files and links. */
static void unstage(Recipe *recipe)
{
    g_autoptr(GString) all = g_string_new(NULL);
    for (const char *const *key =
             (const char *[]){"before_install", "install", "install_args", "after_install", NULL};
         *key; key++) {
        g_autoptr(GPtrArray) items =
            json_to_strings(json_object_get(draft_get(recipe->draft, "build"), *key));
        g_string_append_printf(all, "%s\n", recipe_keep(recipe, strings_join(items, "\n")));
    }
    const char *rest =
        recipe_keep(recipe, pattern_replace("(?m)(^|&&|;|\\()\\s*(cd|cp|mv|rm|rmdir|mkdir|chmod|"
                                            "touch|install|tar|unzip|gunzip|ln) [^&;|\\n]*",
                                            all->str, "\\1"));
    gboolean may_write_it = strstr(rest, "{{staged}}") != NULL;
    json_t *lines = json_array();
    if (may_write_it)
        json_array_append_new(
            lines, json_string(
                       "grep -rIlZF {{destdir}} {{staged}} | xargs -0r sed -i 's|{{destdir}}||g'"));
    if (may_write_it || pattern_matches("\\bln( +-\\S+)+ +[\"']?(\\{\\{staged|\\$)", all->str))
        json_array_append_new(lines,
                              json_string("find {{staged}} -lname '{{destdir}}/*' -exec sh -c 'ln "
                                          "-sfnr \"$(readlink \"$0\")\" \"$0\"' {} ';'"));
    g_autoptr(json_t) item = json_pack(
        "{ssso}", "why", "Nothing that is installed may name the build root.", "then", lines);
    if (json_array_size(lines))
        draft_add(recipe->draft, "build.after_install", json_incref(item));
}

static void carry_post_install(Recipe *recipe, gboolean copies)
{
    json_t *commands = recipe_take(recipe, "postinstallcmds", JSON_ARRAY);
    for (gsize i = 0; i < json_array_size(commands); i++) {
        json_t *command = json_array_get(commands, i);
        const char *shell = recipe_expand(recipe, text_or_empty(command), AS_INSTALL);
        gboolean moves =
            copies || pattern_matches("^\\s*cd [\"']?[{%/]", shell) ||
            pattern_matches("^\\w+( +(-\\S+|[ugoa]*\\+\\w+|[{%][^\\s&;|]*))+\\s*$", shell);
        if (!json_is_string(command))
            recipe_leave(recipe, "build", "postinstallcmds", command);
        else if (*shell)
            add_shell(recipe, "after_install",
                      recipe_printf(recipe, "%s%s", moves ? "" : build_folder(recipe), shell));
    }
    unstage(recipe);
}

static const char *choose_system(Recipe *recipe, gboolean skips_configure)
{
    if (recipe_is_a(recipe, "ConfigureMake") ||
        (recipe_is_a(recipe, "MakeCp") && recipe_take(recipe, "with_configure", JSON_TRUE)))
        return skips_configure ? "make" : "autotools";
    return g_str_has_prefix(recipe->easyblock, "CMake") ? "cmake"
           : recipe_is_a(recipe, "MesonNinja")          ? "meson"
           : recipe_is_a(recipe, "MakeCp")              ? "make"
           : recipe_is_a(recipe, "PythonPackage")       ? "pyproject"
                                                        : "script";
}

static gboolean take_skip(GPtrArray *skipped, const char *step)
{
    guint at = 0;
    return g_ptr_array_find_with_equal_func(skipped, step, g_str_equal, &at) &&
           (g_ptr_array_remove_index(skipped, at), TRUE);
}

static void carry_made(Recipe *recipe, GPtrArray *skipped, gboolean copies)
{
    if (recipe_has_system(recipe, "make"))
        take_skip(skipped, "configure");
    else
        carry_configure(recipe);
    if (take_skip(skipped, "build"))
        draft_set_text(recipe->draft, "build.compile", ":");
    else
        carry_compile(recipe);
    if (!take_skip(skipped, "test"))
        carry_check(recipe);
    if (take_skip(skipped, "install"))
        draft_set_text(recipe->draft, "build.install", ":");
    else if (copies)
        carry_copies(recipe);
    else
        carry_install(recipe);
}

void recipe_carry_steps(Recipe *recipe)
{
    Draft *draft = recipe->draft;
    if (recipe_has_system(recipe, "bundle"))
        return;
    g_autoptr(GPtrArray) skipped = json_to_strings(recipe_take(recipe, "skipsteps", JSON_ARRAY));
    draft_set_text(draft, "build.system",
                   choose_system(recipe, strings_contain(skipped, "configure")));
    gboolean copies = g_str_has_suffix(recipe->easyblock, "Cp");
    if (recipe_is_a(recipe, "Tarball"))
        draft_add_text(draft, "build.install", "cp -a . {{staged}}");
    else if (recipe_has_system(recipe, "pyproject"))
        carry_python(recipe);
    else if (!recipe_has_system(recipe, "script"))
        carry_made(recipe, skipped, copies);
    carry_post_install(recipe, copies);
    g_autoptr(json_t) rest = json_from_strings(skipped);
    if (skipped->len)
        recipe_leave(recipe, "build", "skipsteps", rest);
}
