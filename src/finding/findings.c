#include "finding/findings.h"

#include "util/error.h"
#include "util/pasted.h"
#include "util/text.h"

#define MOST_MISTAKES 100

Findings *findings_new(void)
{
    Findings *findings = g_new(Findings, 1);
    *findings = (Findings){finding_list_new(),
                           g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    return findings;
}

void findings_free(Findings *findings)
{
    g_hash_table_unref(findings->by_identity);
    g_ptr_array_unref(findings->all);
    g_free(findings);
}

Finding *findings_add(Findings *findings, Finding *finding)
{
    g_autofree char *place = position_to_text(&finding->position);
    g_autofree char *identity = g_strjoin(" ", place, severity_name(finding->severity),
                                          finding->message, finding->rule, finding->package, NULL);
    Finding *earlier = g_hash_table_lookup(findings->by_identity, identity);
    if (earlier) {
        finding_free(finding);
        return earlier;
    }
    g_ptr_array_add(findings->all, finding);
    g_hash_table_insert(findings->by_identity, g_steal_pointer(&identity), finding);
    return finding;
}

/* A message that quotes a no-break space would seem to refuse what is right. */
static void point_out_pasted(Finding *mistake)
{
    const char *at = mistake->position.file ? pasted_find(mistake->message) : NULL;
    /* GLib's own messages have typographic quotes, and the user's text is in plain ones. */
    gboolean is_quoted = FALSE;
    for (const char *before = mistake->message; at && before < at; before++)
        is_quoted ^= *before == '\'';
    if (!is_quoted)
        return;
    g_autofree char *what = pasted_describe(at);
    g_autofree char *message = mistake->message;
    mistake->message =
        g_strconcat(message, g_str_has_suffix(message, "?") ? "" : ".", " It has ", what, NULL);
}

static void add_mistake(Findings *findings, Finding *mistake)
{
    point_out_pasted(mistake);
    findings->mistakes++;
    if (findings->all->len < MOST_MISTAKES)
        findings_add(findings, mistake);
    else
        finding_free(mistake);
}

void findings_add_mistake(Findings *findings, const Position *position, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    add_mistake(findings, finding_new_valist(SEVERITY_ERROR, NULL, position, format, args));
    va_end(args);
}

void findings_add_failure(Findings *findings, const GError *error)
{
    gboolean is_located = g_error_matches(error, OHPCGEN_ERROR, ERROR_LOCATED);
    findings_add_mistake(findings, NULL, "%s%s", is_located ? "" : "error: ", error->message);
}

gboolean findings_check(Findings *findings, GError **error)
{
    if (!findings->mistakes)
        return TRUE;
    g_ptr_array_sort(findings->all, finding_compare_places);
    g_autoptr(GPtrArray) lines = strings_new();
    for (guint i = 0; i < findings->all->len; i++) {
        const Finding *mistake = findings->all->pdata[i];
        g_autofree char *place = position_to_text(&mistake->position);
        g_ptr_array_add(lines, g_strconcat(place, mistake->position.file ? ": error: " : "",
                                           mistake->message, NULL));
    }
    if (lines->len == MOST_MISTAKES)
        g_ptr_array_add(
            lines, g_strdup_printf("note: only the first %d mistakes are shown", MOST_MISTAKES));
    g_autofree char *text = strings_join(lines, "\n");
    return error_set_code(error, ERROR_LOCATED, "%s", text);
}

gboolean position_error(GError **error, const Position *position, const char *format, ...)
{
    g_autoptr(Findings) findings = findings_new();
    va_list args;
    va_start(args, format);
    add_mistake(findings, finding_new_valist(SEVERITY_ERROR, NULL, position, format, args));
    va_end(args);
    return findings_check(findings, error);
}
