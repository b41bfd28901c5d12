/* Cutting from primary.xml what resolving never reads, which saves a fifth of a first load. */
#pragma once

#include <glib.h>

/* Takes any piece of the XML, and returns its new size, which is 0 only if it was. Lines keep their
 * numbers. An element that is not whole in the piece, or that has markup inside, is left. */
gsize metadata_trim(char *piece, gsize size);
