#include "publish/given.h"

#include <stdlib.h>

#include "publish/update.h"
#include "repo/prepare.h"
#include "util/error.h"
#include "util/file.h"
#include "util/progress.h"
#include "util/text.h"
#include "verify/payload.h"

#define BUILT_FILE "built.json"
#define BUILT_FORMAT 1
/* As in DISTRO/ARCH/CELL. */
#define FOLDERS_THAT_TELL 3

typedef struct {
    const PublishOptions *options;
    GPtrArray *chosen;  /* of Distro, from --distro */
    GPtrArray *updates; /* one for each distro that is defined */
} Input;

typedef struct {
    const Distro *distro; /* either may be NULL */
    const char *arch;
} Origin;

static gboolean lies_in(const char *path, const char *folder)
{
    g_autofree char *real_path = realpath(path, NULL);
    g_autofree char *real_folder = realpath(folder, NULL);
    return real_path && real_folder && path_is_within(real_path, real_folder);
}

/* What is published is no input, unless it is named itself. */
static gboolean add_folder(GPtrArray *rpms, const char *folder, const char *output, GError **error)
{
    g_autoptr(GPtrArray) found = strings_new();
    if (!folder_find_rpms(folder, found, error))
        return FALSE;
    guint before = rpms->len;
    for (guint i = 0; i < found->len; i++)
        if (!lies_in(found->pdata[i], output) || lies_in(folder, output))
            g_ptr_array_add(rpms, g_strdup(found->pdata[i]));
    return rpms->len > before ||
           error_set(error, "there is no RPM in '%s'; name the folder that 'ohpcgen build' wrote",
                     folder);
}

static Origin find_origin(const Targets *targets, const char *path)
{
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    g_auto(GStrv) names = g_strsplit(whole, "/", -1);
    int file = (int)g_strv_length(names) - 1;
    Origin origin = {0};
    for (int at = file - 1; !origin.distro && at >= MAX(file - FOLDERS_THAT_TELL, 0); at--) {
        for (guint i = 0; i < targets->arches->len; i++)
            if (g_str_equal(names[at], targets->arches->pdata[i]))
                origin.arch = targets->arches->pdata[i];
        for (guint i = 0; i < targets->distros->len; i++)
            if (g_str_equal(names[at], ((Distro *)targets->distros->pdata[i])->name))
                origin.distro = targets->distros->pdata[i];
    }
    return origin;
}

/* `build` leaves its verdict beside a cell's RPMs. */
static gboolean check_build(Update *update, const Release *release, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(release->rpm->path);
    g_autofree char *path = g_build_filename(folder, BUILT_FILE, NULL);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return TRUE;
    g_autofree char *text = file_read_text(path, 64 * MIB, error);
    if (!text)
        return FALSE;
    g_autoptr(json_t) built = json_loads(text, 0, NULL);
    const char *status = json_string_value(json_object_get(built, "status"));
    if (!status || json_integer_value(json_object_get(built, "format")) != BUILT_FORMAT)
        return error_set(error, "'%s' is damaged, or from a later ohpcgen; build that cell again",
                         path);
    if (!g_str_equal(status, "ok"))
        update_report(update, SEVERITY_ERROR, "failed-build", release,
                      "the status of its build is %s; build it until that is ok, or leave '%s' out",
                      status, folder);
    g_autofree char *name = g_path_get_basename(release->rpm->path);
    const json_t *rpms = json_object_get(built, "rpms");
    if (rpms && !json_object_get(rpms, name) && !g_str_has_suffix(name, "src.rpm"))
        update_report(update, SEVERITY_ERROR, "failed-build", release,
                      "it is not of the build in '%s'; move it elsewhere", folder);
    return TRUE;
}

static gboolean give(Update *update, const char *path, const char *arch, GError **error)
{
    Release *release = release_read(path, error);
    if (!release)
        return FALSE;
    if (arch)
        g_ptr_array_add(release->built_for, (gpointer)arch);
    g_ptr_array_add(update->given, release);
    return check_build(update, release, error);
}

static gboolean add_rpm(const Input *input, const char *path, GError **error)
{
    const Workspace *workspace = input->options->workspace;
    Origin origin = find_origin(workspace->targets, path);
    if (!origin.distro && !input->chosen->len) {
        if (workspace->matrix.distros->len != 1)
            return error_set_code(error, ERROR_USAGE,
                                  "no folder of '%s' is named after a distro; say which it is for, "
                                  "with --distro",
                                  path);
        origin.distro = workspace->matrix.distros->pdata[0];
    }
    for (guint i = 0; i < input->updates->len; i++) {
        Update *update = input->updates->pdata[i];
        if ((!origin.distro || origin.distro == update->distro) &&
            (!input->chosen->len || g_ptr_array_find(input->chosen, update->distro, NULL)) &&
            !give(update, path, origin.arch, error))
            return FALSE;
    }
    return TRUE;
}

static GPtrArray *match_distros(const PublishOptions *options, GError **error)
{
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    for (char *const *typed = options->distros; typed && *typed; typed++) {
        g_auto(GStrv) names = g_strsplit(*typed, ",", -1);
        for (char **name = names; *name; name++) {
            GPtrArray *distros = targets_match_distros(options->workspace->targets, *name, error);
            if (!distros)
                return NULL;
            g_ptr_array_extend_and_steal(chosen, distros);
        }
    }
    return g_steal_pointer(&chosen);
}

static gboolean add_paths(const Input *input, char *const *paths, GError **error)
{
    g_autoptr(GPtrArray) rpms = strings_new();
    for (; *paths; paths++) {
        if (!g_file_test(*paths, G_FILE_TEST_IS_DIR))
            g_ptr_array_add(rpms, g_strdup(*paths));
        else if (!add_folder(rpms, *paths, input->options->folder, error))
            return FALSE;
    }
    gboolean fine = TRUE;
    for (guint i = 0; fine && i < rpms->len; i++) {
        progress_show("reading RPMs: %u of %u", i, rpms->len);
        fine = add_rpm(input, rpms->pdata[i], error);
    }
    progress_clear();
    return fine;
}

GPtrArray *given_rpms_read(char *const *paths, const PublishOptions *options, GError **error)
{
    const GPtrArray *distros = options->workspace->targets->distros;
    g_autoptr(GPtrArray) updates = g_ptr_array_new_with_free_func((GDestroyNotify)update_free);
    for (guint i = 0; i < distros->len; i++)
        g_ptr_array_add(updates, update_new(distros->pdata[i], options->folder));
    g_autoptr(GPtrArray) chosen = match_distros(options, error);
    if (!chosen || !add_paths(&(Input){options, chosen, updates}, paths, error))
        return NULL;
    for (guint i = updates->len; i--;)
        if (!((Update *)updates->pdata[i])->given->len)
            g_ptr_array_remove_index(updates, i);
    if (updates->len)
        return g_steal_pointer(&updates);
    error_set(error, "all of these RPMs are in the folders of other distros than --distro names");
    return NULL;
}
