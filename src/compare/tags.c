#include "compare/tags.h"

#include <string.h>

#include "rpmtext/dependency.h"
#include "rpmtext/macro.h"
#include "util/pattern.h"
#include "util/text.h"

/* The evaluation has these, or they do nothing. */
#define TAGS_READ_ELSEWHERE                                                                        \
    "^(name|epoch|version|release|(source|patch)\\d*|build(requires|conflicts|arch\\w*|root)|"     \
    "exclu(de|sive)(arch|os)|requires|provides|conflicts|obsoletes|recommends|supplements)$"

static char *aspect_of(const char *aspect, const char *package, const Evaluation *evaluation)
{
    return g_str_equal(package, evaluation->name) ? g_strdup(aspect)
                                                  : g_strdup_printf("%s of %s", aspect, package);
}

static char *squeeze(const char *text)
{
    return g_strstrip(pattern_replace("\\s+", text, " "));
}

/* The package that a heading names. Its other words go to `options`. */
static char *read_heading(const char *heading, const Evaluation *evaluation, GPtrArray *options)
{
    g_autoptr(GPtrArray) words = pattern_find_all("--\\s.*|-[nfpl]\\s*\\S+|\\S+", heading);
    char *package = NULL;
    for (guint i = 1; i < words->len; i++) {
        const char *word = words->pdata[i];
        if (!package && g_str_has_prefix(word, "-n"))
            package = squeeze(word + 2);
        else if (!package && *word != '-')
            package = g_strconcat(evaluation->name, "-", word, NULL);
        else
            g_ptr_array_add(options, squeeze(word));
    }
    return package ?: g_strdup(evaluation->name);
}

char *traits_open_section(Traits *traits, const Evaluation *evaluation, const char *heading)
{
    g_autoptr(GPtrArray) options = strings_new();
    g_autofree char *package = read_heading(heading, evaluation, options);
    g_autofree char *section = g_strndup(heading, strcspn(heading, " \t\r"));
    char *aspect = aspect_of(section, package, evaluation);
    g_autofree char *line = strings_join(options, " ");
    if (*line)
        g_ptr_array_add(traits_get_aspect(traits, aspect)->lines, g_steal_pointer(&line));
    return aspect;
}

static void add_list(Traits *traits, const char *aspect, const GPtrArray *list)
{
    for (guint i = 0; i < list->len; i++)
        traits_add(traits, aspect, "%s", (char *)list->pdata[i]);
}

/* rpm adds these to every package. */
static gboolean is_own_name(const BinaryPackage *package, const char *provide)
{
    g_auto(Dependency) dependency = dependency_parse(provide);
    g_autofree char *name = pattern_replace("\\([a-z0-9]+-\\d\\d\\)$", dependency.name, "");
    return g_str_equal(name, package->name) && !g_strcmp0(dependency.version, package->evr);
}

static void add_package(Traits *traits, const Evaluation *evaluation, const BinaryPackage *package)
{
    const struct {
        const char *tag;
        const GPtrArray *list;
    } relations[] = {{"Requires", package->requires},     {"Provides", package->provides},
                     {"Conflicts", package->conflicts},   {"Obsoletes", package->obsoletes},
                     {"Recommends", package->recommends}, {"Supplements", package->supplements}};
    gboolean has_own_version = !g_str_equal(package->evr, evaluation->evr);
    traits_add(traits, "RPMs", "%s%s%s%s", package->name, has_own_version ? " " : "",
               has_own_version ? package->evr : "",
               g_str_equal(package->arch, "noarch") ? " (noarch)" : "");
    for (gsize i = 0; i < G_N_ELEMENTS(relations); i++) {
        g_autofree char *aspect = aspect_of(relations[i].tag, package->name, evaluation);
        for (guint j = 0; j < relations[i].list->len; j++) {
            const char *dependency = relations[i].list->pdata[j];
            if (relations[i].list != package->provides || !is_own_name(package, dependency))
                traits_add(traits, aspect, "%s", dependency);
        }
    }
}

static void add_tag(Traits *traits, const char *line, const char *package,
                    const Evaluation *evaluation)
{
    g_auto(GStrv) parts = pattern_groups("^\\s*(\\w+)\\s*(?:\\(([^)]*)\\))?\\s*:(.*)", line);
    g_autofree char *tag = parts ? g_ascii_strdown(parts[1], -1) : NULL;
    if (!tag || (!*parts[2] && pattern_matches(TAGS_READ_ELSEWHERE, tag)))
        return;
    *tag = g_ascii_toupper(*tag);
    g_autofree char *value = squeeze(parts[3]);
    gboolean is_list = pattern_matches("^(Requires|Suggests|Enhances|Prereq)$", tag);
    g_autoptr(GPtrArray) values =
        is_list ? dependencies_in_tag(value) : pattern_find_all(".+", value);
    g_autoptr(GPtrArray) kinds = pattern_find_all("[^\\s,]+|^$", parts[2]);
    for (guint i = 0; i < kinds->len; i++) {
        g_autofree char *name =
            g_strdup_printf(*parts[2] ? "%s(%s)" : "%s%s", g_str_equal(tag, "Url") ? "URL" : tag,
                            (char *)kinds->pdata[i]);
        g_autofree char *aspect = aspect_of(name, package, evaluation);
        add_list(traits, aspect, values);
    }
}

/* A subpackage with no %files is not. */
static gboolean is_built(const Evaluation *evaluation, const char *package)
{
    return g_str_equal(package, evaluation->name) || evaluation_makes_package(evaluation, package);
}

static void read_preambles(Traits *traits, const Evaluation *evaluation)
{
    g_auto(GStrv) lines = g_strsplit(evaluation->text, "\n", -1);
    g_autofree char *package = g_strdup(evaluation->name);
    g_autofree char *described = NULL;
    Section section = SECTION_PREAMBLE;
    for (char **line = lines; *line; line++) {
        if (section_starts_at(*line)) {
            g_autoptr(GPtrArray) options = strings_new();
            section = section_after(*line, section);
            g_free(package);
            package = read_heading(*line, evaluation, options);
            g_free(described);
            described = g_str_has_prefix(*line, "%description")
                            ? aspect_of("%description", package, evaluation)
                            : NULL;
        } else if (!is_built(evaluation, package)) {
            continue;
        } else if (section == SECTION_PREAMBLE) {
            add_tag(traits, *line, package, evaluation);
        } else if (described && !pattern_matches("^\\s*(#|$)", *line)) {
            GPtrArray *text = traits_get_aspect(traits, described)->lines;
            g_autofree char *before = text->len ? g_ptr_array_steal_index(text, 0) : NULL;
            g_autofree char *joined = g_strconcat(before ?: "", " ", *line, NULL);
            g_ptr_array_add(text, squeeze(joined));
        }
    }
}

static void add_macros(Traits *traits, const GPtrArray *macros)
{
    for (guint i = 0; i < macros->len; i++) {
        g_autofree char *macro = squeeze(macros->pdata[i]);
        if (pattern_matches("^(buildroot|dist|install_path|python_prefix|__python)\\b", macro))
            continue;
        if (!pattern_matches("^__(requires|provides)_exclude\\b", macro)) {
            traits_add(traits, ASPECT_MACROS, "%s%s",
                       strchr(macros->pdata[i], ' ') ? "" : "undefined: ", macro);
            continue;
        }
        /* A filter is a set of alternatives. */
        g_autoptr(GPtrArray) parts = pattern_find_all(
            "^\\w+|(?<=[ |])(?:\\\\.|\\[[^]]*]|\\((?:\\\\.|[^)])*\\)|[^|])+", macro);
        for (guint j = 1; j < parts->len; j++)
            traits_add(traits, ASPECT_MACROS, "%s %s", (char *)parts->pdata[0],
                       (char *)parts->pdata[j]);
    }
}

void traits_read_tags(Traits *traits, const Evaluation *evaluation)
{
    traits_add(traits, "Name", "%s", evaluation->name);
    traits_add(traits, "Version", "%.*s", (int)(strrchr(evaluation->evr, '-') - evaluation->evr),
               evaluation->evr);
    traits_add(traits, "Release", "%s", evaluation->release);
    read_preambles(traits, evaluation);
    add_list(traits, "BuildRequires", evaluation->build_requires);
    add_list(traits, "BuildConflicts", evaluation->build_conflicts);
    add_list(traits, "#!BuildIgnore", evaluation->build_ignores);
    add_list(traits, "#!BuildRequires", evaluation->obs_requires);
    for (guint i = 0; i < evaluation->packages->len; i++)
        add_package(traits, evaluation, evaluation->packages->pdata[i]);
    add_macros(traits, evaluation->macros);
}

void traits_read_files(Traits *traits, const Evaluation *evaluation, const ShellScript *section)
{
    g_autofree char *aspect = traits_open_section(traits, evaluation, section->heading);
    g_autofree char *defaults = g_strdup("");
    gboolean follows_docdir = FALSE;
    for (char **line = section->lines; *line; line++) {
        g_autofree char *entry = pattern_replace("^\\s*#.*|/(?=/)|(?<=\\S)/(?=\\s|$)", *line, "");
        g_autoptr(GPtrArray) marks = pattern_find_all("(?<!\\S)%[a-z]+(?:\\s*\\([^)]*\\))?", entry);
        g_autoptr(GPtrArray) paths = pattern_find_all(
            "(?<!\\S)%[a-z]+(?:\\s*\\([^)]*\\))?(*SKIP)(*FAIL)|\"[^\"]+\"|\\S+", entry);
        strings_sort(marks);
        g_autofree char *joined = strings_join(marks, "|");
        g_autofree char *tight = pattern_replace("\\s", joined, "");
        g_autofree char *lead = g_strconcat(g_strdelimit(tight, "|", ' '), *tight ? " " : "", NULL);
        if (g_str_has_prefix(lead, "%defattr")) {
            g_free(defaults);
            defaults = pattern_replace("^%defattr\\(-,root,root(,-)?\\) $", lead, "");
        }
        for (guint i = 0; i < paths->len; i++)
            traits_add(traits, aspect, "%s%s%s%s", defaults, lead, (char *)paths->pdata[i],
                       follows_docdir ? " (after %docdir)" : "");
        follows_docdir |= g_str_has_prefix(lead, "%docdir");
    }
}
