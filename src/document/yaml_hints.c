#include "document/yaml_hints.h"

#include <string.h>

#include "util/pasted.h"
#include "util/pattern.h"

/* Among the indentation, the dashes, the key and its colon, where YAML reads each character. */
static const char *find_pasted_in_structure(const char *line)
{
    const char *at = pasted_find(line);
    g_autofree char *before = at ? g_strndup(line, (gsize)(at - line)) : NULL;
    return at && pattern_matches("^[ \\t-]*[\\w.-]*:?$", before) ? at : NULL;
}

static gboolean report_pasted(const char *line, const char *at, Position position,
                              Findings *findings)
{
    if (!at)
        return FALSE;
    position.column = (int)g_utf8_pointer_to_offset(line, at) + 1;
    g_autofree char *what = pasted_describe(at);
    findings_add_mistake(findings, &position, "not valid YAML: this line has %s", what);
    return TRUE;
}

/* libyaml ends a line at these too, and an editor does not. */
static gboolean report_hidden_break(char *const *lines, const char *file, Findings *findings)
{
    for (int i = 0; lines[i]; i++) {
        const char *at = strstr(lines[i], "\u2028")  ?: strstr(lines[i], "\u2029") ?: strstr(lines[i], "\xc2\x85");
        if (report_pasted(lines[i], at, (Position){file, i + 1}, findings))
            return TRUE;
    }
    return FALSE;
}

/* A key that lacks its colon is noticed only on a later line. */
static gboolean report_odd_character(const yaml_parser_t *parser, char *const *lines,
                                     const char *file, Findings *findings)
{
    gsize last = parser->problem_mark.line;
    const gsize suspects[] = {parser->context ? parser->context_mark.line : last, last - 1, last};
    gsize count = g_strv_length((char **)lines);
    for (gsize i = 0; i < G_N_ELEMENTS(suspects); i++) {
        const char *line = suspects[i] < count ? lines[suspects[i]] : "";
        if (report_pasted(line, find_pasted_in_structure(line),
                          (Position){file, (int)suspects[i] + 1}, findings))
            return TRUE;
    }
    const char *line = last < count ? lines[last] : "";
    const char *tab = memchr(line, '\t', strspn(line, " \t-"));
    if (tab)
        findings_add_mistake(findings, &(Position){file, (int)last + 1, (int)(tab - line) + 1},
                             "not valid YAML: this line is indented with a tab; type spaces in its "
                             "place");
    return tab != NULL;
}

static const char *advise(const char *problem, const char *line)
{
    if (g_str_has_prefix(line, "```"))
        return "; delete the ``` lines, which belong to Markdown";
    if (strchr(line, '%'))
        return "; put a value in quotes when it starts with '%', or has '%{...}' inside [...]";
    if (strstr(line, "{{"))
        return "; put a value in quotes when it starts with '{{', or has it inside [...]";
    if (strstr(problem, "unexpected ':'"))
        return "; put a value in quotes when it has ':' inside [...] or {...}";
    if (strstr(problem, "mapping values"))
        return "; check the indentation, and put a value in quotes when it holds ': '";
    if (strstr(problem, "expected key") || strstr(problem, "expected '-'"))
        return "; indent this line as far as the others of its list or map, and let nothing "
               "follow a closing quote or bracket";
    if (strstr(problem, "expected ','") || strstr(problem, "end of stream"))
        return "; close the bracket or the quote that opens there";
    if (strstr(problem, "cannot start any token"))
        return "; put a value in quotes when it starts with '@' or '`'";
    if (strstr(problem, "escape character"))
        return "; put a value with a backslash in single quotes";
    return "";
}

void yaml_report_failure(const yaml_parser_t *parser, const char *file, const char *text,
                         Findings *findings)
{
    if (parser->error == YAML_READER_ERROR) {
        Position position = {file, 1};
        for (gsize i = 0; i < parser->problem_offset && text[i]; i++)
            position.line += text[i] == '\n';
        findings_add_mistake(findings, &position, "not valid YAML: %s", parser->problem);
        return;
    }
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_auto(GStrv) lines = g_strsplit(valid, "\n", -1);
    if (report_hidden_break(lines, file, findings) ||
        report_odd_character(parser, lines, file, findings))
        return;
    gboolean lacks_colon = strstr(parser->problem, "expected ':'") != NULL;
    yaml_mark_t mark = lacks_colon ? parser->context_mark : parser->problem_mark;
    /* A first key with no space after its colon starts a text, which takes in the next line. */
    if (strstr(parser->problem, "mapping values") && mark.line - 1 < g_strv_length(lines) &&
        pattern_matches("^ *\\w+:[^\\s/]\\S*$", lines[mark.line - 1])) {
        mark = (yaml_mark_t){.line = mark.line - 1, .column = strspn(lines[mark.line - 1], " ")};
        lacks_colon = TRUE;
    }
    const Position position = {file, (int)mark.line + 1, (int)mark.column + 1};
    if (lacks_colon) {
        findings_add_mistake(findings, &position,
                             "not valid YAML: this line needs a key with a colon and a space after "
                             "it, or '- ' for an item; indent it further if it continues a value");
        return;
    }
    g_autofree char *context =
        parser->context
            ? g_strdup_printf(" %s from line %zu", parser->context, parser->context_mark.line + 1)
            : g_strdup("");
    const char *line = mark.line < g_strv_length(lines) ? lines[mark.line] : "";
    findings_add_mistake(findings, &position, "not valid YAML: %s%s%s", parser->problem, context,
                         advise(parser->problem, line));
}
