/* One RPM as `verify` judges it, among the others that were given. */
#pragma once

#include "verify/payload.h"
#include "verify/published.h"

typedef struct {
    Payload *payload;
    const VerifyOptions *options;
    VerifiedPackage *result;
    GHashTable *holders;        /* shared: a path, to the Subjects that hold it */
    GHashTable *providers;      /* shared: a provided name, to the Subjects that give it */
    GPtrArray *others;          /* the Subjects that could be installed beside it */
    GPtrArray *family;          /* it, and those of `others` that come from the same source */
    GHashTable *required;       /* it, and those of `others` that installing it brings along */
    GHashTable *unmet;          /* what all those require, and none of the RPMs provides */
    const Published *published; /* shared; NULL when only the RPMs were given */
} Subject;

/* Fills in what each Subject knows of the others. */
void subjects_relate(GPtrArray *subjects);
void subject_free(Subject *subject);

void subject_report(Subject *subject, RuleId rule, const char *file, int line, const char *format,
                    ...) G_GNUC_PRINTF(5, 6);

typedef enum {
    PLACE_MISSING,
    PLACE_LOOP,
    PLACE_FOLDER,
    PLACE_FILE,
} PlaceKind;

/* Where a path leads, once the links in the RPMs are followed. */
typedef struct {
    PlaceKind kind;
    char *path;
    const RpmEntry *entry;     /* NULL for a folder that is only implied */
    const Subject *unrequired; /* an RPM on the way that the subject does not require */
    gsize known;               /* when missing: the length of the part of `path` that is there */
    gboolean in_owned_folder;  /* when missing: that part is a folder that an RPM lists */
    gboolean through_link;
    const RpmEntry *closed; /* the first entry on the way that only its owner can read */
} Place;

Place subject_locate(const Subject *subject, const char *path);
void place_clear(Place *place);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Place, place_clear)

/* The checks. The first reads the modulefiles, and runs for every subject before the rest. */
void check_modules_load(Subject *subject);
void check_paths(Subject *subject);
void check_empty_prefix(Subject *subject);
void check_dependencies(Subject *subject);
void check_libraries(Subject *subject);
void check_access(Subject *subject);
void check_conflicts(Subject *subject);
void check_python(Subject *subject);
void check_scriptlets(Subject *subject);
void check_folders(Subject *subject);
void check_build_files(Subject *subject);
void check_interpreters(Subject *subject);
void check_losses(Subject *subject);

/* Adds to a set the last parts of the paths that the checks will ask `published` about. */
void interpreters_list_names(const Payload *payload, GHashTable *base_names);

/* Whether it is in a folder that the distro fills, such as /usr or /etc. */
gboolean path_is_the_systems(const char *path);
/* Whether a module from the subject's source refuses to load without the tree that has `path`. */
gboolean subject_guards(const Subject *subject, const char *path);

/* Whether a package of this name is, by its name, the one that holds `module`. */
gboolean subject_name_suits(const Subject *subject, const char *package, const char *module,
                            const char *modulefile);
