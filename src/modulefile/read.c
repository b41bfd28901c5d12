#include "modulefile/read.h"

#include "modulefile/reader.h"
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
