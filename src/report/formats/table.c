#include "report/formats/table.h"

#include "report/formats/markdown.h"
#include "report/output.h"
#include "util/pattern.h"
#include "util/text.h"

static void add_row(GPtrArray *table, const char *const *values, guint count)
{
    char **row = g_new0(char *, count + 1);
    for (guint i = 0; i < count; i++)
        row[i] = g_strstrip(g_strdelimit(text_printable(values[i] ?: ""), "\n\t", ' '));
    g_ptr_array_add(table, row);
}

GPtrArray *table_new(const char *const *headings)
{
    GPtrArray *table = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    add_row(table, headings, g_strv_length((char **)headings));
    return table;
}

void table_add(GPtrArray *table, const char *const *values)
{
    add_row(table, values, g_strv_length(table->pdata[0]));
}

static void print_columns(const GPtrArray *table)
{
    g_autofree glong *widths = g_new0(glong, g_strv_length(table->pdata[0]));
    for (guint i = 0; i < table->len; i++) {
        char **row = table->pdata[i];
        for (guint j = 0; row[j]; j++)
            widths[j] = MAX(widths[j], g_utf8_strlen(row[j], -1));
    }
    for (guint i = 0; i < table->len; i++) {
        char **row = table->pdata[i];
        g_autoptr(GString) line = g_string_new(NULL);
        for (guint j = 0; row[j]; j++)
            g_string_append_printf(line, "%s%*s", row[j],
                                   (int)(widths[j] - g_utf8_strlen(row[j], -1)) + 2, "");
        output_print_coloured(i ? COLOUR_NONE : COLOUR_BOLD, "%s\n", g_strchomp(line->str));
    }
}

/* Quotes do not keep a spreadsheet from running =1+1, or from reading 8.10 as 8.1 and 1.2.3 as a
 * date. An apostrophe does. */
static void print_csv_row(char *const *row)
{
    for (char *const *value = row; *value; value++) {
        gboolean acts = pattern_matches("^(?:[=+@'-]|\\.?\\d)", *value);
        g_autofree char *doubled = text_replace(*value, "\"", "\"\"");
        output_print("\"%s%s\"%s", acts ? "'" : "", doubled, value[1] ? "," : "\n");
    }
}

void table_print(const GPtrArray *table, Format format)
{
    if (format == FORMAT_MARKDOWN)
        markdown_print_table(table);
    else if (format == FORMAT_CSV)
        for (guint i = 0; i < table->len; i++)
            print_csv_row(table->pdata[i]);
    else
        print_columns(table);
}
