#include "report/formats/github.h"

#include <string.h>

#include "report/output.h"
#include "util/paths.h"

/* A workflow command ends at a newline, and one of its properties at a comma or a colon. */
static char *escape(const char *text, const char *special)
{
    GString *escaped = g_string_new(NULL);
    for (const char *at = text; *at; at++) {
        if (strchr("%\r\n", *at) || strchr(special, *at))
            g_string_append_printf(escaped, "%%%02X", (unsigned)*at);
        else
            g_string_append_c(escaped, *at);
    }
    return g_string_free(escaped, FALSE);
}

void github_print_finding(const Finding *finding, const char *where)
{
    const Position *position = &finding->position;
    g_autofree char *file =
        escape(path_below(position->file, g_getenv("GITHUB_WORKSPACE") ?: "."), ",:");
    g_autofree char *text = g_strconcat(finding->message, where ? " (" : NULL, where, ")", NULL);
    g_autofree char *message = escape(text, "");
    output_print("::%s file=%s,line=%d,", severity_name(finding->severity), file,
                 MAX(1, position->line));
    if (position->column)
        output_print("col=%d,", position->column);
    output_print("title=%s::%s\n", finding->rule, message);
}
