/* The names, versions and other values that a package is given. */
#include <string.h>

#include "checkout/hand_written.h"
#include "description/sources.h"
#include "lint/subject.h"
#include "util/pattern.h"

#define CUSTOM_SUFFIX "OHPC_CUSTOM_PKG_DELIM"

static void check_custom_suffix(LintSubject *subject)
{
    const SpecLine *name = subject_find_tag(subject, NULL, "name");
    if (!subject->package->hand_written || subject->variant->level == LEVEL_STANDALONE || !name ||
        !strstr(name->text, "PROJ_DELIM") || !subject_mentions(subject, CUSTOM_SUFFIX, TRUE))
        return;
    const SpecLine *prefix = NULL;
    const SpecLine *modulefile = NULL;
    for (guint i = 0; i < subject->lines->len; i++) {
        const SpecLine *line = subject->lines->pdata[i];
        if (line->is_included || line->kind != LINE_PLAIN || strstr(line->text, CUSTOM_SUFFIX))
            continue;
        if (!prefix &&
            pattern_matches(
                "^%(define|global)\\s+install_path\\s+%\\{OHPC_(?!.*(PROJ_DELIM|%\\{?name\\b))",
                line->text))
            prefix = line;
        if (!modulefile &&
            pattern_matches("<<.*OHPC_MODULEDEPS(?!.*(/\\.|PROJ_DELIM))", line->text))
            modulefile = line;
    }
    if (prefix || modulefile)
        lint_report(
            subject, NULL, SEVERITY_WARNING, (prefix ? prefix : modulefile)->position,
            "OHPC_CUSTOM_DELIM renames the package but not %s, so the two builds conflict; add "
            "%%{" CUSTOM_SUFFIX "}",
            !prefix      ? "its modulefile"
            : modulefile ? "its prefix or its modulefile"
                         : "its prefix");
}

static void check_prerelease_version(LintSubject *subject, const Cell *cell)
{
    const char *version = cell->evaluation->version;
    gsize length = version_release_length(version);
    if (!version[length] || strpbrk(version, "~^"))
        return;
    g_autofree char *better = version_for_rpm(version);
    lint_report(subject, cell, SEVERITY_ERROR,
                place_of_line(subject, subject_find_tag(subject, cell, "version"), NULL),
                "%s sorts after %.*s, so the release will not replace it; write %s", version,
                (int)length, version, better);
}

/* Where a value must be one of a few choices, the mark is in a comment, so the file is read. */
static void check_fixme(LintSubject *subject)
{
    if (subject->package->hand_written)
        return;
    g_autofree char *text = ohpc_spec_read(subject->package->path);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (int i = 0; lines[i]; i++) {
        if (!strstr(lines[i], "FIXME"))
            continue;
        g_autofree char *key = pattern_find("^[\\s\"-]*(\\w+)\"?:", lines[i]);
        lint_report(subject, NULL, SEVERITY_ERROR, (Position){subject->package->path, i + 1},
                    "%s still holds FIXME", key ? key : "this line");
    }
}

const Rule values_rules[] = {
    {"custom-suffix", SEVERITY_WARNING, PER_SPEC(check_custom_suffix),
     "A custom suffix renames the package but not its paths",
     "With OHPC_CUSTOM_DELIM, a site builds a second copy of a package under another name. The "
     "two can be installed together only if %{OHPC_CUSTOM_PKG_DELIM} also follows the name in "
     "install_path, and the version in the modulefile's name."},
    {"prerelease-version", SEVERITY_ERROR, PER_CELL(check_prerelease_version),
     "A pre-release sorts after its release",
     "To rpm, 1.5.0rc1 is newer than 1.5.0, so those who installed it never get the release. "
     "1.5.0~rc1 sorts before it. A description's version gets the tilde by itself."},
    {"fixme", SEVERITY_ERROR, PER_SPEC(check_fixme), "A description still holds FIXME",
     "'ohpcgen new' writes FIXME where it cannot know a value. Put the value in."},
    {NULL},
};
