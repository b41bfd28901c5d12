#include "document/schema.h"

#include <string.h>

#include "util/pasted.h"
#include "util/text.h"

#define PLACEHOLDER "\\{\\{ *\\w+ *\\}\\}"

static gboolean check_record(Node *map, const Field *fields, gboolean partial, Findings *findings);

const Field *schema_find_field(const Field *fields, const char *key)
{
    for (const Field *field = fields; field->key; field++)
        if (g_str_equal(field->key, key))
            return field;
    return NULL;
}

gboolean schema_is_branch(const Node *node)
{
    return node_get(node, "if") || node_get(node, "then") || node_get(node, "else");
}

const char *schema_type_pattern(ValueType type)
{
    switch (type) {
    case VALUE_NAME:
        return "^[A-Za-z0-9][A-Za-z0-9._+-]{0,199}$";
    case VALUE_FILE:
        return "^(?![.-])(?:[A-Za-z0-9._+~^-]|[^\\x00-\\xa0]|" PLACEHOLDER ")+$";
    case VALUE_URL:
        return "^[a-z][a-z0-9+]*://(?:[^\\s%]|%[0-9A-Fa-f]{2}|" PLACEHOLDER ")+$";
    case VALUE_NUMBER:
        return "^[0-9]{1,9}$";
    default:
        return NULL;
    }
}

static const char *type_pattern_help(ValueType type)
{
    switch (type) {
    case VALUE_NAME:
        return "a name of ASCII letters, digits and . _ + -";
    case VALUE_FILE:
        return "a file name of letters, digits and . _ + - ~ ^, with no folder";
    case VALUE_URL:
        return "an address such as https://example.org/x-{{version}}.tar.gz, with no blank and no "
               "rpm macro";
    default:
        return "a whole number";
    }
}

/* The patterns are literals, and compiling them would be most of the cost of a check. */
static gboolean matches(const char *pattern, const char *text)
{
    static GHashTable *compiled;
    if (!compiled)
        compiled = g_hash_table_new(NULL, NULL);
    GRegex *regex = g_hash_table_lookup(compiled, pattern);
    if (!regex) {
        regex = g_regex_new(pattern, G_REGEX_DOLLAR_ENDONLY, 0, NULL);
        g_hash_table_insert(compiled, (gpointer)pattern, regex);
    }
    return g_regex_match(regex, text, 0, NULL);
}

static gboolean is_blank(const Node *node)
{
    return node->text && !*node->text;
}

static gboolean wrong_kind(const Node *node, const char *key, const char *wanted,
                           Findings *findings)
{
    static const char *const kinds[] = {"text", "a list", "a map"};
    /* A no-break space after its colon makes text of a key and its value. */
    if (node->text && pasted_find(node->text)) {
        findings_add_mistake(findings, &node->position, "'%s' takes %s here, not '%.200s'", key,
                             wanted, node->text);
        return FALSE;
    }
    gboolean has_colon = node->kind == NODE_MAP && node_count(node) == 1 && node->position.line;
    findings_add_mistake(findings, &node->position, "'%s' takes %s here, not %s%s", key, wanted,
                         kinds[node->kind],
                         schema_is_branch(node) ? "; it cannot have a condition"
                         : has_colon            ? "; put text in quotes when it holds ': '"
                                                : "");
    return FALSE;
}

static gboolean check_flag(Node *node, const Field *field, Findings *findings)
{
    g_autofree char *word = g_ascii_strdown(node->text, -1);
    gboolean is_true = g_strv_contains((const char *[]){"true", "yes", "on", NULL}, word);
    if (!is_true && !g_strv_contains((const char *[]){"false", "no", "off", NULL}, word)) {
        findings_add_mistake(findings, &node->position, "'%s' takes true or false, not '%s'",
                             field->key, node->text);
        return FALSE;
    }
    g_free(node->text);
    node->text = g_strdup(is_true ? "true" : "false");
    return TRUE;
}

static gboolean check_choice(const Node *node, const Field *field, Findings *findings)
{
    if (g_strv_contains(field->choices, node->text))
        return TRUE;
    g_autoptr(GPtrArray) choices = g_ptr_array_new();
    for (const char *const *choice = field->choices; *choice; choice++)
        g_ptr_array_add(choices, (gpointer)*choice);
    g_autofree char *hint = text_suggest(node->text, choices);
    findings_add_mistake(findings, &node->position, "'%s' cannot be '%s'%s", field->key, node->text,
                         hint);
    return FALSE;
}

/* Prose may have them. Elsewhere they mostly fail much later, as a name that nothing provides. It
 * is no mistake, since a stored file with one must still open. */
static void warn_of_pasted(const Node *node, const Field *field)
{
    gboolean is_shell = field->type == VALUE_SCRIPT || field->flags & FIELD_SHELL_WORDS;
    const char *at = is_shell ? pasted_find_in_shell(node->text)
                     : field->is_plain || field->type == VALUE_URL ? pasted_find(node->text)
                                                                   : NULL;
    if (!at)
        return;
    Position position = node->position;
    if (node->is_block) {
        position = (Position){position.file, position.line + 1};
        for (const char *before = node->text; before < at; before++)
            position.line += *before == '\n';
    }
    g_autofree char *what = pasted_describe(at);
    g_autofree char *place = position_to_text(&position);
    g_warning("%s: '%s' has %s", place, field->key, what);
}

static gboolean check_text(Node *node, const Field *field, Findings *findings)
{
    if (node->kind != NODE_TEXT)
        return wrong_kind(node, field->key, "text", findings);
    gboolean has_lines =
        field->type == VALUE_SCRIPT || field->type == VALUE_PROSE || field->type == VALUE_CONDITION;
    if (!has_lines)
        g_strstrip(node->text);
    g_autofree char *printable = text_printable(node->text);
    gboolean lacks_text = !*node->text && !(field->flags & FIELD_MAY_BE_EMPTY);
    const char *problem = lacks_text                               ? "is empty"
                          : !g_str_equal(printable, node->text)    ? "holds a control character"
                          : !has_lines && strchr(node->text, '\n') ? "must be one line"
                                                                   : NULL;
    if (problem) {
        findings_add_mistake(findings, &node->position, "'%s' %s", field->key, problem);
        return FALSE;
    }
    warn_of_pasted(node, field);
    if (field->type == VALUE_FLAG)
        return check_flag(node, field, findings);
    if (field->type == VALUE_CHOICE)
        return check_choice(node, field, findings);
    const char *type_pattern = schema_type_pattern(field->type);
    const char *wanted =
        field->pattern && !matches(field->pattern, node->text) ? field->pattern_help
        : type_pattern && !matches(type_pattern, node->text)   ? type_pattern_help(field->type)
                                                               : NULL;
    if (wanted)
        findings_add_mistake(findings, &node->position, "'%s' takes %s, not '%.200s'", field->key,
                             wanted, node->text);
    return !wanted;
}

static gboolean check_value(Node *node, const Field *field, Findings *findings)
{
    if (field->type == VALUE_ANY)
        return TRUE;
    if (field->type != VALUE_RECORD)
        return check_text(node, field, findings);
    if (is_blank(node)) {
        g_clear_pointer(&node->text, g_free);
        node->kind = NODE_MAP;
    }
    if (node->kind == NODE_TEXT && field->flags & FIELD_SHORT_FORM) {
        Field first = field->fields[0];
        first.key = field->key;
        return check_text(node, &first, findings);
    }
    if (node->kind != NODE_MAP) {
        g_autofree char *wanted = g_strdup_printf("a map such as {%s: ...}", field->fields[0].key);
        return wrong_kind(node, field->key, wanted, findings);
    }
    return check_record(node, field->fields, (field->flags & FIELD_PARTIAL) != 0, findings);
}

static gboolean check_branch(Node *node, const Field *field, Findings *findings)
{
    Field then = *field;
    then.flags &= ~(FIELD_TABLE | FIELD_REQUIRED);
    Field otherwise = then;
    then.key = "then";
    then.flags |= FIELD_REQUIRED;
    otherwise.key = "else";
    const Field branch[] = {
        {"if", VALUE_CONDITION, node_get(node, "else") ? FIELD_REQUIRED : 0},
        then,
        otherwise,
        {"why", VALUE_PROSE},
        {NULL},
    };
    const Node *condition = node_get(node, "if");
    if (condition && is_blank(condition)) {
        findings_add_mistake(findings, &condition->key_position, "'if' has no condition");
        return FALSE;
    }
    check_record(node, branch, FALSE, findings);
    /* What is left of it, without its wrong keys, must not pass for a value. */
    return schema_is_branch(node);
}

static gboolean check_item(Node *node, const Field *field, Findings *findings)
{
    if (field->flags & FIELD_CONDITIONAL && schema_is_branch(node))
        return check_branch(node, field, findings);
    return check_value(node, field, findings);
}

static void wrap_in_list(Node *node)
{
    Node *item = g_memdup2(node, sizeof *node);
    item->key = NULL;
    node->kind = NODE_LIST;
    node->text = NULL;
    node->children = g_ptr_array_new_with_free_func((GDestroyNotify)node_free);
    g_ptr_array_add(node->children, item);
}

typedef gboolean (*Check)(Node *node, const Field *field, Findings *findings);

static void keep_valid_children(Node *node, Check check, const Field *field, Findings *findings)
{
    for (guint i = 0; i < node->children->len;) {
        if (check(node->children->pdata[i], field, findings))
            i++;
        else
            g_ptr_array_remove_index(node->children, i);
    }
}

static gboolean check_items(Node *node, const Field *field, Findings *findings)
{
    if (!(field->flags & FIELD_LIST))
        return check_item(node, field, findings);
    if (node->kind != NODE_LIST)
        wrap_in_list(node);
    keep_valid_children(node, check_item, field, findings);
    return TRUE;
}

static gboolean check_member(Node *node, const Field *field, Findings *findings)
{
    if (!(field->flags & FIELD_TABLE))
        return check_items(node, field, findings);
    if (node->kind != NODE_MAP)
        return wrong_kind(node, field->key, "a map from names", findings);
    keep_valid_children(node, check_items, field, findings);
    return TRUE;
}

/* The usual cause is a line that is not indented. */
static char *advise_on_place(const char *key, const Field *fields)
{
    for (const Field *field = fields; field->key; field++)
        if (field->fields && !(field->flags & (FIELD_LIST | FIELD_TABLE | FIELD_PARTIAL)) &&
            schema_find_field(field->fields, key))
            return g_strdup_printf("; if it belongs to '%s', indent it under that", field->key);
    return NULL;
}

/* Returns the key that was probably meant. */
static const char *report_unknown_key(const Node *member, const Field *fields, Findings *findings)
{
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    for (const Field *field = fields; field->key; field++)
        g_ptr_array_add(keys, (gpointer)field->key);
    g_autofree char *ascii = g_str_to_ascii(member->key, "C");
    g_strstrip(g_strdelimit(ascii, "?", ' '));
    g_autofree char *hint = text_suggest(ascii, keys);
    g_autofree char *place = text_nearest(ascii, keys) ? NULL : advise_on_place(ascii, fields);
    findings_add_mistake(findings, &member->key_position, "unknown key '%.200s'%s", member->key,
                         place
                             ?: *hint ? hint
                                      : "; the manual's reference lists the keys");
    return text_nearest(ascii, keys);
}

static gboolean check_record(Node *map, const Field *fields, gboolean partial, Findings *findings)
{
    g_autoptr(GHashTable) given = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < map->children->len;) {
        Node *member = map->children->pdata[i];
        const Field *field = schema_find_field(fields, member->key);
        const char *meant = !field             ? report_unknown_key(member, fields, findings)
                            : is_blank(member) ? NULL
                                               : field->key;
        partial |= meant && schema_find_field(fields, meant)->flags & FIELD_GIVES_BASE;
        if (meant)
            g_hash_table_add(given, (gpointer)meant);
        if (field && meant && check_member(member, field, findings))
            i++;
        else
            g_ptr_array_remove_index(map->children, i);
    }
    gboolean complete = TRUE;
    for (const Field *field = fields; field->key && !partial; field++) {
        if (!(field->flags & FIELD_REQUIRED) || node_get(map, field->key))
            continue;
        complete = FALSE;
        if (!g_hash_table_contains(given, field->key))
            findings_add_mistake(findings, &map->position, "'%s' is missing", field->key);
    }
    return complete;
}

/* The key that gives a base, if `root` needs one and has that key or a slip for it. */
static const Field *find_base_field(const Node *root, const Field *fields)
{
    const Field *base = NULL;
    gboolean is_whole = TRUE;
    for (const Field *field = fields; field->key; field++) {
        base = field->flags & FIELD_GIVES_BASE ? field : base;
        is_whole &= !(field->flags & FIELD_REQUIRED) || node_get(root, field->key);
    }
    for (guint i = 0; base && !is_whole && i < node_count(root); i++)
        if (text_distance(node_at(root, i)->key, base->key) <= 1)
            return base;
    return NULL;
}

gboolean schema_check(Node *root, const Field *fields, Findings *findings)
{
    if (root->kind == NODE_MAP) {
        const Field *base = find_base_field(root, fields);
        const Node *given = base ? node_get(root, base->key) : NULL;
        gboolean is_empty = given && is_blank(given);
        if (is_empty)
            findings_add_mistake(findings, &given->key_position,
                                 "'%s' is empty; name what to start from", base->key);
        check_record(root, fields, is_empty, findings);
        return !base || node_get(root, base->key);
    }
    findings_add_mistake(findings, &root->position, "the file must be a map of keys and values");
    g_clear_pointer(&root->text, g_free);
    g_ptr_array_set_size(root->children, 0);
    root->kind = NODE_MAP;
    return TRUE;
}

gboolean schema_check_format(const Node *root, Findings *findings)
{
    const char *format = node_get_text(root, "format", "1");
    if (g_ascii_strtoull(format, NULL, 10) <= 1)
        return TRUE;
    findings_add_mistake(
        findings, &node_get(root, "format")->position,
        "this file has format %s, and this ohpcgen reads format 1; use a newer ohpcgen", format);
    return FALSE;
}

void schema_fill(const Node *record, const Field *fields, gpointer filled)
{
    *(const Node **)filled = record;
    for (const Field *field = fields; field->key; field++) {
        gboolean is_short_form = field == fields && record && record->text;
        const Node *node = is_short_form ? record : node_get(record, field->key);
        const char *text = node ? node->text : field->fallback;
        gpointer member = G_STRUCT_MEMBER_P(filled, field->offset);
        if (field->member_kind == MEMBER_NODE)
            *(const Node **)member = node;
        else if (field->member_kind == MEMBER_TEXT)
            *(Text *)member = (Text){text, node};
        else if (field->member_kind == MEMBER_FLAG)
            *(Flag *)member = (Flag){!g_strcmp0(text, "true"), node};
        else if (field->member_kind == MEMBER_RECORD)
            schema_fill(node, field->fields, member);
    }
}
