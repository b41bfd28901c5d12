/* Reading a modulefile, in either language. */
#pragma once

#include "modulefile/modulefile.h"

/* Never fails. `surroundings` may be NULL. */
Modulefile *modulefile_read(const char *text, ModulefileSyntax syntax,
                            const ModuleSurroundings *surroundings);
