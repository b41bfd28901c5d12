#include "report/finding.h"

#include <string.h>

#include "report/output.h"

void finding_print(const Finding *finding, const char *file, const char *where)
{
    if (file) {
        Position position = finding->position;
        position.file = file;
        g_autofree char *place = position_to_text(&position);
        output_print_coloured(COLOUR_BOLD, "%s: ", place);
    }
    output_print_coloured(finding_is_error(finding) ? COLOUR_RED : COLOUR_YELLOW,
                          "%s: ", severity_name(finding->severity));
    output_print("%s ", finding->message);
    if (where)
        output_print("(%s) ", where);
    output_print_coloured(COLOUR_DIM, "[%s]", finding->rule);
    output_print("\n");
}

json_t *position_part_to_json(int number)
{
    return number ? json_integer(number) : json_null();
}

json_t *finding_to_json(const Finding *finding, const char *package, const char *file)
{
    return json_pack("{so ss ss so so so}", "package", json_from_text(package), "rule",
                     finding->rule, "severity", severity_name(finding->severity), "file",
                     json_from_text(file), "line", position_part_to_json(finding->position.line),
                     "message", json_from_text(finding->message));
}

char *finding_explain(const Finding *finding)
{
    return g_strconcat(finding->message, finding->fix ? "\nfix: " : NULL, finding->fix, NULL);
}

const char *explanation_find_reason(const char *explanation)
{
    const char *link = g_strrstr(explanation, "\nwhich needs ");
    return link ? link + strlen("\nwhich ") : explanation;
}

char *explanation_abridge(const char *explanation, GHashTable *told)
{
    const char *reason = explanation_find_reason(explanation);
    const char *why = strchr(reason, '\n');
    if (!why || !g_str_has_prefix(reason, "needs ") || g_hash_table_add(told, g_strdup(reason)))
        return g_strdup(explanation);
    return g_strdup_printf("%.*s, as above", (int)(why - explanation), explanation);
}
