/* The command that builds a cell with this machine's own rpmbuild. */
#pragma once

#include "build/built_cell.h"
#include "build/host.h"

/* Where a failed build is taken up again. */
typedef enum {
    RESUME_NONE,
    RESUME_BUILD,
    RESUME_INSTALL,
    RESUME_FILES,
} ResumePhase;

typedef struct {
    const Host *host;
    const Targets *targets;
    const GPtrArray *defines; /* "NAME BODY", from the command line */
    gboolean srpm;
    gboolean nodeps;
    int jobs;
    ResumePhase resume;
} RpmbuildOptions;

/* The cell's tree is rpm's %_topdir. */
LoggedCommand *rpmbuild_command(const BuiltCell *cell, const RpmbuildOptions *options);

/* Adds the --define options that leave out the phases before `resume`, and rpm's tidying up. */
void rpmbuild_add_skipped_phases(GPtrArray *argv, ResumePhase resume);
