/* The first stage: from a cell's spec and sources to RPMs that have been verified. */
#include "build/builder.h"
#include "build/host_root.h"
#include "build/install.h"
#include "build/obs_build.h"
#include "build/results.h"
#include "build/schedule.h"
#include "build/sources.h"
#include "build/tree.h"
#include "util/file.h"
#include "util/interrupt.h"
#include "util/text.h"

#define LOG_NAME "build.log"
#define SRPM_LOG_NAME "srpm.log"

static gboolean verify(const BuildOptions *options, BuiltCell *cell, GError **error)
{
    cell->verification = verify_rpms(
        cell->rpms, &(VerifyOptions){cell->record->buildroot, options->ignored_rules}, error);
    if (!cell->verification)
        return FALSE;
    g_autoptr(GPtrArray) errors = strings_new();
    for (guint i = 0; i < cell->verification->packages->len; i++) {
        const VerifiedPackage *package = cell->verification->packages->pdata[i];
        for (guint j = 0; j < package->findings->len; j++) {
            const Finding *finding = package->findings->pdata[j];
            g_autofree char *line = g_strdup_printf(
                "%s: %s: %s [%s]", finding->position.file ? finding->position.file : package->name,
                severity_name(finding->severity), finding->message, finding->rule);
            if (!cell->is_unchanged && !log_append(cell->log, line, error))
                return FALSE;
            if (finding_is_error(finding))
                g_ptr_array_add(errors, g_steal_pointer(&line));
        }
    }
    g_autofree char *lines = strings_join(errors, "\n");
    if (errors->len)
        built_cell_fail(cell, BUILD_VERIFY_FAILED, "it was built, but will not work:", lines);
    return TRUE;
}

/* Starts the record of the RPMs to come. `root` is NULL on the host. */
static gboolean start_record(const BuildOptions *options, BuiltCell *cell, const CleanRoot *root,
                             GError **error)
{
    g_autofree char *host = root ? NULL : host_root_digest(cell, error);
    if (!root && !host)
        return FALSE;
    /* Whoever gives --work wants the tree, and whoever drops --nodeps wants the check. */
    g_autofree char *setting = g_strdup_printf("%s %d %s", root ? root->digest : host,
                                               options->rpmbuild.nodeps, options->work ?: "");
    cell->record = build_record_new(cell->folder);
    cell->record->is_clean = options->clean;
    /* Nobody knows what the tree of a resumed build has been through. */
    if (!options->rpmbuild.resume)
        cell->record->inputs = built_cell_digest(cell, setting);
    if (root)
        strings_add_all(cell->record->root, root->labels);
    return TRUE;
}

static gboolean take_earlier_rpms(BuiltCell *cell)
{
    g_autoptr(BuildRecord) earlier = results_read(cell->folder);
    if (!earlier || !earlier->inputs || g_strcmp0(earlier->inputs, cell->record->inputs) != 0 ||
        !results_are_intact(earlier))
        return FALSE;
    build_record_free(cell->record);
    cell->record = g_steal_pointer(&earlier);
    strings_add_all(cell->rpms, cell->record->rpms);
    results_put_log_back(cell);
    tree_drop(cell->folder);
    cell->is_unchanged = TRUE;
    cell->status = BUILD_OK;
    return TRUE;
}

/* rpm's %_topdir, as this machine sees it; NULL when obs-build has not got that far. */
static char *find_topdir(const BuildOptions *options, const BuiltCell *cell)
{
    char *outside = NULL;
    if (options->clean)
        g_free(obs_build_topdir(cell->tree, &outside));
    return options->clean ? outside : g_strdup(cell->tree);
}

static void find_rpms(const char *folder, GPtrArray *paths)
{
    g_autoptr(GPtrArray) names = file_list_dir(folder);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
        if (g_file_test(path, G_FILE_TEST_IS_SYMLINK))
            continue;
        if (g_str_has_suffix(path, ".rpm"))
            g_ptr_array_add(paths, g_steal_pointer(&path));
        else
            find_rpms(path, paths);
    }
}

static GPtrArray *find_built_rpms(const BuildOptions *options, const BuiltCell *cell)
{
    GPtrArray *paths = strings_new();
    g_autofree char *top = find_topdir(options, cell);
    g_autofree char *folder = top ? g_build_filename(top, "RPMS", NULL) : NULL;
    if (folder)
        find_rpms(folder, paths);
    return paths;
}

static gboolean fill_tree(const BuildOptions *options, BuiltCell *cell, GError **error)
{
    if (!tree_make(cell, options, error))
        return FALSE;
    g_autoptr(GPtrArray) stale = find_built_rpms(options, cell);
    for (guint i = 0; i < stale->len; i++)
        file_remove_tree(stale->pdata[i]);
    g_autofree char *sources = options->clean ? obs_build_sources(cell->tree)
                                              : g_build_filename(cell->tree, "SOURCES", NULL);
    g_autofree char *specs =
        options->clean ? g_strdup(sources) : g_build_filename(cell->tree, "SPECS", NULL);
    return built_cell_copy_files(cell, sources, error) && built_cell_write_spec(cell, specs, error);
}

static gboolean add_commands(const BuildOptions *options, BuiltCell *cell, const CleanRoot *root,
                             GPtrArray *commands, GError **error)
{
    if (!fill_tree(options, cell, error))
        return FALSE;
    g_autoptr(GError) failure = NULL;
    if (!root)
        g_ptr_array_add(commands, rpmbuild_command(cell, &options->rpmbuild));
    else if (!obs_build_add_build(commands, cell, root, &options->rpmbuild, &failure))
        built_cell_fail(cell, BUILD_SOURCE_FAILED, "cannot fetch its root:", failure->message);
    if (commands->len)
        results_set_log_aside(cell);
    else
        g_clear_pointer(&cell->log, g_free);
    return interrupt_check(error);
}

static gboolean begin(gpointer data, BuiltCell *cell, GPtrArray *commands, GError **error)
{
    const Builder *builder = data;
    const BuildOptions *options = builder->options;
    gboolean srpm = options->rpmbuild.srpm;
    if (cell->status == BUILD_PENDING && !srpm && !built_cell_provide_needs(cell, options, error))
        return FALSE;
    if (cell->status != BUILD_PENDING)
        return TRUE;
    g_autoptr(CleanRoot) root = NULL;
    if (options->clean &&
        !(root = clean_root_to_build(builder_get_supply(builder, cell), cell, error)))
        return FALSE;
    if (root && root->problems) {
        built_cell_fail(cell, BUILD_UNRESOLVABLE, "it has no build root:", root->problems);
        return TRUE;
    }
    if (root)
        clean_root_mention_earlier(root, cell, "builds against", builder->cells);
    cell->log = g_build_filename(cell->folder, srpm ? SRPM_LOG_NAME : LOG_NAME, NULL);
    if (!built_cell_write_spec(cell, cell->folder, error) ||
        (!srpm && !start_record(options, cell, root, error)))
        return FALSE;
    return (!srpm && !options->force && take_earlier_rpms(cell)) ||
           add_commands(options, cell, root, commands, error);
}

static gboolean take_new_rpms(const BuildOptions *options, BuiltCell *cell,
                              const GPtrArray *commands, GError **error)
{
    for (guint i = 0; i < commands->len; i++)
        cell->seconds += ((LoggedCommand *)commands->pdata[i])->run.seconds;
    const LoggedRun *run = &((LoggedCommand *)commands->pdata[commands->len - 1])->run;
    g_autoptr(GPtrArray) built = find_built_rpms(options, cell);
    cell->status = BUILD_OK;
    if (run->status != 0)
        built_cell_fail(cell, BUILD_FAILED,
                        options->clean ? "obs-build failed:" : "rpmbuild failed:", run->excerpt);
    else if (!built->len)
        built_cell_fail(cell, BUILD_FAILED, "rpmbuild made no RPM", NULL);
    if (!options->clean && strstr(cell->details->str, "Failed build dependencies"))
        g_string_append(cell->details,
                        "\nfix: install those, or give --clean to build in a root that has them, "
                        "or --nodeps if they are here without their RPMs");
    if (cell->status != BUILD_OK)
        return TRUE;
    g_autofree char *top =
        options->clean ? obs_build_topdir(cell->tree, NULL) : g_strdup(cell->tree);
    if (cell->record)
        cell->record->buildroot = g_build_filename(top, "BUILDROOT", NULL);
    return results_replace(cell, built, error);
}

static gboolean end(gpointer data, BuiltCell *cell, const GPtrArray *commands, GError **error)
{
    const Builder *builder = data;
    const BuildOptions *options = builder->options;
    if (commands->len && !take_new_rpms(options, cell, commands, error))
        return FALSE;
    if (cell->rpms->len && cell->record &&
        (!verify(options, cell, error) ||
         (options->clean &&
          !root_supply_put(builder_get_supply(builder, cell), cell->record, error))))
        return FALSE;
    gboolean is_worth_keeping = build_status_is_failure(cell->status) && !options->rpmbuild.srpm &&
                                (commands->len || options->rpmbuild.resume);
    if (cell->tree && !is_worth_keeping) {
        tree_drop(cell->folder);
        g_clear_pointer(&cell->tree, g_free);
    }
    options->on_built(cell);
    return TRUE;
}

gboolean builder_compile(Builder *builder, GError **error)
{
    const BuildStage stage = {"building", TRUE, begin, end, builder};
    return build_stage_run(&stage, builder->cells, builder->options->at_once, error);
}
