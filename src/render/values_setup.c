/* What a spec settles before its tags: families, switches, macros and probes. */
#include "render/values.h"

#include "render/probe.h"
#include "render/quote.h"
#include "util/text.h"

static json_t *family_value(const Writer *writer, const Family *family, gboolean is_mpi)
{
    g_autoptr(GPtrArray) requires = node_strings(node_get(family->node, "requires"));
    if (!node_get(family->node, "requires"))
        g_ptr_array_add(requires,
                        g_strconcat(family->name, is_mpi ? "-%{compiler_family}" : "-compilers",
                                    "%{PROJ_DELIM}", NULL));
    g_autoptr(GPtrArray) filters = node_strings(node_get(family->node, "requires_exclude"));
    g_autofree char *filter = strings_join(filters, "|");
    gboolean has_generation = writer->tests_generation && family->generation;
    return json_pack("{sssssososo}", "family", family->name, "class", family->class, "generation",
                     has_generation ? json_integer(family->generation) : json_null(), "needs",
                     json_take_text(strings_join(requires, ", ")), "filter",
                     json_take_text(quote_macro_body(filter)));
}

static json_t *family_values(const Writer *writer, const GPtrArray *families, gboolean is_mpi)
{
    json_t *values = json_array();
    for (guint i = 0; i < families->len; i++)
        json_array_append_new(values, family_value(writer, families->pdata[i], is_mpi));
    return values;
}

static json_t *switch_values(const Writer *writer)
{
    const Node *switches = node_get(writer->tree, "switches");
    json_t *lines = json_array();
    for (guint i = 0; i < node_count(switches); i++) {
        const Node *entry = node_at(switches, i);
        if (node_get(entry, "why"))
            writer_comment(writer, lines, node_get_text(entry, "why", NULL));
        json_array_append_new(lines,
                              json_pack("{sssb}", "switch", entry->key, "is_on",
                                        g_str_equal(record_get_text(entry, "default"), "true")));
    }
    return lines;
}

static json_t *version_macro_values(const Writer *writer)
{
    json_t *values = json_array();
    for (guint i = 0; i < writer->version_tested->len; i++) {
        const DistroClass *class = writer->version_tested->pdata[i];
        json_array_append_new(values, json_pack("{ssss}", "macro", class->macro, "version_macro",
                                                class->version_macro));
    }
    return values;
}

void values_add_setup(Writer *writer, json_t *values)
{
    const Workspace *workspace = writer->workspace;
    const char *system = description_get_build_system(writer->variant);
    gboolean needs_python = node_get_flag(
        writer->tree, "python", g_str_equal(system, "python") || g_str_equal(system, "pyproject"));
    json_object_set_new(values, "macros", writer_texts(writer, node_get(writer->tree, "macros")));
    json_object_update_new(
        values, json_pack("{so so ss ss so so so sb sb}", "compilers",
                          family_values(writer, workspace->targets->compilers, FALSE), "mpis",
                          family_values(writer, workspace->targets->mpis, TRUE), "default_compiler",
                          ((Family *)workspace->matrix.compilers->pdata[0])->name, "default_mpi",
                          ((Family *)workspace->matrix.mpis->pdata[0])->name, "switches",
                          switch_values(writer), "version_macros", version_macro_values(writer),
                          "probes", probes_to_values(writer->probes), "needs_python", needs_python,
                          "names_python", needs_python || writer->names_python));
}
