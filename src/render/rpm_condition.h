/* Conditions as the %if expressions that rpm 4.14 to 4.20 and OBS's parser all read alike. */
#pragma once

#include "condition/condition.h"

char *expression_from_condition(const Condition *condition);
/* "%if ...", or "%ifarch ..." and "%ifnarch ..." where those will do. */
char *expression_directive(const Condition *condition);
/* "x86_64 aarch64" for a condition that only lists architectures; else NULL. */
char *expression_arch_list(const Condition *condition);

/* The macro that is 1 when a CONDITION_INSTALLED holds: binutils_devel_ge_2_40. */
char *expression_probe_flag(const Condition *test);
/* `text` with nothing that a macro's name cannot hold. */
char *expression_macro_name(const char *text);
