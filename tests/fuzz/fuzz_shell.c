#include "compare/script.h"
#include "lint/script.h"
#include "target.h"

static void try_text(const char *text)
{
    g_autoptr(Script) script = script_read(text);
    for (guint i = 0; i < script->sections->len; i++) {
        const ShellScript *shell = script->sections->pdata[i];
        g_autoptr(Traits) traits = traits_new();
        traits_read_script(traits, shell->name, shell);
        for (guint j = 0; j < shell->commands->len; j++)
            g_assert_cmpuint(((ShellCommand *)shell->commands->pdata[j])->line, <,
                             g_strv_length(shell->lines));
    }
}
