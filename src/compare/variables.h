/* The variables in which a script gathers a command's arguments. */
#pragma once

#include "compare/statement.h"
#include "compare/word.h"

/* Matches the name of a variable that a build is given, or that its tools read. */
#define BUILD_VARIABLE                                                                             \
    "(?:(?:C|CXX|CPP|F|FC|F77|F90|LD|MAKE)FLAGS|CC|CXX|CPP|FC|F77|F90|LIBS|\\w*PATH|INCLUDE|"      \
    "(?:RPM|OHPC|I_MPI|ARMPL)_\\w+)\\b|" FOLDER_VARIABLE

/* Puts their words in where they are used, and takes their assignments out. */
void statements_fill_variables(GPtrArray *statements, const ShellScript *script);
