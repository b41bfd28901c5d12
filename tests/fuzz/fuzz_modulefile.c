#include "modulefile/read.h"
#include "target.h"

static void try_text(const char *text)
{
    ModulefileSyntax syntax = *text == '#' ? MODULEFILE_TCL : MODULEFILE_LUA;
    g_autoptr(Modulefile) modulefile = modulefile_read(text, syntax, NULL);
    g_assert_nonnull(modulefile);
}
