#include "render/writer.h"

#include <string.h>

#include "description/placeholder.h"
#include "render/probe.h"
#include "render/quote.h"
#include "render/rpm_condition.h"
#include "util/text.h"

#define LONGEST_ROW 80

void writer_init(Writer *writer, const Workspace *workspace, const Variant *variant,
                 SpecStyle style)
{
    *writer = (Writer){.workspace = workspace,
                       .variant = variant,
                       .description = &variant->description,
                       .style = style,
                       .context = condition_constant(TRUE),
                       .comment = "# ",
                       .line_map = line_map_new(),
                       .probes = probes_new(),
                       .version_tested = g_ptr_array_new()};
}

void writer_clear(Writer *writer)
{
    g_clear_pointer(&writer->context, condition_unref);
    g_clear_pointer(&writer->line_map, line_map_unref);
    g_clear_pointer(&writer->probes, g_ptr_array_unref);
    g_clear_pointer(&writer->version_tested, g_ptr_array_unref);
}

void lines_add_verbatim(json_t *lines, const char *text)
{
    json_array_append_new(lines, json_pack("{ss}", "verbatim", text));
}

/* A macro may take the rest of its line, and rpm names only the line of one that is wrong. It does
 * not mix full paths with others in %doc. */
static gboolean may_share_line(const char *word)
{
    return *word != '/' && !strpbrk(word, "%#\\");
}

json_t *lines_in_rows(const json_t *lines)
{
    json_t *rows = json_array();
    json_t *words = NULL;
    gsize width = 0;
    for (size_t i = 0; i < json_array_size(lines); i++) {
        json_t *item = json_array_get(lines, i);
        const char *word = json_string_value(item);
        if (!word) {
            json_array_append(rows, item);
            words = NULL;
            continue;
        }
        if (!words || !may_share_line(word) || width + strlen(word) > LONGEST_ROW) {
            words = json_array();
            json_array_append_new(rows, json_pack("{so}", "words", words));
            width = 0;
        }
        json_array_append(words, item);
        width += may_share_line(word) ? strlen(word) + 1 : LONGEST_ROW;
    }
    return rows;
}

json_t *writer_trace(Writer *writer, const Node *node, json_t *value)
{
    static const char *const naming_keys[] = {"package", "url", "git", "location", "file", "name"};
    for (gsize i = 0; i < G_N_ELEMENTS(naming_keys); i++)
        node = node_get(node, naming_keys[i]) ? node_get(node, naming_keys[i]) : node;
    /* A value of the settings is no place in the description. */
    if (node && strings_contain(writer->variant->package->shown_paths, node->position.file))
        line_map_note(writer->line_map, value, node, writer->context);
    return value;
}

char *writer_fill(Writer *writer, const char *text)
{
    char *filled = placeholders_fill(text, writer->variant, PLACEHOLDERS_SPEC);
    writer->names_python |=
        filled && (strstr(filled, PYTHON_NAME_MACRO) || strstr(filled, PYTHON_PROGRAM_MACRO));
    return filled;
}

static void note_needs(Writer *writer, const Condition *condition)
{
    if (!condition)
        return;
    note_needs(writer, condition->left);
    note_needs(writer, condition->right);
    const DistroClass *class = condition->distro_class;
    if (class && condition->relation && !g_str_equal(class->macro, class->version_macro) &&
        !g_ptr_array_find(writer->version_tested, class, NULL))
        g_ptr_array_add(writer->version_tested, (gpointer) class);
    writer->tests_generation |= condition->is_class && condition->relation;
}

static const Family *find_only_member(const Targets *targets, const Condition *test)
{
    const GPtrArray *families = test->kind == CONDITION_MPI ? targets->mpis : targets->compilers;
    const Family *found = NULL;
    for (guint i = 0; i < families->len; i++) {
        const Family *family = families->pdata[i];
        if (!family->in_specs || !g_str_equal(family->class, test->name))
            continue;
        if (found)
            return NULL;
        found = family;
    }
    return found;
}

/* OHPC_macros has no classes. Testing a class of one by its family's name may spare the spec a
 * table of them. */
static Condition *by_family_names(const Targets *targets, Condition *condition)
{
    if (condition->left) {
        g_autoptr(Condition) left = by_family_names(targets, condition->left);
        if (!condition->right)
            return condition_not(left);
        g_autoptr(Condition) right = by_family_names(targets, condition->right);
        return (condition->kind == CONDITION_AND ? condition_and : condition_or)(left, right);
    }
    const Family *only =
        condition->is_class && !condition->relation ? find_only_member(targets, condition) : NULL;
    return only ? condition_new(condition->kind, only->name) : condition_ref(condition);
}

void writer_guard(Writer *writer, json_t *lines, Condition *condition, json_t *then,
                  json_t *otherwise)
{
    g_autoptr(json_t) first = then;
    g_autoptr(json_t) second = otherwise ? otherwise : json_array();
    if (condition->kind == CONDITION_CONSTANT || json_equal(first, second)) {
        json_array_extend(lines, condition_is(condition, FALSE) ? second : first);
        return;
    }
    note_needs(writer, condition);
    probes_note(writer->probes, condition, writer->context);
    gboolean turned = !json_array_size(first);
    g_autoptr(Condition) written = writer->style == SPEC_STYLE_OHPC
                                       ? by_family_names(writer->workspace->targets, condition)
                                       : condition_ref(condition);
    g_autoptr(Condition) tested = turned ? condition_not(written) : condition_ref(written);
    g_autofree char *directive = expression_directive(tested);
    lines_add_verbatim(lines, directive);
    json_array_extend(lines, first);
    if (!turned && json_array_size(second))
        lines_add_verbatim(lines, "%else");
    json_array_extend(lines, second);
    lines_add_verbatim(lines, "%endif");
}

void writer_comment(const Writer *writer, json_t *lines, const char *why)
{
    g_autofree char *prose = quote_prose(why);
    g_auto(GStrv) sentences = g_strsplit(prose, "\n", -1);
    for (char **sentence = sentences; *sentence; sentence++) {
        g_autofree char *comment = g_strconcat(writer->comment, *sentence, NULL);
        lines_add_verbatim(lines, **sentence ? comment : g_strchomp(comment));
    }
}

static json_t *items_where(Writer *writer, Condition *condition, const GPtrArray *items, Emit emit,
                           gconstpointer data)
{
    if (condition_is(condition, FALSE))
        return json_array();
    Condition *outer = writer->context;
    g_autoptr(Condition) inner = condition_and(outer, condition);
    writer->context = inner;
    json_t *lines = writer_items(writer, items, emit, data);
    writer->context = outer;
    return lines;
}

json_t *writer_items(Writer *writer, const GPtrArray *items, Emit emit, gconstpointer data)
{
    json_t *lines = json_array();
    for (guint i = 0; i < items->len; i++) {
        const Item *item = items->pdata[i];
        g_autoptr(json_t) own = json_array();
        if (item->value) {
            emit(writer, own, item->value, data);
        } else {
            g_autoptr(Condition) opposite = condition_not(item->condition);
            json_t *then = items_where(writer, item->condition, item->then, emit, data);
            json_t *otherwise = items_where(writer, opposite, item->otherwise, emit, data);
            writer_guard(writer, own, item->condition, then, otherwise);
        }
        for (size_t j = 0; j < json_array_size(own); j++)
            if (!line_map_knows(writer->line_map, json_array_get(own, j)))
                writer_trace(writer, item->source, json_array_get(own, j));
        if (item->why && writer->comment && json_array_size(own))
            writer_comment(writer, lines, item->why);
        json_array_extend(lines, own);
    }
    return lines;
}

json_t *writer_list(Writer *writer, const Node *list, Emit emit, gconstpointer data)
{
    g_autoptr(GPtrArray) items = variant_items(writer->variant, list);
    return writer_items(writer, items, emit, data);
}

static void emit_text(Writer *writer, json_t *lines, const Node *value,
                      G_GNUC_UNUSED gconstpointer data)
{
    json_array_append_new(lines, json_take_text(g_strchomp(writer_fill(writer, value->text))));
}

json_t *writer_texts(Writer *writer, const Node *list)
{
    return writer_list(writer, list, emit_text, NULL);
}
