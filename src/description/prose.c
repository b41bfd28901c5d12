#include "description/prose.h"

#include <string.h>

/* rpm and OBS know some of these by their start alone, and after expanding %%. */
static const char *const directives[] = {
    "if",        "else",        "elif",        "endif",          "include",
    "package",   "description", "pre",         "post",           "build",
    "conf",      "install",     "check",       "clean",          "files",
    "changelog", "trigger",     "filetrigger", "transfile",      "verifyscript",
    "sepolicy",  "sourcelist",  "patchlist",   "generate_build", "end",
};

static const char *unsafe_anywhere(const char *line)
{
    if (strstr(line, "@BUILD_FLAVOR@"))
        return "OBS replaces @BUILD_FLAVOR@ wherever it stands";
    return NULL;
}

static const char *unsafe_in_description(const char *line)
{
    line += strspn(line, " \t");
    if (*line == '#')
        return "rpm drops a line of a description that starts with '#'";
    for (gsize i = 0; *line == '%' && i < G_N_ELEMENTS(directives); i++)
        if (!g_ascii_strncasecmp(line + 1, directives[i], strlen(directives[i])))
            return "rpm would take this line of a description for a section or a directive";
    return NULL;
}

static void check_lines(const Node *node, const char *(*find_problem)(const char *line),
                        Findings *findings)
{
    g_auto(GStrv) lines = g_strsplit(node->text, "\n", -1);
    for (int i = 0; lines[i]; i++) {
        const char *problem = find_problem(lines[i]);
        Position position = node->position;
        if (node->is_block)
            position = (Position){position.file, position.line + 1 + i, 1};
        if (problem)
            findings_add_mistake(findings, &position, "%s; reword '%.60s'", problem, lines[i]);
    }
}

void prose_check(const Node *node, Findings *findings)
{
    check_lines(node, unsafe_anywhere, findings);
}

void prose_check_description(const Node *node, Findings *findings)
{
    check_lines(node, unsafe_in_description, findings);
}
