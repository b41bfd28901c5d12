/* Moving a package to another version. Nothing is written until bump_save(). */
#pragma once

#include "cells/cells.h"
#include "source/patches.h"

typedef struct {
    const char *version;
    char *const *from;  /* local files that stand for the sources with an address, in order */
    const char *commit; /* for the first source, if it names one; may be NULL */
    const char *date;   /* of that commit; may be NULL */
    gboolean offline;
    gboolean dry_run;
    gboolean no_sources; /* a hand-written spec is edited, and nothing is downloaded */
} BumpRequest;

typedef struct {
    const BumpRequest *request;
    const Variant *old; /* the one that was named */
    Package *package;   /* a description as it will be; NULL for a hand-written spec */
    GPtrArray *changed; /* its Variants that share the version; borrowed */
    GPtrArray *sources; /* of Source: those whose checksum was set */
    GPtrArray *fetched; /* a Fetched for each */
    GPtrArray *trials;  /* of PatchTrial */
    char *old_text;
    char *new_text;
    char *old_version;

    /* For a hand-written spec. */
    char *checksums_path; /* NULL when it has no ohpc.checksums */
    char *old_checksums;
    char *new_checksums;
    GPtrArray *without_checksum; /* the names of the new sources that get no line there */
    char *prep_failure;          /* NULL unless %prep enters a folder that is not there */
    GPtrArray *notes;            /* of char *: what is left to a person */
} Bump;

/* An empty one. It borrows `request`. */
Bump *bump_new(const Variant *variant, const BumpRequest *request);
/* Refuses v1.2 for a package whose `old` version has no v. */
gboolean bump_check_not_a_tag(const char *version, const char *old, GError **error);
/* For a description. */
Bump *bump_prepare(Workspace *workspace, const char *name, const BumpRequest *request,
                   GError **error);
void bump_free(Bump *bump);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Bump, bump_free)

gboolean bump_save(const Bump *bump, GError **error);

/* Does a patch or %prep fail, is a patch no longer needed, or is a checksum missing? */
gboolean bump_needs_attention(const Bump *bump);
