/* What `check-modules` found, as text or JSON. */
#pragma once

#include "nodes/comparison.h"

void node_report_print_faults(const Comparison *comparison, const GPtrArray *faults, guint modules);
json_t *node_report_faults_to_json(const Comparison *comparison, const GPtrArray *faults,
                                   guint modules);

/* The host list alone goes to standard output. */
void node_report_print_qualified(const Comparison *comparison, const Qualified *qualified);
json_t *node_report_qualified_to_json(const Comparison *comparison, const Qualified *qualified,
                                      const GPtrArray *required);
