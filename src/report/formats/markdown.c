#include "report/formats/markdown.h"

#include <string.h>

#include "report/output.h"
#include "util/text.h"

/* These few mean nothing inside a word, and names are full of them. */
static gboolean is_harmless(const char *text, const char *at)
{
    if (!g_ascii_ispunct(*at) || strchr(",;'\"/?%", *at))
        return TRUE;
    if (*at == ':')
        return at[1] == ' ';
    return strchr("-._", *at) && at > text && g_ascii_isalnum(at[-1]) && g_ascii_isalnum(at[1]);
}

/* On one line. */
static char *escape(const char *raw)
{
    g_autofree char *text = g_strstrip(g_strdelimit(text_printable(raw), "\n\t", ' '));
    GString *out = g_string_new(NULL);
    for (const char *at = text; *at; at++) {
        if (!is_harmless(text, at))
            g_string_append_c(out, '\\');
        g_string_append_c(out, *at);
    }
    return g_string_free(out, FALSE);
}

static void print_escaped(const char *before, const char *text, const char *after)
{
    g_autofree char *escaped = escape(text);
    output_print("%s%s%s", before, escaped, after);
}

void markdown_print_paragraph(const char *text)
{
    print_escaped("", text, "\n\n");
}

void markdown_print_table(const GPtrArray *rows)
{
    for (guint i = 0; i < rows->len; i++) {
        for (char **text = rows->pdata[i]; *text; text++)
            print_escaped("| ", *text, text[1] ? " " : " |\n");
        for (char **text = rows->pdata[i]; !i && *text; text++)
            output_print("|---%s", text[1] ? "" : "|\n");
    }
}

void markdown_print_code(const char *text)
{
    gsize longest = 2;
    for (const char *at = text; (at = strchr(at, '`')); at += strspn(at, "`"))
        longest = MAX(longest, strspn(at, "`"));
    g_autofree char *fence = g_strnfill(longest + 1, '`');
    g_autofree char *body = g_strchomp(g_strdup(text));
    output_print("%s\n%s\n%s\n\n", fence, body, fence);
}

void markdown_print_grid(const Grid *grid, const char *title)
{
    g_auto(GridTable) table = grid_tabulate(grid);
    g_autofree char *totals = grid_totals(grid);
    print_escaped("## ", title, "\n\n");
    markdown_print_paragraph(totals);
    output_print("| package |");
    for (guint i = 0; i < table.columns->len; i++) {
        const GridEntry *target = table.columns->pdata[i];
        print_escaped(" ", target->distro, " ");
        print_escaped("", target->arch, " |");
    }
    output_print("\n|");
    for (guint i = 0; i <= table.columns->len; i++)
        output_print("---|");
    for (guint row = 0; row < table.rows->len; row++) {
        print_escaped("\n| ", table.rows->pdata[row], " |");
        for (guint column = 0; column < table.columns->len; column++) {
            const GridSquare *square = grid_table_square(&table, row, column);
            g_autofree char *text = grid_square_text(square);
            gboolean fails = square->outcome == OUTCOME_FAILED;
            print_escaped(fails ? " **" : " ", text, fails ? "** |" : " |");
        }
    }
    output_print("\n\n");
}

void markdown_print_details(const Grid *grid)
{
    g_autoptr(GHashTable) printed = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < grid->entries->len; i++) {
        const GridEntry *entry = &g_array_index(grid->entries, GridEntry, i);
        if (entry->outcome != OUTCOME_FAILED || !entry->details ||
            !g_hash_table_add(printed, (gpointer)entry->details))
            continue;
        g_autoptr(GPtrArray) names = strings_new();
        for (guint j = i; j < grid->entries->len; j++) {
            const GridEntry *other = &g_array_index(grid->entries, GridEntry, j);
            if (other->outcome == OUTCOME_FAILED && other->details == entry->details)
                g_ptr_array_add(
                    names, g_strdup_printf("%s on %s %s", other->name, other->distro, other->arch));
        }
        g_autofree char *list = strings_join(names, ", ");
        markdown_print_paragraph(list);
        markdown_print_code(entry->details);
    }
}
