/* What the check*.c files share. */
#pragma once

#include "cells/cell_set.h"

/* The check of one site. */
typedef struct {
    const Survey *survey;
    Site *site;
    GHashTable *absentees; /* a package's name to its Absentee */
} Checking;

/* A package of the workspace that this site will not get: its cell is skipped, excluded or broken.
 */
typedef struct {
    Unit *unit;
    const char *version; /* NULL when no cell of its variant tells */
} Absentee;

/* A problem that may only follow from a sibling's failure, which is not known when it is found. */
typedef struct {
    CheckProblem *problem;
    Unit *sibling;
} Blame;

/* check_problem.c */

/* Gives the unit its empty lists, unless it has them. */
void unit_begin_check(Unit *unit);
/* Adds an error to the unit, and lends it to be filled in. The status is the worst one given; with
 * CELL_OK it is a warning. `dependency` may be NULL. */
CheckProblem *unit_report(Unit *unit, CellStatus status, gboolean at_install, const char *kind,
                          const char *dependency, const char *format, ...) G_GNUC_PRINTF(6, 7);
/* Reports that `name`, which `sibling` was to build, will not be there. */
void unit_report_stopped(Unit *unit, gboolean at_install, const char *name, const Unit *sibling);
gboolean unit_cannot_be_built(const Unit *unit);

/* Takes the problems of a build root or of an installation, and looks at what it would use. */
void checking_take_resolution(const Checking *checking, Unit *unit, const Resolution *resolution,
                              gboolean at_install);
/* Once the siblings of its blames are judged: gives causes to the problems that are theirs. */
void unit_settle_blames(Unit *unit);

/* check_absent.c */

GHashTable *absentees_find(const Survey *survey, const Site *site);
/* Reports that the unit needs `dependency` of an absentee, or that `published` would stand in. */
CheckProblem *absentee_report(const Absentee *absentee, Unit *unit, gboolean at_install,
                              const char *dependency, const Binary *published);

/* check_build.c */

/* Judges whether these units, and all that they need, can be built. */
gboolean checking_judge_builds(const Checking *checking, const GPtrArray *units, GError **error);

/* check_install.c */

/* `depot` is open and has the site's packages. */
gboolean checking_judge_installs(const Checking *checking, const GPtrArray *units, Depot *depot,
                                 GError **error);

/* check_published.c */

/* A name to the published Binary that the units will replace. Ask before the depot has them. */
GHashTable *published_find_replaced(const Depot *depot, const GPtrArray *units);
void published_report(const Depot *depot, GHashTable *replaced, Unit *unit);

/* check_scheduler.c */

/* Reports the units whose spec OBS's scheduler would read otherwise than rpm, so that their build
 * would fail. */
gboolean scheduler_report(const Checking *checking, const GPtrArray *units, GError **error);

/* check.c */

/* A survey with all siblings, evaluated. */
Survey *check_prepare(const GPtrArray *cells, const DriverOptions *options, GError **error);
/* Leaves the site's depot open, with the workspace's packages in it. */
gboolean check_site(const Survey *survey, Site *site, const Environment *install_environment,
                    GError **error);
/* Takes the survey, once all its sites are checked. */
CheckReport *check_conclude(Survey *survey);
