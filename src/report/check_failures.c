#include "report/check_failures.h"

#include <string.h>

#include "report/cells.h"
#include "report/finding.h"
#include "util/text.h"

#define COMPILER_PLACEHOLDER "<compiler>"
#define MPI_PLACEHOLDER "<mpi>"

/* In the order of printing: what matters most ends up nearest the prompt. */
typedef enum {
    HEADING_WARNING,
    HEADING_UNKNOWN,
    HEADING_BROKEN,
    HEADING_UNRESOLVABLE,
    HEADING_WILL_FAIL,
    HEADING_STOPPED,
    HEADING_UNINSTALLABLE,
} Heading;

/* Some cells, and what is said of them all. */
typedef struct {
    Heading heading;
    gboolean is_known;
    GPtrArray *cells; /* of Cell */
    char *text;
    char *way; /* the shortest chain of "needs" that leads to `text`; may be empty */
    gboolean has_other_ways;
    GPtrArray *stopped[2]; /* the cells that therefore cannot be built, and installed */
} Group;

typedef struct {
    GPtrArray *groups;
    GHashTable *by_key;
} Grouping;

static void group_free(gpointer data)
{
    Group *group = data;
    g_ptr_array_unref(group->cells);
    g_ptr_array_unref(group->stopped[0]);
    g_ptr_array_unref(group->stopped[1]);
    g_free(group->text);
    g_free(group->way);
    g_free(group);
}

static Grouping grouping_new(void)
{
    return (Grouping){g_ptr_array_new_with_free_func(group_free),
                      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
}

static void grouping_clear(Grouping *grouping)
{
    g_ptr_array_unref(grouping->groups);
    g_hash_table_unref(grouping->by_key);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Grouping, grouping_clear)

/* A new group has no cells and no text. */
static Group *get_group(Grouping *grouping, Heading heading, gboolean is_known, const char *about)
{
    g_autofree char *key = g_strdup_printf("%d %d %s", heading, is_known, about);
    Group *group = g_hash_table_lookup(grouping->by_key, key);
    if (group)
        return group;
    const Group empty = {heading, is_known, g_ptr_array_new(),
                         .stopped = {g_ptr_array_new(), g_ptr_array_new()}};
    group = g_memdup2(&empty, sizeof empty);
    g_ptr_array_add(grouping->groups, group);
    g_hash_table_insert(grouping->by_key, g_steal_pointer(&key), group);
    return group;
}

static void add_cell(GPtrArray *cells, const Cell *cell)
{
    if (!cells->len || cells->pdata[cells->len - 1] != cell)
        g_ptr_array_add(cells, (gpointer)cell);
}

static Heading heading_of(const Cell *cell, const Finding *finding)
{
    if (!finding_is_error(finding))
        return HEADING_WARNING;
    if (finding->is_doubt)
        return HEADING_UNKNOWN;
    if (finding->severity == SEVERITY_FATAL)
        return HEADING_WILL_FAIL;
    if (cell->status == CELL_BROKEN)
        return HEADING_BROKEN;
    if (finding->at_install)
        return HEADING_UNINSTALLABLE;
    return cell->status == CELL_DEPENDENCY_FAILED ? HEADING_STOPPED : HEADING_UNRESOLVABLE;
}

/* Is the finding told as a line under its cause? Not if only one of the two is news. */
static gboolean is_consequence(const Finding *finding)
{
    for (guint i = 0; finding->cause && i < finding->cause->findings->len; i++) {
        const Finding *origin = finding->cause->findings->pdata[i];
        if (finding_is_error(origin) && !origin->cause && origin->is_known == finding->is_known)
            return TRUE;
    }
    return FALSE;
}

/* A family's name inside a package's: otf2-gnu14-mpich-ohpc, gnu14-compilers-ohpc,
 * mpich-gnu14-ohpc. The compiler of intel-mpi-devel-ohpc is none. */
static char *hide_family(const char *text, const Family *family, const char *placeholder)
{
    GString *out = g_string_new(NULL);
    for (const char *at = text; *at;) {
        const char *end =
            family && g_str_has_prefix(at, family->name) ? at + strlen(family->name) : NULL;
        if (end && !g_ascii_isalnum(*end) && (at == text || !g_ascii_isalnum(at[-1])) &&
            !g_str_has_prefix(end, "-mpi-")) {
            g_string_append(out, placeholder);
            at = end;
        } else {
            g_string_append_c(out, *at++);
        }
    }
    return g_string_free(out, FALSE);
}

static char *hide_families(const char *text, const Target *target)
{
    g_autofree char *half = hide_family(text, target->compiler, COMPILER_PLACEHOLDER);
    return hide_family(half, target->mpi, MPI_PLACEHOLDER);
}

static char *show_families(const char *text, const Target *target)
{
    g_autofree char *half =
        text_replace(text, COMPILER_PLACEHOLDER,
                     target->compiler ? target->compiler->name : COMPILER_PLACEHOLDER);
    return text_replace(half, MPI_PLACEHOLDER, target->mpi ? target->mpi->name : MPI_PLACEHOLDER);
}

/* With only the families that all the group's cells have. */
static Target shared_target(const Group *group)
{
    Target shared = ((Cell *)group->cells->pdata[0])->target;
    for (guint i = 1; i < group->cells->len; i++) {
        const Target *target = &((Cell *)group->cells->pdata[i])->target;
        shared.compiler = target->compiler == shared.compiler ? shared.compiler : NULL;
        shared.mpi = target->mpi == shared.mpi ? shared.mpi : NULL;
    }
    return shared;
}

static void add_way(Group *group, const char *way)
{
    group->has_other_ways |= group->way && !g_str_equal(group->way, way);
    if (!group->way || strlen(way) < strlen(group->way)) {
        g_free(group->way);
        group->way = g_strdup(way);
    }
}

/* The reason is the last thing needed, however a cell comes to need it. */
static void add_problem(Grouping *grouping, const Cell *cell, const Finding *finding)
{
    g_autofree char *text = finding_explain(finding);
    const char *reason = explanation_find_reason(text);
    Group *group = get_group(grouping, heading_of(cell, finding), finding->is_known, reason);
    if (!group->text)
        group->text = g_strdup(reason);
    g_autofree char *way = g_strndup(text, (gsize)(reason - text));
    g_autofree char *pattern = hide_families(way, &cell->target);
    add_way(group, pattern);
    add_cell(group->cells, cell);
}

static Grouping group_by_reason(const GPtrArray *cells, gboolean with_warnings)
{
    Grouping grouping = grouping_new();
    for (guint i = 0; i < cells->len; i++) {
        const Cell *cell = cells->pdata[i];
        for (guint j = 0; j < cell->findings->len; j++) {
            const Finding *finding = cell->findings->pdata[j];
            if (!is_consequence(finding) && (with_warnings || finding_is_error(finding)))
                add_problem(&grouping, cell, finding);
        }
    }
    return grouping;
}

/* Joins the groups that differ only in their own families' names. */
static Grouping group_by_pattern(const GPtrArray *groups)
{
    Grouping grouping = grouping_new();
    for (guint i = 0; i < groups->len; i++) {
        const Group *part = groups->pdata[i];
        const Target shared = shared_target(part);
        g_autofree char *pattern = hide_families(part->text, &shared);
        Group *group = get_group(&grouping, part->heading, part->is_known, pattern);
        if (!group->text)
            group->text = g_steal_pointer(&pattern);
        add_way(group, part->way);
        group->has_other_ways |= part->has_other_ways;
        g_ptr_array_extend(group->cells, part->cells, NULL, NULL);
    }
    return grouping;
}

/* `told` is for explanation_abridge(). With NULL, each group says all. */
static char *whole_text(const Group *group, GHashTable *told)
{
    g_autofree char *pattern = g_strconcat(group->way, group->text, NULL);
    const Target shared = shared_target(group);
    g_autofree char *whole = show_families(pattern, &shared);
    g_autofree char *text = told ? explanation_abridge(whole, told) : g_strdup(whole);
    return g_strconcat(
        text, group->has_other_ways ? "\n(some of these cells need it through other packages)" : "",
        NULL);
}

static int compare_places(gconstpointer a, gconstpointer b, gpointer places)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(places, *(gconstpointer *)a)) -
           GPOINTER_TO_INT(g_hash_table_lookup(places, *(gconstpointer *)b));
}

/* Reasons in a row that end in the same advice give it once, after the last. */
static void drop_repeated_fix(char *earlier, const char *next)
{
    char *fix = g_strrstr(earlier, "\nfix: ");
    if (fix && g_str_has_suffix(next, fix))
        *fix = '\0';
}

/* Joins the groups that have the same cells, and puts those in the order of `all`. */
static Grouping group_by_cells(const GPtrArray *groups, const GPtrArray *all, GHashTable *told)
{
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < all->len; i++)
        g_hash_table_insert(places, all->pdata[i], GINT_TO_POINTER(i));
    Grouping grouping = grouping_new();
    for (guint i = 0; i < groups->len; i++) {
        Group *part = groups->pdata[i];
        g_ptr_array_sort_with_data(part->cells, compare_places, places);
        g_autoptr(GString) key = g_string_new(NULL);
        for (guint j = 0; j < part->cells->len; j++)
            g_string_append_printf(key, "%p", part->cells->pdata[j]);
        Group *group = get_group(&grouping, part->heading, part->is_known, key->str);
        g_autofree char *earlier = group->text;
        g_autofree char *text = whole_text(part, told);
        if (earlier)
            drop_repeated_fix(earlier, text);
        group->text = earlier ? g_strconcat(earlier, "\n", text, NULL) : g_strdup(text);
        for (guint j = 0; !earlier && j < part->cells->len; j++)
            add_cell(group->cells, part->cells->pdata[j]);
    }
    return grouping;
}

/* Each goes under the last group that tells of its cause. */
static void add_consequences(const GPtrArray *groups, const GPtrArray *cells)
{
    for (guint i = 0; i < cells->len; i++) {
        const Cell *cell = cells->pdata[i];
        for (guint j = 0; j < cell->findings->len; j++) {
            const Finding *finding = cell->findings->pdata[j];
            for (guint k = is_consequence(finding) ? groups->len : 0; k-- > 0;) {
                const Group *group = groups->pdata[k];
                if (group->heading != HEADING_WARNING &&
                    (group->heading == HEADING_UNKNOWN) == finding->is_doubt &&
                    group->is_known == finding->is_known &&
                    g_ptr_array_find(group->cells, finding->cause, NULL)) {
                    add_cell(group->stopped[finding->at_install && !finding->is_doubt], cell);
                    break;
                }
            }
        }
    }
}

static void append_indented(GString *out, const char *text)
{
    g_autofree char *indented = text_replace(text, "\n", "\n  ");
    g_string_append_printf(out, "  %s\n", indented);
}

static char *heading_line(const Group *group, const GPtrArray *all)
{
    static const char *const verbs[][2] = {
        [HEADING_WARNING] = {"", ""},
        [HEADING_UNKNOWN] = {"cannot be judged ", "cannot be judged "},
        [HEADING_WILL_FAIL] = {"will fail to build ", "will fail to build "},
        [HEADING_BROKEN] = {"is broken ", "are broken "},
        [HEADING_UNRESOLVABLE] = {"is unresolvable ", "are unresolvable "},
        [HEADING_STOPPED] = {"cannot be built ", "cannot be built "},
        [HEADING_UNINSTALLABLE] = {"is uninstallable ", "are uninstallable "},
    };
    guint count = 0;
    g_autofree char *packages = cells_name_packages(group->cells, &count);
    g_autofree char *targets = cells_name_targets(group->cells, all);
    return g_strdup_printf("%s %s%s", packages, verbs[group->heading][count > 1], targets);
}

static GPtrArray *consequence_lines(const Group *group)
{
    GPtrArray *lines = strings_new();
    for (int at_install = 0; at_install < 2; at_install++) {
        const GPtrArray *stopped = group->stopped[at_install];
        g_autofree char *names = cells_name_packages(stopped, NULL);
        const char *verb = group->heading == HEADING_UNKNOWN ? "judged"
                           : at_install                      ? "installed"
                                                             : "built";
        if (stopped->len)
            g_ptr_array_add(lines, g_strdup_printf("so %s cannot be %s (%u cell%s)", names, verb,
                                                   stopped->len, plural(stopped->len)));
    }
    return lines;
}

static void append_group(GString *out, const Group *group, const GPtrArray *all)
{
    const char *label = group->heading == HEADING_WARNING ? "warning"
                        : group->is_known                 ? "known"
                                                          : "error";
    g_autofree char *heading = heading_line(group, all);
    g_string_append_printf(out, "%s%s: %s\n", out->len ? "\n" : "", label, heading);
    append_indented(out, group->text);
    g_autoptr(GPtrArray) consequences = consequence_lines(group);
    for (guint i = 0; i < consequences->len; i++)
        append_indented(out, consequences->pdata[i]);
}

static int compare_groups(gconstpointer a, gconstpointer b)
{
    const Group *first = *(Group *const *)a;
    const Group *second = *(Group *const *)b;
    int order = (second->heading == HEADING_WARNING) - (first->heading == HEADING_WARNING);
    order = order ? order : second->is_known - first->is_known;
    return order ? order : (int)first->heading - (int)second->heading;
}

static GPtrArray *with_causes(const GPtrArray *cells)
{
    GPtrArray *all = g_ptr_array_new();
    g_autoptr(GHashTable) present = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < cells->len; i++)
        if (g_hash_table_add(present, cells->pdata[i]))
            g_ptr_array_add(all, cells->pdata[i]);
    for (guint i = 0; i < all->len; i++) {
        const GPtrArray *problems = ((Cell *)all->pdata[i])->findings;
        for (guint j = 0; j < problems->len; j++) {
            gpointer cause = (gpointer)((Finding *)problems->pdata[j])->cause;
            if (cause && g_hash_table_add(present, cause))
                g_ptr_array_add(all, cause);
        }
    }
    return all;
}

/* Of Group, in the order of printing. `told` is as for whole_text(). */
static GPtrArray *group_failures(const GPtrArray *cells, const GPtrArray *all,
                                 gboolean with_warnings, GHashTable *told)
{
    g_autoptr(GPtrArray) concerned = with_causes(cells);
    g_auto(Grouping) by_reason = group_by_reason(concerned, with_warnings);
    g_auto(Grouping) by_pattern = group_by_pattern(by_reason.groups);
    g_ptr_array_sort(by_pattern.groups, compare_groups);
    g_auto(Grouping) by_cells = group_by_cells(by_pattern.groups, all, told);
    add_consequences(by_cells.groups, concerned);
    return g_ptr_array_ref(by_cells.groups);
}

char *failures_describe(const CheckReport *report, const GPtrArray *cells, gboolean with_warnings)
{
    g_autoptr(GPtrArray) all = with_causes(report->cells);
    g_autoptr(GHashTable) told = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) groups = group_failures(cells, all, with_warnings, told);
    GString *out = g_string_new(NULL);
    for (guint i = 0; i < groups->len; i++)
        append_group(out, groups->pdata[i], all);
    return g_string_free(out, FALSE);
}

void failures_add_to_page(const CheckReport *report, Page *page)
{
    g_autoptr(GPtrArray) all = with_causes(report->cells);
    g_autoptr(GPtrArray) groups = group_failures(report->cells, all, TRUE, NULL);
    for (guint i = 0; i < groups->len; i++) {
        const Group *group = groups->pdata[i];
        PageSeverity severity = group->heading == HEADING_WARNING ? PAGE_WARNING
                                : group->is_known                 ? PAGE_KNOWN
                                                                  : PAGE_ERROR;
        g_autofree char *heading = heading_line(group, all);
        g_autoptr(GPtrArray) consequences = consequence_lines(group);
        g_autoptr(GPtrArray) cells = g_ptr_array_copy(group->cells, NULL, NULL);
        g_ptr_array_extend(cells, group->stopped[0], NULL, NULL);
        g_ptr_array_extend(cells, group->stopped[1], NULL, NULL);
        page_add_cause(page, severity, heading, group->text, consequences, cells);
    }
}

char *failures_describe_cell(const Cell *cell)
{
    g_autoptr(GPtrArray) parts = strings_new();
    for (guint i = 0; i < cell->findings->len; i++) {
        const Finding *finding = cell->findings->pdata[i];
        g_autofree char *text = finding_explain(finding);
        const char *label = finding->is_known           ? "known: "
                            : finding_is_error(finding) ? ""
                                                        : "warning: ";
        g_autofree char *part = g_strconcat(label, text, NULL);
        strings_add_once(parts, part);
    }
    return strings_join(parts, "\n");
}
