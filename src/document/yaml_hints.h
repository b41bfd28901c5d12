/* libyaml says where it stopped. This says what the writer most likely did. */
#pragma once

#include <yaml.h>

#include "finding/findings.h"

/* After `parser` has failed on `text`. */
void yaml_report_failure(const yaml_parser_t *parser, const char *file, const char *text,
                         Findings *findings);
