#include "publish/installable.h"

#include <stdlib.h>

#include "publish/disk.h"
#include "repo/prepare.h"
#include "rpmtext/dependency.h"
#include "util/progress.h"
#include "util/scratch.h"
#include "util/text.h"

/* One repository on one arch. */
typedef struct {
    Update *update;
    const Platform *platform;
    Resolver *resolver;
    GHashTable *releases; /* a Binary of the repository to its Release */
    GHashTable *binaries; /* the reverse */
    GArray *clashes;      /* of Clash */
} Trial;

/* Two packages with different files at one path, which no resolver sees. */
typedef struct {
    const Release *one;
    const Release *other;
    const char *path;
} Clash;

typedef struct {
    const Release *release;
    const RpmEntry *entry;
} Holder;

/* --keep takes nothing away that is needed, but a user who deletes a file may. */
static gboolean needs_trial(const Update *update, const Release *release)
{
    return release->is_kept && !release_is_source(release) &&
           (release->is_new || (update->has_lost_rpms && !release->newer));
}

/* The arches of the machines to try it on. A noarch RPM from nowhere goes by its neighbours. */
static GPtrArray *list_arches(const Update *update, const Release *release,
                              const Workspace *workspace)
{
    GPtrArray *arches = g_ptr_array_new();
    const GPtrArray *known = workspace->targets->arches;
    if (strings_contain(known, release->arch))
        g_ptr_array_add(arches, (gpointer)release->arch);
    else
        g_ptr_array_extend(arches, release->built_for, NULL, NULL);
    if (!arches->len && !g_str_equal(release->arch, "noarch"))
        g_ptr_array_add(arches, (gpointer)release->arch);
    for (guint i = 0; !arches->len && i < update->releases->len; i++) {
        const char *arch = ((Release *)update->releases->pdata[i])->arch;
        if (strings_contain(known, arch))
            g_ptr_array_add(arches, (gpointer)arch);
    }
    if (!arches->len)
        g_ptr_array_add(arches, workspace->matrix.arches->len ? workspace->matrix.arches->pdata[0]
                                                              : known->pdata[0]);
    return arches;
}

static Repository *read_as_repository(const Update *update, GError **error)
{
    g_autoptr(Scratch) scratch = scratch_new(NULL, error);
    if (!scratch)
        return NULL;
    for (guint i = 0; i < update->releases->len; i++) {
        const Release *release = update->releases->pdata[i];
        g_autofree char *target = realpath(release->rpm->path, NULL);
        g_autofree char *link = g_build_filename(scratch->path, release->file, NULL);
        if (release->is_kept && !disk_link(target ?: release->rpm->path, link, error))
            return NULL;
    }
    g_autoptr(Repository) repository = repository_new(update->folder, NULL);
    g_autoptr(GPtrArray) list = g_ptr_array_new();
    g_ptr_array_add(list, repository);
    return repository_add_address(repository, scratch->path, NULL, error) &&
                   repositories_prepare(list, &(RepositoryOptions){.no_cache = TRUE}, error)
               ? g_steal_pointer(&repository)
               : NULL;
}

static void match_binaries(Trial *trial)
{
    g_autoptr(GHashTable) by_file = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < trial->update->releases->len; i++) {
        Release *release = trial->update->releases->pdata[i];
        g_hash_table_insert(by_file, release->file, release);
    }
    g_autoptr(GPtrArray) binaries = resolver_list_published(trial->resolver);
    for (guint i = 0; i < binaries->len; i++) {
        Binary *binary = binaries->pdata[i];
        g_autofree char *file = release_file_name(binary->name, binary->evr, binary->arch);
        Release *release = g_hash_table_lookup(by_file, file);
        /* Ours come first. The environment may hold the same ones, as they are published now. */
        if (release && !g_hash_table_contains(trial->binaries, release))
            g_hash_table_insert(trial->binaries, release, binary);
        if (release)
            g_hash_table_insert(trial->releases, binary, release);
    }
}

static void note_clash(GArray *clashes, const Holder *earlier, const Holder *holder)
{
    if (g_str_equal(earlier->release->rpm->name, holder->release->rpm->name) ||
        !rpm_entries_conflict(earlier->entry, holder->entry))
        return;
    for (guint i = clashes->len; i--;) {
        const Clash *clash = &g_array_index(clashes, Clash, i);
        if (clash->other != holder->release)
            break;
        if (clash->one == earlier->release)
            return;
    }
    Clash clash = {earlier->release, holder->release, holder->entry->path};
    g_array_append_val(clashes, clash);
}

static void find_clashes(Trial *trial)
{
    g_autoptr(GHashTable) by_path =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_array_unref);
    for (guint i = 0; i < trial->update->releases->len; i++) {
        const Release *release = trial->update->releases->pdata[i];
        const GPtrArray *entries = release->rpm->entries;
        for (guint j = 0; g_hash_table_contains(trial->binaries, release) && j < entries->len;
             j++) {
            Holder holder = {release, entries->pdata[j]};
            GArray *holders = g_hash_table_lookup(by_path, holder.entry->path);
            if (!holders)
                g_hash_table_insert(by_path, holder.entry->path,
                                    holders = g_array_new(FALSE, FALSE, sizeof holder));
            for (guint k = 0; k < holders->len; k++)
                note_clash(trial->clashes, &g_array_index(holders, Holder, k), &holder);
            g_array_append_val(holders, holder);
        }
    }
}

static Finding *report(const Trial *trial, const Release *release, const char *reason)
{
    g_autofree char *lines = text_replace(reason, "\n", "\n  ");
    return update_report(trial->update, SEVERITY_ERROR, "uninstallable", release,
                         "it would not install on %s %s:\n  %s", trial->update->distro->name,
                         trial->platform->arch, lines);
}

static void report_clashes(const Trial *trial, const Release *release, const GArray *root)
{
    g_autoptr(GHashTable) installed = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < root->len; i++)
        g_hash_table_add(installed, g_hash_table_lookup(trial->releases,
                                                        g_array_index(root, RootEntry, i).binary));
    for (guint i = 0; i < trial->clashes->len; i++) {
        const Clash *clash = &g_array_index(trial->clashes, Clash, i);
        if (!g_hash_table_contains(installed, clash->one) ||
            !g_hash_table_contains(installed, clash->other))
            continue;
        g_autofree char *reason =
            g_strdup_printf("%s and %s have different files at %s", clash->one->rpm->name,
                            clash->other->rpm->name, clash->path);
        report(trial, release, reason);
    }
}

static void report_failure(const Trial *trial, const Release *release, const Finding *cause)
{
    g_autofree char *name = cause->dependency ? dependency_name(cause->dependency) : NULL;
    gboolean is_unknown = name && !platform_covers(trial->platform, name);
    g_autofree char *reason = g_strconcat(
        cause->message,
        is_unknown ? "\nthe snapshot does not know that name; give --env real repositories" : NULL,
        NULL);
    report(trial, release, reason)->dependency = g_strdup(cause->dependency);
}

static gboolean try_release(const Trial *trial, const Release *release, GError **error)
{
    g_autoptr(GPtrArray) wanted = g_ptr_array_new();
    g_ptr_array_add(wanted, g_hash_table_lookup(trial->binaries, release));
    if (!wanted->pdata[0]) {
        report(trial, release, "it is for another arch, or a module's stream hides its name");
        return TRUE;
    }
    g_autoptr(Resolution) resolution = resolver_install(trial->resolver, wanted, error);
    if (!resolution)
        return FALSE;
    for (guint i = 0; i < resolution->findings->len; i++)
        if (finding_is_error(resolution->findings->pdata[i]))
            report_failure(trial, release, resolution->findings->pdata[i]);
    report_clashes(trial, release, resolution->root);
    return TRUE;
}

static gboolean try_platform(Update *update, Repository *repository, const Platform *platform,
                             const Workspace *workspace, GError **error)
{
    g_autoptr(GPtrArray) repositories = g_ptr_array_new();
    g_ptr_array_add(repositories, repository);
    g_ptr_array_extend(repositories, platform->repositories, NULL, NULL);
    g_autoptr(Resolver) resolver =
        resolver_new(&(ResolverOptions){platform->arch, repositories, .uses_solver = TRUE});
    g_autoptr(GHashTable) releases = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) binaries = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) clashes = g_array_new(FALSE, FALSE, sizeof(Clash));
    Trial trial = {update, platform, resolver, releases, binaries, clashes};
    match_binaries(&trial);
    find_clashes(&trial);
    gboolean fine = TRUE;
    for (guint i = 0; fine && i < update->releases->len; i++) {
        const Release *release = update->releases->pdata[i];
        g_autoptr(GPtrArray) arches = list_arches(update, release, workspace);
        progress_show("resolving %s", release->file);
        if (needs_trial(update, release) && strings_contain(arches, platform->arch))
            fine = try_release(&trial, release, error);
    }
    progress_clear();
    return fine;
}

static gboolean try_update(Update *update, const PublishOptions *options, GError **error)
{
    g_autoptr(Repository) repository = NULL;
    const GPtrArray *platforms = options->environment->platforms;
    for (guint i = 0; i < platforms->len; i++) {
        const Platform *platform = platforms->pdata[i];
        if (platform->distro != update->distro)
            continue;
        if (!repository && !(repository = read_as_repository(update, error)))
            return FALSE;
        if (!try_platform(update, repository, platform, options->workspace, error))
            return FALSE;
    }
    return TRUE;
}

static void add_targets(GArray *targets, const Update *update, const Workspace *workspace)
{
    for (guint i = 0; i < update->releases->len; i++) {
        const Release *release = update->releases->pdata[i];
        g_autoptr(GPtrArray) arches = list_arches(update, release, workspace);
        for (guint j = 0; needs_trial(update, release) && j < arches->len; j++) {
            Target target = {update->distro, arches->pdata[j]};
            g_array_append_val(targets, target);
        }
    }
}

gboolean try_installing(const GPtrArray *updates, const PublishOptions *options, GError **error)
{
    g_autoptr(GArray) targets = g_array_new(FALSE, FALSE, sizeof(Target));
    for (guint i = 0; i < updates->len; i++)
        add_targets(targets, updates->pdata[i], options->workspace);
    if (!environment_load(options->environment, targets, error))
        return FALSE;
    for (guint i = 0; i < updates->len; i++)
        if (!try_update(updates->pdata[i], options, error))
            return FALSE;
    return TRUE;
}
