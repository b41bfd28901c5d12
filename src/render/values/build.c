/* The phases of the build. */
#include "render/values/values.h"
#include "util/text.h"
#include "workspace/templates.h"

#include "render/quote.h"

#define MOST_INLINE_ARGUMENTS 3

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
    g_autoptr(GPtrArray) items = variant_items(writer->variant, instead);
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
        g_strdup_printf("build/%s.spec", writer->variant->description.build.system.text);
    json_object_update_new(
        phase, json_pack("{so so sb sb}", "args", arguments, "arg_rows", rows, "has_args",
                         json_array_size(arguments) > 0, "has_few_args",
                         json_array_size(rows) == 1 && !strings_contain(overrides, template) &&
                             json_array_size(arguments) <= MOST_INLINE_ARGUMENTS));
}

/* The templates get the phase as NAME, and in_NAME is true inside it alone. */
static void add_phase(Writer *writer, json_t *values, const char *name, const Phase *phase,
                      gboolean runs_usual)
{
    g_autofree char *flag = g_strconcat("in_", name, NULL);
    json_t *own = json_pack(
        "{sb so so so so sb}", flag, TRUE, "before", writer_texts(writer, phase->before), "instead",
        writer_texts(writer, phase->instead), "usual",
        runs_usual ? where_usual(writer, phase->instead) : json_array(), "after",
        writer_texts(writer, phase->after), "has_own_shell", phase->instead || phase->after);
    add_arguments(writer, own, phase->args);
    json_object_set_new(values, flag, json_false());
    json_object_set_new(values, name, own);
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
    const External *external = &writer->description->external;
    if (!external->node)
        return json_null();
    return json_pack("{sososososb}", "root", writer_texts(writer, external->root), "links",
                     writer_texts(writer, external->links), "must_exist",
                     writer_texts(writer, external->must_exist), "sonames",
                     writer_texts(writer, external->sonames), "mounted_in_build",
                     g_strcmp0(external->mounted.text, "run") != 0);
}

void values_add_build(Writer *writer, json_t *values)
{
    const Build *build = &writer->description->build;
    add_phase(writer, values, "prep", &build->prep, TRUE);
    add_phase(writer, values, "configure", &build->configure, TRUE);
    add_phase(writer, values, "compile", &build->compile, TRUE);
    add_phase(writer, values, "install", &build->install, TRUE);
    add_phase(writer, values, "check", &build->check, build->self_test.is_on);
    json_object_set_new(values, "untouched", json_boolean(build->untouched.is_on));
    json_object_update_new(
        values,
        json_pack("{so s{sb} sb so so so so ss sb sb sb sb}", "build_template",
                  json_sprintf("build/%s.spec", build->system.text), "preamble", "in_preamble",
                  TRUE, "in_preamble", FALSE, "build_dir",
                  json_take_text(writer_fill(writer, build->dir.text)), "build_env",
                  writer_list(writer, build->env, emit_variable, NULL), "build_modules",
                  values_used_modules(writer, MODULES_FOR_BUILD), "external",
                  external_values(writer), "jobs", build->parallel.is_on ? " %{?_smp_mflags}" : "",
                  "autoreconf", build->autoreconf.is_on, "keep_static", build->keep_static.is_on,
                  "has_check", does_anything(json_object_get(values, "check")), "has_prefix",
                  !build_is_bundle(build)));
}
