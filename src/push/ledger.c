#include "push/ledger.h"

#include "obs/project_files.h"
#include "util/error.h"

/* {"format": 1, "packages": {NAME: {"package", "variant", "layout", "disabled"}}} */
#define LEDGER_FILE "ohpcgen.packages"
#define LEDGER_FORMAT 1
#define MOST_WRITES 10

/* At `revision`, or the newest for 0; sets `revision` to the one that was read. */
static json_t *read_ledger(const ObsProject *project, guint *revision, GError **error)
{
    g_autoptr(GBytes) body = NULL;
    if (!obs_read_project_file(project, LEDGER_FILE, revision, &body, error))
        return NULL;
    if (!body)
        return json_object();
    g_autofree char *text = obs_body_to_text(body);
    g_autoptr(json_t) document = json_loads(text, 0, NULL);
    json_t *packages = json_object_get(document, "packages");
    if (json_integer_value(json_object_get(document, "format")) == LEDGER_FORMAT &&
        json_is_object(packages))
        return json_incref(packages);
    error_set(error,
              "/source/%s/_project/" LEDGER_FILE
              " is damaged, or from a later ohpcgen; upgrade, or delete that file",
              project->name);
    return NULL;
}

json_t *ledger_load(const ObsProject *project, GError **error)
{
    return read_ledger(project, &(guint){0}, error);
}

const char *ledger_get(const json_t *ledger, const char *name, const char *key)
{
    return json_string_value(json_object_get(json_object_get(ledger, name), key));
}

GPtrArray *ledger_get_flags(const json_t *ledger, const char *name)
{
    return json_to_strings(json_object_get(json_object_get(ledger, name), "disabled"));
}

/* Returns whether that changed anything. */
static gboolean merge(json_t *ledger, json_t *entries)
{
    gboolean changed = FALSE;
    const char *name = NULL;
    json_t *entry = NULL;
    json_object_foreach(entries, name, entry)
    {
        if (json_is_null(entry))
            changed |= json_object_del(ledger, name) == 0;
        else if (!json_equal(entry, json_object_get(ledger, name)))
            changed |= json_object_set(ledger, name, entry) == 0;
    }
    return changed;
}

static gboolean write_ledger(const ObsProject *project, json_t *ledger, GError **error)
{
    g_autoptr(json_t) document = json_pack("{sisO}", "format", LEDGER_FORMAT, "packages", ledger);
    g_autofree char *json = json_dumps(document, JSON_INDENT(1) | JSON_SORT_KEYS);
    g_autofree char *text = g_strconcat(json, "\n", NULL);
    return obs_write_project_file(project, LEDGER_FILE, text, error);
}

/* The entries that the revisions from `first` to before `end` set, and that `newest` has as `base`
 * had them. A deletion is never carried over: a writer that had not seen an entry looks the same.
 */
static json_t *find_overwritten(const ObsProject *project, json_t *base, json_t *newest,
                                guint first, guint end, GError **error)
{
    g_autoptr(json_t) lost = json_object();
    for (guint revision = first; revision < end; revision++) {
        g_autoptr(json_t) between = read_ledger(project, &revision, error);
        if (!between)
            return NULL;
        const char *name = NULL;
        json_t *entry = NULL;
        json_object_foreach(between, name, entry)
        {
            const json_t *was = json_object_get(base, name);
            const json_t *is = json_object_get(newest, name);
            if (!json_equal(entry, was) && (!is || json_equal(is, was)))
                json_object_set(lost, name, entry);
        }
    }
    return g_steal_pointer(&lost);
}

/* OBS has no compare-and-swap, so a write may replace one that came after our read. Both are
 * revisions, though, and what was lost is put back from there. */
static gboolean update_server(const ObsProject *project, json_t *entries, GError **error)
{
    g_autoptr(json_t) base = NULL;
    for (guint writes = 0, seen = 0; writes < MOST_WRITES; writes++) {
        guint revision = 0;
        g_autoptr(json_t) newest = read_ledger(project, &revision, error);
        if (!newest)
            return FALSE;
        g_autoptr(json_t) due =
            base ? find_overwritten(project, base, newest, seen + 1, revision, error)
                 : json_incref(entries);
        if (!due)
            return FALSE;
        json_decref(base);
        base = json_copy(newest);
        seen = revision;
        if (!merge(newest, due))
            return TRUE;
        if (!write_ledger(project, newest, error))
            return FALSE;
    }
    return error_set(error,
                     "other pushes keep writing " LEDGER_FILE " of project '%s'; run push again",
                     project->name);
}

gboolean ledger_update(const ObsProject *project, json_t *ledger, json_t *entries, GError **error)
{
    g_autoptr(GError) failure = NULL;
    if (!merge(ledger, entries) || update_server(project, entries, &failure))
        return TRUE;
    if (!g_error_matches(failure, OBS_ERROR, 403)) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return FALSE;
    }
    g_warning("only a maintainer of project '%s' can record which packages and build flags are "
              "ohpcgen's; those added now will not be removed by a later push",
              project->name);
    return TRUE;
}
