/* Slurm's host lists: lean[1-2], cn[008-012,020], rack[1-2]-n[01-16]. */
#pragma once

#include <glib.h>

#define HOSTLIST_LIMIT 1000000

/* Whether a name can stand in a host list. */
gboolean host_name_is_valid(const char *name);
/* The order in which names fold best: n2 before n10. */
int host_compare(const char *a, const char *b);
/* The names in a list. */
GPtrArray *hostlist_expand(const char *list, GError **error);

/* Writes lists of some of a fixed set of hosts. */
typedef struct HostIndex HostIndex;

/* `names` are distinct, in host_compare's order, and outlive the index. */
HostIndex *host_index_new(const GPtrArray *names);
void host_index_free(HostIndex *index);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HostIndex, host_index_free)

/* `members` are rising positions (guint) among the names. */
char *host_index_list(const HostIndex *index, const GArray *members);
/* All the others, in time that follows the members and the result, not the whole set. */
char *host_index_list_others(const HostIndex *index, const GArray *members);
