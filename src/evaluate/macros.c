#include "evaluate/macros.h"

#include <rpm/rpmmacro.h>
#include <stdlib.h>
#include <string.h>

#include "evaluate/record.h"
#include "util/file.h"
#include "util/pattern.h"
#include "util/text.h"

#define RPMS_OWN                                                                                   \
    "(_\\w+|debug_package|optflags|toolchain|(?:source_date|use_source_date|clamp_mtime)\\w+)\\b"
#define OUTSIDE_COMMENTS "(?m)^\\s*#.*(*SKIP)(*FAIL)|"
#define UNDEFINED_MARK "undefine "

static char *definition_of(const char *name)
{
    return rpmExpand(name, "%{?", name, ": %{", name, "}}", NULL);
}

GPtrArray *macros_watch(const SpecInput *spec)
{
    g_autoptr(GString) text = g_string_new(spec->text);
    for (guint i = 0; spec->shared_files && i < spec->shared_files->len; i++) {
        g_autofree char *shared = file_read_text(spec->shared_files->pdata[i], MIB, NULL);
        g_string_append_printf(text, "\n%s", shared ?: "");
    }
    rpmPushMacro(NULL, "_smp_mflags", NULL, "{{jobs}}", RMIL_MACROFILES);
    GPtrArray *names =
        pattern_find_all(OUTSIDE_COMMENTS "%(?:define|global)\\s+" RPMS_OWN, text->str);
    g_autoptr(GPtrArray) undefined =
        pattern_find_all(OUTSIDE_COMMENTS "%undefine\\s+" RPMS_OWN, text->str);
    for (guint i = 0; i < undefined->len; i++) {
        /* The distro may define what this machine does not, and only then does undefining show. */
        g_autofree char *definition = definition_of(undefined->pdata[i]);
        if (!strchr(definition, ' '))
            rpmPushMacro(NULL, undefined->pdata[i], NULL, "1", RMIL_MACROFILES);
        g_ptr_array_add(names, g_strconcat(UNDEFINED_MARK, undefined->pdata[i], NULL));
    }
    return names;
}

/* Only the table tells whose a definition is: each line starts with a level. */
static GPtrArray *list_specs_own(void)
{
    g_autofree char *table = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&table, &size);
    if (stream) {
        rpmDumpMacroTable(NULL, stream);
        fclose(stream);
    }
    return pattern_find_all("(?m)^ +(?:-[1-3]|\\d)[:=] (\\w+)", table ?: "");
}

void macros_record_changes(GString *record, const GPtrArray *watched)
{
    static const char *const always[] = {"buildroot", "dist", "install_path", "python_prefix"};
    for (gsize i = 0; i < G_N_ELEMENTS(always); i++) {
        g_autofree char *definition = definition_of(always[i]);
        if (strchr(definition, ' '))
            record_add(record, FIELD_MACRO, definition);
    }
    g_autoptr(GPtrArray) own = list_specs_own();
    for (guint i = 0; i < watched->len; i++) {
        const char *name = watched->pdata[i];
        gboolean is_undefined = g_str_has_prefix(name, UNDEFINED_MARK);
        if (!is_undefined && !strings_contain(own, name))
            continue;
        g_autofree char *definition =
            definition_of(name + (is_undefined ? strlen(UNDEFINED_MARK) : 0));
        if (!is_undefined || !strchr(definition, ' '))
            record_add(record, FIELD_MACRO, definition);
    }
}
