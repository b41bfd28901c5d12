/* How a hand-written spec declares and applies its patches. A generated one does both right. */
#include <string.h>

#include "lint/subject.h"
#include "util/pattern.h"
#include "util/text.h"

static gboolean declares_patch(const LintSubject *subject, const SpecLine *line)
{
    return subject->package->hand_written && line->tag && pattern_matches("^patch\\d*$", line->tag);
}

static void check_conditional_patch(LintSubject *subject)
{
    for (guint i = 0; i < subject->lines->len; i++) {
        const SpecLine *line = subject->lines->pdata[i];
        if (declares_patch(subject, line) && line->branch)
            lint_report(
                subject, NULL, SEVERITY_WARNING, line->position,
                "%s is declared under a condition, so a source package may lack it; put the "
                "condition around %%patch alone",
                spec_line_get_value(line));
    }
}

static gboolean lists_number(const GPtrArray *numbers, guint64 wanted)
{
    for (guint i = 0; i < numbers->len; i++)
        if (g_ascii_strtoull(numbers->pdata[i], NULL, 10) == wanted)
            return TRUE;
    return FALSE;
}

static gboolean applies(const SpecLine *line, guint64 number, const char *file)
{
    if (spec_line_has_tag(line, "buildsystem") ||
        pattern_matches("%\\{?(autopatch|patches)\\b|%\\{?(forge)?autosetup\\b(?!.*\\s-N)",
                        line->code) ||
        (!line->tag && strstr(line->code, file)))
        return TRUE;
    g_autoptr(GPtrArray) named = pattern_find_all("%\\{?(?:PATCH|P:)(\\d+)", line->code);
    if (lists_number(named, number))
        return TRUE;
    g_autofree char *call = pattern_find("(?<![\\w/])%patch(?![A-Za-z_]).*", line->code);
    if (!call)
        return FALSE;
    g_autofree char *bare = pattern_replace("\\s-[pbzFdo]\\s*\\S+", call, "");
    g_autoptr(GPtrArray) numbers = pattern_find_all("(?:^%patch|\\s-P\\s*|\\s)(\\d+)", bare);
    return strchr(bare + 1, '%') || (numbers->len ? lists_number(numbers, number) : number == 0);
}

static gboolean is_applied(const LintSubject *subject, guint64 number, const char *file)
{
    for (guint i = 0; i < subject->lines->len; i++) {
        const SpecLine *line = subject->lines->pdata[i];
        if (line->kind == LINE_PLAIN && (line->section != SECTION_PROSE || *line->code == '%') &&
            applies(line, number, file))
            return TRUE;
    }
    return FALSE;
}

static void check_unapplied_patch(LintSubject *subject)
{
    guint64 next = 0;
    for (guint i = 0; i < subject->lines->len; i++) {
        const SpecLine *line = subject->lines->pdata[i];
        if (!declares_patch(subject, line))
            continue;
        const char *digits = line->tag + strlen("patch");
        guint64 number = *digits ? g_ascii_strtoull(digits, NULL, 10) : next;
        next = MAX(next, number + 1);
        if (!is_applied(subject, number, spec_line_get_value(line)))
            lint_report(subject, NULL, SEVERITY_ERROR, line->position, "%s is never applied",
                        spec_line_get_value(line));
    }
}

const Rule patches_rules[] = {
    {"conditional-patch", SEVERITY_WARNING, PER_SPEC(check_conditional_patch),
     "A patch is declared under a condition",
     "A source package holds only the patches that were declared when it was made, so one made "
     "for another distro or family does not rebuild. Declare every patch, and apply it under the "
     "condition."},
    {"unapplied-patch", SEVERITY_ERROR, PER_SPEC(check_unapplied_patch), "A patch is never applied",
     "No %patch, %autopatch, %autosetup or %{PATCHn} uses the patch in any branch. Apply it, or "
     "remove it."},
    {NULL},
};
