#include "evaluate/macros.h"

#include <rpm/rpmmacro.h>
#include <string.h>

#include "evaluate/record.h"
#include "util/file.h"
#include "util/pattern.h"
#include "util/text.h"

#define OUTSIDE_COMMENTS "(?m)^\\s*#.*(*SKIP)(*FAIL)|"
#define RPMS_OWN "(_\\w+|debug_package|optflags|(?:source_date|use_source_date|clamp_mtime)\\w+)\\b"

static char *definition_of(const char *name)
{
    return rpmExpand(name, "%{?", name, ": %{", name, "}}", NULL);
}

GPtrArray *macros_note_before(const SpecInput *spec)
{
    g_autoptr(GString) text = g_string_new(spec->text);
    for (guint i = 0; spec->shared_files && i < spec->shared_files->len; i++) {
        g_autofree char *shared = file_read_text(spec->shared_files->pdata[i], MIB, NULL);
        g_string_append_printf(text, "\n%s", shared ?: "");
    }
    /* The distro may define what this machine does not, and only then does undefining it show. */
    g_autoptr(GPtrArray) undefined =
        pattern_find_all(OUTSIDE_COMMENTS "%undefine\\s+" RPMS_OWN, text->str);
    for (guint i = 0; i < undefined->len; i++) {
        g_autofree char *definition = definition_of(undefined->pdata[i]);
        if (!strchr(definition, ' '))
            rpmPushMacro(NULL, undefined->pdata[i], NULL, "1", RMIL_MACROFILES);
    }
    g_autoptr(GPtrArray) names =
        pattern_find_all(OUTSIDE_COMMENTS "%(?:define|global|undefine)\\s+" RPMS_OWN, text->str);
    GPtrArray *before = strings_new();
    for (guint i = 0; i < names->len; i++)
        g_ptr_array_add(before, definition_of(names->pdata[i]));
    return before;
}

void macros_record_changes(GString *record, const GPtrArray *before)
{
    static const char *const always[] = {"buildroot", "dist", "install_path", "python_prefix"};
    for (gsize i = 0; i < G_N_ELEMENTS(always); i++) {
        g_autofree char *definition = definition_of(always[i]);
        if (strchr(definition, ' '))
            record_add(record, FIELD_MACRO, definition);
    }
    for (guint i = 0; i < before->len; i++) {
        g_autofree char *name = g_strndup(before->pdata[i], strcspn(before->pdata[i], " "));
        g_autofree char *after = definition_of(name);
        if (!g_str_equal(after, before->pdata[i]))
            record_add(record, FIELD_MACRO, after);
    }
}
