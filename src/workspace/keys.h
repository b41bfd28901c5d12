/* The keys of ohpcgen.yaml, of the installed defaults and of ohpcgen.lock. */
#pragma once

#include "document/schema.h"

extern const Field workspace_fields[];
