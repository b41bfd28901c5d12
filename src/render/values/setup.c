/* What a spec settles before its tags: families, switches, macros and probes. */
#include "render/values/values.h"

#include "render/probe.h"

/* In a line of the table, the packages follow the name, the class and the generation. */
#define FIRST_PACKAGE_COLUMN 4

static guint count_words(const char *text)
{
    guint count = 0;
    for (const char *at = text; *at; at++)
        count += !g_ascii_isspace(*at) && (at == text || g_ascii_isspace(at[-1]));
    return count;
}

static json_t *family_value(const Writer *writer, const Family *family)
{
    gboolean has_generation = writer->tests_generation && family->generation;
    return json_pack("{ss ss so ss ss so so}", "family", family->name, "class", family->class,
                     "generation", has_generation ? json_integer(family->generation) : json_null(),
                     "needs", family->needs, "filter", family->filter, "columns",
                     json_sprintf("%-9s %-8s %u", family->name, family->class, family->generation),
                     "padding", json_string(family->generation < 10 ? " " : ""));
}

/* `axis` gets every family that is defined, and spec_AXIS those that specs know. Returns the most
 * words that the packages of one of those take. */
static guint add_axis(const Writer *writer, json_t *values, const char *axis,
                      const GPtrArray *families)
{
    json_t *all = json_array();
    json_t *known = json_array();
    guint most_words = 0;
    for (guint i = 0; i < families->len; i++) {
        const Family *family = families->pdata[i];
        json_array_append_new(all, family_value(writer, family));
        if (!family->in_specs)
            continue;
        json_array_append(known, json_array_get(all, i));
        most_words = MAX(most_words, count_words(family->needs));
    }
    g_autofree char *key = g_strconcat("spec_", axis, NULL);
    json_object_set_new(values, axis, all);
    json_object_set_new(values, key, known);
    return most_words;
}

static void add_families(const Writer *writer, json_t *values)
{
    const Workspace *workspace = writer->workspace;
    guint for_compilers = add_axis(writer, values, "compilers", workspace->targets->compilers);
    guint for_mpis = add_axis(writer, values, "mpis", workspace->targets->mpis);
    json_t *columns = json_array();
    for (guint i = 0; i < MAX(for_compilers, writer->variant->level == LEVEL_MPI ? for_mpis : 0);
         i++)
        json_array_append_new(columns, json_integer(FIRST_PACKAGE_COLUMN + i));
    json_object_update_new(
        values, json_pack("{so ss ss}", "package_columns", columns, "default_compiler",
                          ((Family *)workspace->matrix.compilers->pdata[0])->name, "default_mpi",
                          ((Family *)workspace->matrix.mpis->pdata[0])->name));
}

static json_t *switch_values(const Writer *writer)
{
    const Node *switches = writer->description->switches;
    json_t *lines = json_array();
    for (guint i = 0; i < node_count(switches); i++) {
        const SwitchItem item = switch_item(node_at(switches, i));
        if (item.why.text)
            writer_comment(writer, lines, item.why.text);
        json_array_append_new(
            lines, json_pack("{sssb}", "switch", item.node->key, "is_on", item.by_default.is_on));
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
    gboolean is_python = build_is_python(&writer->description->build);
    gboolean needs_python = writer->description->python.is_on;
    json_object_set_new(values, "macros", writer_texts(writer, writer->description->macros));
    add_families(writer, values);
    json_object_update_new(
        values, json_pack("{so so so sb sb sb}", "switches", switch_values(writer),
                          "version_macros", version_macro_values(writer), "probes",
                          probes_to_values(writer->probes), "is_python", is_python, "needs_python",
                          needs_python, "names_python", needs_python || writer->names_python));
}
