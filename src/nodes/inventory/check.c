/* Whether the paths and programs that one module names are on this node. */
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "modulefile/read.h"
#include "nodes/inventory/installed.h"
#include "util/text.h"

#define MOST_PROBLEMS_KEPT 10

/* One path in a module. */
typedef struct {
    InstalledModule *module;
    const char *variable;
    const char *path;
    ModuleStatus if_bad;
} Use;

void health_note(Health *health, ModuleStatus status, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_autofree char *problem = g_strdup_vprintf(format, args);
    va_end(args);
    /* The first problem is the one that the status comes from. */
    if (status > health->status)
        g_ptr_array_insert(health->problems, 0, g_steal_pointer(&problem));
    else if (health->problems->len < MOST_PROBLEMS_KEPT)
        strings_add_once(health->problems, problem);
    health->status = MAX(health->status, status);
}

static Truth test_path(const char *path, PathTest test, G_GNUC_UNUSED gpointer data)
{
    static const GFileTest tests[] = {[PATH_EXISTS] = G_FILE_TEST_EXISTS,
                                      [PATH_IS_FOLDER] = G_FILE_TEST_IS_DIR,
                                      [PATH_IS_FILE] = G_FILE_TEST_IS_REGULAR,
                                      [PATH_IS_PROGRAM] = G_FILE_TEST_IS_EXECUTABLE};
    return g_file_test(path, tests[test]) ? TRUTH_YES : TRUTH_NO;
}

/* Ends a sentence on a path that stat() has just failed on. */
static char *describe_absence(const char *path)
{
    int cause = errno;
    g_autofree char *target = g_file_read_link(path, NULL);
    g_autofree char *link = target ? g_strdup_printf("is a link to %s, which ", target) : NULL;
    if (cause == ENOENT || cause == ENOTDIR)
        return g_strconcat(link ? link : "", "is not there", NULL);
    return g_strconcat(link ? link : "", "cannot be reached: ", g_strerror(cause), NULL);
}

/* The interpreter on a script's first line, when it is missing. */
static char *find_missing_interpreter(const char *path)
{
    char line[256] = "";
    FILE *file = fopen(path, "rbe");
    if (!file)
        return NULL;
    gboolean is_script = fgets(line, sizeof line, file) && g_str_has_prefix(line, "#!");
    fclose(file);
    const char *start = is_script ? line + 2 + strspn(line + 2, " \t") : "";
    g_autofree char *interpreter = g_strndup(start, strcspn(start, " \t\n"));
    return *start == '/' && access(interpreter, X_OK) != 0 ? g_steal_pointer(&interpreter) : NULL;
}

static void check_program(const Use *use, const char *name)
{
    g_autofree char *path = g_build_filename(use->path, name, NULL);
    struct stat status;
    if (stat(path, &status) != 0) {
        g_autofree char *absence = describe_absence(path);
        health_note(&use->module->health, use->if_bad, "the program %s %s", path, absence);
        return;
    }
    if (!S_ISREG(status.st_mode) || access(path, X_OK) != 0)
        return;
    g_autofree char *interpreter = find_missing_interpreter(path);
    if (interpreter)
        health_note(&use->module->health, use->if_bad,
                    "the program %s needs %s, which is not there", path, interpreter);
    g_ptr_array_add(use->module->programs, g_strdup(name));
}

static void check_programs(const Use *use)
{
    g_autoptr(GPtrArray) names = file_list_dir(use->path);
    for (guint i = 0; i < names->len; i++)
        check_program(use, names->pdata[i]);
}

static void check_libraries(const Use *use)
{
    g_autoptr(GPtrArray) names = file_list_dir(use->path);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *path = g_build_filename(use->path, names->pdata[i], NULL);
        if (!strstr(names->pdata[i], ".so") || access(path, F_OK) == 0)
            continue;
        g_autofree char *absence = describe_absence(path);
        health_note(&use->module->health, use->if_bad, "the library %s %s", path, absence);
    }
}

/* What else is in these is no concern of a module that names them. */
static gboolean is_shared_folder(const char *path)
{
    return g_regex_match_simple("^(/usr(/local)?)?/(s?bin|lib|lib64|(share/)?(man|info)(/.*)?)/*$",
                                path, G_REGEX_RAW, 0) ||
           g_str_equal(path, "/opt/ohpc/pub/bin");
}

static gboolean is_compiler_variable(const char *name)
{
    return g_strv_contains((const char *[]){"CC", "CXX", "FC", "F77", "F90", NULL}, name);
}

static void check_use(const Use *use, gboolean wants_folder)
{
    struct stat status;
    g_autofree char *fault = NULL;
    if (wants_folder && is_shared_folder(use->path))
        return;
    if (*use->path != '/')
        fault = g_strdup("is not an absolute path");
    else if (stat(use->path, &status) != 0)
        fault = describe_absence(use->path);
    else if (wants_folder && !S_ISDIR(status.st_mode))
        fault = g_strdup("is not a folder");
    else if (wants_folder && access(use->path, X_OK) != 0)
        fault = g_strdup("cannot be entered");
    else if (is_compiler_variable(use->variable) &&
             (!S_ISREG(status.st_mode) || access(use->path, X_OK) != 0))
        fault = g_strdup("is not a program");
    else if (g_str_equal(use->variable, "PATH"))
        check_programs(use);
    else if (g_str_equal(use->variable, "LD_LIBRARY_PATH"))
        check_libraries(use);
    if (fault)
        health_note(&use->module->health, use->if_bad, "%s names %s, which %s", use->variable,
                    use->path, fault);
}

static gboolean is_checked(const ModuleAction *action, const InventoryOptions *options)
{
    /* A level of the hierarchy that nothing is built for yet has no folder. */
    return !action->name ||
           !(g_str_equal(action->name, "MODULEPATH") ||
             (options->ignored_variables &&
              g_strv_contains((const char *const *)options->ignored_variables, action->name)));
}

/* Gives the folder that the action adds to PATH, or NULL. */
static const char *check_action(InstalledModule *module, const ModuleAction *action)
{
    ModuleStatus if_bad = action->conditional ? MODULE_UNDECIDED : MODULE_BROKEN;
    g_autofree char *doubt = module_action_doubt(action);
    if (doubt)
        health_note(&module->health, MODULE_UNDECIDED, "line %d: %s", action->line, doubt);
    if (action->kind == MODULE_REFUSE)
        health_note(&module->health, if_bad, "it %s to load%s%s",
                    action->conditional ? "may refuse" : "refuses", action->value ? ": " : "",
                    action->value ? action->value : "");
    g_autoptr(GPtrArray) paths = module_action_paths(action);
    for (guint i = 0; i < paths->len; i++)
        check_use(
            &(Use){module, action->name ? action->name : "a variable", paths->pdata[i], if_bad},
            module_action_wants_folder(action));
    return action->value && paths->len && !action->conditional &&
                   g_strcmp0(action->name, "PATH") == 0 && !is_shared_folder(action->value)
               ? action->value
               : NULL;
}

/* The first of its own folders on LD_LIBRARY_PATH, when all of them are empty. */
static const char *find_empty_libraries(const Modulefile *read, const InventoryOptions *options)
{
    const char *first = NULL;
    for (guint i = 0; i < read->actions->len; i++) {
        const ModuleAction *action = read->actions->pdata[i];
        if (!module_action_adds_path(action) || g_strcmp0(action->name, "LD_LIBRARY_PATH") != 0 ||
            !action->value || is_shared_folder(action->value) || !is_checked(action, options))
            continue;
        g_autoptr(GPtrArray) names = file_list_dir(action->value);
        if (names->len)
            return NULL;
        first = first || action->conditional ? first : action->value;
    }
    return first;
}

static void sort_and_thin(GPtrArray *names)
{
    strings_sort(names);
    for (guint i = names->len; i > 1; i--)
        if (g_str_equal(names->pdata[i - 1], names->pdata[i - 2]))
            g_ptr_array_remove_index(names, i - 1);
}

InstalledModule *installed_module_new(const char *name, const char *file)
{
    InstalledModule module = {g_strdup(name), g_strdup(file), .health.problems = strings_new(),
                              .programs = strings_new()};
    return g_memdup2(&module, sizeof module);
}

void installed_module_free(InstalledModule *module)
{
    g_free(module->name);
    g_free(module->file);
    g_clear_pointer(&module->read, modulefile_free);
    g_ptr_array_unref(module->health.problems);
    g_ptr_array_unref(module->programs);
    g_free(module);
}

void installed_module_read(InstalledModule *module, const char *text)
{
    ModuleSurroundings surroundings = {module->file, module->name, test_path};
    module->read = modulefile_read(text, modulefile_syntax_of(module->file), &surroundings);
    module->is_unsure = module->read->may_fail || module->read->syntax_error;
    for (guint i = 0; i < module->read->actions->len; i++) {
        const ModuleAction *action = module->read->actions->pdata[i];
        module->is_unsure |= !action->value || action->conditional ||
                             action->kind == MODULE_NOT_FOLLOWED || action->kind == MODULE_REFUSE;
    }
}

void installed_module_check(InstalledModule *module, const InventoryOptions *options)
{
    if (module->read->syntax_error)
        health_note(&module->health, MODULE_BROKEN, "line %d: %s", module->read->syntax_error_line,
                    module->read->syntax_error);
    const char *bin = NULL;
    for (guint i = 0; i < module->read->actions->len; i++) {
        const ModuleAction *action = module->read->actions->pdata[i];
        const char *added = is_checked(action, options) ? check_action(module, action) : NULL;
        bin = bin ? bin : added;
    }
    sort_and_thin(module->programs);
    if (module->programs->len || module->health.status == MODULE_BROKEN)
        return;
    /* As an empty mount point, or a copy that was cut short, leaves it. */
    const char *lib = find_empty_libraries(module->read, options);
    if (bin)
        health_note(&module->health, MODULE_BROKEN, "PATH names %s, which holds no program", bin);
    else if (lib)
        health_note(&module->health, MODULE_BROKEN, "LD_LIBRARY_PATH names %s, which is empty",
                    lib);
}
