/* The part of Python that easyconfigs are written in. It can reach nothing outside its text. */
#pragma once

#include "util/json.h"

/* What a file leaves in its variables. Tuples and sets become arrays. */
typedef struct {
    json_t *values;
    json_t *lines;     /* where each was first set */
    json_t *read_back; /* has a key for each that the file itself reads, other than to add to it */
} PythonVariables;

void python_variables_free(PythonVariables *variables);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PythonVariables, python_variables_free)

/* `constants` has the names that are known from the start. The error names `file` and a line. */
PythonVariables *python_read(const char *file, const char *text, json_t *constants, GError **error);
