#include "build/build.h"

#include <unistd.h>

#include "build/install.h"
#include "cells/sources.h"
#include "util/error.h"
#include "util/file.h"
#include "util/progress.h"
#include "util/scratch.h"
#include "util/text.h"

#define LOG_NAME "build.log"
#define SRPM_LOG_NAME "srpm.log"

typedef struct {
    const BuildOptions *options;
    BuildReport *report;
    GHashTable *by_step;  /* BuildStep to BuiltCell */
    GPtrArray *sources;   /* of Source: every cell's, one cell after another */
    GPtrArray *wanted_by; /* the BuiltCell of each */
    GPtrArray *fetched;   /* a Fetched for each */
} Builder;

void build_report_free(BuildReport *report)
{
    g_ptr_array_unref(report->cells);
    g_clear_pointer(&report->steps, g_ptr_array_unref);
    g_clear_pointer(&report->evaluated, cell_set_free);
    g_date_time_unref(report->started);
    g_free(report);
}

static void builder_clear(Builder *builder)
{
    g_hash_table_unref(builder->by_step);
    g_ptr_array_unref(builder->sources);
    g_ptr_array_unref(builder->wanted_by);
    g_clear_pointer(&builder->fetched, g_ptr_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Builder, builder_clear)

/* All at the start, so that a dead address shows before hours of building. */
static void fetch_sources(Builder *builder)
{
    for (guint i = 0; i < builder->report->cells->len; i++) {
        BuiltCell *cell = builder->report->cells->pdata[i];
        if (cell->status == BUILD_PENDING)
            g_ptr_array_extend_and_steal(builder->sources, cell_remote_sources(cell->step->cell));
        while (builder->wanted_by->len < builder->sources->len)
            g_ptr_array_add(builder->wanted_by, cell);
    }
    builder->fetched = sources_fetch(builder->sources, &builder->options->fetch);
    g_autoptr(GPtrArray) mentioned = strings_new();
    for (guint i = 0; i < builder->fetched->len; i++) {
        const Fetched *fetched = builder->fetched->pdata[i];
        const Source *source = fetched->source;
        g_autofree char *heading = g_strdup_printf("cannot fetch '%s':", source->file);
        if (fetched->error)
            built_cell_fail(builder->wanted_by->pdata[i], BUILD_SOURCE_FAILED, heading,
                            fetched->error->message);
        if (strings_contain(mentioned, source->file))
            continue;
        strings_add_once(mentioned, source->file);
        if (fetched->error)
            g_warning("cannot fetch '%s'; the cells that need it are left out", source->file);
        else if (source->node && !source->sha256)
            g_warning("'%s' has no sha256, so nothing vouches for it", source->file);
    }
}

static GHashTable *gather_files(const Builder *builder, const BuiltCell *cell, GError **error)
{
    g_autoptr(GPtrArray) local = spec_local_files(cell->step->cell->variant, error);
    if (!local)
        return NULL;
    GHashTable *files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (guint i = 0; i < local->len; i++)
        g_hash_table_insert(files, g_path_get_basename(local->pdata[i]), g_strdup(local->pdata[i]));
    for (guint i = 0; i < builder->fetched->len; i++) {
        const Fetched *fetched = builder->fetched->pdata[i];
        if (builder->wanted_by->pdata[i] == cell)
            g_hash_table_insert(files, g_strdup(fetched->source->file), g_strdup(fetched->path));
    }
    return files;
}

static gboolean is_on_host(const BuiltCell *cell)
{
    const Evaluation *evaluation = cell->step->cell->evaluation;
    const char *name = evaluation->packages->len
                           ? ((const BinaryPackage *)evaluation->packages->pdata[0])->name
                           : evaluation->name;
    return rpm_is_installed(name, evaluation->version);
}

static void check_need(const BuildOptions *options, BuiltCell *cell, const BuiltCell *need)
{
    g_autofree char *heading = NULL;
    if (!need->rpms->len || need->status == BUILD_INSTALL_FAILED) {
        heading = g_strdup_printf("it needs %s (%s)", need->name, build_status_name(need->status));
        built_cell_fail(cell,
                        need->status == BUILD_NEEDS_INSTALL ? BUILD_NEEDS_INSTALL
                                                            : BUILD_DEPENDENCY_FAILED,
                        heading, NULL);
    } else if (!options->install && is_on_host(need)) {
        g_message("%s builds against the %s that was installed before", cell->name, need->name);
    } else if (!options->install) {
        heading = g_strdup_printf("it needs %s installed, which only --install does", need->name);
        built_cell_fail(cell, BUILD_NEEDS_INSTALL, heading, NULL);
    }
}

/* Fails the cell if it cannot have what it builds against. */
static gboolean provide_needs(const Builder *builder, BuiltCell *cell, GError **error)
{
    g_autoptr(GPtrArray) needs = g_ptr_array_new();
    for (guint i = 0; i < cell->step->needs->len; i++) {
        BuiltCell *need = g_hash_table_lookup(builder->by_step, cell->step->needs->pdata[i]);
        /* In a cycle, one has to start from what the host has. */
        if (need->status != BUILD_PENDING)
            g_ptr_array_add(needs, need);
    }
    if (builder->options->install && !built_cells_install(needs, builder->options, error))
        return FALSE;
    for (guint i = 0; i < needs->len; i++)
        check_need(builder->options, cell, needs->pdata[i]);
    return TRUE;
}

static gboolean verify(const BuildOptions *options, BuiltCell *cell, const char *work,
                       GError **error)
{
    g_autofree char *build_root = g_build_filename(work, "BUILDROOT", NULL);
    cell->verification =
        verify_rpms(cell->rpms, &(VerifyOptions){build_root, options->ignored_rules}, error);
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
            if (!log_append(cell->log, line, error))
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

static char *cell_folder(const char *root, const BuiltCell *cell)
{
    const Target *target = &cell->step->cell->target;
    return g_build_filename(root, target->distro->name, target->arch, cell->name, NULL);
}

/* So that nothing from an earlier run passes for a result of this one. */
static void clear_output(const char *folder, gboolean srpm)
{
    g_autoptr(GPtrArray) names = file_list_dir(folder);
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (g_str_equal(name, srpm ? SRPM_LOG_NAME : LOG_NAME) ||
            (g_str_has_suffix(name, ".rpm") && g_str_has_suffix(name, "src.rpm") == srpm))
            unlink(path);
    }
}

static gboolean run_rpmbuild(const Builder *builder, BuiltCell *cell, GHashTable *files,
                             const char *output, GError **error)
{
    const BuildOptions *options = builder->options;
    g_autoptr(Scratch) scratch = options->work ? NULL : scratch_new(NULL, error);
    if (!options->work && !scratch)
        return FALSE;
    g_autofree char *work =
        scratch ? g_canonicalize_filename(scratch->path, NULL) : cell_folder(options->work, cell);
    g_autofree char *top = g_build_filename(work, "rpmbuild", NULL);
    file_remove_tree(top);
    cell->log = g_build_filename(output, options->rpmbuild.srpm ? SRPM_LOG_NAME : LOG_NAME, NULL);

    const Cell *planned = cell->step->cell;
    const RpmbuildJob job = {planned, planned->spec, files, top, output, cell->log};
    g_auto(LoggedRun) run = {0};
    if (!rpmbuild_run(&job, &options->rpmbuild, &run, cell->rpms, error))
        return FALSE;
    cell->seconds = run.seconds;
    cell->status = BUILD_OK;
    if (run.status != 0)
        built_cell_fail(cell, BUILD_FAILED, "rpmbuild failed:", run.tail);
    else if (!cell->rpms->len)
        built_cell_fail(cell, BUILD_FAILED, "rpmbuild made no RPM", NULL);
    return cell->status != BUILD_OK || options->rpmbuild.srpm || verify(options, cell, top, error);
}

static gboolean build_cell(const Builder *builder, BuiltCell *cell, GError **error)
{
    const BuildOptions *options = builder->options;
    g_autofree char *output = cell_folder(options->output, cell);
    clear_output(output, options->rpmbuild.srpm);
    if (cell->status == BUILD_PENDING && !options->rpmbuild.srpm &&
        !provide_needs(builder, cell, error))
        return FALSE;
    if (cell->status != BUILD_PENDING)
        return TRUE;
    g_autoptr(GError) missing = NULL;
    g_autoptr(GHashTable) files = gather_files(builder, cell, &missing);
    if (!files) {
        built_cell_fail(cell, BUILD_SOURCE_FAILED, missing->message, NULL);
        return TRUE;
    }
    return run_rpmbuild(builder, cell, files, output, error);
}

static gboolean build_all(const Builder *builder, GError **error)
{
    const BuildOptions *options = builder->options;
    const GPtrArray *cells = builder->report->cells;
    for (guint i = 0; i < cells->len; i++) {
        BuiltCell *cell = cells->pdata[i];
        progress_show("building %s (%u of %u)", cell->name, i + 1, cells->len);
        gboolean went_on = build_cell(builder, cell, error);
        progress_clear();
        if (!went_on)
            return FALSE;
        options->on_built(cell);
    }
    if (options->install && !built_cells_install(cells, options, error))
        return FALSE;
    /* Last, since a module may load others that were not needed to build it. */
    for (guint i = 0; i < cells->len; i++)
        if (!built_cell_test(cells->pdata[i], options, error))
            return FALSE;
    return TRUE;
}

BuildReport *build_cells(const GPtrArray *cells, const BuildOptions *options, GError **error)
{
    g_autoptr(BuildReport) report = g_new(BuildReport, 1);
    *report = (BuildReport){.cells = g_ptr_array_new_with_free_func(built_cell_free),
                            .evaluated = cells_evaluate(cells, &options->cell_options, error),
                            .started = g_date_time_new_now_utc()};
    if (!report->evaluated || !file_make_dir(options->output, error))
        return NULL;
    report->steps = order_cells(report->evaluated->asked);
    g_auto(Builder)
        builder = {options, report, g_hash_table_new(NULL, NULL),
                   g_ptr_array_new_with_free_func((GDestroyNotify)source_free), g_ptr_array_new()};
    for (guint i = 0; i < report->steps->len; i++) {
        BuiltCell *cell = built_cell_new(report->steps->pdata[i]);
        g_ptr_array_add(report->cells, cell);
        g_hash_table_insert(builder.by_step, report->steps->pdata[i], cell);
    }
    fetch_sources(&builder);
    return build_all(&builder, error) ? g_steal_pointer(&report) : NULL;
}
