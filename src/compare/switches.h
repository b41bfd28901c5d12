/* A spec's %bcond switches. */
#pragma once

#include <glib.h>

/* For each switch of the text, the "NAME BODY" that turns it from its default, as --with does. */
GPtrArray *switches_find_turns(const char *text);
/* "cuda" for the turn of that switch. */
char *turn_get_switch(const char *turn);
/* "--with cuda" */
char *turn_describe(const char *turn);
