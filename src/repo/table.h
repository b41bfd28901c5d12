/* A repository's packages, indexed so that they can be read one by one. A distro has tens of
 * thousands, and a stack's build roots meet about a thousand of them. */
#pragma once

#include <glib.h>
#include <solv/repo.h>
#include <stdio.h>

/* What a name can be to a package. */
typedef enum {
    TABLE_NAMED,
    TABLE_PROVIDES,
    TABLE_REQUIRES,
    TABLE_HOLDS, /* a path that came with the package, which in rpm-md few do */
    TABLE_KEY_COUNT,
} TableKey;

typedef struct RepoTable RepoTable;

/* It adds the packages' paths to the repo's pool. */
void repo_table_write(FILE *out, Repo *repo);

/* Gives the empty `repo` a blank solvable for each package. It borrows `data`. Free it with
 * g_free(). */
RepoTable *repo_table_open(gconstpointer data, Repo *repo);

/* Appends the packages, ascending, whether or not they have been read. */
void repo_table_find(const RepoTable *table, TableKey key, const char *name, Queue *packages);
/* Appends every name that a package provides, as const char *. */
void repo_table_list_provided(const RepoTable *table, GPtrArray *names);
const char *repo_table_get_name(const RepoTable *table, Id package);
const char *repo_table_get_arch(const RepoTable *table, Id package);

/* In these three, the lists of other packages stay where they are, but the pool's strings and
 * Reldeps may move. */

/* Fills a blank solvable in, but for its Provides: a kernel has some 25,000. */
void repo_table_read(RepoTable *table, Id package);
void repo_table_read_provides(RepoTable *table, Id package);
/* Appends only those of one name. */
void repo_table_find_provides(const RepoTable *table, Id package, const char *name,
                              Queue *provides);
