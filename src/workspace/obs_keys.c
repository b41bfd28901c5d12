#include "workspace/obs_keys.h"

const char *const obs_layout_names[] = {"link", "multibuild", "service", NULL};
const char *const obs_tarball_routes[] = {"upload", "download", NULL};

const Field obs_fields[] = {
    {"api", VALUE_LINE, 0,
     "This is the server's API, as a URL or an alias from oscrc. Without it, `OSC_APIURL` and then "
     "oscrc's `apiurl` serve; there is no default server."},
    {"project", VALUE_LINE, 0, "Packages are pushed to this project, such as `home:USER:hpc`.",
     .pattern = "^[A-Za-z0-9][A-Za-z0-9_.+-]*(:[A-Za-z0-9+-][A-Za-z0-9_.+-]*)*$",
     .pattern_help = "a project's name, such as home:USER:hpc"},
    {"layout", VALUE_CHOICE, 0,
     "`link` makes an OBS package for each compiler and MPI, and `multibuild` makes one package "
     "with flavors. `service` is like `multibuild`, but the server writes the spec from the "
     "description.",
     .choices = obs_layout_names, .fallback = "link"},
    {"tarballs", VALUE_CHOICE, 0,
     "With `upload`, push verifies each source's checksum and sends the file. `download` leaves "
     "the sources to the server's `download_files` service, which verifies no checksum.",
     .choices = obs_tarball_routes, .fallback = "upload"},
    {"title", VALUE_TITLE, 0, "`ohpcgen push --create-project` gives the project this title."},
    {"description", VALUE_PROSE, 0,
     "`ohpcgen push --create-project` gives the project this description."},
    {NULL},
};
