/* The build system, its arguments, and the shell around them. */
#include "import/spec/parts.h"

#include <string.h>

#include "compare/conventions.h"
#include "compare/module.h"
#include "compare/script.h"
#include "import/spec/shell.h"
#include "util/pattern.h"
#include "util/text.h"

/* Fewer than this read well enough behind their command. */
#define FEWEST_LISTED_ARGUMENTS 4
#define MAKE_TOOL                                                                                  \
    "(make|%\\{?(make_build|cmake_build|meson_build)}?|ninja|\\./b2|\\S*python\\S* setup\\.py "    \
    "build)"

typedef enum {
    CONFIGURE,
    COMPILE,
    INSTALL,
    CHECK,
    PHASE_COUNT
} PhaseKind;

static const struct {
    const char *name, *section, *args;
    const char *command; /* matches the statement that is the phase itself */
} phases[] = {
    {"configure", "%build", "build.args",
     "^(\\w+=(\"[^\"]*\"|\\S*) )*(\\S*python\\S* "
     ")?(\\S*/"
     "(configure(\\.py|\\.sh)?|bootstrap\\.sh)|%\\{?(configure|cmake|meson)}?|cmake|meson)( |$)"},
    {"compile", "%build", "build.compile_args",
     "^(\\w+=(\"[^\"]*\"|\\S*) )*" MAKE_TOOL "( (?!clean$)|$)"},
    {"install", "%install", "build.install_args",
     "^(\\w+=(\"[^\"]*\"|\\S*) )*((make|ninja|\\./b2|\\S*python\\S*) (.* "
     ")?install|%\\{?(make|cmake|meson)_install}?)( |$)"},
    {"check", "%check", NULL, "^(make|ctest)\\b"},
};

/* One cell's phases. */
typedef struct {
    const CellReading *cell;
    GPtrArray *statements[PHASE_COUNT]; /* compile shares configure's */
    const Statement *commands[PHASE_COUNT];
} CellBuild;

typedef struct {
    SpecReading *reading;
    CellBuild *cells;
    guint count;
    const char *system;
} Builder;

static char *words_of(const Statement *statement)
{
    return statement ? strings_join(statement->words, " ") : g_strdup("");
}

/* FALSE if `uses` loads all that the statement does. It may then load fewer. */
static gboolean keep_other_loads(Statement *statement, const GPtrArray *loaded)
{
    g_autoptr(GPtrArray) modules = statement_loaded_modules(statement);
    for (guint i = statement->words->len; modules && i-- > 2;) {
        if (strings_contain(loaded, statement->words->pdata[i])) {
            g_ptr_array_remove_index(statement->words, i);
            statement->is_filled = TRUE;
        }
    }
    return !modules || statement->words->len > 2;
}

/* Without what every generated spec does by itself. */
static GPtrArray *read_own_statements(const CellReading *cell, const char *section,
                                      const GPtrArray *loaded)
{
    GPtrArray *statements = shell_read_section(cell, section);
    gboolean is_install = g_str_equal(section, "%install");
    g_autoptr(Traits) unused = traits_new();
    if (is_install)
        traits_take_modulefiles(unused, statements);
    for (guint i = statements->len; i--;) {
        g_autofree char *text = statement_spell(statements->pdata[i]);
        if (pattern_matches("^%\\{?ohpc_setup_compiler}?$|^\\. \\S+/OHPC_setup_(compiler|mpi)\\b",
                            text) ||
            (is_install && statement_is_conventional(text)) ||
            !keep_other_loads(statements->pdata[i], loaded))
            g_ptr_array_remove_index(statements, i);
    }
    return statements;
}

static void read_cell(CellBuild *build, const CellReading *cell, const GPtrArray *loaded)
{
    build->cell = cell;
    for (PhaseKind phase = 0; phase < PHASE_COUNT; phase++)
        build->statements[phase] = phase == COMPILE
                                       ? g_ptr_array_ref(build->statements[CONFIGURE])
                                       : read_own_statements(cell, phases[phase].section, loaded);
}

static gboolean all_cells_run(const Builder *builder, PhaseKind phase, const char *command)
{
    for (guint i = 0; i < builder->count; i++) {
        const GPtrArray *statements = builder->cells[i].statements[phase];
        gboolean runs = FALSE;
        for (guint j = 0; !runs && j < statements->len; j++) {
            g_autofree char *text = words_of(statements->pdata[j]);
            runs = g_str_equal(text, command);
        }
        if (!runs)
            return FALSE;
    }
    return TRUE;
}

/* The first that looks like it, but one that all cells share before one that some add. */
static const Statement *find_command(const Builder *builder, const CellBuild *build,
                                     PhaseKind phase)
{
    const Statement *first = NULL;
    guint at = 0;
    if (phase == COMPILE &&
        g_ptr_array_find(build->statements[phase], build->commands[CONFIGURE], &at))
        at++;
    for (; at < build->statements[phase]->len; at++) {
        const Statement *statement = build->statements[phase]->pdata[at];
        g_autofree char *text = words_of(statement);
        if (!pattern_matches(phases[phase].command, text))
            continue;
        if (phase == CONFIGURE || all_cells_run(builder, phase, text))
            return statement;
        first = first ?: statement;
    }
    return first;
}

/* Exports that open every section, and so can be `env`. */
static void take_environment(const Builder *builder, CellBuild *build)
{
    GPtrArray *lists[] = {build->statements[CONFIGURE], build->statements[INSTALL],
                          build->statements[CHECK]};
    gsize count = G_N_ELEMENTS(lists) - !cell_reading_get_section(build->cell, "%check");
    while (lists[0]->len && statement_is_export(lists[0]->pdata[0])) {
        const Statement *export = lists[0]->pdata[0];
        g_autofree char *text = statement_spell(export);
        for (gsize i = 1; i < count; i++) {
            g_autofree char *other = lists[i]->len ? statement_spell(lists[i]->pdata[0]) : NULL;
            if (g_strcmp0(text, other) || export->words->len > 2 || strstr(text, "+="))
                return;
        }
        shell_add_argument(builder->reading, build->cell, "build.env", export->words->pdata[1]);
        for (gsize i = 0; i < count; i++)
            g_ptr_array_remove_index(lists[i], 0);
    }
}

static gboolean all_match(const Builder *builder, PhaseKind phase, const char *pattern)
{
    for (guint i = 0; i < builder->count; i++) {
        g_autofree char *text = words_of(builder->cells[i].commands[phase]);
        if (!pattern_matches(pattern, text))
            return FALSE;
    }
    return TRUE;
}

static gboolean all_builds_match(const Builder *builder, const char *pattern)
{
    for (guint i = 0; i < builder->count; i++) {
        g_autofree char *text =
            strings_join(cell_reading_get_lines(builder->cells[i].cell, "%build"), "\n");
        if (!pattern_matches(pattern, text))
            return FALSE;
    }
    return TRUE;
}

/* A build system runs each of its phases, so the spec must have them all. */
static const char *choose_system(const Builder *builder)
{
    if (!all_match(builder, COMPILE, ".") || !all_match(builder, INSTALL, "."))
        return "script";
    if (all_match(builder, CONFIGURE, "^$"))
        return !all_match(builder, COMPILE, "setup\\.py")     ? "make"
               : draft_get(builder->reading->draft, "python") ? "python"
                                                              : "script";
    return all_match(builder, CONFIGURE, "(^| )%?\\{?cmake\\b") ? "cmake"
           : all_match(builder, CONFIGURE, "configure}?( |$)") &&
                   all_builds_match(builder, SIGNS_OF_AUTOCONF)
               ? "autotools"
               : "script";
}

/* Does Autotools' usual phase, given arguments, do just what the spec does in every cell? */
static gboolean is_usual(const Builder *builder, PhaseKind phase)
{
    static const char *const usual[] = {
        "^(?!.* --libdir=(?!\\{\\{prefix}}/lib( |$)))\\./configure .*--prefix=\\{\\{prefix}}( |$)",
        "^make( |$)", "^make(?=.* DESTDIR=\"?\\{\\{destdir}}\"?( |$)) ", "^make check$"};
    gboolean fits =
        g_str_equal(builder->system, "autotools") && all_match(builder, phase, usual[phase]);
    for (guint i = 0; fits && i < builder->count; i++) {
        const Statement *command = builder->cells[i].commands[phase];
        fits = !*command->rest ||
               (phase == CONFIGURE && pattern_matches("^" SHOWS_CONFIG_LOG, command->rest));
        for (guint j = 1; fits && j < command->words->len; j++)
            fits = shell_word_is_argument(command->words->pdata[j]);
    }
    return fits;
}

static void add_usual_arguments(const Builder *builder, const CellBuild *build, PhaseKind phase)
{
    static const char *const given[] = {"^--(prefix|libdir)=", "^\\{\\{jobs}}$",
                                        "^(\\{\\{jobs}}|install|DESTDIR=.*)$", ""};
    const GPtrArray *words = build->commands[phase]->words;
    if (phase == COMPILE && !strings_contain(words, "{{jobs}}"))
        draft_set_text(builder->reading->draft, "build.parallel", "false");
    if (phase == CHECK)
        draft_set_text(builder->reading->draft, "build.self_test", "true");
    for (guint i = 1; i < words->len; i++)
        if (!pattern_matches(given[phase], words->pdata[i]))
            shell_add_argument(builder->reading, build->cell, phases[phase].args, words->pdata[i]);
}

static gboolean is_option(const char *word)
{
    return shell_word_is_argument(word) && pattern_matches("^-[\\w-]{2}|^\"?[\\w+.-]+=", word);
}

/* Returns the length of the longest run of options, and sets where it starts. */
static guint find_options(const Statement *command, guint *start)
{
    guint length = 0;
    for (guint i = 0, run = 0, has_program = FALSE; command && i < command->words->len; i++) {
        run = has_program && is_option(command->words->pdata[i]) ? run + 1 : 0;
        has_program |= !shell_word_is_assignment(command->words->pdata[i]);
        *start = run > length ? i + 1 - run : *start;
        length = MAX(length, run);
    }
    return length;
}

/* Its options go to the phase's arguments, where each can have its condition. */
static void add_own_command(const Builder *builder, const CellBuild *build, PhaseKind phase,
                            const char *key)
{
    const Statement *command = build->commands[phase];
    char **words = (char **)command->words->pdata;
    guint start = 0;
    guint most = 0;
    for (guint i = 0; i < builder->count; i++) {
        guint count = find_options(builder->cells[i].commands[phase], &start);
        most = MAX(most, count);
    }
    guint length = find_options(command, &start);
    if (!phases[phase].args || !length || most < FEWEST_LISTED_ARGUMENTS || command->document ||
        (phase == CONFIGURE && g_str_equal(builder->system, "python"))) {
        shell_add_command(builder->reading, build->cell, key, command);
        return;
    }
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < command->words->len; i++) {
        if (i >= start && i < start + length)
            shell_add_argument(builder->reading, build->cell, phases[phase].args, words[i]);
        if (i <= start || i >= start + length)
            g_string_append_printf(text, "%s ", i == start ? "\"${args[@]}\"" : words[i]);
    }
    shell_add_text(builder->reading, build->cell, key,
                   g_strchomp(g_string_append(text, command->rest)->str));
}

/* The statements of one section, which has the phases from `first` to `last`. */
static void add_section(const Builder *builder, const CellBuild *build, PhaseKind first,
                        PhaseKind last, const gboolean *usual)
{
    PhaseKind opening = build->commands[first] ? first : last;
    g_autofree char *key = g_strconcat(build->commands[opening] ? "build.before_" : "build.",
                                       phases[opening].name, NULL);
    for (guint i = 0; i < build->statements[first]->len; i++) {
        const Statement *statement = build->statements[first]->pdata[i];
        PhaseKind phase = statement == build->commands[first] ? first : last;
        if (statement != build->commands[phase]) {
            shell_add_statement(builder->reading, build->cell, key, statement);
            continue;
        }
        g_autofree char *own_key = g_strconcat("build.", phases[phase].name, NULL);
        shell_add_comments(builder->reading, build->cell, key, statement);
        if (usual[phase])
            add_usual_arguments(builder, build, phase);
        else
            add_own_command(builder, build, phase, own_key);
        g_free(key);
        key = g_strconcat("build.after_", phases[phase].name, NULL);
    }
}

void import_build(SpecReading *reading, const GPtrArray *loaded)
{
    g_autofree CellBuild *cells = g_new0(CellBuild, reading->readings->len);
    Builder builder = {reading, cells, reading->readings->len};
    for (guint i = 0; i < builder.count; i++) {
        read_cell(&cells[i], reading->readings->pdata[i], loaded->pdata[i]);
        take_environment(&builder, &cells[i]);
    }
    for (guint i = 0; i < builder.count; i++)
        for (PhaseKind phase = 0; phase < PHASE_COUNT; phase++)
            cells[i].commands[phase] = find_command(&builder, &cells[i], phase);
    builder.system = choose_system(&builder);
    draft_set_text(reading->draft, "build.system", builder.system);
    if (!all_builds_match(&builder, SIGNS_OF_NO_STATIC))
        draft_set_text(reading->draft, "build.keep_static", "true");
    gboolean usual[PHASE_COUNT];
    for (PhaseKind phase = 0; phase < PHASE_COUNT; phase++)
        usual[phase] = is_usual(&builder, phase);
    for (guint i = 0; i < builder.count; i++) {
        add_section(&builder, &cells[i], CONFIGURE, COMPILE, usual);
        add_section(&builder, &cells[i], INSTALL, INSTALL, usual);
        add_section(&builder, &cells[i], CHECK, CHECK, usual);
    }
    for (guint i = 0; i < builder.count; i++)
        for (PhaseKind phase = 0; phase < PHASE_COUNT; phase++)
            g_ptr_array_unref(cells[i].statements[phase]);
}
