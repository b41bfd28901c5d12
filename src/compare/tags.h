/* The traits that a spec's preambles and file lists give. */
#pragma once

#include "compare/traits.h"
#include "evaluate/evaluation.h"
#include "lint/shell_text.h"

/* Names, versions, dependencies, descriptions, other tags, and the macros that rpm reads. */
void traits_read_tags(Traits *traits, const Evaluation *evaluation);
void traits_read_files(Traits *traits, const Evaluation *evaluation, const ShellScript *section);

/* The aspect for a section: "%post", or "%post of NAME" for a subpackage's. Its options, such as
 * `-p /sbin/ldconfig`, become its first line. */
char *traits_open_section(Traits *traits, const Evaluation *evaluation, const char *heading);
