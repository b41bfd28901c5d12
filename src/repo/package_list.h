/* Reading the text in which a snapshot lists one repository's packages and modules. */
#pragma once

#include <solv/repo.h>

#include "util/json.h"

typedef struct {
    Repo *repo;          /* gets the packages */
    json_t *header;      /* gets the modules */
    const char *arch;    /* what $arch stands for */
    GHashTable *offered; /* gets each name and path that a package provides; may be NULL */
} PackageListTarget;

/* `text` is cut up in the process. `path` is for messages. */
gboolean package_list_parse(const char *path, char *text, const PackageListTarget *target,
                            GError **error);

/* The next line that is not blank or a comment, trimmed and unescaped in place; NULL at the end. */
char *package_list_next_line(char **text, int *number);
