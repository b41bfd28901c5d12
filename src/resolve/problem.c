#include "resolve/problem.h"

#include "util/text.h"

#define MOST_CANDIDATES_LISTED 6

void problem_free(Problem *problem)
{
    g_free(problem->dependency);
    g_ptr_array_unref(problem->chain);
    g_ptr_array_unref(problem->candidates);
    g_ptr_array_unref(problem->repositories);
    g_free(problem->hidden_module);
    g_free(problem->near_name);
    g_free(problem->fix);
    g_free(problem->message);
    g_ptr_array_unref(problem->parts);
    g_free(problem);
}

const char *problem_kind_name(ProblemKind kind)
{
    static const char *const names[] = {
        [PROBLEM_NOTHING_PROVIDES] = "nothing-provides",
        [PROBLEM_HAVE_CHOICE] = "have-choice",
        [PROBLEM_CONFLICT] = "conflict",
        [PROBLEM_FILE_DEPENDENCY] = "file-dependency",
        [PROBLEM_BAD_DEPENDENCY] = "bad-dependency",
        [PROBLEM_OUTSIDE_SNAPSHOT] = "outside-snapshot",
        [PROBLEM_KNOWN_AFTER_BUILD] = "known-after-build",
    };
    return names[kind];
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

static char *enumerate_candidates(const Problem *problem)
{
    g_autoptr(GPtrArray) names = list_names(problem->candidates);
    return enumerate(names, "and");
}

static void explain_chain(const Problem *problem, GPtrArray *lines)
{
    for (guint i = problem->is_of_install ? 1 : 0; i < problem->chain->len; i++)
        add_line(lines, "%s %s", lines->len ? "which needs" : "needs",
                 ((const Binary *)problem->chain->pdata[i])->name);
    if (problem->dependency)
        add_line(lines, "%s %s", lines->len ? "which needs" : "needs", problem->dependency);
}

static void explain_hidden(const Problem *problem, GPtrArray *lines)
{
    const Binary *hidden = problem->hidden;
    const Binary *hider = problem->hidden_by;
    if (!hider) {
        add_line(lines, "but %s %s in '%s' is %s %s, which is %s", hidden->name, hidden->evr,
                 hidden->repository, problem->is_masked ? "hidden by the module" : "in the module",
                 problem->hidden_module, problem->is_masked ? "on" : "off");
        return;
    }
    /* The name goes without saying when it is the dependency's. */
    g_autofree char *name = g_strconcat(hider->name, " ", NULL);
    const char *subject = g_str_has_prefix(problem->dependency, name) ? "" : name;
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

static void explain_missing(const Problem *problem, GPtrArray *lines)
{
    g_autoptr(GPtrArray) quoted = strings_new();
    for (guint i = 0; i < problem->repositories->len; i++)
        g_ptr_array_add(quoted, name_repository(problem->repositories->pdata[i]));
    g_autofree char *searched = enumerate(quoted, "or");
    add_line(lines, "but nothing%s%s provides it", *searched ? " in " : "", searched);
    for (guint i = 0; i < problem->candidates->len; i++) {
        const Binary *other = problem->candidates->pdata[i];
        g_autofree char *place = name_repository(other->repository);
        add_line(lines, "%s has %s %s", place, other->name, other->evr);
    }
}

static void explain_cause(const Problem *problem, GPtrArray *lines)
{
    g_autofree char *candidates = enumerate_candidates(problem);
    const char *but = lines->len ? "but " : "";
    switch (problem->kind) {
    case PROBLEM_NOTHING_PROVIDES:
        (problem->hidden ? explain_hidden : explain_missing)(problem, lines);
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
        add_line(lines, "%s%s", but, problem->message);
    }
}

GPtrArray *problem_explain(const Problem *problem)
{
    GPtrArray *lines = strings_new();
    explain_chain(problem, lines);
    explain_cause(problem, lines);
    if (problem->near_name)
        add_line(lines, "did you mean '%s'?", problem->near_name);
    if (problem->fix)
        add_line(lines, "fix: %s", problem->fix);
    return lines;
}

json_t *problem_to_json(const Problem *problem)
{
    g_autoptr(GPtrArray) chain = list_names(problem->chain);
    g_autoptr(GPtrArray) explanation = problem_explain(problem);
    json_t *candidates = json_array();
    for (guint i = 0; i < problem->candidates->len; i++)
        json_array_append_new(candidates, binary_to_json(problem->candidates->pdata[i]));
    json_t *json = json_pack("{ss ss}", "kind", problem_kind_name(problem->kind), "severity",
                             problem->is_warning ? "warning" : "error");
    json_object_set_new(json, "dependency", json_from_text(problem->dependency));
    json_object_set_new(json, "chain", json_from_strings(chain));
    json_object_set_new(json, "message", json_from_text(problem->message));
    json_object_set_new(json, "candidates", candidates);
    json_object_set_new(json, "repositories", json_from_strings(problem->repositories));
    json_object_set_new(json, "hidden", binary_to_json(problem->hidden));
    json_object_set_new(json, "hidden_by", binary_to_json(problem->hidden_by));
    json_object_set_new(json, "hidden_module", json_from_text(problem->hidden_module));
    json_object_set_new(json, "near_name", json_from_text(problem->near_name));
    json_object_set_new(json, "fix", json_from_text(problem->fix));
    json_object_set_new(json, "explanation", json_from_strings(explanation));
    return json;
}
