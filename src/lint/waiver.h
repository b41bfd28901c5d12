/* Findings that their owners have accepted, each for a reason. */
#pragma once

#include "lint/subject.h"

typedef struct Waivers Waivers;

/* With those of the workspace file. A waiver that is wrong in itself goes to `findings`. */
Waivers *waivers_new(const Workspace *workspace, Findings *findings);
void waivers_free(Waivers *waivers);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Waivers, waivers_free)

/* Adds those in a description, or in the comments of a hand-written spec. */
void waivers_read(Waivers *waivers, const LintSubject *subject);
/* Gives each finding that a waiver covers its reason. */
void waivers_apply(Waivers *waivers);

/* What a run has seen in full, and so can tell of that a waiver is not needed. */
typedef struct {
    const GPtrArray *rules;    /* of Rule */
    const GPtrArray *packages; /* the names of those with every cell linted and evaluated */
    const GPtrArray *unsure;   /* the names of the others */
    gboolean is_workspace;     /* every package was linted */
} Coverage;

void waivers_report_unused(Waivers *waivers, const Coverage *coverage);
