/* How one description's keys change another's: for `extends`, `variants` and `versions`. */
#pragma once

#include "document/node.h"

/* Both have been checked. The members of `keys` replace those of `tree`, a map's one by one, and
 * then its `remove`, `add` and `sha256` are carried out. */
void changes_apply(Node *tree, const Node *keys, Findings *findings);

/* The same, and where that changes the version, what was true only of the old one's files goes. */
void changes_apply_with_version(Node *tree, const Node *keys, Findings *findings);

/* Moves a `sha256` at the top of `tree` to its first source. */
void changes_place_checksum(Node *tree, Findings *findings);
