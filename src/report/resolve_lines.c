/* Sorting each root by name would take longer than resolving it. So the names of all roots are
 * sorted once, and each root is read off a bitmap in that order. */
#include "report/resolve_lines.h"

#include <string.h>

#include "report/output.h"
#include "util/text.h"

#define WORD_BITS 64

struct RootLines {
    GPtrArray *heads;    /* of char *: each line, less its packages */
    GArray *ids;         /* of int: each line's packages, and then a 0 */
    GPtrArray *binaries; /* of Binary: all that occur */
    GArray *ranks;       /* of guint, by id: not 0 once it occurs, and later its place */
};

RootLines *root_lines_new(void)
{
    RootLines *lines = g_new(RootLines, 1);
    *lines = (RootLines){strings_new(), g_array_new(FALSE, FALSE, sizeof(int)), g_ptr_array_new(),
                         g_array_new(FALSE, TRUE, sizeof(guint))};
    return lines;
}

void root_lines_free(RootLines *lines)
{
    g_ptr_array_unref(lines->heads);
    g_array_unref(lines->ids);
    g_ptr_array_unref(lines->binaries);
    g_array_unref(lines->ranks);
    g_free(lines);
}

static void note_binary(RootLines *lines, const Binary *binary)
{
    if ((guint)binary->id >= lines->ranks->len)
        g_array_set_size(lines->ranks, binary->id + 1);
    guint *rank = &g_array_index(lines->ranks, guint, binary->id);
    if (!*rank)
        g_ptr_array_add(lines->binaries, (gpointer)binary);
    *rank = 1;
}

void root_lines_add(RootLines *lines, const char *label, const Resolution *resolution,
                    const char *failure)
{
    GString *head = g_string_new(NULL);
    g_string_printf(head, "%s\t%s", label, resolution->ok ? "ok" : failure);
    for (guint i = 0; i < resolution->problems->len; i++) {
        const Problem *problem = resolution->problems->pdata[i];
        for (guint j = 0; !problem->is_warning && j < problem->parts->len; j++)
            g_string_append_printf(head, "\t%s", (const char *)problem->parts->pdata[j]);
    }
    g_ptr_array_add(lines->heads, g_string_free(head, FALSE));

    guint next = lines->ids->len;
    g_array_set_size(lines->ids, next + resolution->root->len + 1);
    for (guint i = 0; i < resolution->root->len; i++) {
        const Binary *binary = g_array_index(resolution->root, RootEntry, i).binary;
        note_binary(lines, binary);
        g_array_index(lines->ids, int, next++) = binary->id;
    }
    g_array_index(lines->ids, int, next) = 0;
}

static int compare_names(gconstpointer a, gconstpointer b)
{
    return strcmp((*(const Binary *const *)a)->name, (*(const Binary *const *)b)->name);
}

void root_lines_print(RootLines *lines)
{
    g_ptr_array_sort(lines->binaries, compare_names);
    g_autoptr(GStringChunk) texts = g_string_chunk_new(4096);
    g_autofree const char **names = g_new(const char *, lines->binaries->len);
    gsize room = 1;
    for (guint i = 0; i < lines->binaries->len; i++) {
        const Binary *binary = lines->binaries->pdata[i];
        g_array_index(lines->ranks, guint, binary->id) = i;
        names[i] = g_string_chunk_insert(texts, binary->name);
        room += strlen(binary->name) + 1;
    }
    guint words = lines->binaries->len / WORD_BITS + 1;
    g_autofree guint64 *present = g_new0(guint64, words);
    g_autofree char *fields = g_malloc(room);
    const int *id = (const int *)lines->ids->data;
    for (guint i = 0; i < lines->heads->len; i++, id++) {
        for (; *id; id++) {
            guint rank = g_array_index(lines->ranks, guint, *id);
            present[rank / WORD_BITS] |= (guint64)1 << (rank % WORD_BITS);
        }
        char *end = fields;
        for (guint word = 0; word < words; word++) {
            for (; present[word]; present[word] &= present[word] - 1) {
                *end++ = '\t';
                end = g_stpcpy(end, names[word * WORD_BITS + __builtin_ctzll(present[word])]);
            }
        }
        *end = '\0';
        output_print("%s%s\n", (const char *)lines->heads->pdata[i], fields);
    }
}
