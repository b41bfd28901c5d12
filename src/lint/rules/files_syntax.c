/* Lines of %files that rpm reads only at the end of a build, and then refuses. */
#include <string.h>

#include "lint/shared_script.h"
#include "util/pattern.h"
#include "util/text.h"

#define DIRECTIVE                                                                                  \
    "%(?:(?:config|verify|attr|defattr|lang|caps|dev|defverify)\\s*\\([^)]*\\)|"                   \
    "(?:dir|docdir|config|ghost|exclude|missingok|artifact)(?=\\s|$))"

/* `word` is a macro that is left, and so may be one that only a build root has. */
static char *find_slip_in_directive(const char *word)
{
    static const char *const known[] = {"%dir",     "%doc",   "%license", "%config", "%attr",
                                        "%defattr", "%ghost", "%exclude", "%files",  "%changelog"};
    for (gsize i = 0; i < G_N_ELEMENTS(known); i++)
        if (text_distance(word, known[i]) == 1)
            return g_strdup_printf("%%files has no %s; did you mean %s?", word, known[i]);
    return NULL;
}

static char *find_slip(const char *line)
{
    if (pattern_matches("%config\\s*\\((?![\\s,]*((noreplace|missingok)[\\s,]*)*\\))[^%]*?\\)",
                        line))
        return g_strdup("%config takes only noreplace and missingok");
    if (pattern_matches("%attr\\s*\\(\\s*[^\\s,%)]+([\\s,]+[^\\s,%)]+)?\\s*\\)", line))
        return g_strdup("%attr takes a mode, a user and a group");
    g_autofree char *bare = pattern_replace(DIRECTIVE, line, "");
    g_autofree char *word = pattern_find("^[\\s\"]*([^\\s\"(]+)", bare);
    if (!word || *word == '#' || pattern_matches("%(doc|license|readme)\\s", bare))
        return NULL;
    if (*word == '%')
        return find_slip_in_directive(word);
    if (pattern_matches("^/+usr/src/packages/BUILD", word))
        return g_strdup("%files takes paths as they are installed, without the build root");
    if (*word == '/' || strchr(word, '%'))
        return NULL;
    return pattern_matches("^(dir|doc|license|exclude|ghost|config|attr|defattr|endif|else|if)$",
                           word)
               ? g_strdup_printf("'%s' lacks its %%", word)
               : g_strdup("a path in %files must start with /");
}

static void check_lines(const SharedScript *shared)
{
    char **lines = shared->script->lines;
    /* A macro of the build root's may span lines, or start another section. */
    for (guint i = 0; lines[i] && !pattern_matches("^\\s*%(\\{\\w+\\s|\\w+_\\w+\\s)", lines[i]);
         i++) {
        g_autofree char *slip = find_slip(lines[i]);
        if (slip)
            shared_script_report(shared, i, NULL, SEVERITY_FATAL, "%s", slip);
    }
}

static void check_files_syntax(LintSubject *subject)
{
    subject_visit_file_lists(subject, check_lines);
}

const Rule files_syntax_rules[] = {
    {"files-syntax", SEVERITY_ERROR, PER_SPEC(check_files_syntax), "rpm refuses a line of %files",
     "A path is relative or holds the build root, or a directive is misspelt or has wrong "
     "arguments. rpm reads these lines only when all else is built."},
    {NULL},
};
