#include "rpmtext/build_log.h"

#include <string.h>

#include "util/text.h"

#define MOST_CAUSES 6
#define LAST_LINES 5
#define LINES_WHEN_CLUELESS 12
#define MOST_CONTINUED 5
#define LINES_BEFORE_FIRST 2
#define LONGEST_LINE 300
#define MOST_BYTES ((gsize)256 << 20)

static const char cause_pattern[] =
    "(^|[ :])(fatal |catastrophic )?error( #\\d+)?:|^(CMake )?Error\\b|^ERROR\\b|^FAILED: |"
    "\\*\\*\\* |undefined reference to|cannot find -l|command not found|: E: |"
    "No space left on device|[Oo]ut of memory|Segmentation fault|Killed signal|"
    "hunks? FAILED|can't find file to patch|^\\w+Error: |is needed by|conflicts with file from|Job "
    "seems to be stuck";
/* What follows is rpm's and OBS's own summing up. */
static const char end_pattern[] = "^RPM build errors:|^\\S* failed \"build ";
/* What came before one of these has succeeded, whatever it printed. */
static const char phase_pattern[] =
    "^Executing\\(%(prep|conf|build|install|check)\\)|^Wrote: |^----- building ";
/* The shell's trace, and what every failure prints. */
static const char noise_pattern[] = "^\\++ |\\(ignored\\)$|^checking |^error: Bad exit status";

/* Those of the last phase. */
static GPtrArray *read_lines(const char *log, gsize size)
{
    g_autoptr(GRegex) clutter =
        g_regex_new("^\\[ *\\d+s\\] ?|\\e\\[[0-9;]*[mK]|[ \\t\\r]+$", G_REGEX_OPTIMIZE, 0, NULL);
    g_autoptr(GRegex) end = g_regex_new(end_pattern, G_REGEX_OPTIMIZE, 0, NULL);
    g_autoptr(GRegex) phase = g_regex_new(phase_pattern, G_REGEX_OPTIMIZE, 0, NULL);
    GPtrArray *lines = strings_new();
    gboolean is_in_warnings = FALSE;
    gboolean is_packaging = FALSE;
    for (gsize at = size - MIN(size, MOST_BYTES), length = 0; at < size; at += length + 1) {
        const char *newline = memchr(log + at, '\n', size - at);
        length = newline ? (gsize)(newline - log) - at : size - at;
        g_autofree char *raw = g_utf8_make_valid(log + at, (gssize)MIN(length, LONGEST_LINE));
        g_autofree char *line = g_regex_replace_literal(clutter, raw, -1, 0, "", 0, NULL);
        if (lines->len && g_regex_match(end, line, 0, NULL))
            break;
        is_in_warnings =
            g_str_equal(line, "RPM build warnings:") || (is_in_warnings && g_ascii_isspace(*line));
        gboolean starts_packaging = !is_packaging && g_str_has_prefix(line, "Processing files: ");
        is_packaging |= starts_packaging;
        if (starts_packaging || g_regex_match(phase, line, 0, NULL))
            g_ptr_array_set_size(lines, 0);
        if (*line && !is_in_warnings)
            g_ptr_array_add(lines, g_steal_pointer(&line));
    }
    return lines;
}

/* Returns how many it found. */
static guint mark_causes(const GPtrArray *lines, gboolean *marked)
{
    g_autoptr(GRegex) cause = g_regex_new(cause_pattern, G_REGEX_OPTIMIZE, 0, NULL);
    g_autoptr(GRegex) noise = g_regex_new(noise_pattern, G_REGEX_OPTIMIZE, 0, NULL);
    g_autoptr(GPtrArray) seen = strings_new();
    for (guint i = 0; i < lines->len && seen->len < MOST_CAUSES; i++) {
        const char *line = lines->pdata[i];
        if (!g_regex_match(cause, line, 0, NULL) || g_regex_match(noise, line, 0, NULL) ||
            strings_contain(seen, line))
            continue;
        /* The command, or the file that included the one at fault. */
        for (guint j = i - MIN(i, LINES_BEFORE_FIRST); !seen->len && j < i; j++)
            marked[j] = TRUE;
        strings_add_once(seen, line);
        marked[i] = TRUE;
        /* Compilers, CMake and rpm go on in indented lines. */
        for (guint j = i + 1; j < MIN(lines->len, i + 1 + MOST_CONTINUED) &&
                              g_ascii_isspace(*(char *)lines->pdata[j]);
             j++)
            marked[j] = TRUE;
    }
    return seen->len;
}

GPtrArray *build_log_excerpt(const char *log, gsize size)
{
    g_autoptr(GPtrArray) lines = read_lines(log, size);
    g_autofree gboolean *marked = g_new0(gboolean, lines->len + 1);
    guint last = mark_causes(lines, marked) ? LAST_LINES : LINES_WHEN_CLUELESS;
    GPtrArray *excerpt = strings_new();
    gboolean has_gap = FALSE;
    for (guint i = 0; i < lines->len; i++) {
        gboolean is_shown = marked[i] || i + last >= lines->len;
        if (is_shown && has_gap)
            g_ptr_array_add(excerpt, g_strdup("..."));
        if (is_shown)
            g_ptr_array_add(excerpt, g_strdup(lines->pdata[i]));
        has_gap = !is_shown && excerpt->len;
    }
    return excerpt;
}
