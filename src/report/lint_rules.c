#include "report/lint_rules.h"

#include <string.h>

#include "report/output.h"

#define EXPLANATION_WIDTH 78

static void print_wrapped(const char *text)
{
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    gsize column = 0;
    for (char **word = words; *word; word++) {
        gboolean fits = column + 1 + strlen(*word) <= EXPLANATION_WIDTH;
        output_print("%s%s", !column ? "" : fits ? " " : "\n", *word);
        column = (column && fits ? column + 1 : 0) + strlen(*word);
    }
    output_print("\n");
}

void rules_print(const Rule *only, Format format)
{
    g_autoptr(json_t) list = json_array();
    for (const Rule *rule = lint_rules; rule->name; rule++) {
        const char *severity = severity_name(rule->severity);
        if (only && rule != only)
            continue;
        if (format == FORMAT_JSON) {
            json_array_append_new(list, json_pack("{ss ss ss ss}", "name", rule->name, "severity",
                                                  severity, "summary", rule->summary, "explanation",
                                                  rule->explanation));
        } else if (only) {
            output_print("%s (%s): %s\n\n", rule->name, severity, rule->summary);
            print_wrapped(rule->explanation);
        } else {
            output_print("%-21s %-8s %s\n", rule->name, severity, rule->summary);
        }
    }
    if (format == FORMAT_JSON)
        output_json(json_pack("{sO}", "rules", list));
}
