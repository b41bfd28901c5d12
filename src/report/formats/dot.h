/* A build order as a graph, for Graphviz. */
#pragma once

#include "order/order.h"

/* `steps` has a BuildStep for each variant. */
void dot_print_steps(const GPtrArray *steps);
