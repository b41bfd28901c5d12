#include "workspace/environment_keys.h"

static const char *const rules[] = {"obs", "solver", NULL};

static const Field repository_fields[] = {
    {"url", VALUE_LINE, FIELD_REQUIRED,
     "An rpm-md repository, a .repo file, a folder of RPMs or a .solv file; it may hold "
     "$variables"},
    {"name", VALUE_NAME, 0, "Its name in messages and snapshots"},
    {"arches", VALUE_NAME, FIELD_LIST, "The only architectures that it is for"},
    {"priority", VALUE_NUMBER, 0, "Under solver rules, the lowest number wins (default: 99)"},
    {"exclude", VALUE_LINE, FIELD_LIST, "Patterns of packages to leave out"},
    {"module_hotfixes", VALUE_FLAG, 0, "No module hides its packages"},
    {NULL},
};

static const Field server_fields[] = {
    {"project", VALUE_LINE, 0, "The project to read (default: the workspace's)"},
    {"api", VALUE_LINE, 0,
     "The server's API, as a URL or an oscrc alias (default: the workspace's)"},
    {NULL},
};

/* clang-format off */
#define LAYER_FIELDS \
    {"repos", VALUE_RECORD, FIELD_LIST | FIELD_SHORT_FORM, "Repositories, in path order", \
     .fields = repository_fields}, \
    {"rules", VALUE_CHOICE, 0, "How a build root is chosen (default: obs)", .choices = rules}, \
    {"prjconf", VALUE_LINE, 0, "A file with the OBS project config"}, \
    {"variables", VALUE_LINE, FIELD_TABLE | FIELD_MAY_BE_EMPTY, "Values for $variables in addresses"}, \
    {"obs_repository", VALUE_LINE, 0, "The repository of the OBS project (default: the distro's)"}, \
    {"obs_path", VALUE_LINE, FIELD_LIST, "The path that push --create-project gives a project", \
     .pattern = "^[^/ ]+/[^/ ]+$", \
     .pattern_help = "PROJECT/REPOSITORY, such as openSUSE:Leap:15.5/standard"}
/* clang-format on */

static const Field distro_fields[] = {LAYER_FIELDS, {NULL}};

const Field environment_fields[] = {
    LAYER_FIELDS,
    {"distros", VALUE_RECORD, FIELD_TABLE, "More of the above, for a distro or a group such as el9",
     .fields = distro_fields},
    {"extends", VALUE_NAME, 0, "An environment whose repositories follow this one's"},
    {"obs", VALUE_RECORD, FIELD_SHORT_FORM, "Take the path, config and packages from OBS",
     .fields = server_fields},
    {"snapshot", VALUE_LINE, 0, "A snapshot's folder, in place of all the other keys"},
    {NULL},
};
