#include "description/check.h"

#include <string.h>

#include "description/placeholder.h"
#include "description/prose.h"
#include "description/sources.h"
#include "util/file.h"
#include "util/pattern.h"
#include "util/text.h"

typedef struct {
    const Variant *variant;
    const GPtrArray *build_systems;
    Findings *findings;
    const char *section; /* the top-level key being walked */
} Checker;

static void walk_record(Checker *checker, const Node *record, const Field *fields, gboolean live);

static Condition *check_condition(Checker *checker, const Node *node, const Field *field)
{
    Condition *condition = condition_parse(node, &checker->variant->scope, checker->findings);
    if (field->flags & FIELD_BEFORE_ROOT && condition_mentions(condition, CONDITION_INSTALLED))
        findings_add_mistake(
            checker->findings, &node->position,
            "installed() cannot guard '%s', which is read before there is a build root",
            field->key);
    if (field->flags & FIELD_SEEN_BY_OTHERS && condition_mentions(condition, CONDITION_SWITCH))
        findings_add_mistake(
            checker->findings, &node->position,
            "with() cannot guard '%s', which other packages rely on; use a variant", field->key);
    return condition;
}

static Placeholders allowed_placeholders(const Checker *checker, const Field *field)
{
    if (field->type == VALUE_URL || field->type == VALUE_FILE ||
        g_strv_contains((const char *[]){"sources", "patches", "source_dir", NULL},
                        checker->section) ||
        g_str_equal(field->key, "module_version"))
        return PLACEHOLDERS_PLAIN;
    if (g_str_equal(checker->section, "tests"))
        return PLACEHOLDERS_INSTALLED;
    return g_str_equal(checker->section, "names") ? PLACEHOLDERS_NAME : PLACEHOLDERS_SPEC;
}

/* `live` is FALSE in a branch that this variant never takes. */
static void walk_value(Checker *checker, const Node *node, const Field *field, gboolean live)
{
    if (field->type == VALUE_RECORD && !node->text) {
        walk_record(checker, node, field->fields, live);
    } else if (field->type == VALUE_RECORD) {
        walk_value(checker, node, field->fields, live);
    } else if (field->type == VALUE_CONDITION) {
        condition_unref(check_condition(checker, node, field));
    } else if (field->type == VALUE_PROSE || field->type == VALUE_TITLE) {
        prose_check(node, checker->findings);
    } else if (live) {
        placeholders_check(node, checker->variant, allowed_placeholders(checker, field),
                           checker->findings);
    }
}

static void walk_items(Checker *checker, const Node *list, const Field *field, gboolean live)
{
    for (guint i = 0; i < node_item_count(list); i++) {
        const Node *item = node_item(list, i);
        if (!(field->flags & FIELD_CONDITIONAL) || !schema_is_branch(item)) {
            walk_value(checker, item, field, live);
            continue;
        }
        const Node *test = node_get(item, "if");
        g_autoptr(Condition) condition =
            test ? check_condition(checker, test, field) : condition_constant(TRUE);
        if (node_get(item, "why"))
            prose_check(node_get(item, "why"), checker->findings);
        walk_items(checker, node_get(item, "then"), field, live && !condition_is(condition, FALSE));
        walk_items(checker, node_get(item, "else"), field, live && !condition_is(condition, TRUE));
    }
}

static void walk_record(Checker *checker, const Node *record, const Field *fields, gboolean live)
{
    for (guint i = 0; i < node_count(record); i++) {
        const Node *member = node_at(record, i);
        const Field *field = schema_find_field(fields, member->key);
        if (fields == description_fields)
            checker->section = member->key;
        if (!(field->flags & FIELD_TABLE))
            walk_items(checker, member, field, live);
        for (guint j = 0; field->flags & FIELD_TABLE && j < node_count(member); j++)
            walk_items(checker, node_at(member, j), field, live);
    }
}

static void check_description_text(const Checker *checker, const Node *text)
{
    if (text)
        prose_check_description(text, checker->findings);
}

static void check_own_names(const Checker *checker, const Node *table)
{

    for (guint i = 0; i < node_count(table); i++)
        if (!condition_name_is_free(node_at(table, i)->key, checker->variant->scope.targets))
            findings_add_mistake(
                checker->findings, &node_at(table, i)->key_position,
                "'%s' cannot be a name in '%s': use letters, digits and _, and no word "
                "that conditions already have",
                node_at(table, i)->key, table->key);
}

static const char *source_problem(const Source *source, gboolean is_main)
{

    if (source->url && source->git)
        return "a source takes 'url' or 'git', not both";
    if (source->git && !source->tag && !source->commit)
        return "a git source needs a 'tag' or a 'commit'";
    if (!source->git && (source->tag || source_item(source->node).submodules.node))
        return "'tag' and 'submodules' go with 'git'";
    if (source->commit && !source->tag && !is_main && !source->git)
        return "only the first source, with no condition, can make the package a snapshot";
    if (!source->url && source->mirrors->len)
        return "'mirrors' goes with 'url'";
    if (source->git && !g_str_has_suffix(source->file, ".tar.xz") &&
        !g_str_has_suffix(source->file, ".tar"))
        return "the archive of a git source must be named .tar.xz or .tar";
    if (!file_name_is_plain(source->file))
        return source->url ? "the address does not end in a plain file name; give one with 'file'"
                           : "a source needs a 'url', a 'git' repository or a local 'file'";
    return NULL;
}

static void check_sources(const Checker *checker, gboolean is_whole)
{
    g_autoptr(GPtrArray) sources = description_sources(checker->variant);
    for (guint i = 0; is_whole && i < sources->len; i++) {
        const Source *source = sources->pdata[i];
        const char *problem =
            source_problem(source, source->node == description_main_source(checker->variant).node);
        if (problem)
            findings_add_mistake(checker->findings, &source->node->position, "%s", problem);
    }
}

static void check_external(const Checker *checker, const Node *system)
{
    const External *external = &checker->variant->description.external;
    const Position *position = external->node ? &external->node->key_position : &system->position;
    if (!g_str_equal(system->text, "external")) {
        if (external->node)
            findings_add_mistake(checker->findings, position,
                                 "'external' goes with the build system 'external'");
        return;
    }
    const Node *const needed[] = {external->root, external->links, external->must_exist};
    static const char *const keys[] = {"root", "links", "must_exist"};
    for (gsize i = 0; i < G_N_ELEMENTS(needed); i++)
        if (!node_item_count(needed[i]))
            findings_add_mistake(checker->findings, position,
                                 "an external package needs 'external.%s'", keys[i]);
    g_autoptr(GPtrArray) items = variant_items(checker->variant, external->root);
    g_autoptr(Condition) covered = items_coverage(items);
    if (!condition_is(covered, TRUE))
        findings_add_mistake(checker->findings, &external->root->key_position,
                             "'root' needs a last 'else', for every other target");
}

static void check_build(const Checker *checker)
{
    const Node *build = checker->variant->description.build.node;
    const Node *system = checker->variant->description.build.system.node;
    const GPtrArray *systems = checker->build_systems;
    g_autofree char *hint = text_suggest(system ? system->text : "", systems);
    if (build && !system)
        findings_add_mistake(checker->findings, &build->key_position, "'system' is missing%s",
                             hint);
    else if (system && !strings_contain(systems, system->text))
        findings_add_mistake(checker->findings, &system->position, "unknown build system '%s'%s",
                             system->text, hint);
    else if (system)
        check_external(checker, system);
}

static void check_supplied_family(const Checker *checker, const Node *family, const char *table,
                                  const char *kind, Level level)
{
    if (!family)
        return;
    g_autoptr(GPtrArray) known =
        node_keys(node_get(checker->variant->scope.targets->settings, table));
    g_autofree char *hint = text_suggest(family->text, known);
    if (!strings_contain(known, family->text))
        findings_add_mistake(checker->findings, &family->position, "unknown %s family '%s'%s", kind,
                             family->text, hint);
    if (checker->variant->level != level && checker->variant->description.level.node)
        findings_add_mistake(checker->findings, &family->key_position,
                             "a package that supplies %s %s is of level '%s'",
                             level == LEVEL_COMPILER ? "an" : "a", kind, level_names[level]);
}

static void refuse_keys(const Checker *checker, const char *const *keys, const char *reason)
{
    for (; *keys; keys++) {
        const Node *member = node_get(checker->variant->tree, *keys);
        if (member)
            findings_add_mistake(checker->findings, &member->key_position, "'%s' %s", *keys,
                                 reason);
    }
}

static void check_layout(const Checker *checker)
{
    const Description *own = &checker->variant->description;
    if (!description_is_system(own)) {
        refuse_keys(checker, (const char *[]){"devel", "services", "users", "folders", NULL},
                    "goes with 'layout: system'");
        return;
    }
    refuse_keys(checker,
                (const char *[]){"area", "install_dir", "module", "supplies_compiler",
                                 "supplies_mpi", "scram", "external", NULL},
                "is for packages of the stack, and does not go with 'layout: system'");
    const char *problem = checker->variant->level != LEVEL_STANDALONE ? "is of level 'standalone'"
                          : checker->variant->usual_version
                              ? "cannot have 'versions', which would share its files"
                          : build_is_bundle(&own->build) ? "cannot be a bundle"
                                                         : NULL;
    if (problem)
        findings_add_mistake(checker->findings, &own->layout.node->position,
                             "a package with the system layout %s", problem);
}

static void check_changelog(const Checker *checker)
{
    const Node *changelog = checker->variant->description.changelog;
    for (guint i = 0; i < node_count(changelog); i++) {
        const Text date = changelog_item(node_at(changelog, i)).date;
        g_autoptr(GDateTime) day = changelog_date_parse(date.text);
        /* rpm takes no other years. */
        if (!day || g_date_time_get_year(day) < 1991 || g_date_time_get_year(day) > 2105)
            findings_add_mistake(checker->findings, &date.node->position,
                                 "'%s' is no day from 1991 to 2105", date.text);
    }
}

/* A folder that does not name the families would be shared by the builds for all of them. */
static void check_install_dir(const Checker *checker)
{
    const Node *folder = checker->variant->description.install_dir.node;
    if (!folder)
        return;
    Level level = checker->variant->level;
    if ((level >= LEVEL_COMPILER && !pattern_matches("\\{\\{ *compiler *\\}\\}", folder->text)) ||
        (level >= LEVEL_MPI && !pattern_matches("\\{\\{ *mpi *\\}\\}", folder->text)))
        findings_add_mistake(checker->findings, &folder->position,
                             "'install_dir' needs {{compiler}}%s, or all families share one folder",
                             level >= LEVEL_MPI ? " and {{mpi}}" : "");
}

static void check_variant(Checker *checker, gboolean is_whole)
{
    const Variant *variant = checker->variant;
    walk_record(checker, variant->tree, description_fields, TRUE);
    check_description_text(checker, variant->description.description.node);
    g_autoptr(GPtrArray) subpackages =
        variant_select(variant, variant->description.subpackages, NULL);
    for (guint i = 0; i < subpackages->len; i++) {
        const SubpackageItem item = subpackage_item(subpackages->pdata[i]);
        check_description_text(checker, item.description.node ?: item.summary.node);
    }
    check_own_names(checker, variant->description.conditions);
    check_own_names(checker, variant->description.switches);
    check_sources(checker, is_whole);
    check_build(checker);
    const Description *own = &variant->description;
    check_supplied_family(checker, own->supplies_mpi.node, "mpis", "MPI", LEVEL_COMPILER);
    check_supplied_family(checker, own->supplies_compiler.node, "compilers", "compiler",
                          LEVEL_STANDALONE);
    check_layout(checker);
    check_changelog(checker);
    check_install_dir(checker);
}

void description_check(const Package *package, const GPtrArray *build_systems, Findings *findings)
{
    /* A source that lost a wrong key would otherwise be blamed a second time, for lacking it. */
    gboolean is_whole = !findings->mistakes;
    for (guint i = 0; i < package->variants->len; i++) {
        const Variant *variant = package->variants->pdata[i];
        Checker checker = {variant, build_systems, findings};
        check_variant(&checker, is_whole);
    }
}
