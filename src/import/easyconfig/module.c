/* What the easyconfig adds to its module. */
#include "import/easyconfig/parts.h"

#include <string.h>

#include "import/easyconfig/templates.h"
#include "util/pattern.h"

static gboolean add_setting(Recipe *recipe, const char *key, const char *name, const json_t *value)
{
    gboolean is_path = g_str_equal(key, "module.prepend");
    const char *text =
        json_is_integer(value) && !is_path
            ? recipe_printf(recipe, "%" JSON_INTEGER_FORMAT, json_integer_value(value))
            : json_string_value(value);
    /* A module system would expand the $, and EasyBuild the wildcard. */
    if (!text || strpbrk(text, is_path ? "$\n*?[" : "$\n") ||
        !pattern_matches("^[A-Za-z_]\\w{0,200}\\z", name))
        return FALSE;
    text = is_path && pattern_matches("^\\.?$", text) ? "{{prefix}}"
                                                      : recipe_expand(recipe, text, AS_MODULE);
    draft_add_text(
        recipe->draft, key,
        recipe_printf(recipe, "%s=%s", g_str_equal(name, "CPP_HEADERS") ? "CPATH" : name, text));
    return TRUE;
}

static void carry_settings(Recipe *recipe, const char *parameter, const char *key)
{
    json_t *map = recipe_take(recipe, parameter, JSON_OBJECT);
    for (void *at = json_object_iter(map); at; at = json_object_iter_next(map, at)) {
        const char *name = recipe_expand(recipe, json_object_iter_key(at), AS_TEXT);
        json_t *given = json_object_iter_value(at);
        g_autoptr(json_t) values = as_list(given);
        for (gsize i = 0; i < json_array_size(values); i++) {
            if (add_setting(recipe, key, name, json_array_get(values, i)))
                continue;
            g_autoptr(json_t) part = json_pack("{sO}", name, given);
            recipe_leave(recipe, "module", parameter, part);
            break;
        }
    }
}

void recipe_carry_module(Recipe *recipe)
{
    carry_settings(recipe, "modextravars", "module.env");
    carry_settings(recipe, "modextrapaths", "module.prepend");
}
