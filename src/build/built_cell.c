#include "build/built_cell.h"

#include "util/text.h"

const char *build_status_name(BuildStatus status)
{
    static const char *const names[] = {"pending",        "ok",
                                        "excluded",       "broken",
                                        "source-failed",  "dependency-failed",
                                        "needs-install",  "unresolvable",
                                        "failed",         "verify-failed",
                                        "install-failed", "test-failed"};
    return names[status];
}

gboolean build_status_is_failure(BuildStatus status)
{
    return status > BUILD_EXCLUDED;
}

static void test_outcome_free(gpointer data)
{
    TestOutcome *outcome = data;
    g_free(outcome->name);
    logged_run_clear(&outcome->run);
    g_free(outcome);
}

BuildRecord *build_record_new(const char *folder)
{
    BuildRecord *record = g_new(BuildRecord, 1);
    *record = (BuildRecord){.folder = g_strdup(folder),
                            .rpms = strings_new(),
                            .checksums = strings_new(),
                            .root = strings_new()};
    return record;
}

void build_record_free(BuildRecord *record)
{
    g_free(record->folder);
    g_free(record->status);
    g_free(record->inputs);
    g_free(record->tested);
    g_free(record->buildroot);
    g_ptr_array_unref(record->rpms);
    g_ptr_array_unref(record->checksums);
    g_ptr_array_unref(record->root);
    g_free(record);
}

char *cell_results_folder(const Cell *cell, const char *output)
{
    g_autofree char *name = cell_obs_name(cell);
    return g_build_filename(output, cell->target.distro->name, cell->target.arch, name, NULL);
}

BuiltCell *built_cell_new(const BuildStep *step, const char *output)
{
    BuiltCell *cell = g_new(BuiltCell, 1);
    *cell = (BuiltCell){.step = step,
                        .name = cell_obs_name(step->cell),
                        .folder = cell_results_folder(step->cell, output),
                        .needs = g_ptr_array_new(),
                        .files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                        .details = g_string_new(NULL),
                        .rpms = strings_new(),
                        .tests = g_ptr_array_new_with_free_func(test_outcome_free)};
    const Evaluation *evaluation = step->cell->evaluation;
    if (evaluation->status == EVALUATION_EXCLUDED)
        cell->status = BUILD_EXCLUDED;
    if (evaluation->status == EVALUATION_BROKEN)
        built_cell_fail(cell, BUILD_BROKEN,
                        "its spec does not parse:", evaluation_get_error(evaluation)->message);
    return cell;
}

void built_cell_free(gpointer data)
{
    BuiltCell *cell = data;
    g_free(cell->name);
    g_free(cell->folder);
    g_ptr_array_unref(cell->needs);
    g_free(cell->spec);
    g_hash_table_unref(cell->files);
    g_free(cell->tree);
    g_clear_pointer(&cell->record, build_record_free);
    g_string_free(cell->details, TRUE);
    g_free(cell->log);
    g_ptr_array_unref(cell->rpms);
    g_clear_pointer(&cell->verification, verification_free);
    g_ptr_array_unref(cell->tests);
    g_free(cell);
}

void built_cell_fail(BuiltCell *cell, BuildStatus status, const char *heading, const char *lines)
{
    if (!build_status_is_failure(cell->status) || status == BUILD_INSTALL_FAILED)
        cell->status = status;
    g_autofree char *indented = text_replace(lines ? lines : "", "\n", "\n  ");
    g_string_append_printf(cell->details, "%s%s%s%s", cell->details->len ? "\n" : "", heading,
                           *indented ? "\n  " : "", indented);
}
