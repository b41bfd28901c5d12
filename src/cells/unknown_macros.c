#include "cells/unknown_macros.h"

#include <string.h>

#include "evaluate/evaluation.h"
#include "render/render.h"
#include "util/pattern.h"
#include "util/text.h"

static const char *const directives[] = {"if",          "ifarch",        "ifnarch",
                                         "ifos",        "ifnos",         "elif",
                                         "else",        "endif",         "define",
                                         "global",      "undefine",      "include",
                                         "bcond_with",  "bcond_without", "package",
                                         "description", "prep",          "setup",
                                         "autosetup",   "patch",         "build",
                                         "install",     "check",         "clean",
                                         "files",       "changelog",     "pre",
                                         "post",        "preun",         "postun",
                                         "pretrans",    "posttrans",     "triggerin",
                                         "triggerun",   "triggerpostun", "name",
                                         "version",     "release",       "compiler_family",
                                         "mpi_family"};

static gboolean is_near_own(const char *name, const char *text)
{
    g_autoptr(GPtrArray) own = pattern_find_all("%(?:define|global)\\s+(\\w+)", text);
    for (gsize i = 0; i < G_N_ELEMENTS(directives); i++)
        g_ptr_array_add(own, g_strdup(directives[i]));
    const char *nearest = text_nearest(name, own);
    /* go_arches is no slip for my_arches. */
    return nearest && text_distance(name, nearest) <= 1;
}

gboolean macro_may_come_from_distro(const Cell *cell, const char *name)
{
    if (pattern_matches("^(OHPC_|PROJ_|SOURCE\\d|PATCH\\d|patch\\d)", name))
        return FALSE;
    return !is_near_own(name, cell->spec->text);
}

char *cell_find_macro_in(const Cell *cell, const char *text)
{
    g_autoptr(GPtrArray) names =
        strchr(text, '%') ? pattern_find_all("%\\{?([A-Za-z_]\\w+)", text) : strings_new();
    for (guint i = 0; i < names->len; i++)
        if (macro_may_come_from_distro(cell, names->pdata[i]))
            return g_strdup(names->pdata[i]);
    return NULL;
}

/* "ExclusiveArch: %{?go_arches}" leaves no trace of its macro in rpm's message. */
static char *find_in_emptied_tag(const Cell *cell, const Finding *error)
{
    g_auto(GStrv) lines = g_strsplit(cell->spec->text, "\n", -1);
    guint index = (guint)error->position.line - 1;
    char *name = !error->position.file && index < g_strv_length(lines)
                     ? pattern_find("^\\s*\\w+\\s*:\\s*%\\{\\?(\\w+)\\}\\s*$", lines[index])
                     : NULL;
    if (name && !macro_may_come_from_distro(cell, name))
        g_clear_pointer(&name, g_free);
    return name;
}

char *cell_find_unknown_macro(const Cell *cell)
{
    const Evaluation *evaluation = cell->evaluation;
    for (guint i = 0; evaluation->status == EVALUATION_BROKEN && i < evaluation->messages->len;
         i++) {
        const Finding *error = evaluation->messages->pdata[i];
        /* No macro further on would mend a line's first word. */
        if (!finding_is_error(error) || pattern_matches("Unknown tag: [^%\\s]+\\s", error->message))
            continue;
        char *name = cell_find_macro_in(cell, error->message) ?: find_in_emptied_tag(cell, error);
        /* %python_subpackages and its like stand in a description, and declare packages. */
        if (!name && error->rule == RPM_NO_SUCH_PACKAGE)
            name = pattern_find("(?m)^%\\{?[?]?(?!debug_|lang_)(\\w+_(?:sub)?packages?)\\b",
                                cell->spec->text);
        if (name)
            return name;
    }
    return NULL;
}

gboolean cell_is_stopped_by_host(const Cell *cell)
{
    const Finding *error = evaluation_get_error(cell->evaluation);
    g_autofree char *reason =
        error && cell->evaluation->status == EVALUATION_BROKEN
            ? pattern_find("(?m)^\\s*%if\\s.*%\\(.*\\n\\s*%\\{error:\\s*([^%}]+)", cell->spec->text)
            : NULL;
    return reason && strstr(error->message, g_strstrip(reason));
}
