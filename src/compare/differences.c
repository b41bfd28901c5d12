#include "compare/differences.h"

#include <string.h>

#include "util/align.h"
#include "util/pattern.h"
#include "util/text.h"

/* Two lines of up to this length are shown whole. */
#define SHORT_LINE 70

static void difference_free(gpointer data)
{
    Difference *difference = data;
    g_free(difference->aspect);
    g_free(difference->within);
    g_free(difference->a);
    g_free(difference->b);
    g_ptr_array_unref(difference->cells);
    g_free(difference);
}

GPtrArray *differences_new(void)
{
    return g_ptr_array_new_with_free_func(difference_free);
}

char *cell_generalize(const Cell *cell, const char *text)
{
    if (!text)
        return NULL;
    const char *compiler = cell_value_on(cell, AXIS_COMPILER);
    const char *mpi = cell_value_on(cell, AXIS_MPI);
    g_autoptr(GPtrArray) parts = pattern_find_all("\\w+|\\W", text);
    GString *general = g_string_new(NULL);
    for (guint i = 0; i < parts->len; i++) {
        const char *part = parts->pdata[i];
        if (g_strcmp0(part, compiler) && g_strcmp0(part, mpi)) {
            g_string_append(general, part);
            continue;
        }
        const char *before = general->str + general->len - MIN(general->len, SHORT_LINE);
        gboolean follows_compiler = pattern_matches("\\{\\{compiler}}[-/]$", before);
        const char *next = i + 2 < parts->len ? parts->pdata[i + 2] : "";
        gboolean is_placed =
            pattern_matches("/(libs|moduledeps)/$|\\bOHPC_setup_\\w+ $", before) ||
            (g_str_has_suffix(before, "-") && (g_str_equal(next, "ohpc") || !g_strcmp0(next, mpi)));
        g_string_append(general, is_placed && !g_strcmp0(part, compiler) ? "{{compiler}}"
                                 : (is_placed || follows_compiler) && !g_strcmp0(part, mpi)
                                     ? "{{mpi}}"
                                     : part);
    }
    return g_string_free(general, FALSE);
}

gboolean difference_equal(gconstpointer first, gconstpointer second)
{
    const Difference *one = first;
    const Difference *other = second;
    return !g_strcmp0(one->aspect, other->aspect) && !g_strcmp0(one->within, other->within) &&
           !g_strcmp0(one->a, other->a) && !g_strcmp0(one->b, other->b);
}

void differences_add(GPtrArray *differences, const Cell *cell, const Difference *difference)
{
    Difference *added = g_new(Difference, 1);
    *added = (Difference){cell_generalize(cell, difference->aspect),
                          cell_generalize(cell, difference->within),
                          cell_generalize(cell, difference->a),
                          cell_generalize(cell, difference->b), g_ptr_array_new()};
    guint at = 0;
    while (at < differences->len && !difference_equal(differences->pdata[at], added))
        at++;
    if (at < differences->len)
        difference_free(added);
    else
        g_ptr_array_add(differences, added);
    GPtrArray *cells = ((Difference *)differences->pdata[at])->cells;
    if (!g_ptr_array_find(cells, cell, NULL))
        g_ptr_array_add(cells, (gpointer)cell);
}

typedef struct {
    GPtrArray *differences;
    const Cell *cell;
    char *aspect;
} Place;

/* What a line is about: its program, package or file, and for some programs their first word. */
static char *subject_of(const char *line)
{
    return pattern_find("^(?:(?:export|setenv|\\w+-path|%\\w+|module load|depends-on) "
                        "[^\\s=]+|\\S+ (?:from|with)\\b|[^\\s=]*)",
                        line);
}

static void add_changed_line(const Place *place, char *a, char *b)
{
    static const char word[] = "(?:\"(?:\\\\.|[^\"])*\"|\\S)+";
    Difference difference = {place->aspect, NULL, a, b};
    g_autoptr(GPtrArray) a_words = pattern_find_all(word, a);
    g_autoptr(GPtrArray) b_words = pattern_find_all(word, b);
    g_autoptr(GArray) pairs = strings_align(a_words, b_words);
    g_autoptr(GPtrArray) removed = g_ptr_array_new();
    g_autoptr(GPtrArray) added = g_ptr_array_new();
    for (guint i = 0; i < pairs->len; i++) {
        Aligned pair = g_array_index(pairs, Aligned, i);
        if (pair.b == ALIGN_NONE)
            g_ptr_array_add(removed, a_words->pdata[pair.a]);
        else if (pair.a == ALIGN_NONE)
            g_ptr_array_add(added, b_words->pdata[pair.b]);
    }
    g_autofree char *only_a = strings_join(removed, " ");
    g_autofree char *only_b = strings_join(added, " ");
    g_autofree char *subject = subject_of(a);
    gboolean is_prose = pattern_matches("^(%description|Summary|License)", place->aspect);
    if (!is_prose && MAX(strlen(a), strlen(b)) > SHORT_LINE && removed->len < a_words->len &&
        removed->len + added->len)
        difference =
            (Difference){place->aspect, subject, *only_a ? only_a : NULL, *only_b ? only_b : NULL};
    differences_add(place->differences, place->cell, &difference);
}

static guint find_counterpart(const char *line, const GPtrArray *others)
{
    g_autofree char *subject = subject_of(line);
    for (guint i = 0; i < others->len; i++) {
        g_autofree char *other = subject_of(others->pdata[i]);
        if (g_str_equal(subject, other))
            return i;
    }
    return ALIGN_NONE;
}

/* Lines that only one side has, in one place. It empties both lists. */
static void add_hunk(const Place *place, GPtrArray *removed, GPtrArray *added,
                     gboolean is_one_value)
{
    for (guint i = 0; i < removed->len; i++) {
        guint at = is_one_value && added->len ? 0 : find_counterpart(removed->pdata[i], added);
        if (at == ALIGN_NONE)
            differences_add(place->differences, place->cell,
                            &(Difference){place->aspect, .a = removed->pdata[i]});
        else
            add_changed_line(place, removed->pdata[i], g_ptr_array_steal_index(added, at));
    }
    for (guint i = 0; i < added->len; i++)
        differences_add(place->differences, place->cell,
                        &(Difference){place->aspect, .b = added->pdata[i]});
    g_ptr_array_set_size(removed, 0);
    g_ptr_array_set_size(added, 0);
}

static void compare_aspect(const Place *place, const Aspect *a, const Aspect *b)
{
    gboolean is_ordered = a->is_ordered || b->is_ordered;
    g_autoptr(GPtrArray) removed = g_ptr_array_new();
    g_autoptr(GPtrArray) added = g_ptr_array_new();
    g_autoptr(GArray) pairs = strings_align(a->lines, b->lines);
    for (guint i = 0; i < pairs->len; i++) {
        Aligned pair = g_array_index(pairs, Aligned, i);
        if (pair.b == ALIGN_NONE &&
            (is_ordered || !strings_contain(b->lines, a->lines->pdata[pair.a])))
            g_ptr_array_add(removed, a->lines->pdata[pair.a]);
        else if (pair.a == ALIGN_NONE &&
                 (is_ordered || !strings_contain(a->lines, b->lines->pdata[pair.b])))
            g_ptr_array_add(added, b->lines->pdata[pair.b]);
        else if (is_ordered)
            add_hunk(place, removed, added, FALSE);
    }
    add_hunk(place, removed, added, !is_ordered && a->lines->len == 1 && b->lines->len == 1);
}

void differences_find(GPtrArray *differences, const Cell *cell, Traits *a, Traits *b)
{
    for (guint i = 0; i < b->aspects->len; i++)
        traits_get_aspect(a, ((Aspect *)b->aspects->pdata[i])->name);
    for (guint i = 0; i < a->aspects->len; i++) {
        const Aspect *aspect = a->aspects->pdata[i];
        compare_aspect(&(Place){differences, cell, aspect->name}, aspect,
                       traits_get_aspect(b, aspect->name));
    }
}

char *difference_describe(const Difference *difference, const char *a, const char *b)
{
    GString *text = g_string_new(difference->aspect);
    if (difference->within)
        g_string_append_printf(text, ", in '%s ...'", difference->within);
    if (difference->a)
        g_string_append_printf(text, "\n%s: %s", a, difference->a);
    if (difference->b)
        g_string_append_printf(text, "\n%s: %s", b, difference->b);
    return g_string_free(text, FALSE);
}
