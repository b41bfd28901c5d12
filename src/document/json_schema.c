/* A table of Fields as a JSON Schema, for editors. */
#include "document/schema.h"

static json_t *record_schema(const Field *fields, gboolean partial, json_t *definitions);

static json_t *text_schema(const Field *field)
{
    if (field->type == VALUE_FLAG)
        return json_pack("{s[bbssssss]}", "enum", 1, 0, "true", "false", "yes", "no", "on", "off");
    json_t *schema = json_object();
    if (field->type == VALUE_CHOICE) {
        json_t *choices = json_array();
        for (const char *const *choice = field->choices; *choice; choice++) {
            json_array_append_new(choices, json_string(*choice));
            if (g_ascii_isdigit(**choice))
                json_array_append_new(choices, json_integer(g_ascii_strtoll(*choice, NULL, 10)));
        }
        json_object_set_new(schema, "enum", choices);
        return schema;
    }
    /* Editors give a type to YAML's bare scalars, which to us are all text. */
    json_object_set_new(schema, "type", json_pack("[sss]", "string", "number", "boolean"));
    const char *pattern = field->pattern ? field->pattern : schema_type_pattern(field->type);
    if (pattern)
        json_object_set_new(schema, "pattern", json_string(pattern));
    return schema;
}

static json_t *value_schema(const Field *field, json_t *definitions)
{
    if (field->type == VALUE_ANY)
        return json_object();
    if (field->type != VALUE_RECORD)
        return text_schema(field);
    json_t *record = record_schema(field->fields, (field->flags & FIELD_PARTIAL) != 0, definitions);
    if (field->flags & FIELD_SHORT_FORM)
        return json_pack("{s[oo]}", "anyOf", text_schema(field->fields), record);
    return record;
}

static json_t *one_or_many(json_t *item)
{
    return json_pack("{s[o{sssO}]}", "anyOf", item, "type", "array", "items", item);
}

/* A branch holds more of the same, so the schema needs a name to refer to itself by. */
static json_t *conditional_schema(const Field *field, json_t *definitions)
{
    json_t *value = value_schema(field, definitions);
    g_autofree char *name = g_strdup_printf("%s%zu", field->key, json_object_size(definitions));
    json_t *self = json_pack("{ss+}", "$ref", "#/definitions/", name);
    json_t *branch =
        json_pack("{sssbs[s]s{s[s]}s{s{s[ss]}sOsOs{ss}}}", "type", "object", "additionalProperties",
                  0, "required", "then", "dependencies", "else", "if", "properties", "if", "type",
                  "string", "boolean", "then", self, "else", self, "why", "type", "string");
    json_t *item = json_pack("{s[oo]}", "anyOf", value, branch);
    json_object_set_new(definitions, name, field->flags & FIELD_LIST ? one_or_many(item) : item);
    return self;
}

/* JSON's types cannot tell a script from a name. Choices and records speak for themselves. */
static const char *const type_titles[VALUE_ANY + 1] = {
    [VALUE_LINE] = "text",           [VALUE_SCRIPT] = "script", [VALUE_PROSE] = "plain text",
    [VALUE_TITLE] = "plain text",    [VALUE_NAME] = "name",     [VALUE_FILE] = "file name",
    [VALUE_URL] = "address",         [VALUE_FLAG] = "flag",     [VALUE_NUMBER] = "number",
    [VALUE_CONDITION] = "condition",
};

/* An empty fallback, or that of a required key, only spares its readers a test for NULL. */
static const char *default_text(const Field *field)
{
    return field->fallback && *field->fallback && !(field->flags & FIELD_REQUIRED) ? field->fallback
                                                                                   : NULL;
}

static json_t *member_schema(const Field *field, json_t *definitions)
{
    json_t *schema = field->flags & FIELD_CONDITIONAL ? conditional_schema(field, definitions)
                     : field->flags & FIELD_LIST ? one_or_many(value_schema(field, definitions))
                                                 : value_schema(field, definitions);
    if (field->flags & FIELD_TABLE)
        schema = json_pack("{ssso}", "type", "object", "additionalProperties", schema);
    return json_pack("{ss* ss* ss* s[o]}", "title", type_titles[field->type], "description",
                     field->help, "default", default_text(field), "allOf", schema);
}

static json_t *record_schema(const Field *fields, gboolean partial, json_t *definitions)
{
    json_t *properties = json_object();
    json_t *required = json_array();
    const char *base = NULL;
    for (const Field *field = fields; field->key; field++) {
        json_object_set_new(properties, field->key, member_schema(field, definitions));
        if (field->flags & FIELD_REQUIRED && !partial)
            json_array_append_new(required, json_string(field->key));
        if (field->flags & FIELD_GIVES_BASE)
            base = field->key;
    }
    if (base)
        return json_pack("{ss sb s{s[s]} s{so} so}", "type", "object", "additionalProperties", 0,
                         "if", "required", base, "else", "required", required, "properties",
                         properties);
    return json_pack("{sssbsoso}", "type", "object", "additionalProperties", 0, "required",
                     required, "properties", properties);
}

json_t *schema_to_json(const Field *fields, const char *title)
{
    json_t *definitions = json_object();
    json_t *schema =
        json_pack("{ssss}", "$schema", "http://json-schema.org/draft-07/schema#", "title", title);
    json_object_update_new(schema, record_schema(fields, FALSE, definitions));
    json_object_set_new(schema, "definitions", definitions);
    return schema;
}
