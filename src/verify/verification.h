/* What `verify` is asked, and what it finds. */
#pragma once

#include "environment/environment.h"
#include "verify/rules/table.h"

#define VERIFY_UNPACK_LIMIT ((guint64)64 << 30)

typedef struct {
    char *path; /* of the RPM, as given */
    char *name;
    char *version; /* [EPOCH:]VERSION-RELEASE */
    char *arch;
    char *previous; /* the version that it was compared with; may be NULL */
    guint64 size;   /* of its files, each once; no link is followed */
    guint files;
    guint links;
    GPtrArray *modules;    /* "fftw/3.3.10" */
    GPtrArray *site_paths; /* outside the payload; its modules refuse to load without them */
    GPtrArray *findings;   /* Finding */
} VerifiedPackage;

typedef struct {
    GPtrArray *packages; /* VerifiedPackage, in the order given */
    guint errors;
    guint warnings;
} Verification;

typedef struct {
    /* The %{buildroot} that they were built in. The usual ones are known without it. */
    const char *build_root;
    char **ignored_rules;
    guint64 unpack_limit; /* bytes in one RPM; 0 means VERIFY_UNPACK_LIMIT */

    /* What else their users have; either may be NULL. An earlier release in one is compared. */
    char **previous;            /* RPMs, folders of them or repositories */
    Environment *environment;   /* it is loaded as needed */
    const Distro *distro;       /* for the environment */
    const char *arch;           /* likewise, when all the RPMs are noarch */
    RepositoryOptions fetching; /* for `previous` */
} VerifyOptions;
