/* A small, strict template language over JSON values. Nothing is escaped.
 *
 *   {{name}} {{a.b}} {{.}}   a value; an unknown name is an error
 *   {{#x}}...{{/x}}          once for each item of a list, or once if x is true, text or a map
 *   {{^x}}...{{/x}}          once if x is false, null or empty
 *   {{*x}}...                like {{#x}}, for the rest of the line
 *   {{?x y}}...{{/x y}}      only if the rest of the result uses %x, $x, %y or $y. Unless the tag
 *                            stands alone on its line, it is for the rest of the line
 *   {{> file}} {{>*name}}    another template, by its file or by a value that holds that
 *   {{! comment}}
 *
 * A line that holds only a section's tag, a comment or another template leaves no line behind. An
 * item {"verbatim": TEXT} of a list gives the line TEXT in place of the section's body. */
#pragma once

#include "util/json.h"

typedef char *(*TemplateReader)(const char *name, gconstpointer data, GError **error);

/* The bytes of the result that one value gave, or one item of a list. */
typedef struct {
    gsize start;
    gsize end;
    const json_t *value;
} TemplateSpan;

/* `parsed` keeps templates from one call to the next. It must free its keys with g_free() and its
 * values with g_ptr_array_unref(). `spans` gets TemplateSpans, each before those that hold it.
 * Both may be NULL. */
char *template_expand(const char *name, json_t *values, TemplateReader reader, gconstpointer data,
                      GHashTable *parsed, GArray *spans, GError **error);
