/* Sources, patches, and the rest of %prep. */
#include "import/spec/parts.h"

#include <string.h>

#include "checkout/hand_written.h"
#include "import/spec/shell.h"
#include "import/spec/symbols.h"
#include "util/pattern.h"
#include "util/text.h"

static void add_local_file(SpecReading *reading, const SpecFile *file)
{
    g_autofree char *path = package_find_file(reading->package, spec_file_name(file));
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
        strings_add_once(reading->draft->files, path);
}

static void add_source(SpecReading *reading, const Cell *cell, const SpecFile *file)
{
    const char *name = spec_file_name(file);
    if (g_str_equal(name, OHPC_MACROS) || strings_contain(reading->sources, name))
        return;
    g_ptr_array_add(reading->sources, g_strdup(name));
    if (!spec_file_has_address(file)) {
        add_local_file(reading, file);
        draft_add_text(reading->draft, "sources", name);
        return;
    }
    g_autofree char *location = symbols_name_version(cell, file->location);
    g_auto(GStrv) parts = g_strsplit(location, "#/", 2);
    draft_add(reading->draft, "sources",
              parts[1] ? json_pack("{soso}", "url", json_from_text(parts[0]), "file",
                                   json_from_text(parts[1]))
                       : json_from_text(location));
}

static void add_patch(SpecReading *reading, const CellReading *cell, const SpecFile *patch,
                      const char *options, const char *comments, GPtrArray *applied)
{
    const char *name = spec_file_name(patch);
    g_autofree char *strip = pattern_find("\\s-p\\s*(\\d+)", options);
    g_autofree char *tag = g_strdup_printf("Patch%d:", patch->number);
    g_autofree char *why = comments_to_reason(comments) ?: spec_reading_find_reason(reading, tag);
    if (!why && spec_file_has_address(patch))
        why = g_strconcat("From ", patch->location, NULL);
    add_local_file(reading, patch);
    strings_add_once(applied, name);
    list_add(reading, cell, "patches",
             g_strcmp0(strip, "1")
                 ? json_pack("{soss}", "file", json_from_text(name), "strip", strip ?: "0")
                 : json_from_text(name),
             why);
}

/* FALSE if the statement applies none. */
static gboolean take_patches(SpecReading *reading, const CellReading *cell,
                             const Statement *statement, GPtrArray *applied)
{
    const char *text = statement->source;
    const GPtrArray *patches = cell->cell->evaluation->patches;
    gboolean is_all = pattern_matches("^%auto(setup(?!.*\\s-N)|patch)\\b", text);
    if (!is_all && !pattern_matches("^%patch\\d*\\b", text))
        return FALSE;
    g_autoptr(GPtrArray) numbers = pattern_find_all(
        "\\s-[pFbz]\\s*\\S+(*SKIP)(*FAIL)|(?:^%patch|\\s-P\\s*|\\s)(\\d+)\\b", text);
    for (guint i = 0; i < (is_all ? patches->len : MAX(numbers->len, 1)); i++) {
        int number = i < numbers->len ? (int)strtol(numbers->pdata[i], NULL, 10) : 0;
        for (guint j = 0; j < patches->len; j++)
            if (is_all ? i == j : ((const SpecFile *)patches->pdata[j])->number == number)
                add_patch(reading, cell, patches->pdata[j], text, is_all ? "" : statement->comments,
                          applied);
    }
    return TRUE;
}

/* FALSE unless it only unpacks the first source. */
static gboolean take_setup(SpecReading *reading, const CellReading *cell, const char *text)
{
    g_autofree char *rest = pattern_replace("^%(auto)?setup|\\s+-(q|v|N|p\\s*\\d+)\\b", text, "");
    g_autofree char *given = pattern_find("^(?:\\s+-q?n\\s*([\\w.+/{}-]+))?\\s*$()", rest);
    if (!given)
        return FALSE;
    g_autofree char *usual =
        g_strconcat(json_string_value(draft_get(reading->draft, "name")), "-{{version}}", NULL);
    g_autofree char *by_rpm = g_strconcat(cell->cell->evaluation->name, "-{{version}}", NULL);
    g_autofree char *folder = symbols_name_version(cell->cell, *given ? given : by_rpm);
    const char *known = json_string_value(draft_get(reading->draft, "source_dir"));
    if (!cell->index && !g_str_equal(folder, usual))
        draft_set_text(reading->draft, "source_dir", folder);
    return !cell->index || g_str_equal(folder, known ?: usual);
}

static void read_prep(SpecReading *reading, const CellReading *cell, GPtrArray *applied)
{
    g_autoptr(GPtrArray) statements = shell_read_section(cell, "%prep");
    const char *key = "build.before_prep";
    guint setups = 0;
    for (guint i = 0; i < statements->len; i++)
        setups += pattern_matches("^%(auto)?setup\\b", ((Statement *)statements->pdata[i])->source);
    if (!setups)
        key = "build.prep";
    for (guint i = 0; i < statements->len; i++) {
        const Statement *statement = statements->pdata[i];
        gboolean is_setup = pattern_matches("^%(auto)?setup\\b", statement->source);
        if (is_setup && (setups > 1 || !take_setup(reading, cell, statement->source))) {
            g_autofree char *plain =
                pattern_replace("^%\\Kauto|\\s+-(N|p\\s*\\d+)\\b", statement->source, "");
            shell_add_text(reading, cell, key = "build.prep", plain);
        } else if (is_setup) {
            key = "build.after_prep";
        }
        if (take_patches(reading, cell, statement, applied))
            key = "build.after_prep";
        else if (!is_setup)
            shell_add_statement(reading, cell, key, statement);
    }
}

void import_prep(SpecReading *reading)
{
    g_autoptr(GPtrArray) applied = strings_new();
    CellReading **cells = (CellReading **)reading->readings->pdata;
    for (guint i = 0; i < reading->readings->len; i++)
        for (guint j = 0; j < cells[i]->cell->evaluation->sources->len; j++)
            add_source(reading, cells[i]->cell, cells[i]->cell->evaluation->sources->pdata[j]);
    for (guint i = 0; i < reading->readings->len; i++)
        read_prep(reading, cells[i], applied);
    /* A patch that no %patch applies is a file like any other. */
    for (guint i = 0; i < reading->readings->len; i++) {
        const GPtrArray *patches = cells[i]->cell->evaluation->patches;
        for (guint j = 0; j < patches->len; j++)
            if (!strings_contain(applied, spec_file_name(patches->pdata[j])))
                add_source(reading, cells[i]->cell, patches->pdata[j]);
    }
}
