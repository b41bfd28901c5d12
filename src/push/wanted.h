/* The OBS packages that the workspace comes to. */
#pragma once

#include "push/push.h"

struct Wanted {
    char *name;
    const Variant *variant;
    ObsLayout layout;
    GPtrArray *disabled; /* the build flags that the skip rules come to */
    GPtrArray *places;   /* all the flags that the rules were asked about; shared */
    /* Of ObsFile. NULL when every cell is skipped: it is then only disabled, if it is there. */
    GPtrArray *files;
    GPtrArray *sources;   /* owns what those point to */
    GPtrArray *generated; /* of ObsFile: what our source service must write; else NULL */
    char *url;
};

/* Of Wanted, each parent before its links. */
GPtrArray *push_wanted(const PushOptions *options, GError **error);

gboolean wanted_has_services(const Wanted *wanted);

/* For the package's meta. It borrows from `wanted`, and has no flags to release. */
ObsMetaEdit wanted_meta_edit(const Wanted *wanted);
