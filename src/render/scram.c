#include "render/scram.h"

#include "description/placeholder.h"
#include "render/render.h"
#include "util/text.h"
#include "workspace/uses.h"

static json_t *attribute(const char *text)
{
    return json_take_text(g_markup_escape_text(text, -1));
}

static const char *tool_name(const Variant *variant)
{
    return variant->description.scram.name.text ?: variant->name;
}

/* A tool file has no conditions, so it has only the tools that every target uses. */
static json_t *used_tools(const Workspace *workspace, const Variant *variant)
{
    const Node *given = variant->description.scram.uses;
    if (given)
        return node_to_json(given);
    g_autoptr(GPtrArray) items = variant_items(variant, variant->description.uses);
    g_autoptr(GPtrArray) choices = items_flatten(items);
    g_autoptr(GPtrArray) tools = strings_new();
    for (guint i = 0; i < choices->len; i++) {
        const Choice *choice = choices->pdata[i];
        g_autoptr(Use) use = use_resolve(workspace, variant, choice->value, NULL);
        if (use->for_module && condition_is(choice->condition, TRUE))
            strings_add_once(tools, tool_name(use->variant));
    }
    return json_from_strings(tools);
}

static json_t *flag_values(const Node *flags)
{
    json_t *values = json_array();
    for (guint i = 0; i < node_item_count(flags); i++) {
        g_auto(GStrv) parts = g_strsplit(node_item(flags, i)->text, "=", 2);
        json_array_append_new(values,
                              json_pack("{ssso}", "flag", parts[0], "value", attribute(parts[1])));
    }
    return values;
}

char *render_scram(const Workspace *workspace, const Variant *variant, GError **error)
{
    const Scram *scram = &variant->description.scram;
    g_autoptr(GPtrArray) libs = node_strings(scram->libs);
    g_autoptr(GPtrArray) folders = node_strings(scram->folders);
    gboolean usual = !scram->folders && !build_is_bundle(&variant->description.build);
    g_autofree char *url =
        placeholders_fill(variant->description.url.text, variant, PLACEHOLDERS_PLAIN);
    char *base = g_strcanon(g_ascii_strup(tool_name(variant), -1), G_CSET_A_2_Z G_CSET_DIGITS, '_');
    g_autoptr(json_t) values = json_pack(
        "{ss so so so so so sb sb sb sb}", "tool", tool_name(variant), "variable",
        json_take_text(base), "url", attribute(url), "libs", json_from_strings(libs), "uses",
        used_tools(workspace, variant), "flags", flag_values(scram->flags), "has_bin",
        usual || strings_contain(folders, "bin"), "has_lib",
        usual || strings_contain(folders, "lib"), "has_lib64", strings_contain(folders, "lib64"),
        "has_include", usual || strings_contain(folders, "include"));
    return render_template(workspace, "module/scram.xml", values, error);
}
