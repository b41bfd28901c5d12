/* Trying what a %prep does to its archives, in a scratch folder. Nothing in them is run. */
#pragma once

#include <glib.h>

typedef enum {
    PREP_ENTER, /* a folder below the current one; "/" is the one that %prep starts in */
    PREP_MAKE_FOLDER,
    PREP_REMOVE, /* unless it is a folder */
    PREP_REMOVE_TREE,
    PREP_COPY, /* its options are the destination, and the name that it gets if that is a folder */
    PREP_MOVE,
    PREP_EXPECT,   /* a file, by a glob */
    PREP_LOOK_FOR, /* the same, or a NAME.in to make it of; its absence does not end the trial */
    PREP_ADD,      /* as PREP_COPY, of a source or a patch */
    PREP_UNPACK,
    PREP_PATCH,
} PrepAction;

typedef struct {
    PrepAction action;
    char *path;
    GPtrArray *options;
    char *failure; /* set by prep_try(): what patch said, or what the folder holds instead */
} PrepStep;

/* Is its path that of a source or a patch on this machine, and not one in the tree? */
gboolean prep_step_reads_source(const PrepStep *step);

/* An array of PrepStep. */
GPtrArray *prep_steps_new(void);
PrepStep *prep_steps_add(GPtrArray *steps, PrepAction action, const char *path);

/* Takes the steps up to the first that fails. The outcome is cached by the files' checksums. Fails
 * when it cannot be found out. */
gboolean prep_try(GPtrArray *steps, GError **error);
