/* The project's own meta and config. */
#include <string.h>

#include "obs/config_block.h"
#include "obs/project_files.h"
#include "push/build_path.h"
#include "push/steps.h"
#include "util/error.h"
#include "util/text.h"

static gboolean plan_repositories(PushPlan *plan, const Matrix *matrix, GError **error)
{
    const PushOptions *options = plan->options;
    g_autoptr(GPtrArray) missing = strings_new();
    for (guint i = 0; i < matrix->distros->len; i++) {
        const Distro *distro = matrix->distros->pdata[i];
        ObsRepository *repository =
            obs_repositories_add(plan->repositories, distro->obs_repository);
        for (guint j = 0; j < matrix->arches->len; j++)
            strings_add_once(repository->arches, matrix->arches->pdata[j]);
        if (!push_find_build_path(options, distro, repository, missing, error))
            return FALSE;
    }
    if (!missing->len)
        return TRUE;
    g_autofree char *lines = strings_join(missing, "\n  ");
    g_autofree char *text =
        g_strdup_printf("nothing can build on the 'obs_path' of environment '%s':\n  %s",
                        options->environment->name, lines);
    if (options->checks_path)
        return error_set(error, "%s", text);
    g_warning("%s", text);
    return TRUE;
}

/* Plans to replace the project's `file`, which is `stored` on the server. `before` is that in the
 * form of `after`, and NULL when there is none. */
static gboolean plan_text(PushPlan *plan, const char *file, const char *stored, const char *before,
                          const char *after, const char *conflict, GError **error)
{
    if (g_strcmp0(before, after) == 0)
        return TRUE;
    PushChange *change =
        push_step_add_change(plan->project, file, before ? PUSH_UPDATE : PUSH_CREATE);
    change->conflict = conflict;
    change->blocks = conflict && !plan->options->force;
    change->stored = g_strdup(stored);
    change->text = g_strdup(after);
    return !(plan->options->dry_run || conflict) ||
           push_change_set_diff(change, plan->project->name, before, after, error);
}

static gboolean plan_config(PushPlan *plan, const Matrix *matrix, GError **error)
{
    const PushOptions *options = plan->options;
    g_autofree char *stored = plan->project->action == PUSH_CREATE
                                  ? g_strdup("")
                                  : obs_read_config(&options->project, error);
    if (!stored)
        return FALSE;
    /* The web interface saves it with CRLF. */
    g_autofree char *before = text_replace(stored, "\r\n", "\n");
    g_autoptr(GString) config = g_string_new(before);
    const char *conflict = NULL;
    for (guint i = 0; i < matrix->distros->len; i++) {
        const Distro *distro = matrix->distros->pdata[i];
        g_autofree char *text = environment_obs_config(options->environment, distro, error);
        if (!text)
            return FALSE;
        g_autofree char *lines = text_replace(text, "\r\n", "\n");
        if (!obs_config_set_block(config, distro->obs_repository, lines))
            conflict = "was changed on the server inside ohpcgen's block";
    }
    plan->draft.config = g_utf8_make_valid(config->str, -1);
    return g_str_equal(before, config->str) ||
           plan_text(plan, "_config", stored, *before ? before : NULL, config->str, conflict,
                     error);
}

static gboolean warn_of_missing_repositories(const PushPlan *plan, const Matrix *matrix,
                                             GBytes *meta, GError **error)
{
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

static ObsMetaEdit meta_edit(const PushPlan *plan)
{
    const Node *settings = node_get(plan->options->workspace->settings, "obs");
    return (ObsMetaEdit){node_get_text(settings, "title", NULL),
                         node_get_text(settings, "description", NULL),
                         .repositories = plan->repositories};
}

gboolean push_plan_project(PushPlan *plan, GError **error)
{
    const PushOptions *options = plan->options;
    g_auto(Matrix) matrix = {0};
    if (!matrix_narrow(options->workspace, options->filter, &matrix, error))
        return FALSE;
    plan->repositories = obs_repositories_new();
    if (options->environment && !plan_repositories(plan, &matrix, error))
        return FALSE;
    g_autoptr(GBytes) meta = NULL;
    if (!obs_meta_read(&options->project, NULL, &meta, error))
        return FALSE;
    g_autofree char *stored = obs_body_to_text(meta);
    const ObsMetaEdit wanted = meta_edit(plan);
    g_autoptr(ObsMetaChange) edit = obs_meta_edit(&options->project, NULL, meta, &wanted, error);
    if (!edit)
        return FALSE;
    if (!options->environment && !meta)
        return error_set(error,
                         "%s has no project '%s' that you can read; --create-project makes it",
                         obs_client_get_api(options->project.client), options->project.name);
    if (!options->environment)
        return warn_of_missing_repositories(plan, &matrix, meta, error);
    plan->project->action = meta ? PUSH_UNCHANGED : PUSH_CREATE;
    ObsClient *client = options->project.client;
    g_autoptr(GBytes) after = g_bytes_new_static(edit->after, strlen(edit->after));
    plan->draft.repositories = obs_parse_repositories(client, after, NULL);
    plan->draft.existing =
        meta ? obs_parse_repositories(client, meta, NULL) : obs_repositories_new();
    const char *conflict = edit->drops_path ? "has a path entry that the environment lacks" : NULL;
    return plan_text(plan, "_meta", stored, edit->before, edit->after, conflict, error) &&
           plan_config(plan, &matrix, error);
}

static char *read_meta_text(const ObsProject *project, GError **error)
{
    g_autoptr(GBytes) meta = NULL;
    return obs_meta_read(project, NULL, &meta, error) ? obs_body_to_text(meta) : NULL;
}

gboolean push_write_project(const PushPlan *plan, GError **error)
{
    const ObsProject *project = &plan->options->project;
    for (guint i = 0; i < plan->project->changes->len; i++) {
        const PushChange *change = plan->project->changes->pdata[i];
        gboolean is_meta = g_str_equal(change->file, "_meta");
        /* Fetching the tarballs may have taken long. */
        g_autofree char *now = (is_meta ? read_meta_text : obs_read_config)(project, error);
        if (!now)
            return FALSE;
        if (!g_str_equal(now, change->stored))
            return error_set(error, "someone changed %s/%s on the server just now; run push again",
                             project->name, change->file);
        const ObsMetaEdit edit = meta_edit(plan);
        if (!(is_meta ? obs_meta_update(project, NULL, &edit, change->action == PUSH_CREATE, error)
                      : obs_write_project_file(project, change->file, change->text, error)))
            return FALSE;
    }
    return TRUE;
}
