#include "build/obs_build.h"

#include <unistd.h>

#include "util/error.h"
#include "util/file.h"
#include "util/paths.h"
#include "util/text.h"

#define BUILD_ROOT "root"
#define TEST_ROOT "test-root"
#define SYSTEM_PATH "PATH=/usr/sbin:/usr/bin:/sbin:/bin"

/* Debian renames it, since other programs are called build. */
static char *find_obs_build(void)
{
    return g_find_program_in_path("obs-build") ?: g_find_program_in_path("/usr/bin/build");
}

/* No network, none of our environment, and nothing left behind however it ends. */
static GPtrArray *isolated(void)
{
    GPtrArray *argv = strings_new();
    argv_add(argv, ARGV("env", "-i", SYSTEM_PATH, "HOME=/root", "unshare", "--mount", "--net",
                        "--ipc", "--pid", "--kill-child", "--mount-proc", "bash"));
    g_ptr_array_add(argv, g_build_filename(paths_get_data_dir(), "obs", "isolate", NULL));
    return argv;
}

gboolean obs_build_check_host(GError **error)
{
    g_autofree char *program = find_obs_build();
    if (!program)
        return error_set(error, "--clean needs obs-build; the package is called 'obs-build', or "
                                "'build' on openSUSE");
    if (geteuid() != 0)
        return error_set(error, "--clean needs root, since obs-build makes a chroot; use sudo");
    g_autoptr(GPtrArray) argv = isolated();
    argv_add(argv, ARGV("true"));
    g_ptr_array_add(argv, NULL);
    g_autoptr(ProcessResult) trial = process_run((const char *const *)argv->pdata, NULL, error);
    return trial && (trial->status == 0 ||
                     error_set(error,
                               "--clean cannot cut a build off from the network: %s\n"
                               "  it needs unshare and ip, and in a container --privileged",
                               g_strstrip(trial->err)));
}

static GPtrArray *in_root(const char *tree, const char *root, const char *const *words)
{
    GPtrArray *argv = isolated();
    g_ptr_array_add(argv, find_obs_build());
    g_ptr_array_add(argv, g_strdup_printf("--root=%s/%s", tree, root));
    argv_add(argv, ARGV("--norootforbuild"));
    argv_add(argv, words);
    return argv;
}

char *obs_build_sources(const char *tree)
{
    return g_build_filename(tree, "sources", NULL);
}

/* Takes `argv`, and ends it with what every command that reads the spec needs. */
static void add_command(GPtrArray *commands, const BuiltCell *cell, const char *root,
                        GPtrArray *taken)
{
    g_autoptr(GPtrArray) argv = taken;
    const Cell *which = cell->step->cell;
    g_autofree char *sources = obs_build_sources(cell->tree);
    g_ptr_array_add(argv, g_strdup_printf("--rpmlist=%s/%s.rpmlist", cell->tree, root));
    g_ptr_array_add(argv, g_strdup_printf("--dist=%s/%s.conf", cell->tree, root));
    argv_add(argv, ARGV("--arch", which->target.arch));
    g_ptr_array_add(argv, g_build_filename(sources, which->spec->file_name, NULL));
    g_ptr_array_add(argv, NULL);
    g_ptr_array_add(commands, logged_command_new((const char *const *)argv->pdata));
}

static gboolean write_root(const CleanRoot *root, const char *tree, const char *name,
                           GError **error)
{
    g_autofree char *rpmlist = g_strdup_printf("%s/%s.rpmlist", tree, name);
    g_autofree char *config = g_strdup_printf("%s/%s.conf", tree, name);
    return clean_root_write(root, rpmlist, config, error);
}

/* obs-build has no option to stop once the root is ready, but this shell has nothing to read. */
static void add_setup(GPtrArray *commands, const BuiltCell *cell, const char *root)
{
    add_command(commands, cell, root, in_root(cell->tree, root, ARGV("--shell-cmd", "/bin/sh")));
}

static void remove_test_root(const char *tree)
{
    g_autofree char *path = g_build_filename(tree, TEST_ROOT, NULL);
    file_remove_tree(path);
}

gboolean obs_build_add_build(GPtrArray *commands, const BuiltCell *cell, const CleanRoot *root,
                             const RpmbuildOptions *options, GError **error)
{
    if (!write_root(root, cell->tree, BUILD_ROOT, error))
        return FALSE;
    g_autofree char *jobs = g_strdup_printf("%d", options->jobs);
    GPtrArray *argv = in_root(cell->tree, BUILD_ROOT, ARGV("--jobs", jobs));
    rpmbuild_add_skipped_phases(argv, options->resume);
    if (options->resume) {
        remove_test_root(cell->tree);
        add_setup(commands, cell, BUILD_ROOT);
        /* The second keeps what has been compiled. */
        argv_add(argv, ARGV("--noinit", "--noinit"));
    }
    add_command(commands, cell, BUILD_ROOT, argv);
    return TRUE;
}

gboolean obs_build_add_test_root(GPtrArray *commands, const BuiltCell *cell, const CleanRoot *root,
                                 GError **error)
{
    if (!write_root(root, cell->tree, TEST_ROOT, error))
        return FALSE;
    remove_test_root(cell->tree);
    add_setup(commands, cell, TEST_ROOT);
    return TRUE;
}

static GPtrArray *login(const char *tree, const char *root)
{
    GPtrArray *argv = in_root(tree, root, ARGV("--noinit", "--shell"));
    g_ptr_array_add(argv, NULL);
    return argv;
}

void obs_build_add_test(GPtrArray *commands, const BuiltCell *cell, const char *script)
{
    g_autoptr(GPtrArray) argv = login(cell->tree, TEST_ROOT);
    LoggedCommand *command = logged_command_new((const char *const *)argv->pdata);
    g_autofree char *quoted = g_shell_quote(script);
    command->input = g_strdup_printf("mkdir test-%u && cd test-%u && exec bash -c %s </dev/null\n",
                                     commands->len, commands->len, quoted);
    g_ptr_array_add(commands, command);
}

char *obs_build_topdir(const char *tree, char **outside)
{
    g_autofree char *link = g_build_filename(tree, BUILD_ROOT, ".build.packages", NULL);
    g_autofree char *below = g_file_read_link(link, NULL);
    char *inside = below ? g_canonicalize_filename(below, "/") : NULL;
    if (outside)
        *outside = inside ? g_build_filename(tree, BUILD_ROOT, inside, NULL) : NULL;
    return inside;
}

GPtrArray *obs_build_shell(const char *tree, gboolean *is_test_root)
{
    g_autofree char *path = g_build_filename(tree, TEST_ROOT, NULL);
    *is_test_root = g_file_test(path, G_FILE_TEST_IS_DIR);
    GPtrArray *argv = login(tree, *is_test_root ? TEST_ROOT : BUILD_ROOT);
    /* Editors and pagers need it. It goes after "env -i". */
    g_ptr_array_insert(argv, 2, g_strconcat("TERM=", g_getenv("TERM") ?: "dumb", NULL));
    return argv;
}
