#include "nodes/hostlist.h"

#include <string.h>

#include "util/error.h"
#include "util/text.h"

#define LONGEST_NAME 255
#define MOST_DIGITS 9

/* A name, cut around one number in it. */
typedef struct {
    const char *text;
    gsize head; /* the length before the number */
    gsize digits;
} Numbered;

struct HostIndex {
    guint count;
    Numbered *names;
    guint *run_ends; /* for each name, the last of those that count on from it */
};

gboolean host_name_is_valid(const char *name)
{
    gsize length = 0;
    while (g_ascii_isalnum(name[length]) || (name[length] && strchr("._-", name[length])))
        length++;
    return length && length <= LONGEST_NAME && !name[length] && *name != '-' && *name != '.';
}

/* The number that ends at `end`. */
static Numbered cut(const char *text, gsize end)
{
    gsize head = end;
    while (head && g_ascii_isdigit(text[head - 1]))
        head--;
    return end - head > MOST_DIGITS ? (Numbered){text, end} : (Numbered){text, head, end - head};
}

static guint number_of(const Numbered *name)
{
    return (guint)g_ascii_strtoull(name->text + name->head, NULL, 10);
}

static gboolean same_but_number(const Numbered *a, const Numbered *b)
{
    return a->digits && b->digits && a->head == b->head && !strncmp(a->text, b->text, a->head) &&
           g_str_equal(a->text + a->head + a->digits, b->text + b->head + b->digits);
}

/* A range is padded to the width of its first number, so 9 leads to 10 but not to 010. */
static gboolean counts_on(const Numbered *a, const Numbered *b)
{
    return same_but_number(a, b) && number_of(a) + 1 == number_of(b) &&
           (a->digits == b->digits || (a->digits < b->digits && b->text[b->head] != '0'));
}

int host_compare(const char *a, const char *b)
{
    while (*a && *b) {
        gsize in_a = strspn(a, "0123456789");
        gsize in_b = strspn(b, "0123456789");
        if (in_a && in_b && in_a != in_b)
            return in_a < in_b ? -1 : 1;
        gsize step = in_a && in_b ? in_a : 1;
        int order = strncmp(a, b, step);
        if (order)
            return order;
        a += step;
        b += step;
    }
    return strcmp(a, b);
}

HostIndex *host_index_new(const GPtrArray *names)
{
    HostIndex *index = g_new(HostIndex, 1);
    *index = (HostIndex){names->len, g_new(Numbered, names->len), g_new(guint, names->len)};
    for (guint i = names->len; i--;) {
        index->names[i] = cut(names->pdata[i], strlen(names->pdata[i]));
        gboolean goes_on = i + 1 < names->len && counts_on(&index->names[i], &index->names[i + 1]);
        index->run_ends[i] = goes_on ? index->run_ends[i + 1] : i;
    }
    return index;
}

void host_index_free(HostIndex *index)
{
    g_free(index->names);
    g_free(index->run_ends);
    g_free(index);
}

/* Gathers runs of names into items like "n[1-3,7]". */
typedef struct {
    GPtrArray *items;
    Numbered first; /* of the item in hand */
    GString *ranges;
    gboolean is_single;
} Folder;

static Folder folder_new(void)
{
    return (Folder){strings_new(), .ranges = g_string_new(NULL)};
}

static void finish_item(Folder *folder)
{
    const Numbered *first = &folder->first;
    if (first->text && folder->is_single)
        g_ptr_array_add(folder->items, g_strdup(first->text));
    else if (first->text)
        g_ptr_array_add(folder->items, g_strdup_printf("%.*s[%s]%s", (int)first->head, first->text,
                                                       folder->ranges->str,
                                                       first->text + first->head + first->digits));
    g_string_truncate(folder->ranges, 0);
}

static void add_run(Folder *folder, const Numbered *from, const Numbered *to)
{
    if (same_but_number(&folder->first, from)) {
        g_string_append_c(folder->ranges, ',');
        folder->is_single = FALSE;
    } else {
        finish_item(folder);
        folder->first = *from;
        folder->is_single = from == to;
    }
    g_string_append_len(folder->ranges, from->text + from->head, (gssize)from->digits);
    if (from != to)
        g_string_append_printf(folder->ranges, "-%.*s", (int)to->digits, to->text + to->head);
}

static GPtrArray *folder_finish(Folder *folder)
{
    finish_item(folder);
    g_string_free(folder->ranges, TRUE);
    return folder->items;
}

/* The number before an item's bracket. Slurm wants a bracket at the end if there is any. */
static Numbered cut_before_bracket(const char *item)
{
    const char *bracket = strchr(item, '[');
    gsize end = bracket ? bracket - item : 0;
    while (end && !g_ascii_isdigit(item[end - 1]))
        end--;
    return item + end == bracket ? (Numbered){item} : cut(item, end);
}

/* Joins rack1-n[1-4] and rack2-n[1-4]. */
static char *fold_again(Folder *first_pass)
{
    g_autoptr(GPtrArray) items = folder_finish(first_pass);
    g_autofree Numbered *cuts = g_new(Numbered, items->len);
    for (guint i = 0; i < items->len; i++)
        cuts[i] = cut_before_bracket(items->pdata[i]);
    Folder folder = folder_new();
    for (guint from = 0, to = 0; from < items->len; from = ++to) {
        while (to + 1 < items->len && counts_on(&cuts[to], &cuts[to + 1]))
            to++;
        add_run(&folder, &cuts[from], &cuts[to]);
    }
    g_autoptr(GPtrArray) folded = folder_finish(&folder);
    return strings_join(folded, ",");
}

/* The names from `from` up to, and not with, `end`. */
static void add_span(const HostIndex *index, Folder *folder, guint from, guint end)
{
    while (from < end) {
        guint to = MIN(index->run_ends[from], end - 1);
        add_run(folder, &index->names[from], &index->names[to]);
        from = to + 1;
    }
}

char *host_index_list(const HostIndex *index, const GArray *members)
{
    Folder folder = folder_new();
    for (guint i = 0; i < members->len;) {
        guint from = g_array_index(members, guint, i);
        guint end = from;
        for (; i < members->len && g_array_index(members, guint, i) == end; i++)
            end++;
        add_span(index, &folder, from, end);
    }
    return fold_again(&folder);
}

char *host_index_list_others(const HostIndex *index, const GArray *members)
{
    Folder folder = folder_new();
    guint from = 0;
    for (guint i = 0; i < members->len; i++) {
        add_span(index, &folder, from, g_array_index(members, guint, i));
        from = g_array_index(members, guint, i) + 1;
    }
    add_span(index, &folder, from, index->count);
    return fold_again(&folder);
}

typedef struct {
    GPtrArray *names;
    GString *name;
    const char *end; /* of the item in hand */
    const char *fault;
} Expansion;

static void expand_item(Expansion *expansion, const char *at);

/* Expands "08-12" and whatever follows the bracket. Gives where the range ends. */
static const char *expand_range(Expansion *expansion, const char *range, const char *rest)
{
    gsize width = strspn(range, "0123456789");
    const char *last = range[width] == '-' ? range + width + 1 : range;
    gsize last_width = strspn(last, "0123456789");
    guint64 low = g_ascii_strtoull(range, NULL, 10);
    guint64 high = g_ascii_strtoull(last, NULL, 10);
    if (!width || !last_width || MAX(width, last_width) > MOST_DIGITS || low > high ||
        (last[last_width] != ',' && last[last_width] != ']'))
        expansion->fault = "brackets hold rising ranges of numbers, as in [1-4,7]";
    gsize length = expansion->name->len;
    for (; low <= high && !expansion->fault; low++) {
        g_string_append_printf(expansion->name, "%0*u", (int)width, (guint)low);
        expand_item(expansion, rest);
        g_string_truncate(expansion->name, length);
    }
    return last + last_width;
}

static void expand_item(Expansion *expansion, const char *at)
{
    const char *open = memchr(at, '[', expansion->end - at);
    const char *close = open ? memchr(open, ']', expansion->end - open) : NULL;
    g_string_append_len(expansion->name, at, (open ? open : expansion->end) - at);
    if (expansion->name->len > LONGEST_NAME || (!open && !host_name_is_valid(expansion->name->str)))
        expansion->fault = "a name is made of letters, digits, '.', '-' and '_'";
    else if (open && !close)
        expansion->fault = "a '[' is never closed";
    else if (expansion->names->len == HOSTLIST_LIMIT)
        expansion->fault = "it has more than the limit of " G_STRINGIFY(HOSTLIST_LIMIT) " names";
    else if (!open)
        g_ptr_array_add(expansion->names, g_strdup(expansion->name->str));
    while (open && open < close && !expansion->fault)
        open = expand_range(expansion, open + 1, close + 1);
}

GPtrArray *hostlist_expand(const char *list, GError **error)
{
    g_autoptr(GPtrArray) names = strings_new();
    g_autoptr(GString) name = g_string_new(NULL);
    Expansion expansion = {names, name};
    for (const char *at = list; *at && !expansion.fault; at = expansion.end + !!*expansion.end) {
        gboolean inside = FALSE;
        for (expansion.end = at; *expansion.end && (inside || !strchr(", \t\r\n", *expansion.end));
             expansion.end++)
            inside = *expansion.end == '[' || (inside && *expansion.end != ']');
        g_string_truncate(name, 0);
        if (expansion.end > at)
            expand_item(&expansion, at);
    }
    if (expansion.fault || !names->len) {
        error_set(error, "'%.100s' is not a host list: %s", list,
                  expansion.fault ? expansion.fault : "it is empty");
        return NULL;
    }
    return g_steal_pointer(&names);
}
