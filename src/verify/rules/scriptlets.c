/* Whether a scriptlet holds a macro that rpm left as text, for lack of its definition. */
#include "verify/subject.h"

#define PASS_OVER(pattern) pattern "(*SKIP)(*FAIL)|"

/* A %word is a macro only in a command's place. A %{word} is one anywhere but in the formats of
 * rpm, dnf, curl and Apache. */
/* clang-format off */
static const char left_macro[] =
    PASS_OVER("(?:^|\\h)#.*")
    PASS_OVER("<<-?\\h*\\W?([\\w-]+)(?s:.*?)^\\t*\\1$")
    PASS_OVER("\\b(?:rpm|rpmquery|dnf|yum|repoquery|curl)\\h(?:[^'\"\\n;&|]|'[^']*'|\"[^\"]*\")*")
    PASS_OVER("(['\"])(?s:(?!%\\{\\w).)*?\\2")
    "(?:^|&&|\\|\\||[;{)]\\h|\\b(?:then|else|do)\\h)\\h*\\K%(?:\\{[A-Za-z_]\\w*\\}?|[A-Za-z_]\\w{3,})|"
    "%\\{(?:_\\w+\\}|[A-Za-z]\\w+\\}(?![A-Za-z]))";
/* clang-format on */

void check_scriptlets(Subject *subject)
{
    const GPtrArray *scriptlets = subject->payload->rpm->scriptlets;
    g_autoptr(GRegex) regex = g_regex_new(left_macro, G_REGEX_MULTILINE, 0, NULL);
    for (guint i = 0; i < scriptlets->len; i++) {
        g_autoptr(GMatchInfo) match = NULL;
        if (!g_regex_match(regex, scriptlets->pdata[i], 0, &match))
            continue;
        g_autofree char *macro = g_match_info_fetch(match, 0);
        subject_report(subject, RULE_SCRIPTLET_MACRO, NULL, 0,
                       "a scriptlet holds %s as text, since the build had no such macro; build "
                       "where the package that defines it is installed, or define it",
                       macro);
    }
}
