#include "util/align.h"

/* Past this, what lies between the lists' common ends counts as replaced. */
#define LARGEST_TABLE (16UL * 1000 * 1000)

static void add(GArray *pairs, guint a, guint b)
{
    const Aligned pair = {a, b};
    g_array_append_val(pairs, pair);
}

static void align_middle(GArray *pairs, char *const *a, guint rows, char *const *b, guint columns)
{
    guint start = pairs->len;
    gsize width = (gsize)columns + 1;
    gboolean fits = (rows + 1) * width <= LARGEST_TABLE;
    /* How many match from each place on. */
    g_autofree guint16 *common = g_new0(guint16, fits ? (rows + 1) * width : 1);
    for (gsize i = rows; fits && i--;)
        for (gsize j = columns; j--;)
            common[i * width + j] = g_str_equal(a[i], b[j]) ? common[(i + 1) * width + j + 1] + 1
                                                            : MAX(common[(i + 1) * width + j],
                                                                  common[i * width + j + 1]);
    for (guint i = 0, j = 0; i < rows || j < columns;) {
        gboolean has_both = fits && i < rows && j < columns;
        if (has_both && g_str_equal(a[i], b[j]))
            add(pairs, start + i++, start + j++);
        else if (has_both ? common[(i + 1) * width + j] >= common[i * width + j + 1] : i < rows)
            add(pairs, start + i++, ALIGN_NONE);
        else
            add(pairs, ALIGN_NONE, start + j++);
    }
}

GArray *strings_align(const GPtrArray *a, const GPtrArray *b)
{
    GArray *pairs = g_array_new(FALSE, FALSE, sizeof(Aligned));
    guint shorter = MIN(a->len, b->len);
    guint head = 0;
    guint tail = 0;
    for (; head < shorter && g_str_equal(a->pdata[head], b->pdata[head]); head++)
        add(pairs, head, head);
    while (head + tail < shorter &&
           g_str_equal(a->pdata[a->len - 1 - tail], b->pdata[b->len - 1 - tail]))
        tail++;
    align_middle(pairs, a->len ? (char **)a->pdata + head : NULL, a->len - head - tail,
                 b->len ? (char **)b->pdata + head : NULL, b->len - head - tail);
    for (; tail; tail--)
        add(pairs, a->len - tail, b->len - tail);
    return pairs;
}
