/* The machine that builds. */
#pragma once

#include "workspace/matrix.h"

typedef struct {
    char *name;
    char *system;         /* "AlmaLinux 9.4 (Seafoam Ocelot)" */
    const Distro *distro; /* NULL when it is none of the workspace's */
    char *arch;
    char *kernel;
    char *rpm_version;
} Host;

/* Reads os-release, or the file that $OHPCGEN_OS_RELEASE names. Fails without rpmbuild. */
Host *host_detect(const Targets *targets, GError **error);
void host_free(Host *host);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Host, host_free)

/* What `filter` leaves open becomes the host's. Source RPMs can do without a known distro, and a
 * clean build takes all of the matrix's. */
gboolean host_narrow_matrix(const Host *host, gboolean srpm, gboolean clean, MatrixFilter *filter,
                            GError **error);
/* Are these Cells all for the host's architecture and, unless built clean, for one distro? */
gboolean host_can_build(const Host *host, const GPtrArray *cells, gboolean clean, GError **error);
