#include "obs/excerpt.h"

#include <string.h>

#include "util/text.h"

#define MOST_CAUSES 6
#define LAST_LINES 5
#define LINES_WHEN_CLUELESS 12
#define MOST_CONTINUED 5
#define LONGEST_LINE 300

static const char cause_pattern[] =
    "(^|[ :])(fatal |catastrophic )?error( #\\d+)?:|^(CMake )?Error\\b|^ERROR\\b|^FAILED: |"
    "\\*\\*\\* |undefined reference to|cannot find -l|command not found|: E: |"
    "No space left on device|[Oo]ut of memory|Segmentation fault|Killed signal|"
    "hunks? FAILED|can't find file to patch|^\\w+Error: |is needed by|Job seems to be stuck";
/* What follows these is rpm's and OBS's own summing up. */
static const char end_pattern[] = "^RPM build (errors|warnings):|^\\S+ failed \"build ";
/* The shell's trace, and what every failure prints. */
static const char noise_pattern[] = "^\\++ |\\(ignored\\)$|^checking |^error: Bad exit status";

static GPtrArray *read_lines(const char *log)
{
    g_autoptr(GRegex) clutter =
        g_regex_new("^\\[ *\\d+s\\] ?|\\e\\[[0-9;]*[mK]|[ \\t\\r]+$", G_REGEX_OPTIMIZE, 0, NULL);
    g_autoptr(GRegex) end = g_regex_new(end_pattern, G_REGEX_OPTIMIZE, 0, NULL);
    GPtrArray *lines = strings_new();
    g_autofree char *copy = g_utf8_make_valid(log, -1);
    for (char *rest = copy; rest;) {
        char *raw = strsep(&rest, "\n");
        if (g_utf8_strlen(raw, -1) > LONGEST_LINE)
            *g_utf8_offset_to_pointer(raw, LONGEST_LINE) = '\0';
        g_autofree char *line = g_regex_replace_literal(clutter, raw, -1, 0, "", 0, NULL);
        if (lines->len && g_regex_match(end, line, 0, NULL))
            break;
        if (*line)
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

GPtrArray *obs_log_excerpt(const char *log)
{
    g_autoptr(GPtrArray) lines = read_lines(log);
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
