/* Dependencies as text: `name`, `name >= version`, or a rich one in brackets. */
#pragma once

#include "rpmtext/version.h"

typedef struct {
    char *name;          /* for a rich dependency, all of it */
    char *limit;         /* " >= 2.40", however it was spaced; or "" */
    unsigned relation;   /* RELATION_NONE without a limit */
    const char *version; /* in `limit` */
} Dependency;

/* As a person writes one, with or without blanks around the comparison. */
Dependency dependency_parse(const char *text);
void dependency_clear(Dependency *dependency);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Dependency, dependency_clear)
/* Would a package of this [EPOCH:]VERSION[-RELEASE] do? */
gboolean dependency_admits(const Dependency *dependency, const char *evr);
/* Does a Provides meet a dependency that is not rich? */
gboolean provide_meets(const char *provide, const char *dependency);

/* Does an upstream's version meet all of ">= 1.2, < 2"? Any meets "". */
gboolean version_limits_admit(const char *limits, const char *version);

static inline gboolean dependency_is_rich(const char *text)
{
    return *text == '(';
}

/* "a" for "a >= 1". As for rpm, only a blank ends a name. A rich dependency stays whole. */
char *dependency_name(const char *text);

typedef enum {
    TERMS_POSSIBLE, /* may be installed for it: a and b for "(a or b)", but only a for "(a if b)" */
    TERMS_CERTAIN,  /* are sure to be: a and b for "(a and b)", and none for "(a or b)" */
} Terms;

/* The plain dependencies in a rich one, or just their names. A plain one gives itself. */
GPtrArray *dependency_terms(const char *text, Terms which);
GPtrArray *dependency_names(const char *text, Terms which);

/* The dependencies after a tag's colon, each with single blanks: "a >= 1, b (c or d)" has three. */
GPtrArray *dependencies_in_tag(const char *text);

/* rpm finds such names in the built files: libotf2.so.10()(64bit), pkgconfig(otf2), a path. */
gboolean name_is_found_by_build(const char *name);
