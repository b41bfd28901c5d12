#include "resolve/diagnosis.h"

#include "util/text.h"

#define MOST_CANDIDATES_LISTED 6

void diagnosis_free(Diagnosis *diagnosis)
{
    g_free(diagnosis->dependency);
    g_ptr_array_unref(diagnosis->chain);
    g_ptr_array_unref(diagnosis->candidates);
    g_ptr_array_unref(diagnosis->repositories);
    g_free(diagnosis->hidden_module);
    g_free(diagnosis->near_name);
    g_free(diagnosis->fix);
    g_free(diagnosis->message);
    g_free(diagnosis);
}

G_GNUC_PRINTF(2, 3)
static void add_line(GPtrArray *lines, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_ptr_array_add(lines, g_strdup_vprintf(format, args));
    va_end(args);
}

/* "a, b and c". */
static char *enumerate(const GPtrArray *items, const char *last_word)
{
    GString *text = g_string_new(NULL);
    guint shown = items->len > MOST_CANDIDATES_LISTED + 1 ? MOST_CANDIDATES_LISTED : items->len;
    for (guint i = 0; i < shown; i++) {
        if (i && i + 1 == items->len)
            g_string_append_printf(text, " %s ", last_word);
        else if (i)
            g_string_append(text, ", ");
        g_string_append(text, items->pdata[i]);
    }
    if (shown < items->len)
        g_string_append_printf(text, " %s %u more", last_word, items->len - shown);
    return g_string_free(text, FALSE);
}

static GPtrArray *list_names(const GPtrArray *binaries)
{
    GPtrArray *names = g_ptr_array_new();
    for (guint i = 0; i < binaries->len; i++)
        g_ptr_array_add(names, ((const Binary *)binaries->pdata[i])->name);
    return names;
}

static char *enumerate_candidates(const Diagnosis *diagnosis)
{
    g_autoptr(GPtrArray) names = list_names(diagnosis->candidates);
    return enumerate(names, "and");
}

static void explain_chain(const Diagnosis *diagnosis, GPtrArray *lines)
{
    for (guint i = diagnosis->is_of_install ? 1 : 0; i < diagnosis->chain->len; i++) {
        if (i == CHAIN_END && diagnosis->left_out)
            add_line(lines, "which needs the first of %u more packages, the last of",
                     diagnosis->left_out);
        add_line(lines, "%s %s", lines->len ? "which needs" : "needs",
                 ((const Binary *)diagnosis->chain->pdata[i])->name);
    }
    if (diagnosis->dependency)
        add_line(lines, "%s %s", lines->len ? "which needs" : "needs", diagnosis->dependency);
}

static void explain_hidden(const Diagnosis *diagnosis, GPtrArray *lines)
{
    const Binary *hidden = diagnosis->hidden;
    const Binary *hider = diagnosis->hidden_by;
    if (!hider) {
        add_line(lines, "but %s %s in '%s' is %s %s, which is %s", hidden->name, hidden->evr,
                 hidden->repository,
                 diagnosis->is_masked ? "hidden by the module" : "in the module",
                 diagnosis->hidden_module, diagnosis->is_masked ? "on" : "off");
        return;
    }
    /* The name goes without saying when it is the dependency's. */
    g_autofree char *name = g_strconcat(hider->name, " ", NULL);
    const char *subject = g_str_has_prefix(diagnosis->dependency, name) ? "" : name;
    if (g_str_equal(hider->repository, WORKSPACE_REPOSITORY)) {
        add_line(lines, "but the workspace builds %s%s,", subject, hider->evr);
        add_line(lines, "which replaces %s in '%s'", hidden->evr, hidden->repository);
    } else if (hider->repository == hidden->repository) {
        add_line(lines, "but OBS takes only one of a name from '%s', %s%s,", hider->repository,
                 subject, hider->evr);
        add_line(lines, "which hides %s", hidden->evr);
    } else {
        add_line(lines, "but '%s' comes first in the path and has %s%s,", hider->repository,
                 subject, hider->evr);
        add_line(lines, "which hides %s in '%s'", hidden->evr, hidden->repository);
    }
}

static char *name_repository(const char *name)
{
    return g_strdup_printf(g_str_equal(name, WORKSPACE_REPOSITORY) ? "the %s" : "'%s'", name);
}

static void explain_missing(const Diagnosis *diagnosis, GPtrArray *lines)
{
    g_autoptr(GPtrArray) quoted = strings_new();
    for (guint i = 0; i < diagnosis->repositories->len; i++)
        g_ptr_array_add(quoted, name_repository(diagnosis->repositories->pdata[i]));
    g_autofree char *searched = enumerate(quoted, "or");
    add_line(lines, "but nothing%s%s provides it", *searched ? " in " : "", searched);
    for (guint i = 0; i < diagnosis->candidates->len; i++) {
        const Binary *other = diagnosis->candidates->pdata[i];
        g_autofree char *place = name_repository(other->repository);
        add_line(lines, "%s has %s %s", place, other->name, other->evr);
    }
}

static void explain_cause(const Diagnosis *diagnosis, GPtrArray *lines)
{
    g_autofree char *candidates = enumerate_candidates(diagnosis);
    const char *but = lines->len ? "but " : "";
    switch (diagnosis->kind) {
    case PROBLEM_NOTHING_PROVIDES:
        (diagnosis->hidden ? explain_hidden : explain_missing)(diagnosis, lines);
        break;
    case PROBLEM_HAVE_CHOICE:
        add_line(lines, "but %s provide it, and OBS does not choose", candidates);
        break;
    case PROBLEM_FILE_DEPENDENCY:
        add_line(lines, "but OBS reads no file lists, and would not find it in %s", candidates);
        break;
    case PROBLEM_BAD_DEPENDENCY:
        add_line(lines, "but that cannot be read as a dependency");
        break;
    case PROBLEM_KNOWN_AFTER_BUILD:
        add_line(lines, "but only a build can show whether the workspace's %s provides it",
                 candidates);
        break;
    default:
        add_line(lines, "%s%s", but, diagnosis->message);
    }
}

static GPtrArray *explain(const Diagnosis *diagnosis)
{
    GPtrArray *lines = strings_new();
    explain_chain(diagnosis, lines);
    explain_cause(diagnosis, lines);
    if (diagnosis->near_name)
        add_line(lines, "did you mean '%s'?", diagnosis->near_name);
    if (diagnosis->fix)
        add_line(lines, "fix: %s", diagnosis->fix);
    return lines;
}

static json_t *diagnosis_to_json(const Diagnosis *diagnosis)
{
    g_autoptr(GPtrArray) chain = list_names(diagnosis->chain);
    g_autoptr(GPtrArray) explanation = explain(diagnosis);
    json_t *candidates = json_array();
    for (guint i = 0; i < diagnosis->candidates->len; i++)
        json_array_append_new(candidates, binary_to_json(diagnosis->candidates->pdata[i]));
    json_t *json = json_pack("{ss ss}", "kind", problem_kind_name(diagnosis->kind), "severity",
                             diagnosis->is_warning ? "warning" : "error");
    json_object_set_new(json, "dependency", json_from_text(diagnosis->dependency));
    json_object_set_new(json, "chain", json_from_strings(chain));
    json_object_set_new(json, "message", json_from_text(diagnosis->message));
    json_object_set_new(json, "candidates", candidates);
    json_object_set_new(json, "repositories", json_from_strings(diagnosis->repositories));
    json_object_set_new(json, "hidden", binary_to_json(diagnosis->hidden));
    json_object_set_new(json, "hidden_by", binary_to_json(diagnosis->hidden_by));
    json_object_set_new(json, "hidden_module", json_from_text(diagnosis->hidden_module));
    json_object_set_new(json, "near_name", json_from_text(diagnosis->near_name));
    json_object_set_new(json, "fix", json_from_text(diagnosis->fix));
    json_object_set_new(json, "explanation", json_from_strings(explanation));
    return json;
}

Finding *diagnosis_to_finding(const Diagnosis *diagnosis)
{
    g_autoptr(GPtrArray) lines = explain(diagnosis);
    g_ptr_array_set_size(lines, (int)lines->len - (diagnosis->fix != NULL));
    g_autofree char *message = strings_join(lines, "\n");
    Finding *finding = finding_new(diagnosis->is_warning ? SEVERITY_WARNING : SEVERITY_ERROR,
                                   problem_kind_name(diagnosis->kind), NULL, "%s", message);
    finding->fix = g_strdup(diagnosis->fix);
    finding->dependency = g_strdup(diagnosis->dependency);
    for (guint i = 0; i < diagnosis->chain->len; i++)
        g_ptr_array_add(finding->chain,
                        g_strdup(((const Binary *)diagnosis->chain->pdata[i])->name));
    finding->details = diagnosis_to_json(diagnosis);
    return finding;
}
