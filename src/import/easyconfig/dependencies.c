/* The level, and what is needed from the stack and from the distro. */
#include "import/easyconfig/parts.h"

#include <string.h>

#include "import/easyconfig/templates.h"
#include "util/pattern.h"
#include "util/text.h"
#include "workspace/package_index.h"
#include "workspace/uses.h"

typedef struct {
    const char *name, *version, *suffix; /* EasyBuild's; the last two may be "" */
    gboolean to_build_only;
} Need;

static void set_root(Recipe *recipe, const char *software, const char *folder)
{
    json_object_set_new(recipe->roots, recipe_root_variable(recipe, software), json_string(folder));
}

/* The first of its packages that this level can use, or else the last that there is. */
static const Variant *find_in_stack(Recipe *recipe, const Need *need, const Node *exact_entry)
{
    const Node *entry = exact_entry ?: recipe_software(recipe, need->name);
    g_autoptr(GPtrArray) names = node_strings(node_get(entry, "uses"));
    const char *suffix =
        exact_entry && names->len ? NULL : recipe_package_suffix(recipe, need->suffix);
    if (!names->len)
        g_ptr_array_add(names, g_strdup(recipe_package_name(recipe, need->name)));
    g_autofree char *own_name = draft_name(recipe->draft);
    const Variant *found = NULL;
    for (guint i = 0; i < names->len && !(found && found->level <= recipe->level); i++) {
        g_autofree char *name = g_strjoin("-", names->pdata[i], suffix, NULL);
        g_autoptr(Findings) unheard = findings_new();
        if (!g_str_equal(name, own_name))
            found = package_index_find_usable(recipe->workspace, name, NULL, unheard) ?: found;
    }
    return found;
}

/* A stack has one version of each, so a difference matters only if it is likely to break. */
static void compare_versions(Recipe *recipe, const Need *need, const Variant *used)
{
    const char *have = used->description.version.text;
    /* FlexiBLAS's version says nothing of OpenBLAS's. */
    if (!*need->version || !used->description.version.node ||
        !g_str_has_prefix(recipe_package_name(recipe, need->name), used->package->name))
        return;
    gboolean is_older =
        g_ascii_strtoull(have, NULL, 10) < g_ascii_strtoull(need->version, NULL, 10);
    if (recipe_has_system(recipe, "bundle") ? !g_str_equal(have, need->version) : is_older)
        draft_fixme(recipe->draft, "uses", "it asks for %s %.80s, and the stack's %s is %s",
                    need->name, need->version, used->name, have);
}

static void inherit_only(Recipe *recipe, const Variant *used)
{
    if (recipe_has_system(recipe, "bundle") || condition_is(used->only, TRUE))
        return;
    g_autofree char *text = condition_to_text(used->only);
    const char *before = json_string_value(draft_get(recipe->draft, "only"));
    if (g_strcmp0(before, text) != 0)
        draft_set_text(recipe->draft, "only",
                       before ? recipe_printf(recipe, "(%s) and (%s)", before, text) : text);
}

static void add_use(Recipe *recipe, const Need *need, const Variant *used)
{
    recipe->level = MAX(recipe->level, used->level);
    compare_versions(recipe, need, used);
    inherit_only(recipe, used);
    json_t *item = need->to_build_only ? json_pack("{ssss}", "package", used->name, "for", "build")
                                       : json_string(used->name);
    recipe_add_once(recipe, "uses", item);
    g_autoptr(GPtrArray) variables = stack_names(used, NAME_VARIABLES);
    if (stack_has_module(used) && variables->len == 1)
        set_root(recipe, need->name,
                 recipe_printf(recipe, "$%s_DIR", ((Name *)variables->pdata[0])->text));
}

static void add_system_packages(Recipe *recipe, const char *key, const Node *packages)
{
    for (guint i = 0; i < node_item_count(packages); i++)
        recipe_add_once(recipe, key, node_to_json(node_item(packages, i)));
}

static void add_from_distro(Recipe *recipe, const Need *need, const Node *entry)
{
    const Node *to_build = entry->text ? entry : node_get(entry, "build_requires");
    gboolean is_member = recipe_has_system(recipe, "bundle") && !need->to_build_only;
    add_system_packages(recipe, is_member ? "requires" : "build_requires", to_build);
    if (!need->to_build_only)
        add_system_packages(recipe, "requires", node_get(entry, "requires"));
    if (node_get_flag(entry, "python", FALSE))
        draft_set_text(recipe->draft, "python", "true");
    else
        set_root(recipe, need->name, "/usr");
}

static gboolean is_from_distro(const Node *entry)
{
    return entry && (entry->text || !node_count(entry) || node_get(entry, "build_requires") ||
                     node_get(entry, "requires") || node_get(entry, "python"));
}

static void add_need(Recipe *recipe, const Need *need)
{
    const Node *entry =
        recipe_software(recipe, recipe_printf(recipe, "%s%s", need->name, need->suffix));
    if (is_from_distro(entry)) {
        add_from_distro(recipe, need, entry);
        return;
    }
    const Variant *used = find_in_stack(recipe, need, entry);
    if (used) {
        add_use(recipe, need, used);
        return;
    }
    draft_fixme(recipe->draft, "uses", "%s needs %.80s%.80s%s%.80s, which is unknown",
                need->to_build_only ? "the build" : "it", need->name, need->suffix,
                *need->version ? " " : "", need->version);
}

static void add_list(Recipe *recipe, const char *parameter, gboolean to_build_only)
{
    json_t *list = recipe_take(recipe, parameter, JSON_ARRAY);
    for (gsize i = 0; i < json_array_size(list); i++) {
        json_t *item = json_array_get(list, i);
        const char *texts[3];
        for (gsize j = 0; j < G_N_ELEMENTS(texts); j++)
            texts[j] = recipe_expand(recipe, text_or_empty(json_array_get(item, j)), AS_TEXT);
        if (*texts[0] && *texts[1] && !g_str_equal(texts[1], "EXTERNAL_MODULE"))
            add_need(recipe, &(Need){texts[0], texts[1], texts[2], to_build_only});
        else
            recipe_leave(recipe, "uses", parameter, item);
    }
}

/* `item` is a package, or what various distros call one. */
static gboolean add_os_dependency(Recipe *recipe, json_t *item)
{
    g_autoptr(GPtrArray) names = json_to_strings(item);
    if (json_is_string(item))
        g_ptr_array_add(names, g_strdup(json_string_value(item)));
    const char *chosen = NULL;
    guint choices = 0;
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        if (is_from_distro(recipe_software(recipe, name))) {
            add_need(recipe, &(Need){name, "", ""});
            return TRUE;
        }
        if (pattern_matches("^\\w[\\w.+-]*(?<!-dev)\\z", name))
            chosen = (choices++, name);
    }
    if (choices != 1)
        return FALSE;
    recipe_add_once(recipe, "build_requires", json_string(chosen));
    if (!pattern_matches("-(devel|static)$", chosen))
        recipe_add_once(recipe, "requires", json_string(chosen));
    return TRUE;
}

static const Node *carry_toolchain(Recipe *recipe)
{
    json_t *toolchain = recipe_take(recipe, "toolchain", JSON_OBJECT);
    const char *name = text_or_empty(json_object_get(toolchain, "name"));
    const Node *entry = node_get(node_get(recipe->table, "toolchains"), name);
    recipe->level = entry ? level_from_name(record_get_text(entry, "level")) : LEVEL_COMPILER;
    if (!entry)
        draft_fixme(recipe->draft, "level",
                    "this is a guess, since easybuild.toolchains lacks '%.80s'", name);
    return node_get(entry, "brings");
}

void recipe_carry_dependencies(Recipe *recipe)
{
    Draft *draft = recipe->draft;
    if (recipe_is_a(recipe, "Bundle") && !json_array_size(recipe_peek(recipe, "components")) &&
        !json_array_size(recipe_peek(recipe, "exts_list")))
        draft_set_text(draft, "build.system", "bundle");
    const Node *brought = carry_toolchain(recipe);
    add_list(recipe, "dependencies", FALSE);
    for (guint i = 0; i < node_item_count(brought); i++)
        add_need(recipe, &(Need){node_item(brought, i)->text, "", ""});
    add_list(recipe, "builddependencies", TRUE);
    json_t *list = recipe_take(recipe, "osdependencies", JSON_ARRAY);
    for (gsize i = 0; i < json_array_size(list); i++)
        if (!add_os_dependency(recipe, json_array_get(list, i)))
            recipe_leave(recipe, "build_requires", "osdependencies", json_array_get(list, i));
    set_root(recipe, text_or_empty(recipe_peek(recipe, "name")), "{{prefix}}");

    draft_set_text(draft, "level", level_names[recipe->level]);
    if (draft_get(draft, "supplies_mpi") && recipe->level != LEVEL_COMPILER) {
        json_object_del(draft->keys, "supplies_mpi");
        draft_fixme(draft, "supplies_mpi",
                    "only a package of level 'compiler' can be an MPI family");
    }
}
