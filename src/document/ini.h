/* INI files as Python's configparser reads them, which is how osc and dnf do: `key = value` or
 * `key: value`, comment lines that start with # or ;, and values continued on indented lines. */
#pragma once

#include "finding/findings.h"

typedef struct {
    char *key;   /* in lower case */
    char *value; /* its lines joined by newlines */
    Position position;
} IniEntry;

typedef struct {
    char *name;
    Position position;
    GPtrArray *entries; /* of IniEntry, in file order; a key may repeat */
} IniSection;

/* Of IniSection, in file order; a section that comes twice is one. A message gives the file and
 * line of each mistake but never the line's text, which may be a password. */
GPtrArray *ini_load(const char *path, GError **error);
GPtrArray *ini_parse_text(const char *name, const char *text, GError **error);
/* osc has two more kinds of comment: from " ;" to the end of a key's first line, and "rem" lines.
 */
GPtrArray *ini_load_oscrc(const char *path, GError **error);

/* These take NULL for an absent section. The last entry of a key counts. */
const IniSection *ini_find_section(const GPtrArray *sections, const char *name);
const IniEntry *ini_find(const IniSection *section, const char *key);
const char *ini_get(const IniSection *section, const char *key, const char *fallback);
/* 1, yes, true, on, or their opposites. `value` is left alone when the key is absent. */
gboolean ini_get_flag(const IniSection *section, const char *key, gboolean *value, GError **error);
