#include "workspace/obs_keys.h"

const char *const obs_layout_names[] = {"link", "multibuild", "service", NULL};
const char *const obs_tarball_routes[] = {"upload", "download", NULL};

const Field obs_fields[] = {
    {"api", VALUE_LINE, 0, "The server's API, as a URL or an oscrc alias"},
    {"project", VALUE_LINE, 0, "The project that push writes to",
     .pattern = "^[A-Za-z0-9][A-Za-z0-9_.+-]*(:[A-Za-z0-9+-][A-Za-z0-9_.+-]*)*$",
     .pattern_help = "a project's name, such as home:USER:hpc"},
    {"layout", VALUE_CHOICE, 0, "How the family matrix becomes OBS packages (default: link)",
     .choices = obs_layout_names},
    {"tarballs", VALUE_CHOICE, 0,
     "Whether push uploads them (the default), or the server's download_files service gets them",
     .choices = obs_tarball_routes},
    {"title", VALUE_TITLE, 0, "The project's title, for --create-project"},
    {"description", VALUE_PROSE, 0, "The project's description, for --create-project"},
    {NULL},
};
