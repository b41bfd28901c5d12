/* The traits of a modulefile: what loading it does, in one spelling for Tcl and Lua. */
#pragma once

#include "compare/statements.h"
#include "compare/traits.h"

/* Its help and whatis. */
#define ASPECT_MODULE_HELP "module's help"
/* Its lines that are no plain action, as written and in order. */
#define ASPECT_MODULE_OTHER "module's other lines"

/* The folder that is made for it. */
#define ASPECT_MODULE_FOLDER "module's folder"

/* Removes from `statements` those that write a modulefile or make it the default. */
void traits_take_modulefiles(Traits *traits, GPtrArray *statements);
