#include "push/ledger.h"

#include "util/error.h"

#define LEDGER_FORMAT 1

static char *ledger_route(const ObsProject *project)
{
    return obs_route("/source/%s/_project/ohpcgen.packages", project->name);
}

json_t *ledger_load(const ObsProject *project, GError **error)
{
    g_autofree char *route = ledger_route(project);
    g_autoptr(GBytes) body = NULL;
    if (!obs_get_optional(project->client, route, &body, error))
        return NULL;
    if (!body)
        return json_object();
    g_autofree char *text = obs_body_to_text(body);
    g_autoptr(json_t) document = json_loads(text, 0, NULL);
    json_t *packages = json_object_get(document, "packages");
    if (json_integer_value(json_object_get(document, "format")) == LEDGER_FORMAT &&
        json_is_object(packages))
        return json_incref(packages);
    error_set(error, "%s is damaged, or from a later ohpcgen; upgrade, or delete that file", route);
    return NULL;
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

gboolean ledger_update(const ObsProject *project, json_t *ledger, json_t *entries, GError **error)
{
    if (!merge(ledger, entries))
        return TRUE;
    /* Someone else may have pushed other packages since it was read. */
    g_autoptr(json_t) current = ledger_load(project, error);
    if (!current || !merge(current, entries))
        return current != NULL;
    g_autoptr(json_t) document = json_pack("{sisO}", "format", LEDGER_FORMAT, "packages", current);
    g_autofree char *json = json_dumps(document, JSON_INDENT(1) | JSON_SORT_KEYS);
    g_autofree char *text = g_strconcat(json, "\n", NULL);
    g_autofree char *route = ledger_route(project);
    g_autoptr(GError) failure = NULL;
    if (obs_put_text(project->client, route, text, &failure))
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
