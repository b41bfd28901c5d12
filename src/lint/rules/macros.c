/* Macros that a spec uses where nothing defines them. */
#include <string.h>

#include "lint/subject.h"
#include "util/pattern.h"

#define FILES_DIRECTIVE                                                                            \
    "^(dir|doc|docdir|license|config|ghost|exclude|attr|defattr|verify|lang|caps)$"
/* Distros have macros that start like this, but none of them belongs in a modulefile. */
#define WEAK_PREFIX                                                                                \
    "^(build|make|cmake|meson|ninja|service|kernel|run_|set_|verify_|install_|arm|ext_)"

/* What an OBS project for this distro may set the macro to; NULL if it is for another distro. */
static char *assume_macro(const Distro *distro, const char *name)
{
    if (macros_find(distro->macros, name))
        return NULL;
    guint64 major = g_ascii_strtoull(distro->version, NULL, 10);
    if (g_str_equal(name, "sles_version"))
        return macros_find(distro->macros, "suse_version")
                   ? g_strdup_printf("%s %" G_GUINT64_FORMAT, name, major)
                   : NULL;
    return macros_find(distro->macros, "rhel")
               ? g_strdup_printf("%s %" G_GUINT64_FORMAT "00", name, major)
               : NULL;
}

/* OHPC_macros makes up for the macro on some distros. */
static gboolean is_defined_before(const LintSubject *subject, const Cell *cell,
                                  const SpecLine *test, const char *name)
{
    for (guint i = 0; subject->lines->pdata[i] != test; i++) {
        const SpecLine *line = subject->lines->pdata[i];
        g_autofree char *defined = strstr(line->code, name) ? spec_line_defined_macro(line) : NULL;
        if (!g_strcmp0(defined, name) && !g_str_has_prefix(line->code, "%{?") &&
            subject_reaches(subject, cell, line))
            return TRUE;
    }
    return FALSE;
}

/* Returns whether it reported the line. */
static gboolean check_test_with(LintSubject *subject, const SpecLine *line, const char *name)
{
    gboolean is_reported = FALSE;
    for (guint i = 0; i < subject->cells->len; i++) {
        const Cell *cell = subject->cells->pdata[i];
        RpmConditionals here = {subject->workspace->targets, cell};
        RpmConditionals on_obs = here;
        g_autofree char *assumed = assume_macro(cell->target.distro, name);
        on_obs.assumed = assumed;
        if (!assumed ||
            rpm_conditional_holds(&here, line) == rpm_conditional_holds(&on_obs, line) ||
            !rpm_reaches_line(&here, line) || is_defined_before(subject, cell, line, name))
            continue;
        is_reported = TRUE;
        lint_report(subject, cell, SEVERITY_WARNING, place_of_line(subject, line, name),
                    "this test hangs on %%{%s}, which the distro does not define; use %%{%s}", name,
                    g_str_equal(name, "sles_version") ? "suse_version" : "rhel");
    }
    return is_reported;
}

static void check_obs_only_macro(LintSubject *subject)
{
    for (guint i = 0; i < subject->lines->len; i++) {
        const SpecLine *line = subject->lines->pdata[i];
        for (const char *const *name = obs_distro_macros; spec_line_is_test(line) && *name; name++)
            if (strstr(line->text, *name) &&
                !pattern_matches("^%if 0%\\{!\\?\\w+:1\\}$", line->text) &&
                check_test_with(subject, line, *name))
                break;
    }
}

/* The first line that the cell may reach and that needs the macro to be defined. */
static const SpecLine *find_use(const LintSubject *subject, const Cell *cell, const char *use)
{
    for (guint i = 0; i < subject->lines->len; i++) {
        const SpecLine *line = subject->lines->pdata[i];
        if (line->kind == LINE_PLAIN && strstr(line->code, use) &&
            subject_reaches(subject, cell, line))
            return line;
    }
    return NULL;
}

static gboolean is_defined_anywhere(const LintSubject *subject, const char *name)
{
    for (guint i = 0; i < subject->lines->len; i++) {
        const SpecLine *line = subject->lines->pdata[i];
        g_autofree char *defined = strstr(line->code, name) ? spec_line_defined_macro(line) : NULL;
        /* A fallback shows that the macro is expected from elsewhere. */
        if (!g_strcmp0(defined, name) && !g_str_has_prefix(line->code, "%{!?"))
            return TRUE;
    }
    return FALSE;
}

static gboolean is_in_modulefile(const Cell *cell, const char *use)
{
    const GPtrArray *modulefiles = lint_cell_get_script(cell)->modulefiles;
    for (guint i = 0; i < modulefiles->len; i++)
        if (strstr(((const WrittenModule *)modulefiles->pdata[i])->text, use))
            return TRUE;
    return FALSE;
}

static gboolean is_surely_wrong(const LintSubject *subject, const Cell *cell, const char *use,
                                gboolean in_tag)
{
    /* OpenHPC's OBS projects define ohpc_version and its like. */
    if (pattern_matches("^%\\{?ohpc_", use))
        return FALSE;
    return in_tag || is_in_modulefile(cell, use) ||
           pattern_matches("^%\\{(SOURCE|PATCH)\\d", use) ||
           (g_str_has_prefix(use, "%{OHPC_") && is_defined_anywhere(subject, "OHPC_PUB"));
}

static void report_unexpanded(LintSubject *subject, const Cell *cell, const char *use,
                              gboolean in_tag)
{
    g_autofree char *name = pattern_find("\\w+", use);
    /* The text may come from a doubled %. */
    const SpecLine *line = find_use(subject, cell, use);
    if (!line)
        return;
    gboolean is_own = is_defined_anywhere(subject, name);
    const char *meant = is_own ? NULL : macro_find_meant(name);
    gboolean is_needed = line->section == SECTION_FILES || (section_runs_in_build(line->section) &&
                                                            g_str_has_prefix(line->code, use));
    if (meant) {
        lint_report(subject, cell, is_needed ? SEVERITY_FATAL : SEVERITY_ERROR,
                    place_of_line(subject, line, use), "%s stays as it is; did you mean %%{%s}?",
                    use, meant);
        return;
    }
    gboolean is_directive =
        line->section == SECTION_FILES && pattern_matches(FILES_DIRECTIVE, name);
    if (!is_own && !is_directive && macro_is_of_build_root(name) &&
        !(is_in_modulefile(cell, use) && pattern_matches(WEAK_PREFIX, name)))
        return;
    Position position = place_of_line(subject, line, use);
    if (is_directive && !is_own)
        lint_report(subject, cell, SEVERITY_FATAL, position,
                    "%s is no macro, and rpmbuild takes it for a file's name; write %%%s", use,
                    name);
    else if (is_own)
        lint_report(subject, cell, SEVERITY_ERROR, position,
                    "%s stays as it is: the spec defines it only elsewhere, or later", use);
    else if (is_surely_wrong(subject, cell, use,
                             in_tag && !g_str_has_suffix(line->tag ?: "", "arch")))
        lint_report(subject, cell,
                    section_runs_in_build(line->section) &&
                            pattern_matches("^(cp|install)\\s[^|]*%\\{SOURCE[^|]*$", line->code)
                        ? SEVERITY_FATAL
                        : SEVERITY_ERROR,
                    position, "%s stays as it is: nothing defines it", use);
    else
        lint_report(subject, cell, SEVERITY_WARNING, position,
                    "%s stays as it is, unless the build root or the OBS project defines it", use);
}

static void check_unexpanded_macro(LintSubject *subject, const Cell *cell)
{
    g_autofree char *text = g_strdup(cell->evaluation->text);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Section section = SECTION_PREAMBLE;
    gboolean in_changelog = FALSE;
    for (char *rest = text; rest;) {
        const char *line = g_strchug(strsep(&rest, "\n"));
        section = section_after(line, section);
        in_changelog = section == SECTION_PROSE && !g_str_has_prefix(line, "%description") &&
                       (in_changelog || g_str_has_prefix(line, "%changelog"));
        if (*line == '#' || in_changelog || !strchr(line, '%'))
            continue;
        /* Elsewhere a bare %word may be a directive, a distro's macro or a format. */
        gboolean in_tag = section == SECTION_PREAMBLE && *line != '%';
        g_autoptr(GPtrArray) uses = in_tag ? pattern_find_all("%\\{\\w+\\}|%[a-z_]\\w{3,}", line)
                                           : pattern_find_all("%\\{\\w+\\}", line);
        for (guint i = 0; i < uses->len; i++)
            if (g_hash_table_add(seen, g_strdup(uses->pdata[i])))
                report_unexpanded(subject, cell, uses->pdata[i], in_tag);
    }
}

const Rule macros_rules[] = {
    {"obs-only-macro", SEVERITY_WARNING, PER_SPEC(check_obs_only_macro),
     "A test depends on a distro macro that only OBS defines",
     "rhel_version, centos_version and sles_version come from OBS project settings or from old "
     "distros, so the spec builds in one way there and in another under rpmbuild or mock. A test "
     "is reported only where the macro changes its result. Use rhel, suse_version or "
     "sle_version."},
    {"unexpanded-macro", SEVERITY_ERROR, PER_CELL(check_unexpanded_macro),
     "A macro is left unexpanded",
     "rpm leaves an undefined %{name} in the text, with no message. It is an error in a tag or a "
     "modulefile, and when the spec defines the macro only for other cells. Elsewhere it is a "
     "warning, since the build root or the OBS project may define it. Names that distros use, "
     "such as those that start with _, python or perl, are left alone. Write %{?name} if it may "
     "be empty."},
    {NULL},
};
