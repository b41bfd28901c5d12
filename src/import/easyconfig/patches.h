/* Patches, and what they share with sources. */
#pragma once

#include "import/easyconfig/recipe.h"

/* `checksums` are those of the sources and then of the patches; `first` is the first patch's. */
void recipe_carry_patches(Recipe *recipe, json_t *checksums, gsize first);
/* The SHA-256 of `file` in an item of `checksums`, or NULL. */
const char *recipe_find_checksum(Recipe *recipe, json_t *item, const char *file);
/* Has the draft copy a file from beside the easyconfig. Returns its bytes, or NULL. */
GBytes *recipe_bring_file(Recipe *recipe, const char *key, const char *file, const char *sha256);
