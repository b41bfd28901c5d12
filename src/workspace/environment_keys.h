/* An entry of a workspace file's `environments` table. */
#pragma once

#include "document/schema.h"

extern const Field environment_fields[];
