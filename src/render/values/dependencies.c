/* Dependencies: on the stack, and on the distro's packages by each distro's names. */
#include "render/values/values.h"

#include "description/sources.h"
#include "rpmtext/dependency.h"

static void emit_dependency(Writer *writer, json_t *lines, const Node *value, gconstpointer limit)
{
    g_autofree char *text = writer_fill(writer, value->text);
    g_auto(Dependency) dependency = dependency_parse(text);
    const char *own_limit =
        *dependency.limit || dependency_is_rich(text) || !limit ? dependency.limit : limit;
    json_array_append_new(lines, json_sprintf("%s%s", dependency.name, own_limit));
}

static void emit_system_package(Writer *writer, json_t *lines, const Node *value,
                                G_GNUC_UNUSED gconstpointer data)
{
    g_autofree char *text = writer_fill(writer, value->text);
    g_auto(Dependency) wanted = dependency_parse(text);
    const Node *names =
        node_get(node_get(writer->workspace->settings, "system_packages"), wanted.name);
    json_t *as_written = json_array();
    emit_dependency(writer, as_written, value, NULL);
    ConditionScope scope = workspace_scope(writer->workspace, writer->variant->level);
    g_autoptr(GPtrArray) items = items_parse(names, &scope, NULL);
    g_autoptr(Condition) mapped = names ? items_coverage(items) : condition_constant(FALSE);
    const Item *first = items->len == 1 ? items->pdata[0] : NULL;
    /* The usual entry, one branch with no else, reads best as one %if with its %else. */
    if (first && first->condition && !first->has_else && !first->why &&
        condition_equal(first->condition, mapped)) {
        writer_guard(writer, lines, mapped,
                     writer_items(writer, first->then, emit_dependency, wanted.limit), as_written);
        return;
    }
    g_autoptr(json_t) renamed = writer_items(writer, items, emit_dependency, wanted.limit);
    json_array_extend(lines, renamed);
    writer_guard(writer, lines, mapped, json_array(), as_written);
}

static void add_list(Writer *writer, json_t *values, const char *name, const Node *list, Emit emit)
{
    json_object_set_new(values, name, writer_list(writer, list, emit, NULL));
}

void values_add_relations(Writer *writer, json_t *values, const Relations *relations)
{
    add_list(writer, values, "requires", relations->requires, emit_system_package);
    add_list(writer, values, "recommends", relations->recommends, emit_system_package);
    add_list(writer, values, "conflicts", relations->conflicts, emit_system_package);
    add_list(writer, values, "provides", relations->provides, emit_dependency);
    add_list(writer, values, "obsoletes", relations->obsoletes, emit_dependency);
    add_list(writer, values, "requires_pre", relations->requires_pre, emit_system_package);
    add_list(writer, values, "requires_post", relations->requires_post, emit_system_package);
    add_list(writer, values, "requires_preun", relations->requires_preun, emit_system_package);
    add_list(writer, values, "requires_postun", relations->requires_postun, emit_system_package);
    add_list(writer, values, "requires_posttrans", relations->requires_posttrans,
             emit_system_package);
}

typedef json_t *(*UseValue)(const Use *use, const char *name);

/* One value for each name that the used package has. A bundle leaves out a member where that is not
 * built; any other package would fail there, and check-repos says so. */
static void add_use(Writer *writer, json_t *lines, const Use *use, NameKind kind, UseValue make)
{
    g_autoptr(GPtrArray) names = stack_names(use->variant, kind);
    gboolean is_bundle = build_is_bundle(&writer->variant->description.build);
    for (guint i = 0; i < names->len; i++) {
        const Name *name = names->pdata[i];
        g_autofree char *text = writer_fill(writer, name->text);
        g_autoptr(Condition) where = is_bundle ? condition_and(use->variant->only, name->condition)
                                               : condition_ref(name->condition);
        writer_guard(writer, lines, where, json_pack("[o]", make(use, text)), NULL);
    }
}

/* A module that is asked for by version needs just that version of its RPM. */
static json_t *rpm_of_use(const Use *use, const char *name)
{
    const char *suffix = use->variant->description.suffix.text;
    g_autofree char *base = g_strjoin("-", name, suffix, NULL);
    g_autofree char *whole = g_strjoin("-", base, use->subpackage, NULL);
    g_autofree char *version = description_epoch_version(use->variant);
    g_autofree char *rpm =
        g_strconcat(whole, values_family_part(use->variant->level), "%{PROJ_DELIM}", NULL);
    gboolean is_exact = use->is_pinned && use->variant->description.version.node;
    json_t *dependency = !is_exact     ? json_sprintf("%s%s", rpm, use->limit)
                         : *use->limit ? json_sprintf("%s%s %s = %s", rpm, use->limit, rpm, version)
                                       : json_sprintf("%s = %s", rpm, version);
    return json_pack("{sosbsb}", "dependency", dependency, "for_build", use->for_build, "for_run",
                     use->for_run);
}

static json_t *module_of_use(const Use *use, const char *name)
{
    g_autofree char *version = use->is_pinned ? stack_module_version(use->variant) : NULL;
    return json_take_text(g_strjoin("/", name, version, NULL));
}

static void emit_used_rpm(Writer *writer, json_t *lines, const Node *value,
                          G_GNUC_UNUSED gconstpointer data)
{
    g_autoptr(Use) use = use_resolve(writer->workspace, writer->variant, value, NULL);
    add_use(writer, lines, use, NAME_RPM, rpm_of_use);
}

static void emit_used_module(Writer *writer, json_t *lines, const Node *value,
                             gconstpointer purpose)
{
    g_autoptr(Use) use = use_resolve(writer->workspace, writer->variant, value, NULL);
    if (*(const ModulePurpose *)purpose == MODULES_FOR_BUILD ? use->loads_module : use->for_module)
        add_use(writer, lines, use, NAME_MODULE, module_of_use);
}

json_t *values_used_modules(Writer *writer, ModulePurpose purpose)
{
    const char *comment = g_steal_pointer(&writer->comment);
    json_t *lines = writer_list(writer, writer->description->uses, emit_used_module, &purpose);
    writer->comment = comment;
    return lines;
}

static void emit_filter(G_GNUC_UNUSED Writer *writer, json_t *lines, const Node *value,
                        G_GNUC_UNUSED gconstpointer data)
{
    json_array_append_new(lines, json_take_text(macro_body_for_pattern(value->text)));
}

/* Packages built with an MPI ask for it by its family's name. */
static gboolean provides_family(const Writer *writer)
{
    const char *family = writer->description->supplies_mpi.text;
    g_autoptr(GPtrArray) names = stack_names(writer->variant, NAME_RPM);
    return family && !writer->description->suffix.node && !writer->variant->usual_version &&
           (names->len > 1 || !g_str_equal(((Name *)names->pdata[0])->text, family));
}

void values_add_dependencies(Writer *writer, json_t *values)
{
    const Description *own = writer->description;
    add_list(writer, values, "uses", own->uses, emit_used_rpm);
    add_list(writer, values, "build_requires", own->build_requires, emit_system_package);
    add_list(writer, values, "build_conflicts", own->build_conflicts, emit_system_package);
    add_list(writer, values, "build_ignore", own->build_ignore, emit_system_package);
    add_list(writer, values, "requires_exclude", own->requires_exclude, emit_filter);
    add_list(writer, values, "provides_exclude", own->provides_exclude, emit_filter);
    json_object_set_new(values, "build_requires_rows",
                        lines_in_rows(json_object_get(values, "build_requires")));
    values_add_relations(writer, values, &own->relations);
    const Node *module_requires = node_get(writer->workspace->settings, "module_requires");
    json_object_set_new(values, "module_requires",
                        writer_list(writer,
                                    stack_has_module(writer->variant) ? module_requires : NULL,
                                    emit_system_package, NULL));
    json_object_set_new(values, "provides_family", json_boolean(provides_family(writer)));
}
