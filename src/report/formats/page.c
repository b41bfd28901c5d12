#include "report/formats/page.h"

#include "render/render.h"
#include "report/output.h"
#include "util/text.h"
#include "workspace/templates.h"

/* Stands for the cells while the template is expanded, since they may be past its limit of size.
 * No user's text has it, for control characters are spelled out. */
#define DATA_MARK "\001"

static const char *const severity_names[] = {"error", "pending", "known", "warning"};
static const char *const outcome_names[] = {"skipped", "passed", "pending", "failed"};

/* What many cells share is written once, and they have its place. */
typedef struct {
    json_t *items;
    json_t *places;
} SharedList;

struct Page {
    json_t *values;
    GHashTable *places; /* a Cell to its place in `cells` */
    json_t *cells;      /* of [row, target, state, reason, log] */
    SharedList rows;    /* of [name, package] */
    SharedList targets; /* of [distro, arch, compiler, mpi] */
    SharedList states;  /* of [status, outcome] */
    SharedList reasons;
    json_t *cause_cells; /* for each cause's number, the places of its cells */
    json_t *causes[PAGE_SEVERITY_COUNT];
    json_t *findings[PAGE_SEVERITY_COUNT];
    guint counts[G_N_ELEMENTS(outcome_names)];
};

static SharedList shared_list_new(void)
{
    return (SharedList){json_array(), json_object()};
}

/* Takes `item`, and returns its place. */
static json_t *shared_list_add(const SharedList *list, json_t *item)
{
    g_autoptr(json_t) taken = item;
    g_autofree char *key = json_dumps(item, JSON_ENCODE_ANY);
    if (!json_object_get(list->places, key)) {
        json_object_set_new(list->places, key,
                            json_integer((json_int_t)json_array_size(list->items)));
        json_array_append(list->items, taken);
    }
    return json_incref(json_object_get(list->places, key));
}

static void shared_list_clear(SharedList *list)
{
    json_decref(list->items);
    json_decref(list->places);
}

static void add_entry(Page *page, const GridEntry *entry)
{
    json_t *row = json_pack("[oo]", json_from_text(entry->package),
                            json_from_text(entry->cell->variant->package->name));
    json_t *target = json_array();
    for (Axis axis = AXIS_DISTRO; axis < AXIS_COUNT; axis++)
        json_array_append_new(target, json_from_text(cell_value_on(entry->cell, axis)));
    json_t *state = json_pack("[os]", json_from_text(entry->status), outcome_names[entry->outcome]);
    g_hash_table_insert(page->places, (gpointer)entry->cell,
                        GSIZE_TO_POINTER(json_array_size(page->cells)));
    json_array_append_new(
        page->cells,
        json_pack("[oooo]", shared_list_add(&page->rows, row),
                  shared_list_add(&page->targets, target), shared_list_add(&page->states, state),
                  shared_list_add(&page->reasons, json_from_text(entry->details ?: ""))));
    page->counts[entry->outcome]++;
}

Page *page_new(const Grid *grid, json_t *values)
{
    Page *page = g_new(Page, 1);
    *page = (Page){values,
                   g_hash_table_new(NULL, NULL),
                   json_array(),
                   shared_list_new(),
                   shared_list_new(),
                   shared_list_new(),
                   shared_list_new(),
                   json_array()};
    for (int i = 0; i < PAGE_SEVERITY_COUNT; i++) {
        page->causes[i] = json_array();
        page->findings[i] = json_array();
    }
    for (guint i = 0; i < grid->entries->len; i++)
        add_entry(page, &g_array_index(grid->entries, GridEntry, i));
    json_object_set_new(values, "totals", json_take_text(grid_totals(grid)));
    return page;
}

static void page_free(Page *page)
{
    json_decref(page->values);
    g_hash_table_unref(page->places);
    json_decref(page->cells);
    shared_list_clear(&page->rows);
    shared_list_clear(&page->targets);
    shared_list_clear(&page->states);
    shared_list_clear(&page->reasons);
    json_decref(page->cause_cells);
    for (int i = 0; i < PAGE_SEVERITY_COUNT; i++) {
        json_decref(page->causes[i]);
        json_decref(page->findings[i]);
    }
    g_free(page);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Page, page_free)

void page_add_cause(Page *page, PageSeverity severity, const char *heading, const char *explanation,
                    const GPtrArray *consequences, const GPtrArray *cells)
{
    json_t *places = json_array();
    gpointer place = NULL;
    for (guint i = 0; i < cells->len; i++)
        if (g_hash_table_lookup_extended(page->places, cells->pdata[i], NULL, &place))
            json_array_append_new(places, json_integer(GPOINTER_TO_INT(place)));
    json_array_append_new(page->causes[severity],
                          json_pack("{si ss so so so}", "number",
                                    (int)json_array_size(page->cause_cells), "severity",
                                    severity_names[severity], "heading", json_from_text(heading),
                                    "explanation", json_from_text(explanation), "consequences",
                                    consequences ? json_from_strings(consequences) : json_array()));
    json_array_append_new(page->cause_cells, places);
}

void page_add_finding(Page *page, PageSeverity severity, json_t *finding)
{
    json_object_set_new(finding, "severity", json_string(severity_names[severity]));
    json_array_append_new(page->findings[severity], finding);
}

void page_link_log(Page *page, const Cell *cell, const char *url)
{
    gsize place = GPOINTER_TO_SIZE(g_hash_table_lookup(page->places, cell));
    json_array_append_new(json_array_get(page->cells, place), json_from_text(url));
}

/* A copy of `value` with each string spelled as on a terminal, and then escaped for HTML or not. */
static json_t *copy_printable(json_t *value, gboolean as_html)
{
    if (json_is_string(value)) {
        g_autofree char *text = text_printable(json_string_value(value));
        return json_take_text(as_html ? g_markup_escape_text(text, -1) : g_steal_pointer(&text));
    }
    json_t *copy = json_copy(value);
    for (size_t i = 0; i < json_array_size(copy); i++)
        json_array_set_new(copy, i, copy_printable(json_array_get(copy, i), as_html));
    for (void *at = json_object_iter(copy); at; at = json_object_iter_next(copy, at))
        json_object_iter_set_new(copy, at, copy_printable(json_object_iter_value(at), as_html));
    return copy;
}

/* With no "<", nothing in it can end its <script> or start a comment there. */
static char *dump_cells(const Page *page)
{
    g_autoptr(json_t) data =
        json_pack("{si sO sO sO sO sO sO}", "format", 1, "rows", page->rows.items, "targets",
                  page->targets.items, "states", page->states.items, "reasons", page->reasons.items,
                  "cells", page->cells, "causes", page->cause_cells);
    g_autoptr(json_t) printable = copy_printable(data, FALSE);
    g_autofree char *text = json_dumps(printable, JSON_COMPACT);
    return text_replace(text, "<", "\\u003c");
}

/* {"error": {"count", "all"}, "pending": false, ...} */
static json_t *by_severity(json_t *const *lists)
{
    json_t *object = json_object();
    gboolean has_any = FALSE;
    for (int i = 0; i < PAGE_SEVERITY_COUNT; i++) {
        int count = (int)json_array_size(lists[i]);
        has_any |= count > 0;
        json_object_set_new(
            object, severity_names[i],
            count ? json_pack("{si sb sO}", "count", count, "is_plural", count > 1, "all", lists[i])
                  : json_false());
    }
    json_object_set_new(object, "any", json_boolean(has_any));
    return object;
}

static json_t *make_values(const Page *page, gboolean fails)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autoptr(json_t) values = json_pack(
        "{sb so so so so}", "fails", fails, "causes", by_severity(page->causes), "findings",
        by_severity(page->findings), "time",
        json_take_text(g_date_time_format(now, "%Y-%m-%d %H:%M UTC")), "cells", json_object());
    for (gsize i = 0; i < G_N_ELEMENTS(outcome_names); i++)
        json_object_set_new(json_object_get(values, "cells"), outcome_names[i],
                            page->counts[i] ? json_integer(page->counts[i]) : json_false());
    json_object_update(values, page->values);
    return copy_printable(values, TRUE);
}

/* As the browser will read it, so that the script's hash is right. */
static char *with_plain_line_ends(const char *text)
{
    g_autofree char *unix_text = text_replace(text, "\r\n", "\n");
    return text_printable(unix_text);
}

static char *hash_for_policy(const char *script)
{
    g_autofree char *plain = with_plain_line_ends(script);
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    guint8 digest[32];
    gsize length = sizeof digest;
    g_checksum_update(checksum, (const guchar *)plain, -1);
    g_checksum_get_digest(checksum, digest, &length);
    return g_base64_encode(digest, length);
}

gboolean page_print(Page *taken, const Workspace *workspace, gboolean fails, GError **error)
{
    g_autoptr(Page) page = taken;
    g_autofree char *style = template_file_read(workspace, "page/style.css", error);
    g_autofree char *script = style ? template_file_read(workspace, "page/script.js", error) : NULL;
    if (!script)
        return FALSE;
    g_autoptr(json_t) values = make_values(page, fails);
    json_object_update_new(values,
                           json_pack("{so so so ss}", "style", json_from_text(style), "script",
                                     json_from_text(script), "script_hash",
                                     json_take_text(hash_for_policy(script)), "data", DATA_MARK));
    g_autofree char *frame = render_template(workspace, "page/main.html", values, error);
    if (!frame)
        return FALSE;
    g_autofree char *data = dump_cells(page);
    g_autofree char *whole = text_replace(frame, DATA_MARK, data);
    g_autofree char *plain = with_plain_line_ends(whole);
    output_print("%s", plain);
    return TRUE;
}
