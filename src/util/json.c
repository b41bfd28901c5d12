#include "util/json.h"

#include "util/text.h"

json_t *json_from_text(const char *text)
{
    if (!text)
        return json_null();
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string_nocheck(valid);
}

json_t *json_from_strings(const GPtrArray *strings)
{
    json_t *array = json_array();
    for (guint i = 0; i < strings->len; i++)
        json_array_append_new(array, json_from_text(strings->pdata[i]));
    return array;
}

GPtrArray *json_to_strings(const json_t *array)
{
    GPtrArray *strings = strings_new();
    for (size_t i = 0; i < json_array_size(array); i++) {
        const char *text = json_string_value(json_array_get(array, i));
        if (text)
            g_ptr_array_add(strings, g_strdup(text));
    }
    return strings;
}

json_t *json_take_text(char *text)
{
    g_autofree char *taken = text;
    return json_from_text(taken);
}
