/* What %files lists: folders that nothing owns, and paths that two packages have. */
#include <fnmatch.h>
#include <string.h>

#include "lint/subject.h"
#include "rpmtext/dependency.h"
#include "util/pattern.h"
#include "util/text.h"

/* Folders may be shared, and %files does not tell them from files. These are files. */
#define SURELY_A_FILE                                                                              \
    "^[^*?[{]*(/s?bin/[^/*?[{]+|/module(files|deps)/[^*?[{]*/\\d[^/*?[{]*|"                        \
    "\\.(conf|service|socket|sh|csh|so(\\.\\d+)*|a|h|pc|repo|rules|lua|\\d\\.gz))$"

static char *tidy_path(const char *path)
{
    return pattern_replace("/+(?=/|$)", path, "");
}

static gboolean owns(const BinaryPackage *binary, const char *folder)
{
    for (guint i = 0; i < binary->files->len; i++) {
        g_autofree char *entry = tidy_path(binary->files->pdata[i]);
        int below =
            strings_contain(binary->bare_files, binary->files->pdata[i]) ? 0 : FNM_LEADING_DIR;
        if (strchr(entry, '%') || fnmatch(entry, folder, FNM_PATHNAME | below) == 0)
            return TRUE;
    }
    return binary->has_file_list;
}

/* The package, and those of the workspace that installing it brings. */
static GPtrArray *list_installed(LintSubject *subject, const Cell *cell,
                                 const BinaryPackage *binary, gboolean *has_foreign)
{
    GPtrArray *installed = g_ptr_array_new();
    g_ptr_array_add(installed, (gpointer)binary);
    for (guint i = 0; i < installed->len; i++) {
        const GPtrArray *requires = ((const BinaryPackage *)installed->pdata[i])->requires;
        for (guint j = 0; j < requires->len; j++) {
            g_autofree char *name = dependency_name(requires->pdata[j]);
            const BinaryPackage *found = lint_cell_find_provider(cell, name);
            found = found ? found : suppliers_find(subject->suppliers, cell, name).binary;
            *has_foreign |=
                !found && !g_ascii_strncasecmp(name, binary->name, strcspn(binary->name, "-"));
            if (found && !g_ptr_array_find(installed, found, NULL))
                g_ptr_array_add(installed, (gpointer)found);
        }
    }
    return installed;
}

/* Any other folder may be the distro's. A stack's warewulf-ipmi shares its first word's. */
static gboolean is_named_after(const char *folder, const BinaryPackage *binary)
{
    const char *base = strrchr(folder, '/') + 1;
    if (pattern_matches("^(python|lua|perl)", base) ||
        (binary->documents->len && pattern_matches("^/usr/share/(doc|licenses)/", folder)))
        return FALSE;
    gsize length =
        strstr(binary->name, "-ohpc") ? strcspn(binary->name, "-") : strlen(binary->name);
    return !g_ascii_strncasecmp(base, binary->name, length) && !g_ascii_isalpha(base[length]);
}

/* The highest folder above `path` that is the package's own to have, and that nothing owns. */
static char *find_unowned(const char *path, const BinaryPackage *binary, const GPtrArray *installed)
{
    g_autofree char *tidy = tidy_path(path);
    gboolean is_own = FALSE;
    for (const char *end = *tidy ? strchr(tidy + 1, '/') : NULL; end; end = strchr(end + 1, '/')) {
        g_autofree char *folder = g_strndup(tidy, end - tidy);
        if (strpbrk(folder, "*?[{%") || strstr(folder, "/BUILD") || strstr(folder, "__pycache__"))
            break;
        is_own |= is_named_after(folder, binary);
        gboolean is_owned = !is_own;
        for (guint i = 0; !is_owned && i < installed->len; i++)
            is_owned = owns(installed->pdata[i], folder);
        if (!is_owned)
            return g_steal_pointer(&folder);
    }
    return NULL;
}

static gboolean lists_files(const char *line)
{
    return pattern_matches("^\\s*[^#\\s]", line) && !section_starts_at(line);
}

/* A line may be nothing but a macro, so the lines are counted off where they pair up. */
static Position place_of_path(LintSubject *subject, const Cell *cell, const char *path)
{
    g_autoptr(GPtrArray) written = g_ptr_array_new();
    for (guint i = 0; i < subject->lines->len; i++) {
        SpecLine *line = subject->lines->pdata[i];
        if (line->section == SECTION_FILES && line->kind == LINE_PLAIN && lists_files(line->text) &&
            subject_reaches(subject, cell, line))
            g_ptr_array_add(written, line);
    }
    const GPtrArray *sections = lint_cell_get_script(cell)->sections;
    const char *found = NULL;
    guint count = 0;
    guint index = 0;
    for (guint i = 0; i < sections->len; i++) {
        const ShellScript *files = sections->pdata[i];
        for (char **line = files->lines; files->section == SECTION_FILES && *line; line++) {
            if (!found && g_str_has_suffix(*line, path)) {
                found = *line;
                index = count;
            }
            count += lists_files(*line);
        }
    }
    if (found && count == written->len && index < count)
        return place_of_line(subject, written->pdata[index], NULL);
    return found ? place_of_expansion(subject, cell, SECTION_FILES, found, NULL)
                 : place_of_package(subject);
}

/* So that a message is the same in each cell. */
static char *path_without_families(const char *path, const Target *target)
{
    g_autofree char *dashed = text_replace(path, "/", "-/-");
    g_autofree char *neutral = name_without_families(dashed, target);
    return text_replace(neutral, "-/-", "/");
}

static void check_unowned_folder(LintSubject *subject, const Cell *cell)
{
    g_autoptr(GPtrArray) reported = strings_new();
    for (guint i = 0; i < cell->evaluation->packages->len; i++) {
        const BinaryPackage *binary = cell->evaluation->packages->pdata[i];
        g_autoptr(GPtrArray) installed = g_ptr_array_new();
        g_ptr_array_add(installed, (gpointer)binary);
        gboolean has_foreign = FALSE;
        for (guint j = 0; !has_foreign && j < binary->files->len; j++) {
            const char *path = binary->files->pdata[j];
            g_autofree char *alone = find_unowned(path, binary, installed);
            g_autoptr(GPtrArray) all =
                alone ? list_installed(subject, cell, binary, &has_foreign) : NULL;
            g_autofree char *folder = all && !has_foreign ? find_unowned(path, binary, all) : NULL;
            if (!folder || strings_contain(reported, folder))
                continue;
            strings_add_once(reported, folder);
            g_autofree char *shown = path_without_families(folder, &cell->target);
            lint_report(
                subject, cell, SEVERITY_WARNING, place_of_path(subject, cell, path),
                "the folder %s is not owned by this package or by one that it requires; add %%dir",
                shown);
        }
    }
}

static gboolean rules_out(const BinaryPackage *one, const BinaryPackage *other)
{
    const GPtrArray *lists[] = {one->conflicts, one->obsoletes};
    for (gsize i = 0; i < G_N_ELEMENTS(lists); i++)
        for (guint j = 0; j < lists[i]->len; j++) {
            g_autofree char *name = dependency_name(lists[i]->pdata[j]);
            if (binary_provides(other, name))
                return TRUE;
        }
    return FALSE;
}

static const char *find_shared_file(const BinaryPackage *one, const BinaryPackage *other)
{
    for (guint i = 0; !g_str_equal(one->name, other->name) && i < one->files->len; i++) {
        const char *path = one->files->pdata[i];
        if (strings_contain(other->files, path) && !strings_contain(one->bare_files, path) &&
            pattern_matches(SURELY_A_FILE, path))
            return rules_out(one, other) || rules_out(other, one) ? NULL : path;
    }
    return NULL;
}

static void compare_files(LintSubject *subject, const Cell *cell, const Cell *other)
{
    const GPtrArray *mine = cell->evaluation->packages;
    const GPtrArray *theirs = other->evaluation->packages;
    gboolean is_sibling = other->variant == cell->variant;
    for (guint i = 0; i < mine->len; i++)
        for (guint j = 0; j < theirs->len; j++) {
            const char *path = find_shared_file(mine->pdata[i], theirs->pdata[j]);
            if (path)
                lint_report(
                    subject, is_sibling ? cell : NULL, SEVERITY_WARNING,
                    place_of_path(subject, cell, path),
                    "%s is in %s too, and rpm installs both only if the files are equal; add "
                    "Conflicts, or move it",
                    path,
                    is_sibling ? "its builds for other families"
                               : ((const BinaryPackage *)theirs->pdata[j])->name);
        }
}

/* Each pair is reported once, at the package that comes last among those that are linted. */
static void check_shared_path(LintSubject *subject)
{
    const Cell *cell = subject->cells->pdata[0];
    const GPtrArray *samples = suppliers_get_samples(subject->suppliers);
    for (guint i = 0; i < samples->len; i++) {
        const Cell *other = samples->pdata[i];
        if (other->variant->package != subject->package &&
            (strcmp(other->variant->name, subject->variant->name) < 0 ||
             !suppliers_is_linted(subject->suppliers, other->variant)))
            compare_files(subject, cell, other);
    }
    for (guint i = 1; i < subject->cells->len; i++) {
        const Cell *other = subject->cells->pdata[i];
        if (other->target.distro == cell->target.distro &&
            g_str_equal(other->target.arch, cell->target.arch))
            compare_files(subject, cell, other);
    }
}

const Rule files_rules[] = {
    {"unowned-folder", SEVERITY_WARNING, PER_CELL(check_unowned_folder), "No package owns a folder",
     "%files lists something in a folder that is named after the package, or lies in one that is, "
     "and neither the package nor one of the workspace that it requires lists the folder. It stays "
     "behind on removal, and Leap's checks after the build refuse it."},
    {"shared-path", SEVERITY_WARNING, PER_SPEC(check_shared_path), "Two packages have one file",
     "Two packages of the workspace list the same program, library or configuration file, and "
     "neither conflicts with the other. 'ohpcgen verify' compares the files themselves."},
    {NULL},
};
