/* Entries of Prefer and Ignore: "name", or "requirer:name". Only this folder includes it. */
#pragma once

#include "resolve/pool/capability.h"

typedef struct NameRules NameRules;

NameRules *name_rules_new(Pool *pool);
void name_rules_free(NameRules *rules);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NameRules, name_rules_free)

void name_rules_add(NameRules *rules, const char *entry);
/* The place, from 1, of the entry that applies; 0 when none does. `requirer` may be 0. */
guint name_rules_rank(const NameRules *rules, Id requirer, Id name);
