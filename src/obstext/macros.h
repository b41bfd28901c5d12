/* Macros and %if expressions as OBS reads them in a project config or a spec. It does not use rpm
 * for that: no shell and no Lua ever runs, and what is not understood stays as it is. */
#pragma once

#include <glib.h>

typedef struct ConfigMacros ConfigMacros;

/* Starts with what OBS defines for every config: %ix86, %_target_cpu and the like. */
ConfigMacros *config_macros_new(const char *arch);
void config_macros_free(ConfigMacros *macros);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ConfigMacros, config_macros_free)

/* Takes "NAME BODY". */
void config_macros_define(ConfigMacros *macros, const char *definition);
/* Obeys any %define in it. */
char *config_macros_expand(ConfigMacros *macros, const char *line);
/* Have macros nested too deeply or grown too large? From then on, every line expands to "". */
gboolean config_macros_overflowed(const ConfigMacros *macros);

/* Of char *. */
GPtrArray *config_split_words(const char *text);
gboolean config_starts_with_word(const char *line, const char *word);
/* How many of %{, %( and %[ are open after `line`, if `open` were before it. rpm reads on until
 * they close. */
int config_count_open_brackets(const char *line, int open);

/* The value of an expression with no macros left in it, or NULL when it does not parse. */
char *config_expression_evaluate(const char *expression, gboolean *is_true);
