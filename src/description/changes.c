#include "description/changes.h"

#include <string.h>

#include "description/keys.h"
#include "util/pattern.h"
#include "util/text.h"

#define VERSION_PLACEHOLDER "\\{\\{ *(version|major|minor|release_version)"

/* The keys by which an item that is a map can be named. */
static const char *const naming_keys[] = {"name", "package", "file", "location", "url",
                                          "git",  "path",    "rule", "run",      NULL};

static gboolean is_named(const char *text, const char *name)
{
    g_autofree char *plain = g_strstrip(g_strdup(text));
    /* "zlib" names "zlib >= 1.2", and "CC" names "CC=mpicc". */
    return g_str_equal(plain, name) ||
           (g_str_has_prefix(plain, name) && pattern_matches("^( *[<>=])", plain + strlen(name)));
}

static gboolean item_is_named(const Node *item, const char *name, GPtrArray *names)
{
    g_autoptr(GPtrArray) own = g_ptr_array_new();
    if (item->text)
        g_ptr_array_add(own, item->text);
    for (const char *const *key = naming_keys; *key; key++)
        if (node_get_text(item, *key, NULL))
            g_ptr_array_add(own, (gpointer)node_get_text(item, *key, NULL));
    gboolean is_it = FALSE;
    for (guint i = 0; i < own->len; i++) {
        is_it |= is_named(own->pdata[i], name);
        strings_add_once(names, own->pdata[i]);
    }
    return is_it;
}

/* From branches too. `names` gets those of all items, for a suggestion. */
static gboolean remove_item(Node *list, const char *name, GPtrArray *names)
{
    gboolean found = FALSE;
    for (guint i = list && list->kind == NODE_LIST ? list->children->len : 0; i--;) {
        Node *item = list->children->pdata[i];
        if (schema_is_branch(item)) {
            found |= remove_item((Node *)node_get(item, "then"), name, names);
            found |= remove_item((Node *)node_get(item, "else"), name, names);
        } else if (item_is_named(item, name, names)) {
            g_ptr_array_remove_index(list->children, i);
            found = TRUE;
        }
    }
    return found;
}

static void report_absent(const char *name, const Position *position, const GPtrArray *names,
                          Findings *findings)
{
    g_autofree char *hint = text_suggest(name, names);
    findings_add_mistake(findings, position, "there is no '%s' to remove%s", name, hint);
}

static void remove_named(Node *from, const Node *name, Findings *findings)
{
    g_autoptr(GPtrArray) names = from->kind == NODE_MAP ? node_keys(from) : strings_new();
    g_autofree char *text = g_strstrip(g_strdup(name->text));
    if (!text)
        findings_add_mistake(findings, &name->position,
                             "'remove' takes the text of an item, or the name of a key");
    else if (node_get(from, text))
        node_remove(from, text);
    else if (!remove_item(from, text, names))
        report_absent(text, &name->position, names, findings);
}

static void remove_from(Node *tree, const Node *removals, Findings *findings)
{
    if (removals->kind != NODE_MAP) {
        for (guint i = 0; i < node_item_count(removals); i++)
            remove_named(tree, node_item(removals, i), findings);
        return;
    }
    for (guint i = 0; i < node_count(removals); i++) {
        const Node *member = node_at(removals, i);
        g_autoptr(GPtrArray) names = tree->kind == NODE_MAP ? node_keys(tree) : strings_new();
        if (node_get(tree, member->key))
            remove_from((Node *)node_get(tree, member->key), member, findings);
        else
            report_absent(member->key, &member->key_position, names, findings);
    }
}

static void add_to(Node *tree, const Node *additions, const Field *fields, Findings *findings)
{
    for (guint i = 0; i < node_count(additions); i++) {
        const Node *member = node_at(additions, i);
        const Field *field = schema_find_field(fields, member->key);
        gboolean is_record = field->type == VALUE_RECORD && !(field->flags & FIELD_TABLE);
        if (!(field->flags & FIELD_LIST) && !is_record) {
            findings_add_mistake(findings, &member->key_position,
                                 "'%s' is no list; give it outside 'add'", member->key);
            continue;
        }
        if (!node_get(tree, member->key))
            node_set(tree, member->key, node_new(member->kind, &member->position));
        Node *own = (Node *)node_get(tree, member->key);
        if (!(field->flags & FIELD_LIST))
            add_to(own, member, field->fields, findings);
        for (guint j = 0; field->flags & FIELD_LIST && j < node_count(member); j++)
            g_ptr_array_add(own->children, node_copy(node_at(member, j)));
    }
}

/* Changes only the lists that `build` has: it gets the others from the description. */
static void change_own_lists(Node *build, const Node *changes, const Field *fields, gboolean adds)
{
    for (guint i = 0; changes && changes->kind == NODE_MAP && i < node_count(changes); i++) {
        const Node *member = node_at(changes, i);
        const Field *field = schema_find_field(fields, member->key);
        Node *own = (Node *)node_get(build, member->key);
        if (!field || !own || field->flags & FIELD_TABLE)
            continue;
        if (!(field->flags & FIELD_LIST) && field->type == VALUE_RECORD)
            change_own_lists(own, member, field->fields, adds);
        for (guint j = 0; field->flags & FIELD_LIST && j < node_item_count(member); j++) {
            const Node *item = node_item(member, j);
            g_autoptr(GPtrArray) names = strings_new();
            if (adds)
                g_ptr_array_add(own->children, node_copy(item));
            else if (item->text)
                remove_item(own, item->text, names);
        }
    }
}

/* A site's patch is for every build, also for one whose list replaces the description's. */
static void change_other_builds(const Node *builds, const Node *keys)
{
    for (guint i = 0; i < node_count(builds); i++) {
        Node *build = (Node *)node_at(builds, i);
        change_own_lists(build, node_get(keys, "remove"), description_fields, FALSE);
        change_own_lists(build, node_get(keys, "add"), description_fields, TRUE);
    }
}

/* Puts what `earlier` adds or removes under `key` before what `later` does. */
static void keep_earlier_changes(Node *later, const Node *earlier, const char *key,
                                 Findings *findings)
{
    const Node *first = node_get(earlier, key);
    Node *second = (Node *)node_get(later, key);
    if (!first)
        return;
    if (!second) {
        node_set(later, key, node_copy(first));
    } else if (first->kind == NODE_MAP && second->kind == NODE_MAP) {
        for (guint i = 0; i < node_count(first); i++)
            keep_earlier_changes(second, first, node_at(first, i)->key, findings);
    } else if (first->kind == NODE_MAP || second->kind == NODE_MAP) {
        findings_add_mistake(
            findings, &second->position,
            "the base's variant has '%s' in another form, so they cannot be joined", key);
    } else {
        Node *both = node_new(NODE_LIST, &second->position);
        for (guint i = 0; i < node_item_count(first); i++)
            g_ptr_array_add(both->children, node_copy(node_item(first, i)));
        for (guint i = 0; i < node_item_count(second); i++)
            g_ptr_array_add(both->children, node_copy(node_item(second, i)));
        node_set(later, key, both);
    }
}

static void merge_variants(Node *tree, const Node *given, Findings *findings)
{
    Node *inherited = (Node *)node_get(tree, "variants");
    if (!inherited) {
        node_set(tree, "variants", node_copy(given));
        return;
    }
    g_autoptr(Node) variants = node_copy(given);
    for (guint i = 0; i < node_count(variants); i++) {
        Node *variant = (Node *)node_at(variants, i);
        keep_earlier_changes(variant, node_get(inherited, variant->key), "add", findings);
        keep_earlier_changes(variant, node_get(inherited, variant->key), "remove", findings);
    }
    node_merge(inherited, variants, 2);
}

static Node *first_source(const Node *tree)
{
    const Node *sources = node_get(tree, "sources");
    return node_count(sources) ? (Node *)node_at(sources, 0) : NULL;
}

void changes_place_checksum(Node *tree, Findings *findings)
{
    const Node *checksum = node_get(tree, "sha256");
    Node *source = first_source(tree);
    if (!checksum)
        return;
    if (!source || schema_is_branch(source)) {
        findings_add_mistake(findings, &checksum->key_position,
                             "'sha256' is for a first source that has no condition");
    } else {
        if (source->text) {
            Node *location = node_copy(source);
            g_clear_pointer(&source->text, g_free);
            source->kind = NODE_MAP;
            node_set(source, "location", location);
        }
        node_set(source, "sha256", node_copy(checksum));
    }
    node_remove(tree, "sha256");
}

void changes_apply(Node *tree, const Node *keys, Findings *findings)
{
    g_autoptr(Node) plain = node_copy(keys);
    for (const char *const *key = (const char *[]){"add", "remove", "extends", "variants", NULL};
         *key; key++)
        node_remove(plain, *key);
    change_other_builds(node_get(tree, "variants"), keys);
    change_other_builds(node_get(tree, "versions"), keys);
    node_merge(tree, plain, 1);
    if (node_get(keys, "variants"))
        merge_variants(tree, node_get(keys, "variants"), findings);
    if (node_get(keys, "remove"))
        remove_from(tree, node_get(keys, "remove"), findings);
    add_to(tree, node_get(keys, "add"), description_fields, findings);
    changes_place_checksum(tree, findings);
    for (const Field *field = description_fields; node_get(keys, "remove") && field->key; field++)
        if (field->flags & FIELD_REQUIRED && !node_get(tree, field->key))
            findings_add_mistake(findings, &node_get(keys, "remove")->position,
                                 "'%s' cannot be removed", field->key);
}

/* What decides its content: not the name that a download is saved under. */
static const char *origin_of(const Node *source)
{
    for (const char *const *key = (const char *[]){"url", "tag", "git", "location", "file", NULL};
         *key; key++)
        if (node_get_text(source, *key, NULL))
            return node_get_text(source, *key, NULL);
    return source->text ?: "";
}

static gboolean follows_version(const Node *source)
{
    return pattern_matches("^[^#]*" VERSION_PLACEHOLDER, origin_of(source));
}

/* The old source under the new version's name would build, and nobody would notice. A local file
 * that does not name the version may well serve them all. */
static gboolean first_stays_at(const Node *sources, const char *version)
{
    const Node *first = node_count(sources) ? node_at(sources, 0) : NULL;
    if (first && schema_is_branch(first))
        return first_stays_at(node_get(first, "then"), version) ||
               first_stays_at(node_get(first, "else"), version);
    return first && !follows_version(first) &&
           (node_get(first, "git") || strstr(origin_of(first), "://") ||
            strstr(origin_of(first), version));
}

static void forget_checksums(const Node *sources)
{
    for (guint i = 0; i < node_count(sources); i++) {
        Node *source = (Node *)node_at(sources, i);
        if (schema_is_branch(source)) {
            forget_checksums(node_get(source, "then"));
            forget_checksums(node_get(source, "else"));
        } else if (follows_version(source)) {
            node_remove(source, "sha256");
            if (node_get(source, "tag"))
                node_remove(source, "commit");
        }
    }
}

void changes_apply_with_version(Node *tree, const Node *keys, Findings *findings)
{
    const Node *version = node_get(keys, "version");
    const char *old = node_get_text(tree, "version", "");
    if (version && g_strcmp0(version->text, old) != 0) {
        if (!node_get(keys, "sources") && first_stays_at(node_get(tree, "sources"), old))
            findings_add_mistake(findings, &version->position,
                                 "the first source does not change with the version; give "
                                 "'sources' here too");
        forget_checksums(node_get(tree, "sources"));
        node_remove(tree, "release");
    }
    changes_apply(tree, keys, findings);
}
