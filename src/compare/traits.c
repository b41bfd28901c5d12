#include "compare/traits.h"

#include "util/text.h"

static void aspect_free(gpointer data)
{
    Aspect *aspect = data;
    g_free(aspect->name);
    g_ptr_array_unref(aspect->lines);
    g_free(aspect);
}

Traits *traits_new(void)
{
    Traits *traits = g_new(Traits, 1);
    *traits = (Traits){g_ptr_array_new_with_free_func(aspect_free), strings_new()};
    return traits;
}

void traits_free(Traits *traits)
{
    g_ptr_array_unref(traits->aspects);
    g_ptr_array_unref(traits->doubts);
    g_free(traits);
}

Aspect *traits_get_aspect(Traits *traits, const char *name)
{
    for (guint i = 0; i < traits->aspects->len; i++)
        if (g_str_equal(((Aspect *)traits->aspects->pdata[i])->name, name))
            return traits->aspects->pdata[i];
    Aspect *aspect = g_new(Aspect, 1);
    *aspect = (Aspect){g_strdup(name), FALSE, strings_new()};
    g_ptr_array_add(traits->aspects, aspect);
    return aspect;
}

void traits_add(Traits *traits, const char *aspect, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *line = g_strdup_vprintf(format, values);
    va_end(values);
    strings_add_once(traits_get_aspect(traits, aspect)->lines, line);
}

void traits_append(Traits *traits, const char *aspect, const char *line)
{
    Aspect *found = traits_get_aspect(traits, aspect);
    found->is_ordered = TRUE;
    g_ptr_array_add(found->lines, g_strdup(line));
}

void traits_replace(Traits *traits, const char *find, const char *replacement)
{
    for (guint i = 0; find && *find && i < traits->aspects->len; i++) {
        GPtrArray *lines = ((Aspect *)traits->aspects->pdata[i])->lines;
        for (guint j = 0; j < lines->len; j++) {
            g_autofree char *before = lines->pdata[j];
            lines->pdata[j] = text_replace(before, find, replacement);
        }
    }
}
