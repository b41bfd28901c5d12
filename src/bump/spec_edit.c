#include "bump/spec_edit.h"

#include <string.h>

#include "rpmtext/spelling.h"
#include "util/pattern.h"
#include "util/text.h"

#define DEEPEST_MACRO 5
#define MACRO "%\\{?[?]?(\\w+)"

typedef enum {
    SETS_VERSION,
    SETS_RELEASE,
    SETS_SOURCE, /* less its host */
    SETS_FOLDER, /* of %setup */
    SETS_MACRO,
} SettingKind;

/* The groups are what comes before the value, and the value. */
static const char *const setting_patterns[] = {
    "(?i)^(\\s*Version\\s*:\\s*)(\\S+)",
    "(?i)^(\\s*Release\\s*:\\s*)(\\S+)",
    "(?i)^(\\s*Source\\d*\\s*:\\s*(?:\\w+://[^/\\s]*|(?=%)))(\\S+)",
    "^(\\s*%(?:auto)?setup\\s(?:.*\\s)?-[a-zA-Z]*n\\s*)(\\S+)",
    ("^(\\s*(?:%\\{[!?]+\\w+:\\s*)?%(?:define|global)\\s+\\w+\\s+)((?:%\\{[^{}]*\\}|[^\\s{}])+)"
     "\\s*\\}?\\s*$"),
};

/* A value that one line gives. */
typedef struct {
    SettingKind kind;
    char *macro; /* for SETS_MACRO */
    gsize start; /* in the text */
    char *value;
    char *edited; /* or NULL */
} Setting;

typedef struct {
    GPtrArray *settings;
    char **old; /* the versions' parts between dots */
    char **new;
    GPtrArray *moved; /* of Setting: those through which the Version tag has the old version */
} Editor;

static void setting_free(gpointer data)
{
    Setting *setting = data;
    g_free(setting->macro);
    g_free(setting->value);
    g_free(setting->edited);
    g_free(setting);
}

/* Past the main preamble, a Version line is a subpackage's, or in a file that a script writes. */
static GPtrArray *read_settings(const char *text)
{
    GPtrArray *settings = g_ptr_array_new_with_free_func(setting_free);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    SettingKind first = SETS_VERSION;
    gsize start = 0;
    for (char **line = lines; *line; start += strlen(*line++) + 1) {
        if (pattern_matches("^%(?:package|description|prep)\\b", *line))
            first = SETS_SOURCE;
        for (SettingKind kind = first; kind <= SETS_MACRO; kind++) {
            g_auto(GStrv) parts = pattern_groups(setting_patterns[kind], *line);
            if (!parts)
                continue;
            const Setting setting = {
                kind, kind == SETS_MACRO ? pattern_find("(\\w+)\\s+$", parts[1]) : NULL,
                start + strlen(parts[1]), g_strdup(parts[2])};
            g_ptr_array_add(settings, g_memdup2(&setting, sizeof setting));
        }
    }
    return settings;
}

static char *write_settings(const char *text, const GPtrArray *settings)
{
    GString *edited = g_string_new(text);
    for (guint i = settings->len; i--;) {
        const Setting *setting = settings->pdata[i];
        if (!setting->edited)
            continue;
        g_string_erase(edited, (gssize)setting->start, (gssize)strlen(setting->value));
        g_string_insert(edited, (gssize)setting->start, setting->edited);
    }
    return g_string_free(edited, FALSE);
}

/* Of Setting: every definition of every macro in `text`, whatever conditions they stand under. */
static GPtrArray *definitions_for(const GPtrArray *settings, const char *text)
{
    GPtrArray *found = g_ptr_array_new();
    g_autoptr(GPtrArray) names = pattern_find_all(MACRO, text);
    for (guint i = 0; i < settings->len; i++) {
        Setting *setting = settings->pdata[i];
        if (setting->macro && strings_contain(names, setting->macro))
            g_ptr_array_add(found, setting);
    }
    return found;
}

/* The next three match a piece of the Version tag with the old version from its part `at`, and
 * return the part after it, or -1. The last piece must reach the end, and takes all that is left of
 * the new version. */

static int move_literal(const Editor *editor, const char *piece, int at, gboolean is_last,
                        GString *edited)
{
    g_autoptr(GPtrArray) parts = pattern_find_all("[^.]+", piece);
    int end = at + (int)parts->len;
    for (int i = at; i < end; i++)
        if (g_strcmp0(editor->old[i], parts->pdata[i - at]))
            return -1;
    if (is_last && editor->old[end])
        return -1;
    int length = (int)g_strv_length(editor->new);
    for (int i = at; i < (is_last ? length : MIN(end, length)); i++)
        g_string_append_printf(edited, "%s%s", i > at || *piece == '.' ? "." : "", editor->new[i]);
    if (g_str_has_suffix(piece, "."))
        g_string_append_c(edited, '.');
    return edited->len ? end : -1;
}

static int move_setting(const Editor *editor, Setting *setting, int at, gboolean is_last,
                        int depth);

static int move_macro(const Editor *editor, const char *piece, int at, gboolean is_last, int depth)
{
    g_autoptr(GPtrArray) definitions = definitions_for(editor->settings, piece);
    int end = !definitions->len && strchr(piece, '?') ? at : -1;
    for (guint i = 0; depth < DEEPEST_MACRO && i < definitions->len; i++) {
        int reached = move_setting(editor, definitions->pdata[i], at, is_last, depth + 1);
        end = MAX(end, reached);
    }
    return end;
}

static int move_setting(const Editor *editor, Setting *setting, int at, gboolean is_last, int depth)
{
    /* %{?suffix}, when nothing defines it, does not keep the piece before from being the last. */
    g_autofree char *optional = pattern_find("%\\{\\?\\w+\\}$", setting->value);
    g_autoptr(GPtrArray) of_optional = definitions_for(editor->settings, optional ?: "");
    g_autoptr(GPtrArray) pieces = pattern_find_all("%\\{[^}]*\\}|%\\w*|[^%]+", setting->value);
    guint last = pieces->len - 1 - (optional && !of_optional->len);
    g_autoptr(GString) edited = g_string_new(NULL);
    guint moved_before = editor->moved->len;
    for (guint i = 0; at >= 0 && i < pieces->len; i++) {
        const char *piece = pieces->pdata[i];
        if (*piece == '%')
            g_string_append(edited, piece);
        at = *piece == '%' ? move_macro(editor, piece, at, is_last && i == last, depth)
                           : move_literal(editor, piece, at, is_last && i == last, edited);
    }
    if (at >= 0 && !setting->edited) {
        setting->edited = g_strdup(edited->str);
        g_ptr_array_add(editor->moved, setting);
    }
    while (at < 0 && editor->moved->len > moved_before) {
        Setting *undone = g_ptr_array_remove_index(editor->moved, moved_before);
        g_clear_pointer(&undone->edited, g_free);
    }
    return at;
}

/* `numbers` is how much of the versions to look for: 0 for all, then 3, 2, and last 1 for a folder
 * such as R-4/. */
static void respell(GString *edited, const char *text, const char *old, const char *new,
                    guint numbers)
{
    g_autofree char *from = numbers ? version_series(old, numbers) : g_strdup(old);
    g_autofree char *to = numbers ? version_series(new, numbers) : g_strdup(new);
    Spelling found = {0};
    gboolean is_there =
        from && to && spelling_find(text, from, &found) &&
        (numbers != 1 || (found.start && text[found.start - 1] == '-' && text[found.end] == '/'));
    g_autofree char *before = is_there ? g_strndup(text, found.start) : g_strdup(text);
    if (numbers == 1)
        g_string_append(edited, before);
    else
        respell(edited, before, old, new, numbers ? numbers - 1 : 3);
    if (is_there) {
        g_string_append(edited, g_strdelimit(to, ".", found.separator));
        respell(edited, text + found.end, old, new, numbers);
    }
}

static void respell_setting(const Editor *editor, Setting *setting, const char *old,
                            const char *new)
{
    if (setting->edited)
        return;
    GString *edited = g_string_new(NULL);
    respell(edited, setting->value, old, new, 0);
    setting->edited = g_string_free(edited, FALSE);
    g_autoptr(GPtrArray) definitions = definitions_for(editor->settings, setting->value);
    for (guint i = 0; i < definitions->len; i++)
        respell_setting(editor, definitions->pdata[i], old, new);
}

static gboolean follows_version(const Editor *editor, Setting *setting, int depth)
{
    gboolean follows = pattern_matches("%\\{?version\\b", setting->value) ||
                       g_ptr_array_find(editor->moved, setting, NULL);
    g_autoptr(GPtrArray) definitions = definitions_for(editor->settings, setting->value);
    for (guint i = 0; !follows && depth < DEEPEST_MACRO && i < definitions->len; i++)
        follows = follows_version(editor, definitions->pdata[i], depth + 1);
    return follows;
}

/* Other sources may be other software, which has the same number by chance. */
static void respell_sources(const Editor *editor, const char *old, const char *new)
{
    Setting *first = NULL;
    gboolean any_follows = FALSE;
    for (guint i = 0; i < editor->settings->len; i++) {
        Setting *setting = editor->settings->pdata[i];
        gboolean follows = setting->kind == SETS_SOURCE && follows_version(editor, setting, 0);
        if (follows || setting->kind == SETS_FOLDER)
            respell_setting(editor, setting, old, new);
        any_follows |= follows;
        first = first ?: setting->kind == SETS_SOURCE ? setting : NULL;
    }
    if (first && !any_follows)
        respell_setting(editor, first, old, new);
}

/* Is a macro on the way to the Version tag also defined as another version? */
static gboolean has_other_version(const Editor *editor)
{
    for (guint i = 0; i < editor->moved->len; i++) {
        const Setting *moved = editor->moved->pdata[i];
        for (guint j = 0; j < editor->settings->len; j++) {
            Setting *other = editor->settings->pdata[j];
            if (other->kind == moved->kind && !g_strcmp0(other->macro, moved->macro) &&
                !g_ptr_array_find(editor->moved, other, NULL))
                return TRUE;
        }
    }
    return FALSE;
}

char *spec_edit_version(const char *text, const char *old, const char *new, gboolean *has_others)
{
    g_autoptr(GPtrArray) settings = read_settings(text);
    g_autoptr(GPtrArray) moved = g_ptr_array_new();
    g_auto(GStrv) old_parts = g_strsplit(old, ".", -1);
    g_auto(GStrv) new_parts = g_strsplit(new, ".", -1);
    const Editor editor = {settings, old_parts, new_parts, moved};
    for (guint i = 0; i < settings->len; i++)
        if (((const Setting *)settings->pdata[i])->kind == SETS_VERSION)
            move_setting(&editor, settings->pdata[i], 0, TRUE, 0);
    if (!moved->len)
        return NULL;
    *has_others = has_other_version(&editor);
    respell_sources(&editor, old, new);
    return write_settings(text, settings);
}

/* 3%{?dist}, OpenHPC's %{?dist}.3, or the macro in %{rel}%{?dist}. A 0 is left for OBS to fill. */
static void reset_count(const GPtrArray *settings, Setting *setting)
{
    g_free(setting->edited);
    setting->edited = pattern_replace("^(?:%\\{\\??dist\\}\\.)?\\K[1-9]\\d*(?:\\.\\d+)*(?=$|%)",
                                      setting->value, "1");
    g_autofree char *macro = pattern_find("^%\\{?(?!dist\\b)\\w+", setting->value);
    g_autoptr(GPtrArray) definitions = definitions_for(settings, macro ?: "");
    for (guint i = 0; !setting->macro && i < definitions->len; i++)
        reset_count(settings, definitions->pdata[i]);
}

char *spec_edit_reset_release(const char *text)
{
    g_autoptr(GPtrArray) settings = read_settings(text);
    for (guint i = 0; i < settings->len; i++)
        if (((const Setting *)settings->pdata[i])->kind == SETS_RELEASE)
            reset_count(settings, settings->pdata[i]);
    return write_settings(text, settings);
}

GPtrArray *spec_edit_leftovers(const char *text, const char *old)
{
    GPtrArray *notes = strings_new();
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    guint i = 0;
    for (; lines[i] && !g_str_has_prefix(lines[i], "%changelog"); i++) {
        Spelling found;
        if (strchr(old, '.') && !pattern_matches("(?i)^\\s*(?:#|Patch\\d*\\s*:)", lines[i]) &&
            spelling_find(lines[i], old, &found))
            g_ptr_array_add(notes, g_strdup_printf("line %u still has the old version: %s", i + 1,
                                                   g_strstrip(lines[i])));
    }
    if (pattern_matches("(?m)^%changelog\\s+^\\*", text))
        g_ptr_array_add(notes, g_strdup("%changelog has no entry for the new version yet"));
    return notes;
}
