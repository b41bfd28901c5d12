#include "finding/diagnostics.h"

#include "util/error.h"

#define MOST_SHOWN 100

typedef struct {
    char *file;
    int line;
    int column;
    char *text;
} Diagnostic;

struct Diagnostics {
    GArray *items;
    guint count; /* repeats and those past MOST_SHOWN included */
};

static void diagnostic_clear(gpointer data)
{
    Diagnostic *diagnostic = data;
    g_free(diagnostic->file);
    g_free(diagnostic->text);
}

Diagnostics *diagnostics_new(void)
{
    Diagnostics *diagnostics = g_new0(Diagnostics, 1);
    diagnostics->items = g_array_new(FALSE, FALSE, sizeof(Diagnostic));
    g_array_set_clear_func(diagnostics->items, diagnostic_clear);
    return diagnostics;
}

void diagnostics_free(Diagnostics *diagnostics)
{
    g_array_unref(diagnostics->items);
    g_free(diagnostics);
}

G_GNUC_PRINTF(2, 0)
static char *format_line(const Position *position, const char *format, va_list args)
{
    GString *text = g_string_new(position->file);
    if (position->line)
        g_string_append_printf(text, ":%d", position->line);
    if (position->line && position->column)
        g_string_append_printf(text, ":%d", position->column);
    if (!position->line && position->key_path && *position->key_path)
        g_string_append_printf(text, ": %s", position->key_path);
    g_string_append(text, ": error: ");
    g_string_append_vprintf(text, format, args);
    return g_string_free(text, FALSE);
}

/* Variants share most of a description, so one mistake is often met several times. */
static void add_once(Diagnostics *diagnostics, const Position *position, char *text)
{
    diagnostics->count++;
    gboolean wanted = diagnostics->items->len < MOST_SHOWN;
    for (guint i = 0; wanted && i < diagnostics->items->len; i++)
        wanted = !g_str_equal(g_array_index(diagnostics->items, Diagnostic, i).text, text);
    if (!wanted) {
        g_free(text);
        return;
    }
    Diagnostic diagnostic = {g_strdup(position->file), position->line, position->column, text};
    g_array_append_val(diagnostics->items, diagnostic);
}

void diagnostics_add(Diagnostics *diagnostics, const Position *position, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    add_once(diagnostics, position, format_line(position, format, args));
    va_end(args);
}

void diagnostics_add_error(Diagnostics *diagnostics, const GError *error)
{
    gboolean located = g_error_matches(error, OHPCGEN_ERROR, ERROR_LOCATED);
    add_once(diagnostics, &(Position){""},
             g_strconcat(located ? "" : "error: ", error->message, NULL));
}

guint diagnostics_count(const Diagnostics *diagnostics)
{
    return diagnostics->count;
}

static int compare_places(gconstpointer left, gconstpointer right)
{
    const Diagnostic *a = left;
    const Diagnostic *b = right;
    int order = g_strcmp0(a->file, b->file);
    if (order)
        return order;
    return a->line != b->line ? a->line - b->line : a->column - b->column;
}

gboolean diagnostics_check(Diagnostics *diagnostics, GError **error)
{
    if (!diagnostics->count)
        return TRUE;
    g_array_sort(diagnostics->items, compare_places);
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < diagnostics->items->len; i++)
        g_string_append_printf(text, "%s%s", i ? "\n" : "",
                               g_array_index(diagnostics->items, Diagnostic, i).text);
    if (diagnostics->items->len == MOST_SHOWN)
        g_string_append_printf(text, "\nnote: only the first %d mistakes are shown", MOST_SHOWN);
    return error_set_code(error, ERROR_LOCATED, "%s", text->str);
}

gboolean position_error(GError **error, const Position *position, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_autofree char *text = format_line(position, format, args);
    va_end(args);
    return error_set_code(error, ERROR_LOCATED, "%s", text);
}
