#include "lint/subject.h"

#include <string.h>

#include "util/pattern.h"
#include "util/text.h"

LintSubject *lint_subject_new(const LintRun *run, GPtrArray *cells)
{
    const Cell *first = cells->pdata[0];
    const Variant *variant = first->variant;
    LintSubject *subject = g_new(LintSubject, 1);
    *subject = (LintSubject){
        .run = run,
        .workspace = run->cell_options->workspace,
        .suppliers = run->suppliers,
        .variant = variant,
        .package = variant->package,
        .cells = g_ptr_array_ref(cells),
        .defines = run->cell_options->defines,
        .spec = first->spec,
        .lines = spec_text_parse(first->spec->text, variant->package),
        .findings = run->findings,
        .traced = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                        (GDestroyNotify)g_ptr_array_unref),
    };
    return subject;
}

void lint_subject_drop_scripts(LintSubject *subject)
{
    g_clear_pointer(&subject->scripts, g_ptr_array_unref);
    for (guint i = 0; i < subject->cells->len; i++) {
        const Cell *cell = subject->cells->pdata[i];
        if (cell->script)
            script_shrink(cell->script);
    }
}

void lint_subject_free(LintSubject *subject)
{
    g_ptr_array_unref(subject->cells);
    g_ptr_array_unref(subject->lines);
    g_hash_table_unref(subject->traced);
    g_clear_pointer(&subject->scripts, g_ptr_array_unref);
    g_free(subject);
}

char *subject_owner_of(const LintSubject *subject, const char *file)
{
    return strings_contain(subject->package->shared_files, file) ? g_path_get_basename(file)
                                                                 : g_strdup(subject->package->name);
}

Finding *lint_add_finding(Findings *findings, const char *package, const char *rule,
                          Severity severity, const Position *position, const char *message)
{
    g_autofree char *file = g_canonicalize_filename(position->file, NULL);
    g_autofree char *one_line = pattern_replace("\\s*\\n\\s*", message, " ");
    Finding *finding = finding_new(severity, rule, position, "%s", one_line);
    finding->position.file = g_intern_string(file);
    finding->package = g_strdup(package);
    return findings_add(findings, finding);
}

static void add_finding(LintSubject *subject, const Cell *cell, Severity severity,
                        const Position *position, const char *message)
{
    g_autofree char *owner = subject_owner_of(subject, position->file);
    Finding *finding = lint_add_finding(subject->findings, owner, subject->rule->name, severity,
                                        position, message);
    if (cell && !g_ptr_array_find(finding->cells, cell, NULL))
        g_ptr_array_add(finding->cells, (gpointer)cell);
}

void lint_report(LintSubject *subject, const Cell *cell, Severity severity, Position position,
                 const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_autofree char *message = g_strdup_vprintf(format, args);
    va_end(args);
    add_finding(subject, cell, severity, &position, message);
}

void lint_report_line(LintSubject *subject, const SpecLine *line, Severity severity,
                      const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_autofree char *message = g_strdup_vprintf(format, args);
    va_end(args);
    Position position = place_of_line(subject, line, NULL);
    for (guint i = 0; i < subject->cells->len; i++)
        if (subject_reaches(subject, subject->cells->pdata[i], line))
            add_finding(subject, subject->cells->pdata[i], severity, &position, message);
}

gboolean subject_reaches(const LintSubject *subject, const Cell *cell, const SpecLine *line)
{
    return rpm_reaches_line(&(RpmConditionals){subject->workspace->targets, cell}, line);
}

gboolean subject_mentions(const LintSubject *subject, const char *text, gboolean in_included)
{
    for (guint i = 0; i < subject->lines->len; i++) {
        const SpecLine *line = subject->lines->pdata[i];
        if (line->kind != LINE_COMMENT && (in_included || !line->is_included) &&
            strstr(line->text, text))
            return TRUE;
    }
    return FALSE;
}

const SpecLine *subject_find_tag(const LintSubject *subject, const Cell *cell, const char *tag)
{
    for (guint i = 0; i < subject->lines->len; i++) {
        const SpecLine *line = subject->lines->pdata[i];
        if (spec_line_has_tag(line, tag) && (!cell || subject_reaches(subject, cell, line)))
            return line;
    }
    return NULL;
}

const SpecLine *subject_find_declaration(const LintSubject *subject, const Cell *cell,
                                         const char *kind, const SpecFile *file)
{
    const SpecLine *unnumbered = NULL;
    for (guint i = 0; i < subject->lines->len; i++) {
        const SpecLine *line = subject->lines->pdata[i];
        if (!line->tag || !g_str_has_prefix(line->tag, kind) ||
            !subject_reaches(subject, cell, line))
            continue;
        const char *digits = line->tag + strlen(kind);
        if (*digits && g_ascii_strtoll(digits, NULL, 10) == file->number)
            return line;
        if (!*digits && !unnumbered &&
            spec_text_likeness(spec_line_get_value(line), file->location))
            unnumbered = line;
    }
    return unnumbered;
}

Position place_of_package(const LintSubject *subject)
{
    const Node *name = subject->variant->description.name.node;
    if (name)
        return name->position;
    const SpecLine *line = subject_find_tag(subject, NULL, "name");
    return line && !line->is_included ? line->position : (Position){subject->package->path, 1};
}

static gboolean find_origin(const LintSubject *subject, const SpecLine *line, const char *word,
                            Origin *origin)
{
    const Spec *spec = subject->spec;
    const char *found = word ? strstr(line->text, word) : NULL;
    int number = line->position.line;
    for (const char *at = line->text; found && at < found; at++)
        number += *at == '\n';
    return spec->line_map && line_map_find(spec->line_map, spec->text, number, word, origin);
}

Position place_of_line(const LintSubject *subject, const SpecLine *line, const char *word)
{
    Origin origin;
    if (line && subject->package->hand_written)
        return line->position;
    return line && find_origin(subject, line, word, &origin) ? origin.position
                                                             : place_of_package(subject);
}

typedef struct {
    const SpecLine *line;
    gsize likeness;
    const char *word; /* the one of a tag's words that fits */
} Candidate;

static int likelier_first(gconstpointer a, gconstpointer b)
{
    return (int)(*(Candidate *const *)b)->likeness - (int)(*(Candidate *const *)a)->likeness;
}

static Candidate match_tag(const SpecLine *line, const char *name)
{
    g_autoptr(GPtrArray) words = pattern_find_all("[^\\s,]+", spec_line_get_value(line));
    Candidate best = {line};
    for (guint i = 0; i < words->len; i++) {
        gboolean is_version = i > 0 && strchr("<>=", *(char *)words->pdata[i - 1]);
        gsize likeness = is_version ? 0 : spec_text_likeness(words->pdata[i], name);
        if (likeness > best.likeness)
            best = (Candidate){line, likeness, g_intern_string(words->pdata[i])};
    }
    return best;
}

/* The spec's own lines that may have given `text`: with `tag` a word of it, else a whole line. */
static const GPtrArray *find_candidates(LintSubject *subject, Section section, const char *tag,
                                        const char *text)
{
    g_autofree char *key = g_strdup_printf("%d %s %s", section, tag ? tag : "", text);
    GPtrArray *candidates = g_hash_table_lookup(subject->traced, key);
    if (candidates)
        return candidates;
    candidates = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < subject->lines->len; i++) {
        const SpecLine *line = subject->lines->pdata[i];
        if (line->is_included || line->kind != LINE_PLAIN || line->section != section ||
            (tag && !spec_line_has_tag(line, tag)))
            continue;
        Candidate candidate =
            tag ? match_tag(line, text) : (Candidate){line, spec_text_likeness(line->text, text)};
        /* A line that is nothing but a macro fits everything. */
        if (candidate.likeness > (tag ? 0 : 1))
            g_ptr_array_add(candidates, g_memdup2(&candidate, sizeof candidate));
    }
    g_ptr_array_sort(candidates, likelier_first);
    g_hash_table_insert(subject->traced, g_steal_pointer(&key), candidates);
    return candidates;
}

/* A subpackage whose %files is left out is not built, and what it requires does not count. */
static gboolean counts_in(const Cell *cell, const SpecLine *line)
{
    if (!line->part || !spec_line_has_tag(line, "requires"))
        return TRUE;
    g_autofree char *name = pattern_replace("^.*\\s", line->part->text, "*");
    const GPtrArray *binaries = cell->evaluation->packages;
    for (guint i = 0; i < binaries->len; i++)
        if (spec_text_likeness(name, ((const BinaryPackage *)binaries->pdata[i])->name))
            return TRUE;
    return FALSE;
}

/* A description's conditions decide more than can be told from the spec's %if lines. */
static gboolean is_surely_written(const LintSubject *subject, const Cell *cell,
                                  const Candidate *candidate)
{
    Origin origin;
    return !find_origin(subject, candidate->line, candidate->word, &origin) ||
           condition_holds_with(origin.condition, &cell->target, subject->defines);
}

static Position place_of_best(const LintSubject *subject, const Cell *cell,
                              const GPtrArray *candidates, const char *word)
{
    const Candidate *best = NULL;
    for (guint i = 0; i < candidates->len; i++) {
        const Candidate *candidate = candidates->pdata[i];
        if (best && candidate->likeness < best->likeness)
            break;
        if (!subject_reaches(subject, cell, candidate->line) || !counts_in(cell, candidate->line))
            continue;
        gboolean is_sure = is_surely_written(subject, cell, candidate);
        best = is_sure || !best ? candidate : best;
        if (is_sure)
            break;
    }
    return place_of_line(subject, best ? best->line : NULL, best && !word ? best->word : word);
}

Position place_of_dependency(LintSubject *subject, const Cell *cell, const char *tag,
                             const char *name)
{
    return place_of_best(subject, cell, find_candidates(subject, SECTION_PREAMBLE, tag, name),
                         NULL);
}

Position place_of_expansion(LintSubject *subject, const Cell *cell, Section section,
                            const char *expanded, const char *word)
{
    return place_of_best(subject, cell, find_candidates(subject, section, NULL, expanded), word);
}

const SpecLine *subject_find_written(LintSubject *subject, const Cell *cell, Section section,
                                     const char *expanded, guint repeats)
{
    const GPtrArray *candidates = find_candidates(subject, section, NULL, expanded);
    const Candidate *best = NULL;
    for (guint i = 0; i < candidates->len; i++) {
        const Candidate *candidate = candidates->pdata[i];
        if (best && (candidate->likeness < best->likeness || !repeats))
            break;
        if (!subject_reaches(subject, cell, candidate->line))
            continue;
        repeats -= best != NULL;
        best = candidate;
    }
    return best ? best->line : NULL;
}

gboolean lint_run_is_asked(const LintRun *run, const Cell *cell)
{
    const CellSet *set = run->options->evaluated;
    const Cell *known = set ? cell_set_find(set, cell) : NULL;
    return !known || known->is_asked;
}
