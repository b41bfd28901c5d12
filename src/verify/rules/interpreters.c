/* Whether the programs that scripts and scriptlets are run by will be there. */
#include <string.h>

#include "util/pattern.h"
#include "util/text.h"
#include "verify/subject.h"

/* A path, or for "#!/usr/bin/env NAME" that name. Only blanks end a word, as for the kernel. */
static char *find_interpreter(const char *line, gboolean *is_searched)
{
    char *name = pattern_find("^[ \\t]*(?:/usr)?/bin/env(?:[ \\t]+(?:-S|-i|\\w+=\\S*))*[ \\t]+"
                              "([^-/ \\t][^ \\t]*|/[^ \\t]*)",
                              line);
    *is_searched = name && *name != '/';
    return name ?: pattern_find("[^ \\t]+", line);
}

void interpreters_list_names(const Payload *payload, GHashTable *base_names)
{
    for (guint i = 0; i < payload->scripts->len; i++) {
        g_autofree char *interpreter =
            find_interpreter(((PayloadText *)payload->scripts->pdata[i])->text, &(gboolean){0});
        if (interpreter)
            g_hash_table_add(base_names, g_strdup(path_get_base(interpreter)));
    }
    for (guint i = 0; i < payload->rpm->needs->len; i++)
        g_hash_table_add(base_names, g_strdup(path_get_base(payload->rpm->needs->pdata[i])));
}

static gboolean is_provided(const Subject *subject, const char *path)
{
    g_auto(Place) place = subject_locate(subject, path);
    return place.kind == PLACE_FILE || g_hash_table_contains(subject->providers, path) ||
           (place.kind == PLACE_MISSING && place.through_link) ||
           (subject->published && published_provides(subject->published, path));
}

/* On most distros /bin is a link to /usr/bin. rpm does not know that, but the kernel does. */
static gboolean is_there(const Subject *subject, const char *path)
{
    g_autofree char *merged =
        pattern_matches("^/s?bin/", path) ? g_strconcat("/usr", path, NULL) : NULL;
    return is_provided(subject, path) || subject_guards(subject, path) ||
           (merged && !strings_contain(subject->payload->rpm->needs, path) &&
            is_provided(subject, merged));
}

/* Any bin folder will do, since a module may put it on PATH. */
static gboolean is_in_some_bin(const Subject *subject, const char *name)
{
    g_autofree char *usual = g_strconcat("/usr/bin/", name, NULL);
    if (g_hash_table_contains(subject->published->programs, name) || is_provided(subject, usual))
        return TRUE;
    g_autofree char *ending = g_strconcat("bin/", name, NULL);
    GHashTableIter paths;
    g_hash_table_iter_init(&paths, subject->holders);
    for (gpointer path = NULL; g_hash_table_iter_next(&paths, &path, NULL);)
        if (g_str_has_suffix(path, ending))
            return TRUE;
    return FALSE;
}

static gboolean knows_all_files(const Subject *subject)
{
    return subject->published && subject->published->knows_all_files;
}

/* `which` ends the message: "", or ", as do 3 more scripts". */
static void judge(Subject *subject, const PayloadText *script, const char *which)
{
    const char *file = script->entry->path;
    gboolean is_searched = FALSE;
    g_autofree char *name = find_interpreter(script->text, &is_searched);
    const char *fault = NULL;
    if (strchr(name, '\r'))
        fault = "ends in a carriage return";
    else if (!is_searched && *name != '/')
        fault = "is not an absolute path";
    else if (path_is_in_build_folder(name))
        fault = "is in the build folder";
    else if (payload_names_build_root(subject->payload, name) ||
             (is_searched ? !knows_all_files(subject) || is_in_some_bin(subject, name)
                          : is_there(subject, name)))
        return;
    else if (knows_all_files(subject))
        fault = "no package provides";
    /* rpm gives a script a Requires on its interpreter, and then the package cannot be installed.
     * Any other may be a sample that nobody runs. */
    if (fault && (knows_all_files(subject) || strings_contain(subject->payload->rpm->needs, name) ||
                  pattern_matches("/s?bin/[^/]+$", file)))
        subject_report(subject, RULE_INTERPRETER_MISSING, file, 1, "it is run by %.*s, which %s%s",
                       (int)strcspn(name, "\r"), name, fault, which);
    else if (!fault && !pattern_matches("^(?:/usr)?/(?:s?bin|libexec)/|^/opt/ohpc/", name))
        subject_report(subject, RULE_PATH_ELSEWHERE, file, 1,
                       "it is run by %s, which is in no RPM given and no distro's folder%s", name,
                       which);
}

void check_interpreters(Subject *subject)
{
    const GPtrArray *scripts = subject->payload->scripts;
    g_autoptr(GPtrArray) names = strings_new();
    g_autoptr(GHashTable) users =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < scripts->len; i++) {
        PayloadText *script = scripts->pdata[i];
        g_autofree char *name = find_interpreter(script->text, &(gboolean){0});
        GPtrArray *list = name ? g_hash_table_lookup(users, name) : NULL;
        if (name && !list) {
            g_hash_table_insert(users, name, list = g_ptr_array_new());
            g_ptr_array_add(names, g_steal_pointer(&name));
        }
        if (list)
            g_ptr_array_insert(list, pattern_matches("/s?bin/[^/]+$", script->entry->path) ? 0 : -1,
                               script);
    }
    for (guint i = 0; i < names->len; i++) {
        const GPtrArray *list = g_hash_table_lookup(users, names->pdata[i]);
        g_autofree char *more = g_strdup_printf("; so it is with %u more script%s", list->len - 1,
                                                plural(list->len - 1));
        judge(subject, list->pdata[0], list->len > 1 ? more : "");
    }
    const GPtrArray *needs = subject->payload->rpm->needs;
    for (guint i = 0; knows_all_files(subject) && i < needs->len; i++) {
        const char *path = needs->pdata[i];
        if (pattern_matches("^/(?:.*/)?s?bin/[^/ ]+$", path) && !strings_contain(names, path) &&
            !is_provided(subject, path))
            subject_report(subject, RULE_INTERPRETER_MISSING, NULL, 0,
                           "a scriptlet or a Requires needs %s, which no package provides", path);
        strings_add_once(names, path);
    }
}
