/* The project's own meta and config. */
#include <string.h>

#include "driver/push_steps.h"
#include "util/error.h"
#include "util/text.h"

static void add_repository(GPtrArray *repositories, const PushOptions *options,
                           const Matrix *matrix, const Distro *distro)
{
    ObsRepository *repository = obs_repositories_add(repositories, distro->obs_repository);
    for (guint i = 0; i < matrix->arches->len; i++)
        strings_add_once(repository->arches, matrix->arches->pdata[i]);
    g_autoptr(GPtrArray) path = environment_obs_path(options->environment, distro);
    for (guint i = 0; i < path->len; i++) {
        g_auto(GStrv) parts = g_strsplit(path->pdata[i], "/", 2);
        /* An environment that was read from this very project starts with the repository itself. */
        if (parts[0] && parts[1] &&
            !(g_str_equal(parts[0], options->project.name) &&
              g_str_equal(parts[1], repository->name)))
            obs_path_add(repository->path, parts[0], parts[1]);
    }
    if (!path->len)
        g_warning("environment '%s' has no 'obs_path' for %s, so push sets no path for "
                  "repository '%s'",
                  options->environment->name, distro->name, repository->name);
}

/* Each repository has a marked block of its own, and all outside the blocks is left alone. */
static void set_block(GString *config, const char *repository, const char *text)
{
    g_autofree char *begin = g_strdup_printf("# BEGIN ohpcgen %s\n", repository);
    g_autofree char *end = g_strdup_printf("# END ohpcgen %s\n", repository);
    g_autofree char *body = g_strchomp(g_strdup(text));
    if (*body && config->len && config->str[config->len - 1] != '\n')
        g_string_append_c(config, '\n');
    const char *start = strstr(config->str, begin);
    const char *stop = start ? strstr(start, end) : NULL;
    gssize at = stop ? start - config->str : (gssize)config->len;
    if (stop)
        g_string_erase(config, at, stop + strlen(end) - start);
    if (!*body)
        return;
    /* A Macros: section may run to the end of a file, but must not swallow what follows here. */
    static const char open_macros[] = "^\\s*Macros:(?!.*^\\s*:Macros)";
    const GRegexCompileFlags flags =
        G_REGEX_CASELESS | G_REGEX_MULTILINE | G_REGEX_DOTALL | G_REGEX_RAW;
    g_autofree char *above = g_strndup(config->str, (gsize)at);
    g_autofree char *block = g_strdup_printf(
        "%s%s%%if \"%%_repository\" == \"%s\"\n%s\n%s%%endif\n%s",
        g_regex_match_simple(open_macros, above, flags, 0) ? ":Macros\n" : "", begin, repository,
        body, g_regex_match_simple(open_macros, body, flags, 0) ? ":Macros\n" : "", end);
    g_string_insert(config, at, block);
}

static gboolean plan_config(PushPlan *plan, const Matrix *matrix, GError **error)
{
    const PushOptions *options = plan->options;
    g_autofree char *route = obs_route("/source/%s/_config", options->project.name);
    g_autoptr(GBytes) body = NULL;
    if (plan->project->action != PUSH_CREATE &&
        !obs_get_optional(options->project.client, route, &body, error))
        return FALSE;
    g_autofree char *stored = obs_body_to_text(body);
    /* The web interface saves it with CRLF. */
    g_autofree char *before = text_replace(stored, "\r\n", "\n");
    g_autoptr(GString) config = g_string_new(before);
    for (guint i = 0; i < matrix->distros->len; i++) {
        const Distro *distro = matrix->distros->pdata[i];
        g_autofree char *text = environment_obs_config(options->environment, distro, error);
        if (!text)
            return FALSE;
        set_block(config, distro->obs_repository, text);
    }
    if (g_str_equal(before, config->str))
        return TRUE;
    plan->config = g_strdup(config->str);
    return push_step_compare_text(plan->project, options, "_config", *before ? before : NULL,
                                  plan->config, error);
}

static gboolean warn_of_missing_repositories(const PushPlan *plan, const Matrix *matrix,
                                             GError **error)
{
    g_autoptr(GBytes) meta =
        g_bytes_new(plan->project->meta->before, strlen(plan->project->meta->before));
    g_autoptr(GPtrArray) repositories =
        obs_parse_repositories(plan->options->project.client, meta, error);
    g_autoptr(GPtrArray) missing = strings_new();
    for (guint i = 0; repositories && i < matrix->distros->len; i++) {
        const char *name = ((Distro *)matrix->distros->pdata[i])->obs_repository;
        const ObsRepository *found = obs_repositories_find(repositories, name);
        if (!found)
            strings_add_once(missing, name);
        for (guint j = 0; found && j < matrix->arches->len; j++)
            if (!strings_contain(found->arches, matrix->arches->pdata[j]))
                g_ptr_array_add(missing, g_strconcat(name, "/", matrix->arches->pdata[j], NULL));
    }
    g_autofree char *names = strings_join(missing, ", ");
    if (missing->len)
        g_warning("project '%s' builds nothing for %s; --create-project adds that, or set the "
                  "distro's 'obs_repository' to the name that the project uses",
                  plan->options->project.name, names);
    return repositories != NULL;
}

gboolean push_plan_project(PushPlan *plan, GError **error)
{
    const PushOptions *options = plan->options;
    g_auto(Matrix) matrix = {0};
    if (!matrix_narrow(options->workspace, options->filter, &matrix, error))
        return FALSE;
    g_autoptr(GPtrArray) repositories = obs_repositories_new();
    for (guint i = 0; options->environment && i < matrix.distros->len; i++)
        add_repository(repositories, options, &matrix, matrix.distros->pdata[i]);
    const Node *settings =
        options->environment ? node_get(options->workspace->settings, "obs") : NULL;
    PushStep *step = plan->project;
    step->meta =
        obs_project_meta_edit(&options->project, node_get_text(settings, "title", NULL),
                              node_get_text(settings, "description", NULL), repositories, error);
    if (!step->meta)
        return FALSE;
    if (!options->environment && !step->meta->before)
        return error_set(error,
                         "%s has no project '%s' that you can read; --create-project makes it",
                         obs_client_get_api(options->project.client), options->project.name);
    if (!options->environment)
        return warn_of_missing_repositories(plan, &matrix, error);
    step->action = step->meta->before ? PUSH_UNCHANGED : PUSH_CREATE;
    return push_step_compare_text(step, options, "_meta", step->meta->before, step->meta->after,
                                  error) &&
           plan_config(plan, &matrix, error);
}
