#include "lint/shared_script.h"

#include <string.h>

static void shared_script_free(gpointer data)
{
    SharedScript *shared = data;
    g_ptr_array_unref(shared->cells);
    g_free(shared);
}

static char *neutral_text(const Cell *cell, const ShellScript *script)
{
    const Target *target = &cell->target;
    GString *text = g_string_new(script->name);
    g_string_append(text, script->text);
    const char *own[] = {cell->evaluation->evr, target->arch,
                         target->compiler ? target->compiler->name : NULL,
                         target->mpi ? target->mpi->name : NULL};
    for (gsize i = 0; i < G_N_ELEMENTS(own); i++)
        if (own[i] && *own[i])
            g_string_replace(text, own[i], "\1", 0);
    return g_string_free(text, FALSE);
}

static GPtrArray *list_scripts(LintSubject *subject)
{
    GPtrArray *all = g_ptr_array_new_with_free_func(shared_script_free);
    g_autoptr(GHashTable) by_text = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < subject->cells->len; i++) {
        Cell *cell = subject->cells->pdata[i];
        const GPtrArray *scripts = lint_cell_get_script(cell)->sections;
        for (guint j = 0; cell->evaluation->status == EVALUATION_OK && j < scripts->len; j++) {
            const ShellScript *script = scripts->pdata[j];
            if (!script->is_shell && script->section != SECTION_FILES)
                continue;
            g_autofree char *key = neutral_text(cell, script);
            SharedScript *shared = g_hash_table_lookup(by_text, key);
            if (!shared) {
                shared = g_new(SharedScript, 1);
                *shared = (SharedScript){subject, script, cell, g_ptr_array_new()};
                g_hash_table_insert(by_text, g_steal_pointer(&key), shared);
                g_ptr_array_add(all, shared);
            }
            g_ptr_array_add(shared->cells, cell);
        }
    }
    return all;
}

static const GPtrArray *get_scripts(LintSubject *subject)
{
    if (!subject->scripts)
        subject->scripts = list_scripts(subject);
    return subject->scripts;
}

static void visit_kind(LintSubject *subject, gboolean is_shell,
                       void (*visit)(const SharedScript *shared))
{
    const GPtrArray *scripts = get_scripts(subject);
    for (guint i = 0; i < scripts->len; i++)
        if (((const SharedScript *)scripts->pdata[i])->script->is_shell == is_shell)
            visit(scripts->pdata[i]);
}

void subject_visit_scripts(LintSubject *subject, void (*visit)(const SharedScript *shared))
{
    visit_kind(subject, TRUE, visit);
}

void subject_visit_file_lists(LintSubject *subject, void (*visit)(const SharedScript *shared))
{
    visit_kind(subject, FALSE, visit);
}

void subject_visit_commands(LintSubject *subject,
                            void (*visit)(const SharedScript *shared, const ShellCommand *command))
{
    const GPtrArray *scripts = get_scripts(subject);
    for (guint i = 0; i < scripts->len; i++) {
        const SharedScript *shared = scripts->pdata[i];
        for (guint j = 0; j < shared->script->commands->len; j++)
            visit(shared, shared->script->commands->pdata[j]);
    }
}

static gboolean same_but_for_indent(const char *a, const char *b)
{
    return g_str_equal(a + strspn(a, " \t"), b + strspn(b, " \t"));
}

/* How often the cell has this very line before, in sections of the same kind. */
static guint count_repeats(const SharedScript *shared, guint line)
{
    const GPtrArray *scripts = lint_cell_get_script(shared->cell)->sections;
    guint count = 0;
    for (guint i = 0; i < scripts->len; i++) {
        const ShellScript *script = scripts->pdata[i];
        for (guint j = 0; script->section == shared->script->section && script->lines[j]; j++) {
            if (script == shared->script && j == line)
                return count;
            count += same_but_for_indent(script->lines[j], shared->script->lines[line]);
        }
    }
    return count;
}

const SpecLine *shared_script_find_line(const SharedScript *shared, guint line)
{
    if (line >= g_strv_length(shared->script->lines))
        return NULL;
    return subject_find_written(shared->subject, shared->cell, shared->script->section,
                                shared->script->lines[line], count_repeats(shared, line));
}

guint shared_script_find_word(const SharedScript *shared, guint line, const char *word)
{
    for (guint i = line; shared->script->lines[i]; i++)
        if (strstr(shared->script->lines[i], word))
            return i;
    return line;
}

/* The first line of code below `above`, or below the script's heading. */
static const SpecLine *find_next_line(const SharedScript *shared, const SpecLine *above)
{
    const LintSubject *subject = shared->subject;
    const char *name = shared->script->name;
    gboolean is_below = FALSE;
    for (guint i = 0; i < subject->lines->len; i++) {
        const SpecLine *line = subject->lines->pdata[i];
        if (line->kind != LINE_PLAIN || !subject_reaches(subject, shared->cell, line))
            continue;
        if (is_below)
            return section_starts_at(line->text) ? above : line;
        if (!above && g_str_has_prefix(line->text, name) &&
            !g_ascii_isalpha(line->text[strlen(name)]))
            above = line;
        is_below = line == above;
    }
    return above;
}

static const SpecLine *find_nearest_line(const SharedScript *shared, guint line)
{
    const SpecLine *written = shared_script_find_line(shared, line);
    if (written)
        return written;
    while (!written && line--)
        written = shared_script_find_line(shared, line);
    return find_next_line(shared, written);
}

void shared_script_report(const SharedScript *shared, guint line, const char *word,
                          Severity severity, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_autofree char *message = g_strdup_vprintf(format, args);
    va_end(args);
    Position position = place_of_line(shared->subject, find_nearest_line(shared, line), word);
    /* What a template wrote for the build is there because of the build system. */
    const Node *system = shared->subject->variant->description.build.system.node;
    Position whole = place_of_package(shared->subject);
    if (system && shared->script->section > SECTION_PREP &&
        section_runs_in_build(shared->script->section) && position.line == whole.line &&
        position.column == whole.column)
        position = system->position;
    for (guint i = 0; i < shared->cells->len; i++)
        lint_report(shared->subject, shared->cells->pdata[i], severity, position, "%s", message);
}
