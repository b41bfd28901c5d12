/* EasyBuild's %(templates)s and $EBROOT variables, in a description's terms. */
#pragma once

#include "import/easyconfig/recipe.h"

/* Where the text is to stand. */
typedef enum {
    AS_TEXT,    /* nothing acts in it */
    AS_ADDRESS, /* the version's placeholders do */
    AS_MODULE,  /* from here on, all placeholders */
    AS_TEST,    /* from here on, shell */
    AS_BUILD,
    AS_INSTALL, /* the prefix is the staged one */
} TextUse;

/* Once the name and the version are known to be text. */
void recipe_define_templates(Recipe *recipe);
/* A template with no counterpart stays, and gets a FIXME. */
const char *recipe_expand(Recipe *recipe, const char *text, TextUse use);
/* The folder that the build starts in, as shell. */
const char *recipe_start_dir(Recipe *recipe);
/* EBROOTNETCDFMINFORTRAN for netCDF-Fortran. */
const char *recipe_root_variable(Recipe *recipe, const char *software);
