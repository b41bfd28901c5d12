#include "service/input.h"

#include <string.h>
#include <sys/stat.h>

#include "source/archive.h"
#include "util/error.h"
#include "util/file.h"
#include "util/pattern.h"

#define MOST_DEPTH 8
#define SERVICE_PREFIX "_service:"

static void input_free(gpointer data)
{
    Input *input = data;
    g_free(input->archive);
    g_free(input->path);
    g_free(input->name);
    g_free(input);
}

static void add_input(GPtrArray *inputs, const char *archive, const char *path)
{
    Input *input = g_new(Input, 1);
    *input = (Input){g_strdup(archive), g_strdup(path),
                     pattern_replace("^" SERVICE_PREFIX "[^/]*:", path, "")};
    g_ptr_array_add(inputs, input);
}

/* The paths of the entries of one type, leaving out hidden ones and our own earlier output. */
static GPtrArray *list_entries(const char *folder, mode_t type)
{
    g_autoptr(GPtrArray) names = file_list_dir(folder ? folder : ".");
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        g_autofree char *path = folder ? g_build_filename(folder, name, NULL) : g_strdup(name);
        struct stat status;
        if (*name != '.' && !g_str_has_prefix(name, SERVICE_PREFIX "ohpcgen:") &&
            lstat(path, &status) == 0 && (status.st_mode & S_IFMT) == type)
            g_ptr_array_add(paths, g_steal_pointer(&path));
    }
    return paths;
}

static void add_files(GPtrArray *inputs, const char *folder)
{
    g_autoptr(GPtrArray) files = list_entries(folder, S_IFREG);
    for (guint i = 0; i < files->len; i++)
        add_input(inputs, NULL, files->pdata[i]);
}

/* Of files with one name, a build gets a service's, and of several services' the last. */
static gboolean is_replaced(const GPtrArray *inputs, const Input *input)
{
    for (guint i = 0; i < inputs->len; i++) {
        const Input *other = inputs->pdata[i];
        if (g_str_equal(other->name, input->name) && !g_str_equal(other->path, other->name) &&
            (g_str_equal(input->path, input->name) || strcmp(other->path, input->path) > 0))
            return TRUE;
    }
    return FALSE;
}

GPtrArray *inputs_list_package(void)
{
    GPtrArray *inputs = g_ptr_array_new_with_free_func(input_free);
    add_files(inputs, NULL);
    for (guint i = inputs->len; i--;)
        if (is_replaced(inputs, inputs->pdata[i]))
            g_ptr_array_remove_index(inputs, i);
    return inputs;
}

static void add_folders(GPtrArray *inputs, const char *folder, const char *outdir, int depth)
{
    g_autoptr(GPtrArray) folders = list_entries(folder, S_IFDIR);
    for (guint i = 0; depth < MOST_DEPTH && i < folders->len; i++) {
        g_autofree char *absolute = g_canonicalize_filename(folders->pdata[i], NULL);
        if (g_str_equal(absolute, outdir))
            continue;
        add_files(inputs, folders->pdata[i]);
        add_folders(inputs, folders->pdata[i], outdir, depth + 1);
    }
}

gboolean inputs_add_nested(GPtrArray *inputs, const char *outdir, GError **error)
{
    for (guint i = 0, count = inputs->len; i < count; i++) {
        const Input *input = inputs->pdata[i];
        if (!g_regex_match_simple("\\.(obscpio|tar|tar\\.\\w+|tgz|zip)$", input->name, 0, 0))
            continue;
        g_autoptr(GPtrArray) members = archive_list(input->path, error);
        if (!members)
            return FALSE;
        for (guint j = 0; j < members->len; j++)
            add_input(inputs, input->path, members->pdata[j]);
    }
    g_autofree char *absolute = g_canonicalize_filename(outdir, NULL);
    add_folders(inputs, NULL, absolute, 0);
    return TRUE;
}

const Input *inputs_find_beside(const GPtrArray *inputs, const Input *neighbour, const char *name)
{
    const char *slash = neighbour ? strrchr(neighbour->name, '/') : NULL;
    g_autofree char *wanted =
        g_strdup_printf("%.*s%s", slash ? (int)(slash - neighbour->name) + 1 : 0,
                        slash ? neighbour->name : "", name);
    for (guint i = 0; i < inputs->len; i++) {
        const Input *input = inputs->pdata[i];
        if (!g_strcmp0(input->archive, neighbour ? neighbour->archive : NULL) &&
            g_str_equal(input->name, wanted))
            return input;
    }
    return NULL;
}

gboolean input_is_nested(const Input *input)
{
    return input->archive || strchr(input->name, '/');
}

GBytes *input_read(const Input *input, gsize limit, GError **error)
{
    if (!input->archive)
        return file_read(input->path, limit, error);
    /* As a pattern, each of its characters must stand for itself. */
    g_autoptr(GString) pattern = g_string_new(NULL);
    for (const char *at = input->path; *at; at++)
        g_string_append_printf(pattern, "%s%c", strchr("*?[\\", *at) ? "\\" : "", *at);
    g_autoptr(GPtrArray) members =
        archive_read_members(input->archive, (const char *[]){pattern->str, NULL}, limit, error);
    for (guint i = 0; members && i < members->len; i++) {
        const ArchiveMember *member = members->pdata[i];
        if (g_str_equal(member->path, input->path))
            return g_bytes_ref(member->data);
    }
    if (members)
        error_set(error, "cannot read '%s' in '%s'", input->path, input->archive);
    return NULL;
}
