#include "import/spec/reading.h"

#include <string.h>

#include "cells/messages.h"
#include "checkout/hand_written.h"
#include "compare/read.h"
#include "compare/switches.h"
#include "import/spec/symbols.h"
#include "util/error.h"
#include "util/file.h"
#include "util/pattern.h"
#include "util/text.h"

#define NO_REASON                                                                                  \
    "(?i)^[\\W_]*$|^(%|!|\\w+(\\(\\w+\\))?\\d*:\\s*\\S+$|(build)?requires:|(export|module|make) "  \
    "\\S+$)|"                                                                                      \
    "^OpenHPC (compiler|module|mpi)|^(default library install path|base package name)"

static void cell_reading_free(gpointer data)
{
    CellReading *cell = data;
    traits_free(cell->traits);
    g_ptr_array_unref(cell->sections);
    g_free(cell);
}

static void add_setting(SpecReading *reading, const GPtrArray *defines, char *turned)
{
    GPtrArray *setting = strings_new();
    strings_add_all(setting, defines);
    if (turned)
        g_ptr_array_add(setting, turned);
    g_ptr_array_add(reading->settings, setting);
}

static void read_switches(SpecReading *reading, const GPtrArray *defines)
{
    g_autoptr(GPtrArray) turns = switches_find_turns(reading->text);
    add_setting(reading, defines, NULL);
    for (guint i = 0; i < turns->len; i++) {
        char *name = turn_get_switch(turns->pdata[i]);
        g_autofree char *key = g_strconcat("switches.", name, NULL);
        draft_set_text(reading->draft, key,
                       g_str_has_prefix(turns->pdata[i], "_without_") ? "true" : "false");
        g_ptr_array_add(reading->space.switches, name);
        add_setting(reading, defines, g_strdup(turns->pdata[i]));
    }
}

static void place_switches(SpecReading *reading)
{
    for (guint i = 0; i < reading->space.switches->len; i++) {
        json_t *by_default = json_object_get(draft_get(reading->draft, "switches"),
                                             reading->space.switches->pdata[i]);
        gboolean is_on = g_str_equal(json_string_value(by_default), "true");
        char *subset = g_strnfill(reading->readings->len, CELL_OUT);
        for (guint j = 0; j < reading->readings->len; j++)
            if (is_on != g_ptr_array_find(((CellSet *)reading->sets->pdata[i + 1])->asked,
                                          reading->space.cells->pdata[j], NULL))
                subset[j] = CELL_IN;
        g_ptr_array_add(reading->space.switched_on, subset);
    }
}

static gboolean read_cells(SpecReading *reading, const Side *side, const GPtrArray *defines,
                           Symbols *symbols, GError **error)
{
    CellOptions options = side->options;
    options.defines = defines;
    options.want_text = options.want_macros = TRUE;
    CellSet *set = cells_evaluate(side->cells, &options, error);
    if (!set)
        return FALSE;
    g_ptr_array_add(reading->sets, set);
    reading->package->draft = symbols->text;
    g_autoptr(CellSet) symbolic = cells_evaluate(side->cells, &options, error);
    reading->package->draft = reading->text;
    for (guint i = 0; symbolic && i < set->asked->len; i++) {
        const Cell *cell = set->asked->pdata[i];
        const Evaluation *kept = ((const Cell *)symbolic->asked->pdata[i])->evaluation;
        if (cell->evaluation->status != EVALUATION_OK)
            continue;
        if (kept->status != EVALUATION_OK)
            draft_fixme(reading->draft, "build",
                        "the spec's macros could not be kept, so its scripts have this machine's "
                        "values for them");
        g_autofree char *text =
            symbols_restore(symbols, cell, kept->status == EVALUATION_OK ? kept : cell->evaluation);
        CellReading *own = g_new(CellReading, 1);
        *own =
            (CellReading){reading->readings->len, cell,
                          traits_read(cell, macros_find(cell->evaluation->macros, "install_path")),
                          shell_scripts_read(text)};
        g_ptr_array_add(reading->readings, own);
        g_ptr_array_add((GPtrArray *)reading->space.cells, (gpointer)cell);
    }
    return symbolic != NULL;
}

static gboolean check_readable(const SpecReading *reading, GError **error)
{
    const GPtrArray *cells = ((const CellSet *)reading->sets->pdata[0])->asked;
    if (reading->readings->len)
        return TRUE;
    for (guint i = 0; i < cells->len; i++) {
        const Finding *refusal = evaluation_get_error(((const Cell *)cells->pdata[i])->evaluation);
        g_autofree char *message = refusal ? cell_describe_message(cells->pdata[i], refusal) : NULL;
        if (message)
            return error_set(error, "rpm cannot read the spec in any cell: %s%s", message,
                             strstr(message, "OHPC_macros")
                                 ? "; run import in the checkout of OpenHPC, which has that file"
                                 : "");
    }
    return error_set(error,
                     "the spec excludes every chosen cell; name its architecture with --arch");
}

SpecReading *spec_reading_new(const Side *side, GError **error)
{
    Package *package = ((const Cell *)side->cells->pdata[0])->variant->package;
    char *text = file_read_text(package->path, LARGEST_SPEC, error);
    if (!text)
        return NULL;
    package->draft = text;
    g_autoptr(SpecReading) reading = g_new(SpecReading, 1);
    g_autoptr(GPtrArray) tests = pattern_find_all("(?m)^\\s*%(?:el)?if.*", text);
    *reading = (SpecReading){
        draft_new(),
        side->options.workspace,
        package,
        text,
        spec_text_parse(text, package),
        g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref),
        g_ptr_array_new_with_free_func((GDestroyNotify)cell_set_free),
        g_ptr_array_new_with_free_func(cell_reading_free),
        {g_ptr_array_new(), strings_new(), strings_new(), strings_join(tests, "\n")},
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)json_decref),
        strings_new()};
    read_switches(reading, side->options.defines);
    g_autoptr(Symbols) symbols = symbols_new(text, reading->lines);
    for (guint i = 0; i < reading->settings->len; i++)
        if (!read_cells(reading, side, reading->settings->pdata[i], symbols, error))
            return NULL;
    if (!check_readable(reading, error))
        return NULL;
    place_switches(reading);
    symbols_note_unreached(symbols);
    return g_steal_pointer(&reading);
}

void spec_reading_free(SpecReading *reading)
{
    g_clear_pointer(&reading->draft, draft_free);
    reading->package->draft = NULL;
    g_free(reading->text);
    g_ptr_array_unref(reading->lines);
    g_ptr_array_unref(reading->readings);
    g_ptr_array_unref(reading->sets);
    g_ptr_array_unref(reading->settings);
    g_ptr_array_unref((GPtrArray *)reading->space.cells);
    g_ptr_array_unref(reading->space.switches);
    g_ptr_array_unref(reading->space.switched_on);
    g_free(reading->space.tests);
    g_hash_table_unref(reading->lists);
    g_ptr_array_unref(reading->sources);
    g_free(reading);
}

const GPtrArray *cell_reading_get_lines(const CellReading *cell, const char *aspect)
{
    return traits_get_aspect(cell->traits, aspect)->lines;
}

const char *cell_reading_get_value(const CellReading *cell, const char *aspect)
{
    const GPtrArray *lines = cell_reading_get_lines(cell, aspect);
    return lines->len ? lines->pdata[0] : NULL;
}

const ShellScript *cell_reading_get_section(const CellReading *cell, const char *name)
{
    for (guint i = 0; i < cell->sections->len; i++) {
        const ShellScript *section = cell->sections->pdata[i];
        if (g_str_equal(section->name, name) &&
            pattern_matches("^\\S+(\\s+-[pf]\\s*\\S+)*\\s*$", section->heading))
            return section;
    }
    return NULL;
}

char *comments_to_reason(const char *comments)
{
    g_autoptr(GPtrArray) lines = pattern_find_all("(?m)^\\s*#+[ \\t]*(.*?)\\s*$", comments);
    for (guint i = lines->len; i--;)
        if (pattern_matches(NO_REASON, lines->pdata[i]))
            g_ptr_array_remove_index(lines, i);
    return lines->len ? strings_join(lines, " ") : NULL;
}

char *spec_reading_find_reason(const SpecReading *reading, const char *text)
{
    SpecLine **lines = (SpecLine **)reading->lines->pdata;
    guint at = 0;
    while (at < reading->lines->len &&
           (lines[at]->is_included || lines[at]->kind != LINE_PLAIN ||
            lines[at]->section == SECTION_PROSE || !strstr(lines[at]->text, text)))
        at++;
    /* What stands above a command, or opens an %else, is about more than one word. */
    if (at == reading->lines->len ||
        (!lines[at]->tag && pattern_matches("^[\\w./]+ |^\\./", lines[at]->text)))
        return NULL;
    at -= at && lines[at - 1]->kind == LINE_IF;
    g_autoptr(GString) comments = g_string_new(NULL);
    for (; at && lines[at - 1]->kind == LINE_COMMENT &&
           lines[at - 1]->position.line + 1 == lines[at]->position.line;
         at--)
        g_string_prepend(g_string_prepend_c(comments, '\n'), lines[at - 1]->text);
    return at && lines[at - 1]->kind == LINE_ELSE ? NULL : comments_to_reason(comments->str);
}
