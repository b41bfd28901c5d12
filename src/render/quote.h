/* Users' text, written so that it stays text where it lands. */
#pragma once

#include <glib.h>

/* Prose in a spec: no macro acts. */
char *quote_prose(const char *text);
/* One shell word in which $VARIABLES and rpm macros still expand. Text with quotes of its own is
 * shell already, and stays as it is. */
char *quote_argument(const char *text);

typedef enum {
    LANGUAGE_TCL,
    LANGUAGE_LUA,
} Language;

/* What goes between the double quotes of a modulefile's string, on one line of a spec. */
char *quote_module_prose(const char *text, Language language);
/* The same for a value in which rpm macros still expand. */
char *quote_module_value(const char *text, Language language);
