/* A package that has been found, but perhaps not read yet. */
#pragma once

#include "workspace/workspace.h"

typedef struct {
    char *name;
    char *path;
    gboolean is_read;
    gboolean is_checked;
    Package *package;         /* NULL until read, and when the file cannot be parsed */
    Diagnostics *diagnostics; /* what is wrong with it */
} Slot;

/* With a NULL `name`, the file gives it, once it is read. */
Slot *slot_new(const char *name, const char *path);
/* Takes a package that is complete. */
Slot *slot_new_loaded(Package *package);
void slot_free(Slot *slot);

/* Enough to know its variants. */
const Package *slot_read(Slot *slot, const Workspace *workspace);
/* Reads and checks it. NULL when it has mistakes, which are added to `diagnostics`. */
const Package *slot_load(Slot *slot, const Workspace *workspace, Diagnostics *diagnostics);
/* Adds the mistakes found so far; TRUE if there are none. */
gboolean slot_report(const Slot *slot, Diagnostics *diagnostics);

Slot *slots_find(const GPtrArray *slots, const char *name);
/* The Slots of the descriptions and specs in `folder`, and in folders of their own below it. */
gboolean slots_scan(GPtrArray *slots, const char *folder, GError **error);
/* The description or spec that a package's own folder holds, or NULL. */
char *slot_find_in_folder(const char *folder);
/* By its name alone: is it a description or a spec? */
gboolean slot_is_package_file(const char *name);
