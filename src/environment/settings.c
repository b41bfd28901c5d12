/* From the `environments` table to what holds for one distro. */
#include <string.h>

#include "environment/source.h"
#include "util/error.h"
#include "util/text.h"

static void check_repos(const Targets *targets, const Node *layer, Findings *findings)
{
    const Node *repos = node_get(layer, "repos");
    for (guint i = 0; i < node_item_count(repos); i++) {
        const Node *arches = node_get(node_item(repos, i), "arches");
        for (guint j = 0; j < node_item_count(arches); j++) {
            const Node *arch = node_item(arches, j);
            g_autoptr(GError) fault = NULL;
            g_autoptr(GPtrArray) matched = targets_match_arches(targets, arch->text, &fault);
            if (!matched)
                findings_add_mistake(findings, &arch->position, "%s", fault->message);
        }
    }
}

static void check_record(const Targets *targets, const Node *record, gboolean is_extended,
                         Findings *findings)
{
    /* A snapshot knows nothing of what another repository's packages require. */
    const Node *snapshot = node_get(record, "snapshot");
    if (snapshot && (is_extended || node_count(record) > 1))
        findings_add_mistake(
            findings, &snapshot->key_position,
            "a snapshot stands alone: it takes no other key, and cannot be extended");
    check_repos(targets, record, findings);
    const Node *distros = node_get(record, "distros");
    for (guint i = 0; i < node_count(distros); i++) {
        const Node *layer = node_at(distros, i);
        g_autoptr(GError) fault = NULL;
        g_autoptr(GPtrArray) matched = targets_match_distros(targets, layer->key, &fault);
        if (!matched)
            findings_add_mistake(findings, &layer->key_position, "%s", fault->message);
        check_repos(targets, layer, findings);
    }
}

gboolean environment_find_records(EnvironmentSource *source, const char *name, GError **error)
{
    const Node *table = node_get(source->workspace->settings, "environments");
    g_autoptr(GPtrArray) names = node_keys(table);
    g_autoptr(Findings) findings = findings_new();
    for (const Node *record = node_get(table, name); record;) {
        check_record(source->workspace->targets, record, source->records->len > 0, findings);
        g_ptr_array_add(source->records, (gpointer)record);
        const Node *base = node_get(record, "extends");
        record = base ? node_get(table, base->text) : NULL;
        if (base && !record) {
            g_autofree char *hint = text_suggest(base->text, names);
            findings_add_mistake(findings, &base->position, "unknown environment '%s'%s",
                                 base->text, hint);
        } else if (base && g_ptr_array_find(source->records, record, NULL)) {
            findings_add_mistake(
                findings, &base->position,
                "environment '%s' extends itself; to build on an installed one, give "
                "yours another name",
                base->text);
            break;
        }
    }
    if (source->records->len)
        return findings_check(findings, error);
    g_autofree char *hint = text_suggest(name, names);
    return error_set(error, "unknown environment '%s'%s", name, hint);
}

static void set_variable(GHashTable *variables, const char *name, const char *value)
{
    g_hash_table_insert(variables, g_strdup(name), g_strdup(value));
}

static GHashTable *variables_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

static gboolean tells_dnf_its_minor_release(const Distro *distro)
{
    for (guint i = 0; i < distro->classes->len; i++) {
        if (g_str_equal(((const DistroClass *)distro->classes->pdata[i])->name, "el"))
            return strtol(distro->version, NULL, 10) >= 10;
    }
    return FALSE;
}

static GHashTable *standard_variables(const Distro *distro, const char *arch)
{
    GHashTable *variables = variables_new();
    set_variable(variables, "distro", distro->name);
    set_variable(variables, "releasever", distro->version);
    if (!strchr(distro->version, '.')) {
        set_variable(variables, "releasever_major", distro->version);
        set_variable(variables, "releasever_minor",
                     tells_dnf_its_minor_release(distro) ? NULL : "");
    }
    set_variable(variables, "obs_repository", distro->obs_repository);
    if (arch) {
        set_variable(variables, "arch", arch);
        set_variable(variables, "basearch", arch);
    }
    return variables;
}

static gboolean is_for_arch(const Targets *targets, const Node *repo, const char *arch)
{
    const Node *arches = node_get(repo, "arches");
    for (guint i = 0; arch && i < node_item_count(arches); i++) {
        g_autoptr(GPtrArray) matched =
            targets_match_arches(targets, node_item(arches, i)->text, NULL);
        if (matched && strings_contain(matched, arch))
            return TRUE;
    }
    return !arches;
}

static gboolean is_for_distro(const Targets *targets, const Node *layer, const Distro *distro)
{
    g_autoptr(GPtrArray) matched = targets_match_distros(targets, layer->key, NULL);
    for (guint i = 0; matched && i < matched->len; i++) {
        if (g_str_equal(((const Distro *)matched->pdata[i])->name, distro->name))
            return TRUE;
    }
    return FALSE;
}

static void override(const Node **setting, const Node *layer, const char *key)
{
    if (node_get(layer, key))
        *setting = node_get(layer, key);
}

/* Its repositories go in at `*place`, which moves past them. */
static void apply_layer(EnvironmentSettings *settings, const Targets *targets, const Node *layer,
                        const char *arch, int *place)
{
    const Node *repos = node_get(layer, "repos");
    for (guint i = 0; i < node_item_count(repos); i++) {
        if (is_for_arch(targets, node_item(repos, i), arch))
            g_ptr_array_insert(settings->repos, (*place)++, (gpointer)node_item(repos, i));
    }
    const Node *variables = node_get(layer, "variables");
    for (guint i = 0; i < node_count(variables); i++)
        set_variable(settings->variables.chosen, node_at(variables, i)->key,
                     node_at(variables, i)->text);
    override(&settings->rules, layer, "rules");
    override(&settings->prjconf, layer, "prjconf");
    override(&settings->obs_repository, layer, "obs_repository");
    override(&settings->obs_path, layer, "obs_path");
}

EnvironmentSettings environment_settings(const EnvironmentSource *source, const Distro *distro,
                                         const char *arch)
{
    const Targets *targets = source->workspace->targets;
    EnvironmentSettings settings = {g_ptr_array_new(),
                                    {variables_new(), NULL, standard_variables(distro, arch)}};
    for (guint left = source->records->len; left; left--) {
        const Node *record = source->records->pdata[left - 1];
        int place = 0;
        apply_layer(&settings, targets, record, arch, &place);
        const Node *distros = node_get(record, "distros");
        for (guint i = 0; i < node_count(distros); i++) {
            const Node *layer = node_at(distros, i);
            if (is_for_distro(targets, layer, distro))
                apply_layer(&settings, targets, layer, arch, &place);
        }
    }
    return settings;
}

void environment_settings_clear(EnvironmentSettings *settings)
{
    g_ptr_array_unref(settings->repos);
    g_hash_table_unref(settings->variables.chosen);
    g_hash_table_unref(settings->variables.standard);
}

char *environment_expand(const EnvironmentSettings *settings, const Node *setting, GError **error)
{
    g_autoptr(GError) fault = NULL;
    char *text = repo_variables_expand(setting->text, &settings->variables, NULL, &fault);
    if (!text)
        position_error(error, &setting->position, "for %s, %s",
                       (char *)g_hash_table_lookup(settings->variables.standard, "distro"),
                       fault->message);
    return text;
}
