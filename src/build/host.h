/* The machine that builds. */
#pragma once

#include "target/target.h"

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
