/* What a first draft lacks. Only its own spec can tell what the families, the build system and
 * `uses` bring along. */
#include "import/spec/parts.h"

#include <string.h>

#include "compare/module.h"
#include "import/spec/symbols.h"
#include "rpmtext/dependency.h"
#include "util/pattern.h"
#include "util/text.h"

static const struct {
    const char *aspect, *key;
    gboolean is_renamed; /* by system_packages */
} relations[] = {
    {"BuildRequires", "build_requires", TRUE},
    {"BuildConflicts", "build_conflicts", TRUE},
    {"#!BuildIgnore", "build_ignore"},
    {"Requires(pre)", "requires_pre", TRUE},
    {"Requires(post)", "requires_post", TRUE},
    {"Requires(preun)", "requires_preun", TRUE},
    {"Requires(postun)", "requires_postun", TRUE},
    {"Requires(posttrans)", "requires_posttrans", TRUE},
    {"Requires", "requires", TRUE},
    {"Recommends", "recommends", TRUE},
    {"Conflicts", "conflicts", TRUE},
    {"Provides", "provides"},
    {"Obsoletes", "obsoletes"},
};

/* They are borrowed. */
static GPtrArray *find_missing(const CellPair *pair, const char *aspect)
{
    const Aspect *wanted = traits_get_aspect(pair->a_traits, aspect);
    GPtrArray *missing = g_ptr_array_new();
    for (guint i = 0; i < wanted->lines->len; i++)
        if (!strings_contain(traits_get_aspect(pair->b_traits, aspect)->lines,
                             wanted->lines->pdata[i]))
            g_ptr_array_add(missing, wanted->lines->pdata[i]);
    return missing;
}

/* EL's name for a package of this cell's distro. */
static const char *find_usual_name(const Workspace *workspace, const Cell *cell, const char *name)
{
    const Node *table = node_get(workspace->settings, "system_packages");
    ConditionScope scope = workspace_scope(workspace, cell->variant->level);
    for (guint i = 0; i < node_count(table); i++) {
        g_autoptr(GPtrArray) items = items_parse(node_at(table, i), &scope, NULL);
        g_autoptr(GPtrArray) names = items_select(items, &cell->target);
        if (names->len == 1 && g_str_equal(((const Node *)names->pdata[0])->text, name))
            return node_at(table, i)->key;
    }
    return name;
}

static char *escape_macros(const char *text)
{
    return pattern_replace("%(?=[\\w{(%[])", text, "%%");
}

static void add_dependency(SpecReading *reading, const CellReading *cell, gsize relation,
                           const char *text)
{
    if (*text == '#')
        return;
    g_auto(Dependency) dependency = dependency_parse(text);
    const Evaluation *evaluation = cell->cell->evaluation;
    const char *python = macros_find(evaluation->macros, "python_prefix");
    const char *name = relations[relation].is_renamed
                           ? find_usual_name(reading->workspace, cell->cell, dependency.name)
                           : dependency.name;
    gboolean is_for_python = python && g_str_has_prefix(name, python) &&
                             name[strlen(python)] == '-' && strstr(name, "-ohpc");
    g_autofree char *own_release =
        g_strdup_printf("{{version}}-%s", cell_reading_get_value(cell, "Release"));
    /* Another package's version may be the same by chance. */
    gboolean is_as_written = !*dependency.limit || strstr(reading->text, dependency.limit + 1);
    g_autofree char *limit = is_as_written ? g_strdup(dependency.limit)
                                           : symbols_name_version(cell->cell, dependency.limit);
    g_autofree char *released = text_replace(limit, own_release, "{{version}}-%{release}");
    g_autofree char *item =
        g_strconcat(is_for_python ? "{{python}}" : "", name + (is_for_python ? strlen(python) : 0),
                    released, NULL);
    g_autofree char *why = spec_reading_find_reason(reading, dependency.name);
    list_add_text(reading, cell, relations[relation].key, item, why);
}

/* A cell whose family brings it along needs no condition that leaves it out. */
static GPtrArray *find_missing_anywhere(const CellPair *pair, const GArray *pairs,
                                        const char *aspect)
{
    const GPtrArray *wanted = traits_get_aspect(pair->a_traits, aspect)->lines;
    GPtrArray *missing = g_ptr_array_new();
    for (guint i = 0; i < wanted->len; i++) {
        gboolean is_missing = FALSE;
        for (guint j = 0; !is_missing && j < pairs->len; j++) {
            const CellPair *other = &g_array_index(pairs, CellPair, j);
            is_missing = other->a_traits &&
                         strings_contain(traits_get_aspect(other->a_traits, aspect)->lines,
                                         wanted->pdata[i]) &&
                         !strings_contain(traits_get_aspect(other->b_traits, aspect)->lines,
                                          wanted->pdata[i]) &&
                         (other == pair || !strstr(wanted->pdata[i], "-ohpc"));
        }
        if (is_missing)
            g_ptr_array_add(missing, wanted->pdata[i]);
    }
    return missing;
}

static void add_relations(SpecReading *reading, const CellReading *cell, const CellPair *pair,
                          const GArray *pairs)
{
    g_autoptr(GPtrArray) for_scriptlets = g_ptr_array_new();
    for (gsize i = 0; i < G_N_ELEMENTS(relations); i++) {
        g_autoptr(GPtrArray) missing = find_missing_anywhere(pair, pairs, relations[i].aspect);
        for (guint j = 0; j < missing->len; j++)
            if (!g_str_equal(relations[i].key, "requires") ||
                !strings_contain(for_scriptlets, missing->pdata[j]))
                add_dependency(reading, cell, i, missing->pdata[j]);
        if (strchr(relations[i].aspect, '('))
            g_ptr_array_extend(for_scriptlets, missing, NULL, NULL);
    }
}

static void add_macro(SpecReading *reading, const CellReading *cell, const char *macro)
{
    g_auto(GStrv) filter = pattern_groups("^__((?:requires|provides)_exclude) (.*)", macro);
    g_autofree char *name = pattern_find("^\\w+", macro);
    g_autofree char *why = spec_reading_find_reason(reading, name);
    g_autofree char *escaped = escape_macros(macro);
    g_autofree char *definition = g_strconcat(escaped, strchr(macro, ' ') ? "" : " %{nil}", NULL);
    if (filter)
        list_add(reading, cell, filter[1], json_from_text(filter[2]), why);
    else if (g_str_has_prefix(macro, "undefined: "))
        list_add(reading, cell, "build.before_prep",
                 json_sprintf("%%undefine %s\n", strchr(macro, ' ') + 1), NULL);
    else
        list_add_text(reading, cell, "macros", definition, why);
}

static void add_action(SpecReading *reading, const CellReading *cell, const char *action,
                       gboolean is_lua)
{
    g_autofree char *escaped = escape_macros(action);
    g_auto(GStrv) parts = pattern_groups("^(setenv|\\w+-path) (\\w+) (.*)|^(\\S+) (.*)", escaped);
    gboolean is_setenv = g_str_equal(parts[1], "setenv");
    g_autofree char *text = NULL;
    if (is_setenv || (g_str_equal(parts[1], "prepend-path") && strchr("/{%", *parts[3]))) {
        const char *below = !is_setenv && g_str_has_prefix(parts[3], "{{prefix}}/")
                                ? parts[3] + strlen("{{prefix}}/")
                                : parts[3];
        text = g_strjoin("=", parts[2], below, NULL);
        list_add_text(reading, cell, is_setenv ? "module.env" : "module.prepend", text, NULL);
        return;
    }
    char *command = *parts[1] ? parts[1] : parts[4];
    text = !is_lua     ? g_strconcat(escaped, "\n", NULL)
           : *parts[1] ? g_strdup_printf("%s(\"%s\", \"%s\")\n", g_strdelimit(command, "-", '_'),
                                         parts[2], parts[3])
                       : g_strdup_printf("%s(\"%s\")\n", g_strdelimit(command, "-", '_'), parts[5]);
    list_add_text(reading, cell, "module.lines", text, NULL);
}

void import_missing(SpecReading *reading, const CellReading *cell, const CellPair *pair,
                    const GArray *pairs)
{
    add_relations(reading, cell, pair, pairs);
    g_autoptr(GPtrArray) macros = find_missing(pair, ASPECT_MACROS);
    for (guint i = 0; i < macros->len; i++)
        add_macro(reading, cell, macros->pdata[i]);
    g_autoptr(GPtrArray) files = find_missing(pair, ASPECT_FILES);
    for (guint i = 0; i < files->len; i++)
        if (pattern_matches("^[%/{]", files->pdata[i]))
            list_add_text(reading, cell, "files", files->pdata[i], NULL);
    if (!cell_reading_get_value(cell, "module"))
        return;
    gboolean is_lua = draft_get(reading->draft, "module.format") != NULL;
    const GPtrArray *actions = traits_get_aspect(pair->a_traits, ASPECT_MODULE)->lines;
    g_autoptr(GPtrArray) missing = find_missing(pair, ASPECT_MODULE);
    g_autofree char *path = NULL;
    for (guint i = 0; i < actions->len; i++) {
        /* A usual folder comes first, so it is repeated where the spec puts it in front of another.
         */
        if (!strings_contain(missing, actions->pdata[i]) &&
            !(path && g_str_has_prefix(actions->pdata[i], path)))
            continue;
        add_action(reading, cell, actions->pdata[i], is_lua);
        g_free(path);
        path = pattern_find("^prepend-path \\w+ ", actions->pdata[i]);
    }
    g_autoptr(GPtrArray) others = find_missing(pair, ASPECT_MODULE_OTHER);
    for (guint i = 0; i < others->len; i++) {
        g_autofree char *escaped = escape_macros(others->pdata[i]);
        g_autofree char *line = g_strconcat(escaped, "\n", NULL);
        list_add_text(reading, cell, "module.lines", line, NULL);
    }
}
