#include "import/easyconfig/easyconfig.h"

#include <string.h>

#include "document/document.h"
#include "import/easyconfig/constants.h"
#include "import/easyconfig/parts.h"
#include "util/paths.h"
#include "util/pattern.h"
#include "util/text.h"
#include "workspace/keys.h"
#include "workspace/load.h"

#define MOST_NAME_BYTES 100

/* The installed table, under the workspace's. Other commands have no need to read it. */
static Node *load_table(const Workspace *workspace, GError **error)
{
    g_autoptr(Findings) findings = findings_new();
    g_autofree char *path = g_build_filename(paths_get_data_dir(), "obs/easybuild.yaml", NULL);
    g_autoptr(Node) file = document_load(path, findings);
    if (file)
        schema_check(file, workspace_fields, findings);
    if (!findings_check(findings, error))
        return NULL;
    const Node *installed = node_get(file, "easybuild");
    Node *table = installed ? node_copy(installed) : node_new(NODE_MAP, &file->position);
    node_merge(table, node_get(workspace->settings, "easybuild"), 1);
    return table;
}

static gboolean check_names(const Recipe *recipe, GError **error)
{
    for (const char *const *key = (const char *[]){"name", "version", NULL}; *key; key++) {
        const char *text = text_or_empty(recipe_peek(recipe, *key));
        int line = (int)json_integer_value(json_object_get(recipe->variables->lines, *key));
        if (!g_ascii_isalnum(*text) || strlen(text) > MOST_NAME_BYTES)
            return position_error(error, &(Position){recipe->path, line},
                                  "an easyconfig needs a '%s': a string of at most %d bytes that "
                                  "starts with a letter or a digit",
                                  *key, MOST_NAME_BYTES);
    }
    return TRUE;
}

static Draft *import_for_arch(const Workspace *workspace, const Node *table, const char *path,
                              const char *text, const char *arch, GError **error)
{
    g_autoptr(json_t) constants = easyconfig_constants_new(arch);
    PythonVariables *variables = python_read(path, text, constants, error);
    g_autoptr(Recipe) recipe =
        variables ? recipe_new(workspace, table, path, arch, variables) : NULL;
    if (!recipe || !check_names(recipe, error))
        return NULL;
    recipe_carry_identity(recipe);
    recipe_choose_easyblock(recipe);
    recipe_carry_dependencies(recipe);
    recipe_carry_sources(recipe);
    recipe_carry_steps(recipe);
    recipe_carry_environment(recipe);
    recipe_carry_module(recipe);
    recipe_carry_tests(recipe);
    recipe_leave_the_rest(recipe);
    if (recipe_is_a(recipe, "PythonPackage"))
        json_object_del(recipe->draft->keys, "python");
    return g_steal_pointer(&recipe->draft);
}

/* What both start and end with, around a branch for the rest. */
static json_t *merge_lists(json_t *usual, json_t *other, const char *arch)
{
    g_autoptr(json_t) list = as_list(usual);
    g_autoptr(json_t) other_list = as_list(other);
    if (json_equal(list, other_list))
        return g_steal_pointer(&list);
    json_t *rest[] = {json_copy(list), json_copy(other_list)};
    json_t *merged = json_array();
    for (; json_equal(json_array_get(rest[0], 0), json_array_get(rest[1], 0));
         json_array_remove(rest[0], 0), json_array_remove(rest[1], 0))
        json_array_append(merged, json_array_get(rest[0], 0));
    gsize middle = json_array_size(merged);
    for (;;) {
        gsize last[] = {json_array_size(rest[0]) - 1, json_array_size(rest[1]) - 1};
        if (!json_equal(json_array_get(rest[0], last[0]), json_array_get(rest[1], last[1])))
            break;
        json_array_insert(merged, middle, json_array_get(rest[0], last[0]));
        json_array_remove(rest[0], last[0]);
        json_array_remove(rest[1], last[1]);
    }
    gboolean has_more = json_array_size(rest[1]) > 0;
    json_array_insert_new(merged, middle,
                          json_pack("{sososo}", "if",
                                    json_sprintf("arch %s %s", has_more ? "==" : "!=", arch),
                                    "then", rest[has_more], "else", rest[!has_more]));
    return merged;
}

/* `section` is the top-level key that the maps are under, or NULL. */
static void merge_maps(Draft *draft, json_t *map, json_t *other, const Field *fields,
                       const char *section, const char *arch)
{
    for (const Field *field = fields; field->key; field++) {
        json_t *ours = json_object_get(map, field->key);
        json_t *theirs = json_object_get(other, field->key);
        if (ours == theirs || json_equal(ours, theirs))
            continue;
        if (field->flags & FIELD_CONDITIONAL) {
            json_object_set_new(map, field->key, merge_lists(ours, theirs, arch));
        } else if (field->type == VALUE_RECORD) {
            if (!ours)
                json_object_set_new(map, field->key, ours = json_object());
            merge_maps(draft, ours, theirs, field->fields, field->key, arch);
        } else {
            draft_fixme(draft, section ?: field->key, "on %s, '%s' would be %.200s", arch,
                        field->key, json_string_value(theirs) ?: "left out");
        }
    }
}

static void merge_drafts(Draft *draft, const Draft *other, const char *arch)
{
    merge_maps(draft, draft->keys, other->keys, description_fields, NULL, arch);
    for (guint i = 0; i < other->fixmes->len; i++) {
        const Fixme *fixme = other->fixmes->pdata[i];
        draft_fixme(draft, fixme->key, "%s", fixme->text);
    }
    for (guint i = 0; i < other->files->len; i++)
        strings_add_once(draft->files, other->files->pdata[i]);
}

/* Whatever got past the checks above must not pass for a finished description. */
static void check_that_it_loads(const Workspace *workspace, Draft *draft)
{
    g_autofree char *name = draft_name(draft);
    g_autofree char *path = g_strconcat(name, ".yaml", NULL);
    g_autofree char *text = draft_print(draft);
    g_autoptr(GError) failure = NULL;
    g_autoptr(Package) package = workspace_parse_description(workspace, path, text, &failure);
    g_autofree char *causes =
        package ? NULL : pattern_replace("(?m)^\\S+ error: ", failure->message, "");
    if (causes)
        draft_fixme(draft, NULL, "this does not load yet: %s", causes);
}

Draft *easyconfig_import_text(const Workspace *workspace, const char *path, const char *text,
                              GError **error)
{
    g_autoptr(Node) table = load_table(workspace, error);
    if (!table)
        return NULL;
    g_autoptr(Draft) draft = NULL;
    g_autoptr(GError) failure = NULL;
    g_autoptr(GPtrArray) unread = g_ptr_array_new();
    const GPtrArray *arches = workspace->matrix.arches;
    for (guint i = 0; i < MAX(arches->len, 1); i++) {
        const char *arch = arches->len ? arches->pdata[i] : "x86_64";
        g_autoptr(Draft) one =
            import_for_arch(workspace, table, path, text, arch, failure ? NULL : &failure);
        if (!one)
            g_ptr_array_add(unread, (char *)arch);
        else if (draft)
            merge_drafts(draft, one, arch);
        else
            draft = g_steal_pointer(&one);
    }
    if (!draft) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return NULL;
    }
    g_autofree char *names = words_list(unread, 9);
    g_autofree char *cause =
        failure ? pattern_replace("^.*?:(\\d+): error:", failure->message, "line \\1:") : NULL;
    if (cause)
        draft_fixme(draft, "only", "the easyconfig does not work on %s: %s", names, cause);
    check_that_it_loads(workspace, draft);
    return g_steal_pointer(&draft);
}

Draft *easyconfig_import(const Workspace *workspace, const char *path, GError **error)
{
    g_autofree char *text = file_read_text(path, DOCUMENT_MOST_BYTES, error);
    return text ? easyconfig_import_text(workspace, path, text, error) : NULL;
}
