/* Jansson, in GLib's manner. */
#pragma once

#include <glib.h>
#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

/* A JSON string, whatever the bytes; null for NULL. */
json_t *json_from_text(const char *text);
/* The same, and frees `text`. */
json_t *json_take_text(char *text);
json_t *json_from_strings(const GPtrArray *strings);
/* The strings in a JSON array; none for anything else. */
GPtrArray *json_to_strings(const json_t *array);
