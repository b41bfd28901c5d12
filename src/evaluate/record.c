#include "evaluate/record.h"

#include <stdlib.h>
#include <string.h>

#include "util/text.h"

void record_add(GString *record, Field field, const char *text)
{
    g_string_append_c(record, (char)field);
    g_string_append_len(record, text, (gssize)strlen(text) + 1);
}

void record_add_message(GString *record, gboolean is_error, const char *file, int line,
                        const char *text)
{
    record_add(record, is_error ? FIELD_ERROR : FIELD_WARNING, text);
    if (file)
        record_add(record, FIELD_MESSAGE_FILE, file);
    g_autofree char *number = g_strdup_printf("%d", line);
    record_add(record, FIELD_MESSAGE_LINE, number);
}

static gpointer latest(const GPtrArray *array)
{
    return array->len ? array->pdata[array->len - 1] : NULL;
}

static void add_once(GPtrArray *list, char *text)
{
    if (!strings_contain(list, text))
        g_ptr_array_add(list, text);
}

static gboolean read_package_field(BinaryPackage *package, Field field, char *text)
{
    GPtrArray *list = NULL;
    switch (field) {
    case FIELD_PACKAGE_EVR:
        package->evr = text;
        return TRUE;
    case FIELD_PACKAGE_ARCH:
        package->arch = text;
        return TRUE;
    case FIELD_REQUIRES:
        list = package->requires
        ;
        break;
    case FIELD_PROVIDES:
        list = package->provides;
        break;
    case FIELD_CONFLICTS:
        list = package->conflicts;
        break;
    case FIELD_OBSOLETES:
        list = package->obsoletes;
        break;
    case FIELD_RECOMMENDS:
        list = package->recommends;
        break;
    case FIELD_SUPPLEMENTS:
        list = package->supplements;
        break;
    case FIELD_FILE:
        list = package->files;
        break;
    case FIELD_BARE_FILE:
        list = package->bare_files;
        break;
    case FIELD_DOCUMENT:
        list = package->documents;
        break;
    case FIELD_FILE_LIST:
        package->has_file_list = TRUE;
        return TRUE;
    default:
        return FALSE;
    }
    g_ptr_array_add(list, text);
    return TRUE;
}

static gboolean read_message_field(GPtrArray *messages, Field field, char *text)
{
    Finding *message = latest(messages);
    if (field == FIELD_ERROR || field == FIELD_WARNING) {
        g_ptr_array_add(
            messages,
            rpm_message_new(field == FIELD_ERROR ? SEVERITY_ERROR : SEVERITY_WARNING, text));
    } else if (!message) {
        return FALSE;
    } else if (field == FIELD_MESSAGE_FILE) {
        message->position.file = g_intern_string(text);
    } else {
        message->position.line = (int)strtol(text, NULL, 10);
    }
    return TRUE;
}

static gboolean read_spec_file(GPtrArray *files, const char *text)
{
    char *end = NULL;
    SpecFile file = {.number = (int)strtol(text, &end, 10)};
    if (*end != ' ')
        return FALSE;
    file.location = end + 1;
    g_ptr_array_add(files, g_memdup2(&file, sizeof file));
    return TRUE;
}

static char **text_of(Evaluation *evaluation, Field field)
{
    return field == FIELD_NAME      ? &evaluation->name
           : field == FIELD_VERSION ? &evaluation->version
           : field == FIELD_RELEASE ? &evaluation->release
           : field == FIELD_EVR     ? &evaluation->evr
           : field == FIELD_SUMMARY ? &evaluation->summary
           : field == FIELD_LICENSE ? &evaluation->license
           : field == FIELD_URL     ? &evaluation->url
           : field == FIELD_TEXT    ? &evaluation->text
                                    : NULL;
}

static GPtrArray *list_of(const Evaluation *evaluation, Field field)
{
    return field == FIELD_BUILD_REQUIRES    ? evaluation->build_requires
           : field == FIELD_BUILD_CONFLICTS ? evaluation->build_conflicts
           : field == FIELD_PREREQUIRES     ? evaluation->prerequires
           : field == FIELD_BUILD_IGNORE    ? evaluation->build_ignores
           : field == FIELD_UNKNOWN_ARCHES  ? evaluation->unknown_arches
           : field == FIELD_MACRO           ? evaluation->macros
           : field == FIELD_OBS_REQUIRES    ? evaluation->obs_requires
                                            : NULL;
}

__attribute__((nonnull)) static gboolean read_field(Evaluation *evaluation, Field field, char *text)
{
    if (text_of(evaluation, field))
        *text_of(evaluation, field) = text;
    else if (list_of(evaluation, field))
        add_once(list_of(evaluation, field), text);
    else if (field == FIELD_GENERATES)
        evaluation->generates_build_requires = TRUE;
    else if (field == FIELD_PACKAGE)
        evaluation_add_package(evaluation)->name = text;
    else if (field == FIELD_SOURCE || field == FIELD_PATCH)
        return read_spec_file(field == FIELD_SOURCE ? evaluation->sources : evaluation->patches,
                              text);
    else if (g_ascii_isupper(field))
        return read_message_field(evaluation->messages, field, text);
    else
        return evaluation->packages->len &&
               read_package_field(latest(evaluation->packages), field, text);
    return TRUE;
}

Evaluation *record_decode(GBytes *record)
{
    gsize size = 0;
    char *data = (char *)g_bytes_get_data(record, &size);
    if (!size || data[size - 1])
        return NULL;
    g_autoptr(Evaluation) evaluation = evaluation_new(record);
    char *at = data;
    for (; at < data + size && *at != FIELD_STATUS; at += strlen(at) + 1)
        if (!*at || !read_field(evaluation, (Field)*at, at + 1))
            return NULL;
    for (int status = EVALUATION_OK; at < data + size && status <= EVALUATION_BROKEN; status++) {
        evaluation->status = status;
        if (g_str_equal(at + 1, evaluation_status_name(status)))
            return g_steal_pointer(&evaluation);
    }
    return NULL;
}
