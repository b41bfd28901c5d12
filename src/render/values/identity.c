/* What the package is called, and where it goes. */
#include "render/values/values.h"

#include "description/placeholder.h"
#include "description/sources.h"
#include "render/quote.h"
#include "render/rpm_condition.h"

const char *values_family_part(Level level)
{
    static const char *const parts[] = {"", "-%{compiler_family}",
                                        "-%{compiler_family}-%{mpi_family}"};
    return parts[level];
}

static void add_traced(Writer *writer, json_t *values, const char *name, const Node *node,
                       const char *text)
{
    json_object_set_new(values, name,
                        writer_trace(writer, node, json_take_text(quote_prose(text))));
}

void values_add_prose(Writer *writer, json_t *values, Text summary, Text description)
{
    description = description.node ? description : summary;
    add_traced(writer, values, "summary", summary.node, summary.text);
    add_traced(writer, values, "description", description.node, description.text);
}

/* What to write for a name: the name itself, or a macro that `definitions` sets for each distro. */
static json_t *name_value(Writer *writer, NameKind kind, const char *macro, json_t *definitions)
{
    g_autoptr(GPtrArray) names = stack_names(writer->variant, kind);
    for (guint i = 0; i < names->len; i++) {
        const Name *name = names->pdata[i];
        g_autofree char *text = writer_fill(writer, name->text);
        if (names->len == 1 && kind != NAME_RPM)
            return json_string(text);
        writer_guard(writer, definitions, name->condition, json_pack("[s++]", macro, " ", text),
                     NULL);
    }
    return json_sprintf("%%{%s}", macro);
}

static json_t *version_value(const char *version, const char *tag)
{
    return json_string(g_str_equal(version, tag) ? "%{version}" : version);
}

static void add_names(Writer *writer, json_t *values)
{
    json_t *definitions = json_array();
    json_decref(name_value(writer, NAME_RPM, "pname", definitions));
    json_object_set_new(values, "module_name",
                        name_value(writer, NAME_MODULE, "module_name", definitions));
    json_object_set_new(values, "prefix_name",
                        name_value(writer, NAME_PREFIX, "prefix_name", definitions));
    json_object_set_new(values, "variables",
                        name_value(writer, NAME_VARIABLES, "variable_prefix", definitions));
    json_object_set_new(values, "name_macros", definitions);

    const char *suffix = writer->description->suffix.text;
    json_object_set_new(values, "suffix", suffix ? json_sprintf("-%s", suffix) : json_string(""));
    json_object_set_new(values, "family_part",
                        json_string(values_family_part(writer->variant->level)));

    g_autofree char *tag = description_rpm_version(writer->variant);
    g_autofree char *path_version = description_path_version(writer->variant);
    g_autofree char *module_version = stack_module_version(writer->variant);
    add_traced(writer, values, "version", writer->description->version.node, tag);
    json_object_set_new(values, "path_version", version_value(path_version, tag));
    json_object_set_new(values, "module_version", version_value(module_version, tag));
}

/* Variant.only may hold more than the description says, and the spec must not depend on that. */
static void add_limits(Writer *writer, json_t *values)
{
    const Node *node = writer->description->only;

    g_autoptr(Findings) unheard = findings_new();
    g_autoptr(Condition) only =
        node ? condition_parse(node, &writer->variant->scope, unheard) : condition_constant(TRUE);
    char *arches = expression_arch_list(only);
    json_t *exclusive = json_array();
    if (arches)
        json_array_append_new(exclusive, json_take_text(arches));
    else
        writer_guard(writer, exclusive, only, json_array(), json_pack("[s]", "do_not_build"));
    for (size_t i = 0; i < json_array_size(exclusive); i++)
        writer_trace(writer, node, json_array_get(exclusive, i));
    json_object_set_new(values, "exclusive_arch", exclusive);
}

static void add_area(Writer *writer, json_t *values)
{
    const char *mpi = writer->description->supplies_mpi.text;
    const char *area = writer->description->area.text;
    g_autofree char *macro = g_ascii_strup(g_str_equal(area, "mpi")        ? "mpi_stacks"
                                           : g_str_equal(area, "compiler") ? "compilers"
                                                                           : area,
                                           -1);
    json_object_update_new(values,
                           json_pack("{ss?ss+sb}", "supplies_mpi", mpi, "area_macro", "OHPC_",
                                     macro, "is_admin", g_str_equal(area, "admin")));
    json_object_set_new(values, "supplies_compiler",
                        json_from_text(writer->description->supplies_compiler.text));
    const char *folder = writer->description->install_dir.text;
    json_object_set_new(values, "install_dir",
                        folder ? json_take_text(writer_fill(writer, folder)) : json_false());
}

void values_add_identity(Writer *writer, json_t *values)
{
    const Description *own = writer->description;
    Level level = writer->variant->level;
    g_autofree char *url = placeholders_fill(own->url.text, writer->variant, PLACEHOLDERS_PLAIN);
    json_object_update_new(
        values,
        json_pack("{ss ss sb sb sb sb sb}", "package", writer->variant->package->name, "name",
                  writer->variant->name, "noarch", own->noarch.is_on, "has_compiler",
                  level >= LEVEL_COMPILER, "has_mpi", level >= LEVEL_MPI, "ohpc_style",
                  writer->style == SPEC_STYLE_OHPC, "lacks_lock", writer->workspace->lacks_lock));
    json_object_set_new(values, "epoch", json_from_text(own->epoch.text));
    add_traced(writer, values, "release", own->release.node, own->release.text);
    add_traced(writer, values, "group", own->group.node, own->group.text);
    add_traced(writer, values, "license", own->license.node, own->license.text);
    add_traced(writer, values, "url", own->url.node, url);
    values_add_prose(writer, values, own->summary, own->description);
    add_names(writer, values);
    add_area(writer, values);
    add_limits(writer, values);
}
