#include "lint/subject.h"

#include <string.h>

#include "describe/placeholder.h"
#include "lint/pattern.h"
#include "util/text.h"

/* The line of a description that fits a line of its spec best, so far. */
typedef struct {
    const Variant *variant;
    const char *text;
    const char *word;
    gsize score;
    Position position;
} Trace;

LintSubject *lint_subject_new(const Workspace *workspace, Suppliers *suppliers, GPtrArray *cells,
                              Findings *findings)
{
    const LintCell *first = cells->pdata[0];
    const Variant *variant = first->cell.variant;
    LintSubject *subject = g_new(LintSubject, 1);
    *subject = (LintSubject){
        .workspace = workspace,
        .suppliers = suppliers,
        .variant = variant,
        .package = variant->package,
        .cells = g_ptr_array_ref(cells),
        .lines = spec_text_parse(first->spec->text, variant->package),
        .findings = findings,
        .traced = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                        (GDestroyNotify)g_ptr_array_unref),
    };
    return subject;
}

void lint_subject_free(LintSubject *subject)
{
    g_ptr_array_unref(subject->cells);
    g_ptr_array_unref(subject->lines);
    g_hash_table_unref(subject->traced);
    g_free(subject);
}

char *subject_owner_of(const LintSubject *subject, const char *file)
{
    return strings_contain(subject->package->shared_files, file) ? g_path_get_basename(file)
                                                                 : g_strdup(subject->package->name);
}

static void add_finding(LintSubject *subject, const LintCell *cell, Severity severity,
                        const Position *position, const char *message)
{
    g_autofree char *owner = subject_owner_of(subject, position->file);
    g_autofree char *one_line = pattern_replace("\\s*\\n\\s*", message, " ");
    Finding *finding =
        findings_add(subject->findings, owner, subject->rule->name, severity, position, one_line);
    if (cell && !g_ptr_array_find(finding->cells, &cell->cell, NULL))
        g_ptr_array_add(finding->cells, (gpointer)&cell->cell);
}

void lint_report(LintSubject *subject, const LintCell *cell, Severity severity, Position position,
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

gboolean subject_reaches(const LintSubject *subject, const LintCell *cell, const SpecLine *line)
{
    return reach_line(&(Reach){subject->workspace->targets, &cell->cell}, line);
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

const SpecLine *subject_find_tag(const LintSubject *subject, const LintCell *cell, const char *tag)
{
    for (guint i = 0; i < subject->lines->len; i++) {
        const SpecLine *line = subject->lines->pdata[i];
        if (spec_line_has_tag(line, tag) && (!cell || subject_reaches(subject, cell, line)))
            return line;
    }
    return NULL;
}

Position place_of_package(const LintSubject *subject)
{
    const Node *name = node_get(subject->variant->tree, "name");
    if (name)
        return name->position;
    const SpecLine *line = subject_find_tag(subject, NULL, "name");
    return line && !line->is_included ? line->position : (Position){subject->package->path, 1};
}

Position place_in_node(const Node *node, guint index)
{
    Position position = node->position;
    if (node->is_block)
        position.line += 1 + (int)index;
    return position;
}

/* A script's line comes out whole. Of `otf2 >= 3.0` and of NAME=VALUE, only a part may. */
static gsize fit(const Trace *trace, const char *written)
{
    g_autofree char *filled =
        g_strstrip(placeholders_fill(written, trace->variant, PLACEHOLDERS_SPEC));
    if (!*filled)
        return 0;
    if (strstr(trace->text, filled) &&
        (!trace->word || strstr(filled, trace->word) || strstr(trace->word, filled)))
        return strlen(filled);
    const char *value = strchr(filled, '=');
    if (trace->word && value && strstr(value, trace->word) && strstr(trace->text, value + 1))
        return strlen(value + 1);
    filled[strcspn(filled, " <>=")] = '\0';
    return trace->word && g_str_has_prefix(trace->word, filled) ? strlen(filled) : 0;
}

static void trace_node(Trace *trace, const Node *node)
{
    static const char *const not_copied[] = {"summary", "description", "help",  "why", "if",
                                             "waive",   "variants",    "level", NULL};
    if (node->key && g_strv_contains(not_copied, node->key))
        return;
    for (guint i = 0; i < node_count(node); i++)
        trace_node(trace, node_at(node, i));
    g_auto(GStrv) lines = g_strsplit(node->text ? node->text : "", "\n", -1);
    for (guint i = 0; lines[i]; i++) {
        gsize score = fit(trace, lines[i]);
        if (score > trace->score) {
            trace->score = score;
            trace->position = place_in_node(node, i);
        }
    }
}

/* `keys` are the parts of the description to look in, or NULL for all. */
static Position trace_text(const LintSubject *subject, const char *text, const char *word,
                           const char *const *keys)
{
    const Node *tree = subject->variant->tree;
    Trace trace = {subject->variant, text, word, 0, place_of_package(subject)};
    for (guint i = 0; i < node_count(tree); i++)
        if (!keys || g_strv_contains(keys, node_at(tree, i)->key))
            trace_node(&trace, node_at(tree, i));
    return trace.position;
}

Position place_of_line(const LintSubject *subject, const SpecLine *line, const char *word)
{
    if (!line)
        return place_of_package(subject);
    return subject->variant->tree ? trace_text(subject, line->text, word, NULL) : line->position;
}

typedef struct {
    const SpecLine *line;
    gsize likeness;
} Candidate;

static int likelier_first(gconstpointer a, gconstpointer b)
{
    return (int)(*(Candidate *const *)b)->likeness - (int)(*(Candidate *const *)a)->likeness;
}

static gsize tag_likeness(const SpecLine *line, const char *name)
{
    g_autoptr(GPtrArray) words = pattern_find_all("[^\\s,]+", spec_line_get_value(line));
    gsize best = 0;
    for (guint i = 0; i < words->len; i++) {
        gboolean is_version = i > 0 && strchr("<>=", *(char *)words->pdata[i - 1]);
        best = MAX(best, is_version ? 0 : spec_text_likeness(words->pdata[i], name));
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
        if (line->is_included || line->kind != LINE_PLAIN ||
            !section_may_be(section, line->section) || (tag && !spec_line_has_tag(line, tag)))
            continue;
        Candidate candidate = {line, tag ? tag_likeness(line, text)
                                         : spec_text_likeness(line->text, text)};
        /* A line that is nothing but a macro fits everything. */
        if (candidate.likeness > (tag ? 0 : 1))
            g_ptr_array_add(candidates, g_memdup2(&candidate, sizeof candidate));
    }
    g_ptr_array_sort(candidates, likelier_first);
    g_hash_table_insert(subject->traced, g_steal_pointer(&key), candidates);
    return candidates;
}

/* A subpackage whose %files is left out is not built, and what it requires does not count. */
static gboolean counts_in(const LintCell *cell, const SpecLine *line)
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

static const SpecLine *first_reached(const LintSubject *subject, const LintCell *cell,
                                     const GPtrArray *candidates)
{
    for (guint i = 0; i < candidates->len; i++) {
        const SpecLine *line = ((const Candidate *)candidates->pdata[i])->line;
        if (subject_reaches(subject, cell, line) && counts_in(cell, line))
            return line;
    }
    return NULL;
}

Position place_of_dependency(LintSubject *subject, const LintCell *cell, const char *tag,
                             const char *name)
{
    if (subject->variant->tree) {
        gboolean to_build = g_str_equal(tag, "buildrequires");
        const char *const keys[] = {"uses", to_build ? "build_requires" : "requires",
                                    to_build ? NULL : "subpackages", NULL};
        return trace_text(subject, name, name, keys);
    }
    const GPtrArray *candidates = find_candidates(subject, SECTION_PREAMBLE, tag, name);
    return place_of_line(subject, first_reached(subject, cell, candidates), NULL);
}

Position place_of_expansion(LintSubject *subject, const LintCell *cell, Section section,
                            const char *expanded, const char *word)
{
    const GPtrArray *candidates = find_candidates(subject, section, NULL, expanded);
    return place_of_line(subject, first_reached(subject, cell, candidates), word);
}
