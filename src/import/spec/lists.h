/* From what each cell has under a key to one list with conditions. */
#pragma once

#include "import/spec/reading.h"

/* Adds to the cell's list under a key such as "build.args". It takes `item`. `why` may be NULL. */
void list_add(SpecReading *reading, const CellReading *cell, const char *key, json_t *item,
              const char *why);
/* The same for a text, in which the cell's own values are named. */
void list_add_text(SpecReading *reading, const CellReading *cell, const char *key, const char *text,
                   const char *why);

/* Sets all those keys in the draft. Items that end in a newline are shell, and are joined. */
void lists_write(SpecReading *reading);
