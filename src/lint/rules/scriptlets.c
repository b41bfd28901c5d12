/* What runs when a package is installed, upgraded or removed. */
#include <string.h>

#include "lint/shared_script.h"
#include "rpmtext/macro.h"
#include "util/pattern.h"
#include "util/text.h"

#define SERVICE_MACRO                                                                              \
    "^%\\{?(systemd_(?:user_)?(?:post|preun|postun)\\w*|service_(?:add|del)_\\w+|tmpfiles_create)" \
    "\\b"

static gboolean asks_whether_upgrading(const ShellScript *script, guint line)
{
    for (guint i = 0; i <= line; i++)
        if (pattern_matches("^[^#]*\\$\\{?[1@*]", script->lines[i]))
            return TRUE;
    return FALSE;
}

/* What is passing may go at any time. */
static gboolean removes_for_good(const ShellCommand *command)
{
    g_autoptr(GPtrArray) operands = shell_command_operands(command);
    const char *first = operands->len ? operands->pdata[0] : "";
    if (g_str_equal(command->program, "systemctl"))
        return g_str_equal(first, "disable");
    if (g_str_equal(command->program, "find"))
        return strings_contain(command->words, "-delete");
    if (!g_str_equal(command->program, "rm"))
        return pattern_matches("^(userdel|groupdel|unlink)$", command->program);
    for (guint i = 0; i < operands->len; i++)
        if (!pattern_matches("/(tmp|run|cache|lock|rpm-state)/", operands->pdata[i]))
            return TRUE;
    return FALSE;
}

static void check_removal(const SharedScript *shared, const ShellCommand *command)
{
    const ShellScript *script = shared->script;
    if ((g_str_equal(script->name, "%postun") || g_str_equal(script->name, "%preun")) &&
        removes_for_good(command) && !asks_whether_upgrading(script, command->line))
        shared_script_report(shared, command->line, NULL, SEVERITY_WARNING,
                             "%s also runs after an upgrade has put the new files in, so this %s "
                             "undoes it; test that $1 is 0",
                             script->name, command->program);
}

static void check_removes_on_upgrade(LintSubject *subject)
{
    subject_visit_commands(subject, check_removal);
}

static gboolean builds_with_systemd(const Cell *cell)
{
    g_autofree char *all = strings_join(cell->evaluation->build_requires, " ");
    return pattern_matches("systemd|udev", all);
}

static void check_macro_is_there(LintSubject *subject, const SpecLine *line, GPtrArray *reported)
{
    for (guint i = 0; i < subject->cells->len; i++) {
        Cell *cell = subject->cells->pdata[i];
        /* SUSE's build roots always have these macros. */
        if (cell->evaluation->status != EVALUATION_OK || g_ptr_array_find(reported, cell, NULL) ||
            macros_find(cell->target.distro->macros, "suse_version") ||
            !subject_reaches(subject, cell, line) || builds_with_systemd(cell))
            continue;
        g_ptr_array_add(reported, cell);
        lint_report(subject, cell, SEVERITY_WARNING, place_of_line(subject, line, NULL),
                    "no BuildRequires brings systemd's macros, so this one may go into the "
                    "scriptlet as text; add systemd-rpm-macros");
    }
}

static void check_service_macro(LintSubject *subject)
{
    g_autoptr(GPtrArray) reported = g_ptr_array_new();
    for (guint i = 0; i < subject->lines->len; i++) {
        const SpecLine *line = subject->lines->pdata[i];
        g_autofree char *macro =
            line->section == SECTION_SCRIPTLET ? pattern_find(SERVICE_MACRO, line->code) : NULL;
        if (macro && pattern_matches("^%\\w+\\s.*[|>&]", line->code))
            lint_report_line(subject, line, SEVERITY_ERROR,
                             "%%%s takes the rest of the line for names of units, redirections "
                             "and || too",
                             macro);
        if (macro && g_str_has_prefix(macro, "systemd"))
            check_macro_is_there(subject, line, reported);
    }
}

const Rule scriptlets_rules[] = {
    {"removes-on-upgrade", SEVERITY_WARNING, PER_SPEC(check_removes_on_upgrade),
     "A scriptlet removes things on an upgrade too",
     "The old package's %preun and %postun run after the new one is installed. Unless they test "
     "that $1 is 0, they delete its files, its user or its service."},
    {"service-macro", SEVERITY_ERROR, PER_SPEC(check_service_macro),
     "A macro for services is used wrongly",
     "%systemd_post and its like expand to a block of shell, with all their arguments inside it, "
     "so nothing but units may follow them. It is a warning when no BuildRequires names systemd: "
     "the macro then stays as it is, and the scriptlet fails with 'fg: no job control'."},
    {NULL},
};
