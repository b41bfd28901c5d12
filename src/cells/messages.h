/* Where rpm's messages about a cell belong. */
#pragma once

#include "evaluate/evaluation.h"
#include "workspace/cell.h"

/* The file that a message of the cell's evaluation is about. For a description that is the name of
 * its generated spec. */
char *cell_message_file(const Cell *cell, const Finding *message);
/* "FILE:LINE: TEXT", with the file relative to the current folder if it lies below that. */
char *cell_describe_message(const Cell *cell, const Finding *message);
