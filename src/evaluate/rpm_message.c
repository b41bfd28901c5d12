#include "evaluate/rpm_message.h"

#include "util/pattern.h"

const char RPM_FOREIGN_BUILDARCH[] = "foreign-buildarch";
const char RPM_NO_SUCH_PATCH[] = "no-such-patch";
const char RPM_NO_SUCH_SOURCE[] = "no-such-source";
const char RPM_BAD_PREP[] = "bad-prep";
const char RPM_NO_SUCH_PACKAGE[] = "no-such-package";

static const struct {
    const char *rule;
    const char *pattern;
} known_errors[] = {
    {RPM_FOREIGN_BUILDARCH, "^" RPM_FOREIGN_BUILDARCH_TEXT},
    {RPM_NO_SUCH_PATCH, "^No patch number (\\d+)"},
    {RPM_NO_SUCH_SOURCE, "^No source number"},
    {RPM_NO_SUCH_PACKAGE, "package (\\S+) does not exist"},
    {RPM_BAD_PREP, "(?:patch|source) number|%setup|%patch"},
};

Finding *rpm_message_new(Severity severity, const char *text)
{
    for (gsize i = 0; severity == SEVERITY_ERROR && i < G_N_ELEMENTS(known_errors); i++) {
        g_autofree char *subject = pattern_find(known_errors[i].pattern, text);
        if (!subject)
            continue;
        Finding *message = finding_new(severity, known_errors[i].rule, NULL, "%s", text);
        message->details = json_pack("{so}", "subject", json_from_text(subject));
        return message;
    }
    return finding_new(severity, severity == SEVERITY_ERROR ? "rpm-error" : "rpm-warning", NULL,
                       "%s", text);
}

const char *rpm_message_get_subject(const Finding *message)
{
    return json_string_value(json_object_get(message->details, "subject"));
}
