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

/* What `filter` leaves open becomes the host's. Only source RPMs can do without a known distro. */
gboolean host_narrow_matrix(const Host *host, gboolean srpm, MatrixFilter *filter, GError **error);
/* Are these Cells all for one distro, and for the host's architecture? */
gboolean host_can_build(const Host *host, const GPtrArray *cells, GError **error);
