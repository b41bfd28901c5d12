#include "obstext/project_config.h"
#include "obstext/spec.h"
#include "target.h"
#include "util/text.h"

static char *include_again(const char *name G_GNUC_UNUSED, gconstpointer text)
{
    return g_strdup(text);
}

/* The scheduler reads a spec with the same macros and conditions. */
static void try_text(const char *text)
{
    g_autoptr(GPtrArray) macros = strings_new();
    g_autoptr(GError) error = NULL;
    g_autoptr(ProjectConfig) config = project_config_parse("input", text, "x86_64", macros, &error);
    g_assert_true(!config != !error);
    obs_spec_free(obs_spec_read(&(ObsSpecInput){text, "x86_64", macros, include_again, text}));
}
