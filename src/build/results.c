#include "build/results.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

#include "source/fetch.h"
#include "util/error.h"
#include "util/file.h"
#include "util/scratch.h"
#include "util/text.h"

#define RECORD_FORMAT 1
#define LAST_GOOD_LOG "last-good.log"

static char *text_at(const json_t *json, const char *key)
{
    return g_strdup(json_string_value(json_object_get(json, key)));
}

BuildRecord *results_read(const char *folder)
{
    g_autofree char *path = g_build_filename(folder, RESULTS_RECORD, NULL);
    g_autoptr(json_t) json = json_load_file(path, 0, NULL);
    json_t *rpms = json_object_get(json, "rpms");
    if (json_integer_value(json_object_get(json, "format")) != RECORD_FORMAT ||
        !json_object_size(rpms))
        return NULL;
    g_autoptr(BuildRecord) record = build_record_new(folder);
    record->status = text_at(json, "status");
    record->is_clean = json_is_true(json_object_get(json, "clean"));
    record->inputs = text_at(json, "inputs");
    record->tested = text_at(json, "tested");
    record->buildroot = text_at(json, "buildroot");
    g_ptr_array_extend_and_steal(record->root, json_to_strings(json_object_get(json, "root")));
    const char *name = NULL;
    const json_t *checksum = NULL;
    json_object_foreach(rpms, name, checksum)
    {
        char *rpm = g_build_filename(folder, name, NULL);
        g_ptr_array_add(record->rpms, rpm);
        g_ptr_array_add(record->checksums, g_strdup(json_string_value(checksum) ?: ""));
        if (!g_file_test(rpm, G_FILE_TEST_IS_REGULAR))
            return NULL;
    }
    return g_steal_pointer(&record);
}

GPtrArray *results_read_all(const char *folder)
{
    GPtrArray *records = g_ptr_array_new_with_free_func((GDestroyNotify)build_record_free);
    g_autoptr(GPtrArray) names = file_list_dir(folder);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
        BuildRecord *record = results_read(path);
        if (record)
            g_ptr_array_add(records, record);
    }
    return records;
}

gboolean results_are_intact(const BuildRecord *record)
{
    for (guint i = 0; i < record->rpms->len; i++) {
        g_autofree char *checksum = file_sha512(record->rpms->pdata[i]);
        if (g_strcmp0(checksum, record->checksums->pdata[i]) != 0)
            return FALSE;
    }
    return TRUE;
}

gboolean results_write(const BuiltCell *cell, GError **error)
{
    const BuildRecord *record = cell->record;
    json_t *rpms = json_object();
    for (guint i = 0; i < record->rpms->len; i++) {
        g_autofree char *name = g_path_get_basename(record->rpms->pdata[i]);
        json_object_set_new(rpms, name, json_from_text(record->checksums->pdata[i]));
    }
    g_autoptr(json_t) json = json_pack(
        "{si ss sb ss? ss? so so so}", "format", RECORD_FORMAT, "status",
        record->status ?: build_status_name(BUILD_PENDING), "clean", record->is_clean, "inputs",
        record->inputs, "tested", record->tested, "buildroot", json_from_text(record->buildroot),
        "rpms", rpms, "root", json_from_strings(record->root));
    g_autofree char *text = json_dumps(json, JSON_INDENT(2));
    g_autofree char *line = g_strconcat(text, "\n", NULL);
    g_autofree char *path = g_build_filename(cell->folder, RESULTS_RECORD, NULL);
    return file_write(path, line, -1, error);
}

void results_set_log_aside(const BuiltCell *cell)
{
    g_autofree char *record = g_build_filename(cell->folder, RESULTS_RECORD, NULL);
    g_autofree char *aside = g_build_filename(cell->folder, LAST_GOOD_LOG, NULL);
    if (cell->record && access(record, F_OK) == 0 && access(aside, F_OK) != 0)
        (void)rename(cell->log, aside);
    unlink(cell->log);
}

void results_put_log_back(const BuiltCell *cell)
{
    g_autofree char *aside = g_build_filename(cell->folder, LAST_GOOD_LOG, NULL);
    (void)rename(aside, cell->log);
}

/* Source RPMs and binary ones come from runs of their own, and neither replaces the other. */
static void remove_earlier(const BuiltCell *cell)
{
    gboolean are_sources = g_str_has_suffix(cell->rpms->pdata[0], "src.rpm");
    g_autoptr(GPtrArray) names = file_list_dir(cell->folder);
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        g_autofree char *path = g_build_filename(cell->folder, name, NULL);
        if (g_str_has_suffix(name, ".rpm") ? g_str_has_suffix(name, "src.rpm") == are_sources &&
                                                 !strings_contain(cell->rpms, path)
                                           : !are_sources && g_str_equal(name, LAST_GOOD_LOG))
            unlink(path);
    }
}

gboolean results_replace(BuiltCell *cell, const GPtrArray *paths, GError **error)
{
    g_autoptr(Scratch) scratch = scratch_new(cell->folder, error);
    g_autoptr(GPtrArray) copies = strings_new();
    for (guint i = 0; scratch && i < paths->len; i++) {
        g_autofree char *name = g_path_get_basename(paths->pdata[i]);
        /* With no suffix, nothing takes it for an RPM if we are killed. */
        g_ptr_array_add(copies, g_strdup_printf("%s/%u", scratch->path, i));
        g_ptr_array_add(cell->rpms, g_build_filename(cell->folder, name, NULL));
        if (!source_copy(paths->pdata[i], copies->pdata[i], error))
            return FALSE;
        if (cell->record) {
            g_ptr_array_add(cell->record->rpms, g_strdup(cell->rpms->pdata[i]));
            g_ptr_array_add(cell->record->checksums, file_sha512(copies->pdata[i]));
        }
    }
    /* It says "pending" until the RPMs have passed all that is run. */
    if (!scratch || (cell->record && !results_write(cell, error)))
        return FALSE;
    for (guint i = 0; i < copies->len; i++)
        if (rename(copies->pdata[i], cell->rpms->pdata[i]) != 0)
            return error_set(error, "cannot write '%s': %s", (char *)cell->rpms->pdata[i],
                             g_strerror(errno));
    remove_earlier(cell);
    return TRUE;
}
