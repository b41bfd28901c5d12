/* Versions, in rpm's order. */
#pragma once

#include <glib.h>

/* Below, at or above zero. ~ and ^ count as they do for rpm. */
int version_compare(const char *a, const char *b);
/* The same for [EPOCH:]VERSION[-RELEASE]. A release counts only when both have one. */
int evr_compare(const char *a, const char *b);
/* "2.39" for "1:2.39-7.1". */
char *evr_version(const char *evr);

/* The Version tag for an upstream's version: 1.5.0rc1 gives 1.5.0~rc1. */
char *version_for_rpm(const char *upstream);
/* How much of `upstream` is left without a pre-release's mark: 5 for 1.5.0rc1. */
gsize version_release_length(const char *upstream);

/* As bits, so that >= is RELATION_GREATER | RELATION_EQUAL. */
typedef enum {
    RELATION_NONE = 0,
    RELATION_LESS = 1 << 0,
    RELATION_EQUAL = 1 << 1,
    RELATION_GREATER = 1 << 2,
} Relation;

const char *relation_symbol(unsigned relation);
/* RELATION_NONE for anything but < <= = == != >= >. */
unsigned relation_from_symbol(const char *symbol);
/* For the result of a comparison. */
gboolean relation_admits(unsigned relation, int order);
/* Does `have` stand in `relation` to `wanted`? */
gboolean relation_holds(unsigned relation, const char *have, const char *wanted);
