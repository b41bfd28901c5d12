#include "module/modulefile.h"

#include <string.h>

#include "module/reader.h"
#include "util/text.h"

Modulefile *modulefile_read(const char *text, ModulefileSyntax syntax,
                            const ModuleSurroundings *surroundings)
{
    Reader reader;
    reader_init(&reader, surroundings);
    g_autofree char *lines = text_replace(text, "\r\n", "\n");
    if (syntax == MODULEFILE_LUA)
        lua_read(&reader, lines);
    else
        tcl_read(&reader, lines);
    return reader_finish(&reader);
}

void modulefile_free(Modulefile *modulefile)
{
    g_ptr_array_unref(modulefile->actions);
    g_free(modulefile->syntax_error);
    g_free(modulefile);
}

ModulefileSyntax modulefile_syntax_of(const char *path)
{
    return g_str_has_suffix(path, ".lua") ? MODULEFILE_LUA : MODULEFILE_TCL;
}

gboolean module_action_adds_path(const ModuleAction *action)
{
    return action->kind == MODULE_PREPEND_PATH || action->kind == MODULE_APPEND_PATH;
}

gboolean module_action_needs_module(const ModuleAction *action)
{
    return action->kind == MODULE_DEPENDS_ON || action->kind == MODULE_LOAD ||
           action->kind == MODULE_PREREQ;
}
