#include "nodes/inventory/inventory.h"

const char *const module_status_names[] = {"ok", "undecided", "broken", NULL};
