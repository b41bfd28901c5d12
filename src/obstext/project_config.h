/* An OBS project config, as one architecture reads it. */
#pragma once

#include <glib.h>

#define PROJECT_CONFIG_MAX_BYTES ((gsize)8 * 1024 * 1024)

/* Each list holds char *, in the config's order, less what "!entry" withdrew. */
typedef struct {
    char *name; /* where it came from, for messages */
    char *text; /* with LF line ends and no byte-order mark */
    /* The server joined it from the configs on a project's path, so it is all that OBS has. */
    gboolean is_joined;
    /* "NAME BODY", from the Macros blocks that apply. A later one replaces an earlier one. A
     * %define outside a block is not among them, since rpm never sees it. */
    GPtrArray *macros;

    GPtrArray *preinstall;
    GPtrArray *vminstall;
    GPtrArray *required;
    GPtrArray *support;
    GPtrArray *runscripts;
    GPtrArray *keep;
    GPtrArray *prefer;
    GPtrArray *ignore;
    GPtrArray *conflict;
    GPtrArray *expand_flags;
    GHashTable *substitutes;   /* a name to such a list */
    GHashTable *file_provides; /* a path to such a list */
} ProjectConfig;

/* `text` may be several configs joined, as _buildconfig gives them. `macros` are "NAME BODY"
 * strings that stand in for the configs above one that is not joined, the distro's for instance;
 * it may be NULL. */
ProjectConfig *project_config_parse(const char *name, const char *text, const char *arch,
                                    const GPtrArray *macros, GError **error);
void project_config_free(ProjectConfig *config);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ProjectConfig, project_config_free)

/* Is this one of its ExpandFlags, and not as "FLAG:0"? */
gboolean project_config_has_flag(const ProjectConfig *config, const char *flag);
