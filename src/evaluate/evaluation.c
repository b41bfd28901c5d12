#include "evaluate/evaluation.h"

#include <string.h>

#define PACKAGE_LISTS(package)                                                                     \
    {                                                                                              \
        &(package)->requires, &(package)->provides, &(package)->conflicts, &(package)->obsoletes,  \
            &(package)->recommends, &(package)->supplements, &(package)->files,                    \
            &(package)->bare_files, &(package)->documents                                          \
    }

static void binary_package_free(gpointer data)
{
    GPtrArray **lists[] = PACKAGE_LISTS((BinaryPackage *)data);
    for (gsize i = 0; i < G_N_ELEMENTS(lists); i++)
        g_ptr_array_unref(*lists[i]);
    g_free(data);
}

BinaryPackage *evaluation_add_package(Evaluation *evaluation)
{
    BinaryPackage *package = g_new0(BinaryPackage, 1);
    GPtrArray **lists[] = PACKAGE_LISTS(package);
    for (gsize i = 0; i < G_N_ELEMENTS(lists); i++)
        *lists[i] = g_ptr_array_new();
    g_ptr_array_add(evaluation->packages, package);
    return package;
}

Evaluation *evaluation_new(GBytes *record)
{
    Evaluation *evaluation = g_rc_box_new0(Evaluation);
    evaluation->messages = finding_list_new();
    evaluation->build_requires = g_ptr_array_new();
    evaluation->build_conflicts = g_ptr_array_new();
    evaluation->prerequires = g_ptr_array_new();
    evaluation->build_ignores = g_ptr_array_new();
    evaluation->obs_requires = g_ptr_array_new();
    evaluation->unknown_arches = g_ptr_array_new();
    evaluation->packages = g_ptr_array_new_with_free_func(binary_package_free);
    evaluation->sources = g_ptr_array_new_with_free_func(g_free);
    evaluation->patches = g_ptr_array_new_with_free_func(g_free);
    evaluation->macros = g_ptr_array_new();
    evaluation->record = g_bytes_ref(record);
    return evaluation;
}

static void evaluation_clear(gpointer data)
{
    Evaluation *evaluation = data;
    GPtrArray *lists[] = {
        evaluation->messages,       evaluation->build_requires, evaluation->build_conflicts,
        evaluation->build_ignores,  evaluation->obs_requires,   evaluation->packages,
        evaluation->sources,        evaluation->patches,        evaluation->prerequires,
        evaluation->unknown_arches, evaluation->macros};
    for (gsize i = 0; i < G_N_ELEMENTS(lists); i++)
        g_ptr_array_unref(lists[i]);
    g_bytes_unref(evaluation->record);
}

Evaluation *evaluation_ref(Evaluation *evaluation)
{
    return g_rc_box_acquire(evaluation);
}

void evaluation_unref(Evaluation *evaluation)
{
    if (evaluation)
        g_rc_box_release_full(evaluation, evaluation_clear);
}

const char *evaluation_status_name(EvaluationStatus status)
{
    static const char *const names[] = {"ok", "excluded", "broken"};
    return names[status];
}

const Finding *evaluation_get_error(const Evaluation *evaluation)
{
    for (guint i = 0; i < evaluation->messages->len; i++) {
        const Finding *message = evaluation->messages->pdata[i];
        if (finding_is_error(message))
            return message;
    }
    return NULL;
}

const Finding *evaluation_get_fatal_error(const Evaluation *evaluation)
{
    for (guint i = 0; i < evaluation->messages->len; i++) {
        const Finding *message = evaluation->messages->pdata[i];
        if (finding_is_error(message) &&
            (evaluation->status == EVALUATION_BROKEN || message->rule == RPM_NO_SUCH_PATCH ||
             message->rule == RPM_NO_SUCH_SOURCE || message->rule == RPM_BAD_PREP))
            return message;
    }
    return NULL;
}

int evaluation_get_error_line(const Evaluation *evaluation, const Finding *error)
{
    guint index = 0;
    g_ptr_array_find(evaluation->messages, error, &index);
    int line = error->position.line;
    for (; !line && evaluation->status == EVALUATION_BROKEN && index < evaluation->messages->len;
         index++) {
        const Finding *next = evaluation->messages->pdata[index];
        line = finding_is_error(next) ? next->position.line : 0;
    }
    return line;
}

const char *spec_file_name(const SpecFile *file)
{
    const char *slash = strrchr(file->location, '/');
    return slash ? slash + 1 : file->location;
}

gboolean spec_file_has_address(const SpecFile *file)
{
    return strstr(file->location, "://") != NULL;
}

const SpecFile *evaluation_find_file(const Evaluation *evaluation, const char *name)
{
    const GPtrArray *lists[] = {evaluation->sources, evaluation->patches};
    for (gsize i = 0; i < G_N_ELEMENTS(lists); i++)
        for (guint j = 0; j < lists[i]->len; j++)
            if (g_str_equal(spec_file_name(lists[i]->pdata[j]), name))
                return lists[i]->pdata[j];
    return NULL;
}

gboolean evaluation_makes_package(const Evaluation *evaluation, const char *name)
{
    for (guint i = 0; i < evaluation->packages->len; i++)
        if (g_str_equal(((BinaryPackage *)evaluation->packages->pdata[i])->name, name))
            return TRUE;
    return FALSE;
}
