#include "evaluate/messages.h"

#include <rpm/rpmlog.h>
#include <rpm/rpmmacro.h>
#include <stdlib.h>
#include <string.h>

#include "evaluate/staging.h"
#include "rpmtext/dependency.h"
#include "util/text.h"

#define MOST_MESSAGES 100

static struct {
    GString *record;
    const char *folder;
    const char *file_name;
    GPtrArray *seen; /* a noarch spec is read twice */
    gboolean has_error;
    gboolean excluded;
} log_state;

static gboolean is_new(const char *text)
{
    if (strings_contain(log_state.seen, text))
        return FALSE;
    g_ptr_array_add(log_state.seen, g_strdup(text));
    return TRUE;
}

/* "BuildIgnore: a, b" or "BuildRequires: a >= 1 b" */
static void add_directive(const char *directive)
{
    if (g_str_has_prefix(directive, ARCHES_DIRECTIVE)) {
        if (is_new(directive))
            record_add(log_state.record, FIELD_UNKNOWN_ARCHES,
                       directive + strlen(ARCHES_DIRECTIVE));
        return;
    }
    gboolean ignores = g_ascii_strncasecmp(directive, "BuildIgnore", strlen("BuildIgnore")) == 0;
    gboolean forbids = g_ascii_tolower(directive[strlen("Build")]) == 'c';
    g_autoptr(GPtrArray) items = dependencies_in_tag(strchr(directive, ':') + 1);
    for (guint i = 0; i < items->len; i++) {
        g_autofree char *item = g_strconcat(forbids ? "!" : "", items->pdata[i], NULL);
        g_autofree char *key = g_strconcat(ignores ? "-" : "+", item, NULL);
        if (is_new(key))
            record_add(log_state.record, ignores ? FIELD_BUILD_IGNORE : FIELD_OBS_REQUIRES, item);
    }
}

/* rpm begins with "FILE: line N: ", "FILE:N: ", "line N: " or nothing. */
static const char *skip_position(const char *text, int *line)
{
    const char *at = text;
    if (g_str_has_prefix(at, log_state.folder) && strchr(at + strlen(log_state.folder), ':')) {
        at = strchr(at + strlen(log_state.folder), ':') + 1;
        at += *at == ' ';
    }
    const char *number = g_str_has_prefix(at, "line ") ? at + strlen("line ") : at;
    char *end = NULL;
    long value = strtol(number, &end, 10);
    if (number == text || end == number || *end != ':')
        return text;
    *line = (int)value;
    return end + 1 + strspn(end + 1, " ");
}

/* Some warnings have it in the middle: "... in line N: ...", "... on line N: ...". */
static int find_line(const char *text)
{
    const char *words = strstr(text, "n line ");
    char *end = NULL;
    long value = words ? strtol(words + strlen("n line "), &end, 10) : 0;
    return words && *end == ':' ? (int)value : 0;
}

/* rpm has kept its place in these two macros since 4.17. */
static void add_located(GString *record, gboolean is_error, int line, const char *text)
{
    g_autofree char *path = rpmExpand("%{?__file_name}", NULL);
    g_autofree char *file = g_path_get_basename(*path ? path : log_state.file_name);
    if (!line)
        line = rpmExpandNumeric("%{?__file_lineno}");
    record_add_message(record, is_error, g_str_equal(file, log_state.file_name) ? NULL : file, line,
                       text);
}

void messages_add_here(GString *record, gboolean is_error, const char *text)
{
    add_located(record, is_error, 0, text);
}

static int hear(rpmlogRec entry, G_GNUC_UNUSED rpmlogCallbackData data)
{
    g_autofree char *text = g_strchomp(g_strdup(rpmlogRecMessage(entry)));
    gboolean is_error = rpmlogRecPriority(entry) <= RPMLOG_ERR;
    if (g_str_has_prefix(text, DIRECTIVE_MARK) && strchr(text, ':')) {
        add_directive(text + strlen(DIRECTIVE_MARK));
        return 0;
    }
    log_state.excluded |= g_str_has_prefix(text, "Architecture is ");
    gboolean has_room = log_state.seen->len < MOST_MESSAGES || (is_error && !log_state.has_error);
    if (rpmlogRecPriority(entry) > RPMLOG_WARNING || !has_room || !is_new(text))
        return 0;
    log_state.has_error |= is_error;
    int line = find_line(text);
    const char *rest = skip_position(text, &line);
    add_located(log_state.record, is_error, line, rest);
    return 0;
}

void messages_collect(GString *record, const char *folder, const char *file_name)
{
    log_state.record = record;
    log_state.folder = folder;
    log_state.file_name = file_name;
    log_state.seen = strings_new();
    log_state.has_error = log_state.excluded = FALSE;
    rpmlogSetCallback(hear, NULL);
}

gboolean messages_have_error(void)
{
    return log_state.has_error;
}

gboolean messages_say_excluded(void)
{
    return log_state.excluded;
}
