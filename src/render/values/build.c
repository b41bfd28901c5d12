/* The phases of the build. */
#include "render/values/values.h"
#include "util/text.h"
#include "workspace/templates.h"

#include "render/quote.h"

#define MOST_INLINE_ARGUMENTS 3

static const struct {
    const char *name;
    const char *arguments_key;
} phases[] = {
    {"prep", ""},  {"configure", "args"}, {"compile", "compile_args"}, {"install", "install_args"},
    {"check", ""},
};

static void emit_argument(Writer *writer, json_t *lines, const Node *value,
                          G_GNUC_UNUSED gconstpointer data)
{
    g_autofree char *text = writer_fill(writer, value->text);
    json_array_append_new(lines, json_take_text(quote_argument(text)));
}

static void emit_variable(Writer *writer, json_t *lines, const Node *value,
                          G_GNUC_UNUSED gconstpointer data)
{
    g_autofree char *text = writer_fill(writer, value->text);
    g_auto(GStrv) parts = g_strsplit(text, "=", 2);
    json_array_append_new(lines, json_pack("{ssso}", "variable", parts[0], "value",
                                           json_take_text(quote_argument(parts[1]))));
}

/* A list with one item, true, under the conditions for which the description has no shell of its
 * own for the phase. */
static json_t *where_usual(Writer *writer, const Node *instead)
{
    g_autoptr(GPtrArray) items = description_items(writer->workspace, writer->variant, instead);
    g_autoptr(Condition) replaced = instead ? items_coverage(items) : condition_constant(FALSE);
    json_t *lines = json_array();
    writer_guard(writer, lines, replaced, json_array(), json_pack("[b]", TRUE));
    return lines;
}

/* A few arguments with no condition can follow their command, unless that is in a workspace's own
 * template, which may add to "${args[@]}". */
static void add_arguments(Writer *writer, json_t *phase, const Node *list)
{
    json_t *arguments = writer_list(writer, list, emit_argument, NULL);
    json_t *rows = lines_in_rows(arguments);
    g_autoptr(GPtrArray) overrides = template_override_names(writer->workspace);
    g_autofree char *template =
        g_strdup_printf("build/%s.spec", description_get_build_system(writer->variant));
    json_object_update_new(
        phase, json_pack("{so so sb sb}", "args", arguments, "arg_rows", rows, "has_args",
                         json_array_size(arguments) > 0, "has_few_args",
                         json_array_size(rows) == 1 && !strings_contain(overrides, template) &&
                             json_array_size(arguments) <= MOST_INLINE_ARGUMENTS));
}

static json_t *phase_values(Writer *writer, const Node *build, gsize index)
{
    const char *name = phases[index].name;
    g_autofree char *before = g_strconcat("before_", name, NULL);
    g_autofree char *after = g_strconcat("after_", name, NULL);
    g_autofree char *flag = g_strconcat("in_", name, NULL);
    gboolean runs_usual = !g_str_equal(name, "check") || node_get_flag(build, "self_test", FALSE);
    json_t *phase = json_pack(
        "{sb so so so so sb}", flag, TRUE, "before", writer_texts(writer, node_get(build, before)),
        "instead", writer_texts(writer, node_get(build, name)), "usual",
        runs_usual ? where_usual(writer, node_get(build, name)) : json_array(), "after",
        writer_texts(writer, node_get(build, after)), "has_own_shell",
        node_get(build, name) || node_get(build, after));
    add_arguments(writer, phase, node_get(build, phases[index].arguments_key));
    return phase;
}

static gboolean does_anything(const json_t *phase)
{
    for (const char *const *key = (const char *[]){"before", "instead", "usual", "after", NULL};
         *key; key++)
        if (json_array_size(json_object_get(phase, *key)))
            return TRUE;
    return FALSE;
}

static json_t *external_values(Writer *writer)
{
    const Node *external = node_get(writer->tree, "external");
    if (!external)
        return json_null();
    return json_pack("{sososososb}", "root", writer_texts(writer, node_get(external, "root")),
                     "links", writer_texts(writer, node_get(external, "links")), "must_exist",
                     writer_texts(writer, node_get(external, "must_exist")), "sonames",
                     writer_texts(writer, node_get(external, "sonames")), "mounted_in_build",
                     !g_str_equal(node_get_text(external, "mounted", ""), "run"));
}

void values_add_build(Writer *writer, json_t *values)
{
    const Node *build = node_get(writer->tree, "build");
    const char *system = description_get_build_system(writer->variant);
    for (gsize i = 0; i < G_N_ELEMENTS(phases); i++) {
        g_autofree char *flag = g_strconcat("in_", phases[i].name, NULL);
        json_object_set_new(values, flag, json_false());
        json_object_set_new(values, phases[i].name, phase_values(writer, build, i));
    }
    gboolean is_untouched = node_get_flag(build, "untouched", g_str_equal(system, "external"));
    json_object_set_new(values, "untouched", json_boolean(is_untouched));
    json_object_update_new(
        values,
        json_pack("{so s{sb} sb so so so so ss sb sb sb sb}", "build_template",
                  json_sprintf("build/%s.spec", system), "preamble", "in_preamble", TRUE,
                  "in_preamble", FALSE, "build_dir",
                  json_take_text(writer_fill(writer, node_get_text(build, "dir", NULL))),
                  "build_env", writer_list(writer, node_get(build, "env"), emit_variable, NULL),
                  "build_modules", values_used_modules(writer, MODULES_FOR_BUILD), "external",
                  external_values(writer), "jobs",
                  node_get_flag(build, "parallel", TRUE) ? " %{?_smp_mflags}" : "", "autoreconf",
                  node_get_flag(build, "autoreconf", FALSE), "keep_static",
                  node_get_flag(build, "keep_static", is_untouched), "has_check",
                  does_anything(json_object_get(values, "check")), "has_prefix",
                  !g_str_equal(system, "bundle")));
}
