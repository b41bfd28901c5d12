/* The files that a cell has to download, whether it is described or hand-written. */
#pragma once

#include "cells/cells.h"
#include "source/fetch.h"

/* Of Source. A hand-written spec has no checksums, and a file that lies beside it is not listed. */
GPtrArray *cell_remote_sources(const Cell *cell);
