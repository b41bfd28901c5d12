/* Macros and %if expressions as OBS reads them in a project config or a spec. It does not use rpm
 * for that: no shell and no Lua ever runs, and what is not understood stays as it is. */
#pragma once

#include <glib.h>

typedef struct ObsMacros ObsMacros;

/* Starts with what OBS defines for every config: %ix86, %_target_cpu and the like. */
ObsMacros *obs_macros_new(const char *arch);
void obs_macros_free(ObsMacros *macros);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ObsMacros, obs_macros_free)

/* Takes "NAME BODY". */
void obs_macros_define(ObsMacros *macros, const char *definition);
/* Obeys any %define in it. */
char *obs_macros_expand(ObsMacros *macros, const char *line);
/* Have macros nested too deeply or grown too large? From then on, every line expands to "". */
gboolean obs_macros_overflowed(const ObsMacros *macros);

/* Of char *. */
GPtrArray *config_split_words(const char *text);
gboolean config_starts_with_word(const char *line, const char *word);
/* How many of %{, %( and %[ are open after `line`, if `open` were before it. rpm reads on until
 * they close. */
int config_count_open_brackets(const char *line, int open);

/* The value of an expression with no macros left in it, or NULL when it does not parse. */
char *obs_expression_evaluate(const char *expression, gboolean *is_true);
