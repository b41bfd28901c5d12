/* Will the modules in built RPMs work? Nothing is installed, and nothing in them is run. */
#pragma once

#include "finding/finding.h"

#define VERIFY_UNPACK_LIMIT ((guint64)64 << 30)

typedef struct {
    char *path; /* of the RPM, as given */
    char *name;
    char *version; /* [EPOCH:]VERSION-RELEASE */
    char *arch;
    guint64 size; /* of its files, each once; no link is followed */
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
} VerifyOptions;

/* Fails on a name that no rule has. `names` may be NULL. */
gboolean verify_check_rule_names(char **names, GError **error);

typedef struct {
    const char *name;
    Severity severity;
    const char *summary;
} VerifyRule;

/* Ends with an empty entry. */
extern const VerifyRule verify_rules[];

/* Judges the RPMs at `paths` together: one may hold what another names. Source RPMs are passed
 * over. Fails when one cannot be read. `options` may be NULL. */
Verification *verify_rpms(const GPtrArray *paths, const VerifyOptions *options, GError **error);
void verification_free(Verification *verification);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Verification, verification_free)
