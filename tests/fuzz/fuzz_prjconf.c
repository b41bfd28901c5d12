#include "resolve/config.h"
#include "target.h"
#include "util/text.h"

static void try_text(const char *text)
{
    g_autoptr(GPtrArray) macros = strings_new();
    g_autoptr(GError) error = NULL;
    g_autoptr(ProjectConfig) config = project_config_parse("input", text, "x86_64", macros, &error);
    g_assert_true(!config != !error);
}
