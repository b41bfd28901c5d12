#include "publish/record.h"

#include <stdlib.h>
#include <string.h>

#include "util/error.h"
#include "util/file.h"
#include "util/pattern.h"
#include "util/text.h"

#define RECORD_FORMAT 1
#define MOST_BYTES (256 * MIB)
#define KEY_ID_LENGTH 16

Record *record_new(void)
{
    Record *record = g_new(Record, 1);
    *record = (Record){.rpms = strings_new(), .metadata = strings_new(), .contents = json_object()};
    return record;
}

void record_free(Record *record)
{
    g_free(record->name);
    g_free(record->url);
    g_free(record->key);
    g_ptr_array_unref(record->rpms);
    g_ptr_array_unref(record->metadata);
    json_decref(record->contents);
    g_free(record);
}

static gboolean are_plain(const GPtrArray *names)
{
    for (guint i = 0; i < names->len; i++)
        if (!file_name_is_plain(names->pdata[i]))
            return FALSE;
    return TRUE;
}

static Record *record_from_json(const json_t *json)
{
    g_autoptr(Record) record = g_new(Record, 1);
    *record = (Record){
        .name = g_strdup(json_string_value(json_object_get(json, "name"))),
        .url = g_strdup(json_string_value(json_object_get(json, "url"))),
        .key = g_strdup(json_string_value(json_object_get(json, "key"))),
        .rpms = json_to_strings(json_object_get(json, "rpms")),
        .metadata = json_to_strings(json_object_get(json, "metadata")),
        .contents = json_incref(json_object_get(json, "contents")),
    };
    gboolean is_sound = json_integer_value(json_object_get(json, "format")) == RECORD_FORMAT &&
                        json_is_array(json_object_get(json, "rpms")) &&
                        json_is_object(record->contents) && record->name &&
                        file_name_is_plain(record->name) && are_plain(record->rpms) &&
                        are_plain(record->metadata) &&
                        (!record->key || pattern_matches("^[0-9A-F]{40,}$", record->key));
    return is_sound ? g_steal_pointer(&record) : NULL;
}

Record *record_load(const char *folder, GError **error)
{
    g_autofree char *link = g_build_filename(folder, "repodata", NULL);
    g_autofree char *path = g_build_filename(link, RECORD_FILE, NULL);
    g_autoptr(GPtrArray) names = file_list_dir(folder);
    if (!names->len)
        return record_new();
    if (!g_file_test(link, G_FILE_TEST_IS_SYMLINK)) {
        error_set(error,
                  "'%s' was not made by 'ohpcgen publish', or has lost its link 'repodata'; "
                  "publish its RPMs to another folder",
                  folder);
        return NULL;
    }
    g_autofree char *text = file_read_text(path, MOST_BYTES, error);
    if (!text)
        return NULL;
    g_autoptr(json_t) json = json_loads(text, 0, NULL);
    Record *record = record_from_json(json);
    if (!record)
        error_set(error,
                  "'%s' is damaged, or from a later ohpcgen; upgrade, or publish the RPMs in '%s' "
                  "to another folder",
                  path, folder);
    return record;
}

gboolean record_write(const Record *record, const char *repodata, GError **error)
{
    g_autoptr(json_t) json =
        json_pack("{si ss so so so so sO}", "format", RECORD_FORMAT, "name", record->name, "url",
                  json_from_text(record->url), "key", json_from_text(record->key), "rpms",
                  json_from_strings(record->rpms), "metadata", json_from_strings(record->metadata),
                  "contents", record->contents);
    g_autofree char *path = g_build_filename(repodata, RECORD_FILE, NULL);
    char *text = json_dumps(json, JSON_INDENT(1));
    gboolean written = file_write(path, text, -1, error);
    free(text);
    return written;
}

char *record_rpm_folder(const Record *record)
{
    if (!record->key)
        return g_strdup("unsigned");
    g_autofree char *id = g_ascii_strdown(record->key + strlen(record->key) - KEY_ID_LENGTH, -1);
    return g_strconcat("signed-", id, NULL);
}

gboolean name_is_rpm_folder(const char *name)
{
    return pattern_matches("^(?:unsigned|signed-[0-9a-f]{16})$", name);
}
