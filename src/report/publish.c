#include "report/publish.h"

#include "report/finding.h"
#include "report/output.h"
#include "util/text.h"

typedef enum {
    CHANGE_ADDED,
    CHANGE_REMOVED,
    CHANGE_KEPT,
    CHANGE_SKIPPED,
    CHANGE_NONE
} Change;

static const char *const change_names[] = {"added", "removed", "kept", "skipped"};

static Change change_of(const Release *release)
{
    if (release->is_new)
        return release->is_kept ? CHANGE_ADDED : CHANGE_SKIPPED;
    if (!release->is_kept)
        return CHANGE_REMOVED;
    return release->needed_by ? CHANGE_KEPT : CHANGE_NONE;
}

static void print_update(const Update *update)
{
    guint count = update->after->rpms->len;
    output_print_coloured(COLOUR_BOLD, "%s", update->repo_file);
    output_print(": %u RPM%s, %s%s\n", count, plural(count),
                 update->after->key ? "signed with " : "not signed", update->after->key ?: "");
    for (guint i = 0; i < update->releases->len; i++) {
        const Release *release = update->releases->pdata[i];
        Change change = change_of(release);
        if (change == CHANGE_NONE)
            continue;
        output_print("  %-8s %s", change_names[change], release->file);
        if (release->needed_by)
            output_print(", which %s needs", release->needed_by);
        output_print("%s\n", change == CHANGE_SKIPPED ? ", which is past --keep" : "");
    }
    if (update->unchanged)
        output_print("  %u published already\n", update->unchanged);
}

/* RPMs that fail for one reason are reported once. */
static void print_findings(const GPtrArray *findings)
{
    g_autoptr(GHashTable) counts = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < findings->len; i++) {
        char *message = ((Finding *)findings->pdata[i])->message;
        guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, message)) + 1;
        g_hash_table_insert(counts, message, GUINT_TO_POINTER(count));
    }
    for (guint i = 0; i < findings->len; i++) {
        const Finding *finding = findings->pdata[i];
        guint more = GPOINTER_TO_UINT(g_hash_table_lookup(counts, finding->message)) - 1;
        if (!g_hash_table_remove(counts, finding->message))
            continue;
        g_autofree char *others = g_strdup_printf("likewise %u more RPM%s", more, plural(more));
        finding_print(finding, finding->position.file, more ? others : NULL);
    }
}

static void print_text(const Publication *publication, const PublishOptions *options)
{
    const GPtrArray *updates = publication->updates;
    for (guint i = 0; i < updates->len; i++) {
        const Update *update = updates->pdata[i];
        if (!publication->is_refused)
            print_update(update);
        print_findings(update->findings);
    }
    if (publication->is_refused)
        output_print("nothing was published\n");
    else if (options->dry_run)
        output_print("nothing was published, since this is a dry run\n");
}

static json_t *update_to_json(const Update *update)
{
    json_t *json =
        json_pack("{ss so so so si si}", "distro", update->distro->name, "folder",
                  json_from_text(update->folder), "repo_file", json_from_text(update->repo_file),
                  "key", json_from_text(update->after->key), "rpms", update->after->rpms->len,
                  "unchanged", update->unchanged);
    for (Change change = 0; change < CHANGE_NONE; change++) {
        json_t *files = json_array();
        for (guint i = 0; i < update->releases->len; i++) {
            const Release *release = update->releases->pdata[i];
            if (change_of(release) == change)
                json_array_append_new(files, json_from_text(release->file));
        }
        json_object_set_new(json, change_names[change], files);
    }
    return json;
}

static void print_json(const Publication *publication, const PublishOptions *options)
{
    json_t *repositories = json_array();
    json_t *findings = json_array();
    for (guint i = 0; i < publication->updates->len; i++) {
        const Update *update = publication->updates->pdata[i];
        json_array_append_new(repositories, update_to_json(update));
        for (guint j = 0; j < update->findings->len; j++) {
            const Finding *finding = update->findings->pdata[j];
            json_t *json = finding_to_json(finding, finding->package, finding->position.file);
            json_object_set_new(json, "distro", json_from_text(update->distro->name));
            json_object_set_new(json, "dependency", json_from_text(finding->dependency));
            json_array_append_new(findings, json);
        }
    }
    output_json(json_pack("{sb so so so}", "published",
                          !publication->is_refused && !options->dry_run, "environment",
                          json_from_text(options->environment ? options->environment->name : NULL),
                          "repositories", repositories, "findings", findings));
}

void publication_print(const Publication *publication, const PublishOptions *options, Format format)
{
    if (format == FORMAT_JSON)
        print_json(publication, options);
    else
        print_text(publication, options);
}
