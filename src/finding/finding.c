#include "finding/finding.h"

#include "util/text.h"
#include "util/url.h"

char *position_to_text(const Position *position)
{
    GString *text = g_string_new(position->file);
    if (position->line)
        g_string_append_printf(text, ":%d", position->line);
    if (position->line && position->column)
        g_string_append_printf(text, ":%d", position->column);
    if (!position->line && position->key_path && *position->key_path)
        g_string_append_printf(text, ": %s", position->key_path);
    return g_string_free(text, FALSE);
}

const char *severity_name(Severity severity)
{
    return severity >= SEVERITY_ERROR ? "error" : "warning";
}

Finding *finding_new_valist(Severity severity, const char *rule, const Position *position,
                            const char *format, va_list args)
{
    Finding *finding = g_new(Finding, 1);
    *finding =
        (Finding){severity, rule, .message = urls_hide_logins(g_strdup_vprintf(format, args)),
                  .cells = g_ptr_array_new(), .chain = strings_new()};
    if (position)
        finding->position = (Position){g_intern_string(position->file), position->line,
                                       position->column, g_intern_string(position->key_path)};
    return finding;
}

Finding *finding_new(Severity severity, const char *rule, const Position *position,
                     const char *format, ...)
{
    va_list args;
    va_start(args, format);
    Finding *finding = finding_new_valist(severity, rule, position, format, args);
    va_end(args);
    return finding;
}

void finding_free(Finding *finding)
{
    if (!finding)
        return;
    g_free(finding->message);
    g_free(finding->fix);
    g_free(finding->package);
    g_ptr_array_unref(finding->cells);
    g_free(finding->waiver_reason);
    g_free(finding->dependency);
    g_ptr_array_unref(finding->chain);
    json_decref(finding->details);
    g_free(finding);
}

GPtrArray *finding_list_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)finding_free);
}

gboolean finding_is_error(const Finding *finding)
{
    return finding->severity >= SEVERITY_ERROR;
}

gboolean finding_is_open(const Finding *finding)
{
    return !finding->waiver_reason && !finding->is_known;
}

guint finding_list_count(const GPtrArray *list, Severity severity)
{
    guint count = 0;
    for (guint i = 0; i < list->len; i++) {
        const Finding *finding = list->pdata[i];
        count +=
            finding_is_open(finding) && finding_is_error(finding) == (severity >= SEVERITY_ERROR);
    }
    return count;
}

int finding_compare_places(gconstpointer a, gconstpointer b)
{
    const Position *first = &(*(const Finding *const *)a)->position;
    const Position *second = &(*(const Finding *const *)b)->position;
    int order = g_strcmp0(first->file, second->file);
    order = order ? order : first->line - second->line;
    return order ? order : first->column - second->column;
}
