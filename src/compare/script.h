/* The traits that a spec's shell gives. */
#pragma once

#include "compare/statements.h"
#include "compare/traits.h"

/* The statements that write a modulefile go to that aspect instead. */
void traits_read_script(Traits *traits, const char *aspect, const ShellScript *script);

/* The modules that it loads, if that is all it does; else NULL. */
GPtrArray *statement_loaded_modules(const Statement *statement);
/* Does it do nothing but export variables that it assigns? */
gboolean statement_is_export(const Statement *statement);
