/* Writing the text that repo/package_list.h reads. */
#pragma once

#include "resolve/reach.h"

/* The packages in `reach` that are in `repository`, which has the index `number` there. */
char *package_text_format(const Reach *reach, guint number, const Repository *repository);

/* One value as a line can hold it: backslashes and control characters are escaped as in C. */
void package_text_append_escaped(GString *text, const char *value);
