/* A cell's folder in the output: its RPMs, and the record of what they were built from. */
#pragma once

#include "build/built_cell.h"

#define RESULTS_RECORD "built.json"

/* The record in `folder`, with the RPMs that it names; NULL unless all of those are there. */
BuildRecord *results_read(const char *folder);
/* Of BuildRecord: those of all cells below the folder of a distro and architecture. */
GPtrArray *results_read_all(const char *folder);
/* Are its RPMs still the files that were built? */
gboolean results_are_intact(const BuildRecord *record);

/* Starts the cell's log anew. That of the RPMs in its folder is kept while they are. */
void results_set_log_aside(const BuiltCell *cell);
void results_put_log_back(const BuiltCell *cell);

/* Moves copies of the RPMs at `paths` into the folder, and only then removes the earlier ones. They
 * become the cell's, and those of its record, if it has one. */
gboolean results_replace(BuiltCell *cell, const GPtrArray *paths, GError **error);
/* Writes the cell's record. */
gboolean results_write(const BuiltCell *cell, GError **error);
