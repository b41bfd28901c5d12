#include "workspace/environment_keys.h"

static const char *const rules[] = {"obs", "solver", NULL};

static const Field repository_fields[] = {
    {"url", VALUE_LINE, FIELD_REQUIRED,
     "This is the address of an rpm-md repository, a `.repo` file or a folder of them, an RPM or a "
     "folder of them, or a `.solv` file. It may hold `$variables`."},
    {"name", VALUE_NAME, 0,
     "Messages and snapshots call the repository by this name. The default is the last telling "
     "part of the address, and a second of one name gets `-2`."},
    {"arches", VALUE_NAME, FIELD_LIST, "The repository is used only for these architectures."},
    {"priority", VALUE_NUMBER, 0,
     "Under the rules `solver`, the repository with the lowest number wins.", .fallback = "99"},
    {"exclude", VALUE_LINE, FIELD_LIST,
     "Packages that match these patterns are left out, as with dnf's `excludepkgs`."},
    {"module_hotfixes", VALUE_FLAG, 0, "No dnf module hides the repository's packages."},
    {NULL},
};

static const Field server_fields[] = {
    {"project", VALUE_LINE, 0,
     "This project is read. The default is that of `--project`, and then the workspace's."},
    {"api", VALUE_LINE, 0,
     "This is the server's API, as a URL or an alias from oscrc. The default is that of `--api`, "
     "and then the workspace's."},
    {NULL},
};

/* clang-format off */
#define LAYER_FIELDS \
    {"repos", VALUE_RECORD, FIELD_LIST | FIELD_SHORT_FORM, \
     "These are the repositories, in the order of an OBS project's path.", \
     .fields = repository_fields}, \
    {"rules", VALUE_CHOICE, 0, \
     "`obs` chooses a build root as OBS does, and `solver` as dnf and zypper do.", \
     .choices = rules, .fallback = "obs"}, \
    {"prjconf", VALUE_LINE, 0, "This file holds the OBS project config."}, \
    {"variables", VALUE_LINE, FIELD_TABLE | FIELD_MAY_BE_EMPTY, \
     "Each entry gives the value of `$NAME` in addresses, `.repo` files, `prjconf`, `obs_path` " \
     "and `obs_repository`."}, \
    {"obs_repository", VALUE_LINE, 0, \
     "With `obs`, this repository of the project is read in place of the distro's usual one."}, \
    {"obs_path", VALUE_LINE, FIELD_LIST, \
     "`ohpcgen push --create-project` gives the project this path. Each item is " \
     "`PROJECT/REPOSITORY`.", \
     .pattern = "^[^/ ]+/[^/ ]+$", \
     .pattern_help = "PROJECT/REPOSITORY, such as openSUSE:Leap:15.5/standard"}
/* clang-format on */

static const Field distro_fields[] = {LAYER_FIELDS, {NULL}};

const Field environment_fields[] = {
    LAYER_FIELDS,
    {"distros", VALUE_RECORD, FIELD_TABLE,
     "Each entry is for a distro or a group of them, such as `leap15.5` or `el9`, and may hold "
     "`repos`, `rules`, `prjconf`, `variables`, `obs_repository` and `obs_path`. A distro gets the "
     "`repos` of every entry that matches, top down, and for the other keys the last match wins.",
     .fields = distro_fields},
    {"extends", VALUE_NAME, 0,
     "The repositories of this other environment follow this one's, and its other keys hold unless "
     "this one has them."},
    {"obs", VALUE_RECORD, FIELD_SHORT_FORM,
     "The repositories, their order and the project config are read from a project on OBS.",
     .fields = server_fields},
    {"snapshot", VALUE_LINE, 0,
     "The environment is the snapshot in this folder. It then takes no other key, and cannot be "
     "extended."},
    {NULL},
};
