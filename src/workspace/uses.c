#include "workspace/uses.h"

#include "description/placeholder.h"
#include "description/sources.h"
#include "rpmtext/dependency.h"
#include "rpmtext/version.h"
#include "util/text.h"
#include "workspace/package_index.h"

static const Variant *find_used(const Workspace *workspace, const Variant *user, const Node *item,
                                const char *name, Findings *findings)
{
    const Variant *sibling = package_find_variant(user->package, name);
    if (sibling)
        return sibling;
    guint before = findings->mistakes;
    const Variant *found =
        package_index_find_usable(workspace, name, use_item(item).level.node, findings);
    if (found || findings->mistakes > before)
        return found;
    g_autoptr(GPtrArray) known = package_index_usable_names(workspace);
    const char *nearest = text_nearest(name, known);
    if (nearest)
        findings_add_mistake(findings, &item->position, "unknown package '%s'; did you mean '%s'?",
                             name, nearest);
    else
        findings_add_mistake(
            findings, &item->position,
            "unknown package '%s'; if a repository supplies it, give its level here or "
            "under 'stack' in ohpcgen.yaml. A package of the distro goes in 'build_requires' or "
            "'requires'",
            name);
    return NULL;
}

static gboolean check_subpackage(const Variant *used, const Node *name, Findings *findings)
{
    /* Only a description lists them. */
    if (!name || !used->description.build.node)
        return TRUE;
    g_autoptr(GPtrArray) subpackages = variant_select(used, used->description.subpackages, NULL);
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    for (guint i = 0; i < subpackages->len; i++)
        g_ptr_array_add(known, (gpointer)subpackage_item(subpackages->pdata[i]).name.text);
    if (used->description.devel.is_on)
        g_ptr_array_add(known, "devel");
    if (strings_contain(known, name->text))
        return TRUE;
    g_autofree char *hint = text_suggest(name->text, known);
    findings_add_mistake(findings, &name->position, "'%s' has no subpackage '%s'%s", used->name,
                         name->text, hint);
    return FALSE;
}

static gboolean check_fit(const Variant *user, const Variant *used, const Node *item,
                          Findings *findings)
{
    const Node *level = use_item(item).level.node;
    if (used == user)
        findings_add_mistake(findings, &item->position, "'%s' cannot use itself", user->name);
    else if (level && level_from_name(level->text) != used->level)
        findings_add_mistake(findings, &level->position, "'%s' is of level '%s', not '%s'",
                             used->name, level_names[used->level], level->text);
    else if (used->level > user->level && user->description.level.node)
        findings_add_mistake(
            findings, &item->position,
            "'%s' is of level '%s', so '%s' of level '%s' cannot use it; give it 'level: %s'",
            used->name, level_names[used->level], user->name, level_names[user->level],
            level_names[used->level]);
    else
        return TRUE;
    return FALSE;
}

/* A description's version is spelled as upstream does, and so is a limit on it. */
static char *limit_for_rpm(const char *limit, const Variant *used)
{
    const char *version = limit + strspn(limit, " <>=");
    gboolean is_as_typed = !used->description.build.node || strchr(version, '%');
    g_autofree char *converted = is_as_typed ? g_strdup(version) : version_for_rpm(version);
    const char *epoch = *version && !strchr(version, ':') ? used->description.epoch.text : NULL;
    return g_strdup_printf("%.*s%s%s%s", (int)(version - limit), limit, epoch ?: "",
                           epoch ? ":" : "", converted);
}

static gboolean admits(const char *limit, const Variant *variant)
{
    g_autofree char *for_rpm = limit_for_rpm(limit, variant);
    g_autofree char *text = g_strconcat("any", for_rpm, NULL);
    g_auto(Dependency) dependency = dependency_parse(text);
    g_autofree char *version = description_epoch_version(variant);
    return dependency_admits(&dependency, version);
}

/* The package's own version if the limit admits it, and else the newest of `versions` that it does.
 */
static const Variant *choose_version(const Variant *usual, const char *limit)
{
    const GPtrArray *variants = usual->package->variants;
    if (!usual->package->versions || strchr(limit, '%') || admits(limit, usual))
        return usual;
    const Variant *chosen = NULL;
    g_autofree char *newest = NULL;
    for (guint i = 0; i < variants->len; i++) {
        const Variant *other = variants->pdata[i];
        if (other->usual_version != usual || !admits(limit, other))
            continue;
        g_autofree char *version = description_rpm_version(other);
        if (!chosen || version_compare(version, newest) > 0) {
            chosen = other;
            g_free(newest);
            newest = g_steal_pointer(&version);
        }
    }
    return chosen ?: usual;
}

static gboolean share_module_name(const Variant *a, const Variant *b)
{
    if (!b->tree || !stack_has_module(a) || !stack_has_module(b))
        return FALSE;
    g_autoptr(GPtrArray) these = stack_names(a, NAME_MODULE);
    g_autoptr(GPtrArray) those = stack_names(b, NAME_MODULE);
    for (guint i = 0; i < these->len; i++)
        for (guint j = 0; j < those->len; j++)
            if (g_str_equal(((Name *)these->pdata[i])->text, ((Name *)those->pdata[j])->text))
                return TRUE;
    return FALSE;
}

/* Might its module's bare name load one of `variants` instead? Module systems differ on whether
 * 2.0rc1 comes after 2.0, and on whether a higher level or a higher version wins. */
static gboolean has_rival(const Variant *used, const GPtrArray *variants)
{
    for (guint i = 0; i < variants->len; i++) {
        const Variant *other = variants->pdata[i];
        if (other == used || !share_module_name(used, other))
            continue;
        g_autofree char *own = stack_module_version(used);
        g_autofree char *others = stack_module_version(other);
        g_autofree char *own_for_rpm = version_for_rpm(own);
        g_autofree char *others_for_rpm = version_for_rpm(others);
        if (!g_str_equal(own, others) &&
            (other->level > used->level || other->description.module.is_default.is_on ||
             version_compare(others, own) > 0 || version_compare(others_for_rpm, own_for_rpm) > 0))
            return TRUE;
    }
    return FALSE;
}

static void index_modules(GHashTable *by_module, Variant *variant)
{
    g_autoptr(GPtrArray) names = stack_names(variant, NAME_MODULE);
    for (guint i = 0; i < names->len; i++) {
        const char *name = ((Name *)names->pdata[i])->text;
        if (!g_hash_table_contains(by_module, name))
            g_hash_table_insert(by_module, g_strdup(name), g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(by_module, name), variant);
    }
}

/* The workspace's described Variants whose module may have this name, or NULL. */
static const GPtrArray *get_module_namesakes(const Workspace *workspace, const char *name)
{
    PackageIndex *index = workspace->packages;
    if (index->by_module)
        return g_hash_table_lookup(index->by_module, name);
    index->by_module =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < index->members->len; i++) {
        PackageFile *file = index->members->pdata[i];
        const Package *package =
            description_has_extension(file->path) ? package_file_read(file, workspace) : NULL;
        for (guint j = 0; package && j < package->variants->len; j++)
            index_modules(index->by_module, package->variants->pdata[j]);
    }
    return g_hash_table_lookup(index->by_module, name);
}

/* The source service sees only the user's own description, so `is_sibling` looks no further. */
static gboolean needs_pin(const Workspace *workspace, const Variant *used, gboolean is_sibling)
{
    if (used->description.suffix.node || used->usual_version)
        return TRUE;
    if (!used->description.build.node)
        return used->description.names.module_version.node != NULL;
    if (has_rival(used, used->package->variants))
        return TRUE;
    g_autoptr(GPtrArray) names = stack_names(used, NAME_MODULE);
    for (guint i = 0; !is_sibling && i < names->len; i++) {
        const GPtrArray *namesakes =
            get_module_namesakes(workspace, ((Name *)names->pdata[i])->text);
        if (namesakes && has_rival(used, namesakes))
            return TRUE;
    }
    return FALSE;
}

Use *use_resolve(const Workspace *workspace, const Variant *user, const Node *item,
                 Findings *findings)
{
    g_autoptr(Findings) unheard = findings ? NULL : findings_new();
    findings = findings ? findings : unheard;
    const UseItem keys = use_item(item);
    g_auto(Dependency) wanted = dependency_parse(keys.package.text);
    const char *name = keys.variant.text ?: wanted.name;
    /* A lock has no `versions` to choose among, so it lists the choice under the whole text. */
    g_autofree char *limited = g_strconcat(name, wanted.limit, NULL);
    gboolean is_listed = node_get(node_get(workspace->settings, "stack"), limited) != NULL;
    const Variant *named = find_used(workspace, user, item, is_listed ? limited : name, findings);
    const Variant *used = named ? choose_version(named, wanted.limit) : NULL;
    if (!used || !check_fit(user, used, item, findings) ||
        !check_subpackage(used, keys.subpackage.node, findings))
        return NULL;

    g_autoptr(GPtrArray) times = node_strings(keys.times);
    gboolean always = !keys.times;
    Use *use = g_new0(Use, 1);
    use->variant = used;
    use->key = g_strdup(used == named ? used->name : limited);
    use->subpackage = keys.subpackage.text;
    use->limit = limit_for_rpm(wanted.limit, used);
    use->is_pinned = needs_pin(workspace, used, used->package == user->package);
    gboolean has_module = stack_has_module(used) && !use->subpackage;
    use->for_build =
        always ? !build_is_bundle(&user->description.build) : strings_contain(times, "build");
    use->for_module = has_module && (always || strings_contain(times, "module"));
    use->for_run = always || strings_contain(times, "run") || strings_contain(times, "module");
    use->loads_module = has_module && use->for_build;
    return use;
}

void use_free(Use *use)
{
    g_free(use->key);
    g_free(use->limit);
    g_free(use);
}

static void name_free(gpointer data)
{
    Name *name = data;
    g_free(name->text);
    condition_unref(name->condition);
    g_free(name);
}

static char *default_name(const Variant *variant, NameKind kind)
{
    const Description *own = &variant->description;
    const char *family = description_supplied_family(own);
    gboolean is_compiler = own->supplies_compiler.node != NULL;
    if (is_compiler && kind == NAME_RPM)
        return g_strconcat(family, "-compilers", NULL);
    if (kind != NAME_VARIABLES)
        return g_strdup(family && !(is_compiler && kind == NAME_PREFIX) ? family : own->name.text);
    g_autofree char *upper = g_ascii_strup(own->supplies_mpi.node ? "mpi" : own->name.text, -1);
    return g_strconcat(g_ascii_isdigit(*upper) ? "_" : "",
                       g_strcanon(upper, G_CSET_A_2_Z G_CSET_DIGITS, '_'), NULL);
}

GPtrArray *stack_names(const Variant *variant, NameKind kind)
{
    const Names *own = &variant->description.names;
    const Node *given = (const Node *[]){own->rpm, own->module, own->prefix, own->variables}[kind];
    g_autoptr(GPtrArray) items = variant_items(variant, given);
    g_autoptr(GPtrArray) choices = items_flatten(items);
    GPtrArray *names = g_ptr_array_new_with_free_func(name_free);
    for (guint i = 0; i < choices->len; i++) {
        const Choice *choice = choices->pdata[i];
        Name name = {placeholders_fill(choice->value->text, variant, PLACEHOLDERS_NAME),
                     condition_ref(choice->condition)};
        g_ptr_array_add(names, g_memdup2(&name, sizeof name));
    }
    g_autoptr(Condition) covered = given ? items_coverage(items) : condition_constant(FALSE);
    if (!condition_is(covered, TRUE)) {
        Name name = {default_name(variant, kind), condition_not(covered)};
        g_ptr_array_add(names, g_memdup2(&name, sizeof name));
    }
    /* rpm installs only one version of a name. */
    gboolean adds_version = kind == NAME_RPM && variant->usual_version &&
                            !node_get(node_get(variant->version_entry, "names"), "rpm");
    for (guint i = 0; adds_version && i < names->len; i++) {
        Name *name = names->pdata[i];
        g_autofree char *plain = name->text;
        name->text = g_strjoin("-", plain, variant->description.version.text, NULL);
    }
    return names;
}

static char *plain_module_version(const Variant *variant)
{
    const char *given = variant->description.names.module_version.text;
    return given ? placeholders_fill(given, variant, PLACEHOLDERS_PLAIN)
                 : description_path_version(variant);
}

char *stack_module_version(const Variant *variant)
{
    g_autofree char *version = plain_module_version(variant);
    return g_strjoin("-", version, variant->description.suffix.text, NULL);
}

gboolean stack_has_module(const Variant *variant)
{
    return g_strcmp0(variant->description.module.format.text, "none") != 0;
}

static json_t *names_to_json(const Variant *variant, NameKind kind)
{
    g_autoptr(GPtrArray) names = stack_names(variant, kind);
    json_t *chain = NULL;
    for (guint i = names->len; i--;) {
        const Name *name = names->pdata[i];
        g_autofree char *text = text_replace(name->text, PYTHON_NAME_MACRO, "{{python}}");
        g_autofree char *test = condition_to_text(name->condition);
        chain = chain ? json_pack("{ssssso}", "if", test, "then", text, "else", chain)
                      : json_string(text);
    }
    return chain;
}

json_t *stack_entry(const Workspace *workspace, const Variant *variant, gboolean with_only)
{
    json_t *names = json_pack("{soso}", "rpm", names_to_json(variant, NAME_RPM), "module",
                              names_to_json(variant, NAME_MODULE));
    json_t *entry = json_pack("{ssso}", "level", level_names[variant->level], "names", names);
    if (needs_pin(workspace, variant, FALSE)) {
        g_autofree char *version = description_rpm_version(variant);
        g_autofree char *module_version = plain_module_version(variant);
        json_object_set_new(names, "module_version", json_string(module_version));
        if (variant->description.version.node)
            json_object_set_new(entry, "version", json_string(version));
    }
    if (variant->description.epoch.node)
        json_object_set_new(entry, "epoch", node_to_json(variant->description.epoch.node));
    if (variant->description.suffix.node)
        json_object_set_new(entry, "suffix", node_to_json(variant->description.suffix.node));
    if (!stack_has_module(variant))
        json_object_set_new(entry, "module", json_pack("{ss}", "format", "none"));
    if (with_only && !condition_is(variant->only, TRUE)) {
        g_autofree char *only = condition_to_text(variant->only);
        json_object_set_new(entry, "only", json_string(only));
    }
    return entry;
}
