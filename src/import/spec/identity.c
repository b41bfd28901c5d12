/* Tags, and the names that follow from them or do not. */
#include "import/spec/parts.h"

#include <string.h>

#include "import/spec/symbols.h"
#include "util/pattern.h"
#include "util/text.h"

/* As written, since the traits have it on one line. */
static char *read_description(const Cell *cell)
{
    g_autofree char *text = pattern_find(
        "(?ms)^%description[ \\t]*\n(.*?)(?=^%[a-z]+(?:\\s|\\z)|\\z)", cell->evaluation->text);
    g_autofree char *shared =
        pattern_replace("(?m)^\\s*#.*\n|\\s+This is the [\\w-]+ version\\.\\s*\\z", text ?: "", "");
    return g_strstrip(pattern_replace("\n{3,}", shared, "\n\n"));
}

static void set_tags(Draft *draft, const CellReading *first)
{
    const Evaluation *evaluation = first->cell->evaluation;
    const char *release = cell_reading_get_value(first, "Release");
    const char *group = cell_reading_get_value(first, "Group") ?: "other";
    g_autofree char *epoch = pattern_find("^(\\d+):", evaluation->evr);
    g_autofree char *description = read_description(first->cell);
    g_autofree char *area = pattern_replace("^ohpc/", group, "");
    draft_set_text(draft, "version", evaluation->version);
    draft_set_text(draft, "epoch", epoch);
    draft_set_text(draft, "release",
                   pattern_matches("^(?!1$)\\d[\\w.]*$", release) ? release : NULL);
    draft_set_text(draft, "summary", evaluation->summary);
    draft_set_text(draft, "description",
                   *description && !g_str_equal(description, evaluation->summary) ? description
                                                                                  : NULL);
    draft_set_text(draft, "license", evaluation->license);
    draft_set_text(draft, "url", *evaluation->url ? evaluation->url : "https://example.org");
    draft_set_text(draft, "group",
                   g_strcanon(area, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-", '-'));
    draft_set_text(draft, "level", level_names[first->cell->variant->level]);
    if (g_str_has_suffix(cell_reading_get_value(first, "RPMs") ?: "", "(noarch)"))
        draft_set_text(draft, "noarch", "true");
}

static void set_unless(Draft *draft, const char *key, const char *value, const char *usual)
{
    if (value && *value && !g_str_equal(value, usual))
        draft_set_text(draft, key, value);
}

/* The group of the first line of the modulefile that matches. */
static char *find_in_module(const CellReading *cell, const char *pattern)
{
    g_autofree char *lines = strings_join(cell_reading_get_lines(cell, ASPECT_MODULE), "\n");
    return pattern_find(pattern, lines);
}

static char *find_supplied_family(const SpecReading *reading, const CellReading *first)
{
    const Targets *targets = reading->workspace->targets;
    gboolean is_mpi = first->cell->variant->level == LEVEL_COMPILER;
    g_autofree char *name = find_in_module(
        first, "(?m)^prepend-path MODULEPATH /opt/ohpc/pub/moduledeps/(?:\\w+-)?(\\w+)$");
    if (!name || !family_find(is_mpi ? targets->mpis : targets->compilers, name))
        return NULL;
    draft_set_text(reading->draft, is_mpi ? "supplies_mpi" : "supplies_compiler", name);
    return g_steal_pointer(&name);
}

static void set_prefix(Draft *draft, const CellReading *first, const char *name, const char *family)
{
    static const char *const usual[] = {"^([^/]+)/\\{\\{version}}$",
                                        "^\\{\\{compiler}}/([^/]+)/\\{\\{version}}$",
                                        "^\\{\\{compiler}}/\\{\\{mpi}}/([^/]+)/\\{\\{version}}$"};
    const Cell *cell = first->cell;
    const char *prefix = cell_reading_get_value(first, "prefix");
    g_auto(GStrv) parts = pattern_groups(
        "^/opt/ohpc/(?|pub/(libs|utils|apps|compiler|mpi)|(admin))/(.+)", prefix ?: "");
    if (!parts && !cell_reading_get_value(first, "module") &&
        cell->variant->level == LEVEL_STANDALONE &&
        !strstr(cell_reading_get_value(first, ASPECT_FILES) ?: "", "/opt/ohpc"))
        draft_set_text(draft, "layout", "system");
    if (!parts)
        return;
    g_autoptr(GPtrArray) words = pattern_find_all("\\w+|\\W", parts[2]);
    g_autoptr(GString) general = g_string_new(NULL);
    for (guint i = 0; i < words->len; i++)
        g_string_append(general, !g_strcmp0(words->pdata[i], cell_value_on(cell, AXIS_COMPILER))
                                     ? "{{compiler}}"
                                 : !g_strcmp0(words->pdata[i], cell_value_on(cell, AXIS_MPI))
                                     ? "{{mpi}}"
                                     : words->pdata[i]);
    g_autofree char *folder = symbols_name_version(cell, general->str);
    gboolean is_mpi = draft_get(draft, "supplies_mpi") != NULL;
    g_autofree char *own = pattern_find(is_mpi ? "^([^/]+)-\\{\\{compiler}}/\\{\\{version}}$"
                                               : usual[cell->variant->level],
                                        folder);
    set_unless(draft, "area", parts[1], is_mpi ? "mpi" : family ? "compiler" : "libs");
    set_unless(draft, "names.prefix", own, is_mpi ? family : name);
    gboolean names_families = (!cell->target.compiler || strstr(folder, "{{compiler}}")) &&
                              (!cell->target.mpi || strstr(folder, "{{mpi}}"));
    draft_set_text(draft, "install_dir", own || !names_families ? NULL : folder);
}

static void set_module(Draft *draft, const CellReading *first, const char *name, const char *family)
{
    g_auto(GStrv) parts = pattern_groups("([^/]+)/([^/]+?)(\\.lua)?(,.*)?$",
                                         cell_reading_get_value(first, "module") ?: "");
    if (!parts) {
        draft_set_text(draft, "module.format", draft_get(draft, "layout") ? NULL : "none");
        return;
    }
    g_autofree char *version = symbols_name_version(first->cell, parts[2]);
    g_autofree char *variables = find_in_module(first, "(?m)^setenv (\\w+)_DIR \\{\\{prefix}}$");
    g_autofree char *usual = g_ascii_strup(draft_get(draft, "supplies_mpi") ? "mpi" : name, -1);
    g_autofree char *module_family = find_in_module(first, "(?m)^family (\\w+)$");
    set_unless(draft, "names.module", parts[1], family ?: name);
    set_unless(draft, "names.module_version",
               g_str_equal(parts[2], first->cell->evaluation->version) ? NULL : version, "");
    set_unless(draft, "names.variables", variables,
               g_strcanon(usual, G_CSET_A_2_Z G_CSET_DIGITS, '_'));
    draft_set_text(draft, "module.format", *parts[3] ? "lua" : NULL);
    draft_set_text(draft, "module.family", module_family);
    draft_set_text(draft, "module.default",
                   cell_reading_get_value(first, "default module") ? "true" : NULL);
}

void import_identity(SpecReading *reading)
{
    Draft *draft = reading->draft;
    const CellReading *first = reading->readings->pdata[0];
    const char *python = macros_find(first->cell->evaluation->macros, "python_prefix");
    g_autofree char *general = cell_generalize(first->cell, first->cell->evaluation->name);
    g_autofree char *stem = pattern_replace("(-\\{\\{\\w+}})*(-ohpc)?$", general, "");
    g_autofree char *lead = g_strconcat(python ?: " ", "-", NULL);
    gboolean is_for_python = g_str_has_prefix(stem, lead);
    g_autofree char *family = find_supplied_family(reading, first);
    g_autofree char *name =
        pattern_replace("\\{\\{\\w+}}-?", stem + (is_for_python ? strlen(lead) : 0), "");
    g_autofree char *rpm = g_strconcat(is_for_python ? "{{python}}-" : "", name, NULL);
    draft_set_text(draft, "name", name);
    draft_set_text(draft, "python", python ? "true" : NULL);
    set_unless(draft, "names.rpm", rpm, draft_get(draft, "supplies_mpi") ? family : name);
    set_tags(draft, first);
    set_prefix(draft, first, name, family);
    set_module(draft, first, name, family);
}
