/* Moving a description to another version. Nothing is written until bump_save(). */
#pragma once

#include "source/patches.h"

typedef struct {
    const char *version;
    char *const *from;  /* local files that stand for the sources with an address, in order */
    const char *commit; /* for the first source, if it names one; may be NULL */
    const char *date;   /* of that commit; may be NULL */
    gboolean offline;
    gboolean dry_run;
} BumpRequest;

typedef struct {
    const BumpRequest *request;
    const Variant *old; /* the one that was named */
    Package *package;   /* as it will be */
    GPtrArray *changed; /* its Variants that share the version; borrowed */
    GPtrArray *sources; /* of Source: those whose checksum was set */
    GPtrArray *fetched; /* a Fetched for each */
    GPtrArray *trials;  /* of PatchTrial */
    char *old_text;
    char *new_text;
} Bump;

/* It borrows `request`. */
Bump *bump_prepare(Workspace *workspace, const char *name, const BumpRequest *request,
                   GError **error);
void bump_free(Bump *bump);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Bump, bump_free)

gboolean bump_save(const Bump *bump, GError **error);

/* Does a patch fail, or is one no longer needed? */
gboolean bump_has_patch_trouble(const Bump *bump);
