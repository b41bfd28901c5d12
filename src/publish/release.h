/* One RPM that is in a repository, or was given for it. */
#pragma once

#include "verify/rpm_file.h"

typedef struct {
    RpmFile *rpm;
    char *file;            /* NAME-VERSION-RELEASE.ARCH.rpm, whatever it was called before */
    const char *arch;      /* "src" for a source RPM */
    GPtrArray *built_for;  /* borrowed char *: the arches that its folders are named after */
    gboolean is_new;       /* the repository does not have it yet */
    guint newer;           /* how many releases of its name and arch sort above it */
    gboolean is_kept;      /* else it is past --keep */
    const char *needed_by; /* the file that keeps it although it is past --keep; or NULL */
} Release;

Release *release_read(const char *path, GError **error);
void release_free(Release *release);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Release, release_free)
/* An array that owns its Releases. */
GPtrArray *release_list_new(void);

char *release_file_name(const char *name, const char *evr, const char *arch);
gboolean release_is_source(const Release *release);
/* Is there a machine that could install either? */
gboolean releases_share_arch(const Release *a, const Release *b);
