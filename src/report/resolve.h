/* What `resolve` found. */
#pragma once

#include "roots/roots.h"

/* `why` may name a package, to show how that one comes into the root. */
void roots_print_one(const Roots *roots, const char *why, gboolean names_distro);
void roots_print_json(const Roots *roots, const char *why);

/* For each root its label, its status, and the sorted names or the errors, between tabs. */
void roots_print_lines(const Roots *roots);
