/* Families and levels, as the text names them. */
#include <string.h>

#include "checkout/checkout.h"
#include "lint/subject.h"
#include "util/pattern.h"
#include "util/text.h"

/* One comparison with a family's name. */
typedef struct {
    gboolean is_mpi;
    const char *name;
    Position position;
    const SpecLine *line; /* NULL in a description */
} FamilyTest;

static void add_spec_tests(GArray *tests, const SpecLine *line)
{
    g_autoptr(GPtrArray) comparisons =
        pattern_find_all("%\\{?[?]?(?:compiler|mpi)_family\\}?\"?\\s*[=!]=\\s*\"?\\w+", line->code);
    for (guint i = 0; i < comparisons->len; i++) {
        g_autofree char *name = pattern_find("\\w+$", comparisons->pdata[i]);
        FamilyTest test = {strstr(comparisons->pdata[i], "mpi_family") != NULL,
                           g_intern_string(name), line->position, line};
        g_array_append_val(tests, test);
    }
}

/* A test of a whole class counts as one of the class's name. */
static void add_condition_tests(GArray *tests, const Condition *condition, const Node *node)
{
    if (!condition)
        return;
    if (condition->kind == CONDITION_COMPILER || condition->kind == CONDITION_MPI) {
        FamilyTest test = {condition->kind == CONDITION_MPI, g_intern_string(condition->name),
                           node->position};
        g_array_append_val(tests, test);
    }
    add_condition_tests(tests, condition->left, node);
    add_condition_tests(tests, condition->right, node);
}

static void add_description_tests(GArray *tests, const Node *node, const ConditionScope *scope)
{
    if (node->text && !g_strcmp0(node->key, "if")) {
        g_autoptr(Findings) checked_before = findings_new();
        g_autoptr(Condition) condition = condition_parse(node, scope, checked_before);
        add_condition_tests(tests, condition, node);
    }
    for (guint i = 0; g_strcmp0(node->key, "variants") != 0 && i < node_count(node); i++)
        add_description_tests(tests, node_at(node, i), scope);
}

static GArray *family_tests(const LintSubject *subject)
{
    GArray *tests = g_array_new(FALSE, FALSE, sizeof(FamilyTest));
    if (subject->variant->tree) {

        add_description_tests(tests, subject->variant->tree, &subject->variant->scope);
        return tests;
    }
    for (guint i = 0; i < subject->lines->len; i++) {
        const SpecLine *line = subject->lines->pdata[i];
        if (spec_line_is_test(line) && !line->is_included)
            add_spec_tests(tests, line);
    }
    return tests;
}

static const GPtrArray *defined_families(const LintSubject *subject, const FamilyTest *test)
{
    const Targets *targets = subject->workspace->targets;
    return test->is_mpi ? targets->mpis : targets->compilers;
}

/* A description cannot name a family that nothing defines. */
static void check_retired_family(LintSubject *subject)
{
    g_autoptr(GArray) tests = subject->package->hand_written ? family_tests(subject) : NULL;
    for (guint i = 0; tests && i < tests->len; i++) {
        const FamilyTest *test = &g_array_index(tests, FamilyTest, i);
        if (!family_find(defined_families(subject, test), test->name))
            lint_report(subject, NULL, SEVERITY_WARNING, test->position,
                        "no %s family is called '%s', so this comparison always comes out the same",
                        test->is_mpi ? "MPI" : "compiler", test->name);
    }
}

/* A family of the same class that is built now, when the tested one is older and is not. */
static const Family *find_successor(const LintSubject *subject, const FamilyTest *test)
{
    const Matrix *matrix = &subject->workspace->matrix;
    const GPtrArray *built = test->is_mpi ? matrix->mpis : matrix->compilers;
    const Family *tested = family_find(defined_families(subject, test), test->name);
    if (!tested || family_find(built, test->name))
        return NULL;
    for (guint i = 0; i < built->len; i++) {
        const Family *family = built->pdata[i];
        if (g_str_equal(family->class, tested->class) && family->generation > tested->generation)
            return family;
    }
    return NULL;
}

static gboolean is_tested_too(const GArray *tests, const FamilyTest *beside, const Family *family)
{
    for (guint i = 0; i < tests->len; i++) {
        const FamilyTest *test = &g_array_index(tests, FamilyTest, i);
        gboolean is_in_spec = test->line && beside->line;
        gboolean names_family = g_str_equal(test->name, family->name);
        if (is_in_spec ? names_family && test->line->section == beside->line->section
                       : names_family || g_str_equal(test->name, family->class))
            return TRUE;
    }
    return FALSE;
}

static void check_old_family_only(LintSubject *subject)
{
    g_autoptr(GArray) tests = family_tests(subject);
    for (guint i = 0; i < tests->len; i++) {
        const FamilyTest *test = &g_array_index(tests, FamilyTest, i);
        const Family *successor = find_successor(subject, test);
        /* Of gnu9 || gnu12, only the last is named. */
        const FamilyTest *next = test + 1;
        gboolean is_followed = i + 1 < tests->len && next->position.line == test->position.line &&
                               find_successor(subject, next) == successor;
        if (successor && !is_followed && !is_tested_too(tests, test, successor))
            lint_report(subject, NULL, SEVERITY_WARNING, test->position,
                        "this tests for %s, but nothing near it for %s, which is built now",
                        test->name, successor->name);
    }
}

/* The part of a path in the line that names one compiler, or NULL. */
static char *find_compiler_path(const LintSubject *subject, const SpecLine *line)
{
    if (!strchr(line->text, '/'))
        return NULL;
    char *path =
        pattern_find("(?:compiler|%\\{?OHPC_COMPILERS\\}?)/(?:gcc|llvm)/\\d[\\d.]*|lib(?:64)?/"
                     "gcc/[^/\\s]+/\\d[\\d.]*",
                     line->text);
    if (path)
        return path;
    g_auto(GStrv) family = pattern_groups(
        "(?:pub/libs|moduledeps|%\\{?OHPC_(?:LIBS|MODULEDEPS)\\}?)/([a-z]+\\d+)\\b", line->text);
    return family && family_like(subject->workspace->targets->compilers, family[1])
               ? g_strdup(family[0])
               : NULL;
}

static void check_compiler_in_path(LintSubject *subject)
{
    for (guint i = 0; subject->variant->level >= LEVEL_COMPILER && i < subject->lines->len; i++) {
        const SpecLine *line = subject->lines->pdata[i];
        if (line->kind != LINE_PLAIN || line->section == SECTION_PROSE)
            continue;
        g_autofree char *path = find_compiler_path(subject, line);
        for (guint j = 0; path && j < subject->cells->len; j++)
            if (subject_reaches(subject, subject->cells->pdata[j], line))
                lint_report(
                    subject, subject->cells->pdata[j], SEVERITY_WARNING,
                    place_of_line(subject, line, path),
                    "'%s' goes stale with the next compiler; ask the compiler or its module", path);
    }
}

static void check_level_mismatch(LintSubject *subject)
{
    const Variant *variant = subject->variant;
    Level listed = LEVEL_STANDALONE;
    Position position = {0};
    if (!ohpc_tree_listed_level(subject->workspace->ohpc, variant->name, &listed, &position))
        return;
    /* A spec that builds with and without MPI may be listed for either. */
    const GPtrArray *variants = subject->package->variants;
    for (guint i = 0; i < variants->len; i++) {
        const Variant *other = variants->pdata[i];
        if (other->level == listed && (other == variant || subject->package->hand_written))
            return;
    }
    g_autofree char *file = g_path_get_basename(position.file);
    const Node *level = variant->description.level.node;
    lint_report(subject, NULL, SEVERITY_WARNING,
                level ? level->position : place_of_package(subject),
                "its level is %s, which counts, but misc/obs/%s lists it at level %s",
                level_names[variant->level], file, level_names[listed]);
}

const Rule families_rules[] = {
    {"retired-family", SEVERITY_WARNING, PER_SPEC(check_retired_family),
     "A test names a family that does not exist",
     "The spec compares compiler_family or mpi_family with a name that the workspace does not "
     "define, such as openmpi, which became openmpi3, 4 and 5. The branch is dead, and today's "
     "family may need what is in it. Remove the branch, or name today's family."},
    {"old-family-only", SEVERITY_WARNING, PER_SPEC(check_old_family_only),
     "A test names an old family but not its successor",
     "The test names a family such as gnu12 that the matrix has replaced, and nothing in the "
     "same section names the newer one. A workaround for one compiler is often needed for the "
     "next. In a description, write 'compiler >= gnu12' or 'compiler == gnu'."},
    {"compiler-in-path", SEVERITY_WARNING, PER_SPEC(check_compiler_in_path),
     "A path holds a compiler's version",
     "A path such as compiler/gcc/14.2.0 stops existing when the compiler is updated, often with "
     "no error in the build. Ask the compiler (gcc -print-file-name=libstdc++.so), or use "
     "%{compiler_family}."},
    {"level-mismatch", SEVERITY_WARNING, PER_SPEC(check_level_mismatch),
     "The OBS configuration and the spec disagree on the level",
     "misc/obs/config* lists the package under another of standalone, compiler_dependent and "
     "mpi_dependent than its spec says. ohpcgen goes by the spec. OpenHPC's own scripts go by "
     "the list, and so build the same RPM several times, or too few of them."},
    {NULL},
};
