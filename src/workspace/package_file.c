#include "workspace/package_file.h"

#include <string.h>

#include "checkout/checkout.h"
#include "description/read.h"
#include "document/document.h"
#include "util/error.h"
#include "util/file.h"
#include "util/paths.h"
#include "util/text.h"

PackageFile *package_file_new(const char *name, const char *path)
{
    PackageFile *file = g_new0(PackageFile, 1);
    file->name = g_strdup(name);
    file->path = g_canonicalize_filename(path, NULL);
    file->findings = findings_new();
    return file;
}

PackageFile *package_file_new_loaded(Package *package)
{
    PackageFile *file = package_file_new(package->name, package->path);
    file->package = package;
    file->is_read = file->is_checked = TRUE;
    return file;
}

void package_file_free(PackageFile *file)
{
    g_free(file->name);
    g_free(file->path);
    package_free(file->package);
    findings_free(file->findings);
    g_free(file);
}

GPtrArray *package_files_get_catalogue(const Workspace *workspace)
{
    GPtrArray *catalogue = workspace->packages->catalogue;
    g_autofree char *folder = g_build_filename(paths_get_data_dir(), "specs", NULL);
    if (!catalogue->len && !workspace->is_catalogue)
        package_files_scan(catalogue, folder, NULL);
    return catalogue;
}

static const PackageFile *find_base(const GPtrArray *files, const char *name, const char *path,
                                    GPtrArray *names)
{
    const PackageFile *found = NULL;
    for (guint i = 0; i < files->len; i++) {
        const PackageFile *file = files->pdata[i];
        if (!file->name || g_str_equal(file->path, path) || !description_has_extension(file->path))
            continue;
        strings_add_once(names, file->name);
        if (g_str_equal(file->name, name))
            found = file;
    }
    return found;
}

static gboolean is_named(const char *path, const char *name)
{
    g_autofree char *file = g_path_get_basename(path);
    return g_str_has_prefix(file, name) && strrchr(file, '.') == file + strlen(name);
}

static Node *load_base(gconstpointer data, const Node *extends, const char *path, char **found,
                       Findings *findings)
{
    const Workspace *workspace = data;
    const char *locked = node_get_text(node_get(workspace->settings, "bases"), extends->text, NULL);
    if (locked) {
        *found = g_strconcat(extends->text, ".locked.json", NULL);
        return document_parse(*found, locked, findings);
    }
    g_autoptr(GPtrArray) names = strings_new();
    const PackageFile *file = NULL;
    const GPtrArray *places[] = {workspace->packages->members, workspace->packages->others,
                                 package_files_get_catalogue(workspace)};
    /* A file of its base's own name means the catalogue's, even where it has taken another's place.
     */
    gboolean means_catalogue = is_named(path, extends->text) && !workspace->is_catalogue;
    for (gsize i = means_catalogue ? 2 : 0; !file && i < G_N_ELEMENTS(places); i++)
        file = find_base(places[i], extends->text, path, names);
    if (!file) {
        g_autofree char *hint = description_has_extension(extends->text)
                                    ? g_strdup("; give the package's name, with no ending")
                                    : text_suggest(extends->text, names);
        findings_add_mistake(findings, &extends->position,
                             "there is no other description '%s' to extend%s", extends->text,
                             *hint ? hint : "; name one of this workspace or of the catalogue");
        return NULL;
    }
    *found = g_strdup(file->path);
    g_autofree char *shown = paths_shorten(file->path);
    return document_load(shown, findings);
}

BaseFinder workspace_base_finder(const Workspace *workspace)
{
    return (BaseFinder){load_base, workspace};
}

static void read_description(PackageFile *file, const Workspace *workspace)
{
    g_autofree char *shown = paths_shorten(file->path);
    const ConditionScope scope = workspace_scope(workspace, LEVEL_MPI);
    const BaseFinder finder = workspace_base_finder(workspace);
    file->package = description_read(file->path, document_load(shown, file->findings), &finder,
                                     &scope, file->findings);
    if (!file->package)
        return;
    const Variant *first = file->package->variants->pdata[0];
    const Node *name = first->description.name.node;
    const Node *extends = node_get(file->package->document, "extends");
    gboolean is_misnamed = file->name && name && !g_str_equal(file->name, first->name);
    if (is_misnamed && !package_owns(file->package, name))
        findings_add_mistake(file->findings, &extends->position,
                             "the package is still '%s', but its file is named after '%s'; give it "
                             "a 'suffix' or a 'name' that makes them agree",
                             first->name, file->name);
    else if (is_misnamed)
        findings_add_mistake(
            file->findings, &name->position,
            "the package is '%s', but its file is named after '%s'; make them agree", first->name,
            file->name);
    if (workspace->ohpc)
        ohpc_tree_narrow(workspace->ohpc, workspace->targets, file->package);
}

const Package *package_file_read(PackageFile *file, const Workspace *workspace)
{
    if (file->is_read)
        return file->package;
    file->is_read = TRUE;
    if (description_has_extension(file->path)) {
        read_description(file, workspace);
    } else {
        g_autoptr(GError) error = NULL;
        file->package = hand_written_load(workspace->ohpc, workspace->targets, file->path, &error);
        file->is_checked = TRUE;
        if (error)
            findings_add_failure(file->findings, error);
    }
    if (file->package && !file->name)
        file->name = g_strdup(file->package->name);
    return file->package;
}

gboolean package_file_report(const PackageFile *file, Findings *findings)
{
    g_autoptr(GError) error = NULL;
    if (!findings_check(file->findings, &error))
        findings_add_failure(findings, error);
    return !error;
}

PackageFile *package_files_find(const GPtrArray *files, const char *name)
{
    for (guint i = 0; i < files->len; i++) {
        PackageFile *file = files->pdata[i];
        if (g_str_equal(file->name, name))
            return file;
    }
    return NULL;
}

char *package_file_find_in_folder(const char *folder)
{
    g_autofree char *absolute = g_canonicalize_filename(folder, NULL);
    g_autofree char *name = g_path_get_basename(absolute);
    for (const char *const *extension = (const char *[]){".yaml", ".yml", ".json", ".spec", NULL};
         *extension; extension++) {
        g_autofree char *path = g_strconcat(absolute, "/", name, *extension, NULL);
        if (g_file_test(path, G_FILE_TEST_EXISTS))
            return g_steal_pointer(&path);
    }
    g_autofree char *specs = g_build_filename(absolute, "SPECS", NULL);
    return g_file_test(specs, G_FILE_TEST_IS_DIR) ? g_steal_pointer(&absolute) : NULL;
}

/* Editors leave such files beside the real ones. */
static gboolean is_passed_over(const char *name)
{
    return *name == '.' || *name == '#' || g_str_has_prefix(name, "ohpcgen.y");
}

gboolean package_file_has_extension(const char *name)
{
    return description_has_extension(name) || g_str_has_suffix(name, ".spec");
}

/* A package that is left out without a word would pass every check. */
static gboolean check_holds_no_package(const char *folder, const char *top, GError **error)
{
    g_autoptr(GPtrArray) names = file_list_dir(folder);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
        if (is_passed_over(names->pdata[i]))
            continue;
        if (package_file_has_extension(names->pdata[i]))
            return error_set(error,
                             "'%s' would be left out; move it to '%s', or to a folder of its own "
                             "name there, or hide its folder with a leading dot",
                             path, top);
        if (!g_file_test(path, G_FILE_TEST_IS_SYMLINK) && !check_holds_no_package(path, top, error))
            return FALSE;
    }
    return TRUE;
}

gboolean package_files_scan(GPtrArray *files, const char *folder, GError **error)
{
    g_autoptr(GPtrArray) entries = file_list_dir(folder);
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    for (guint i = 0; i < entries->len; i++) {
        char *name = entries->pdata[i];
        g_autofree char *entry = g_build_filename(folder, name, NULL);
        gboolean is_file = package_file_has_extension(name);
        if (is_passed_over(name))
            continue;
        g_autofree char *path = is_file ? g_strdup(entry) : package_file_find_in_folder(entry);
        if (!path) {
            g_ptr_array_add(others, name);
            continue;
        }
        if (is_file)
            *strrchr(name, '.') = '\0';
        const PackageFile *earlier = package_files_find(files, name);
        if (earlier)
            return error_set(error, "'%s' and '%s' both hold the package '%s'; keep one",
                             earlier->path, path, name);
        g_ptr_array_add(files, package_file_new(name, path));
    }
    for (guint i = 0; i < others->len; i++) {
        g_autofree char *other = g_build_filename(folder, others->pdata[i], NULL);
        if (!package_files_find(files, others->pdata[i]) &&
            !check_holds_no_package(other, folder, error))
            return FALSE;
    }
    return TRUE;
}
