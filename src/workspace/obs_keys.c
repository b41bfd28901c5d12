/* The `obs` record of a workspace file, and the `constraints` record of a description. */
#include "workspace/obs_keys.h"

#include "document/schema.h"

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

#define SIZE .pattern = "^[1-9][0-9]{0,11} ?[KMGT](i?B)?$", .pattern_help = "a size such as 8G"

static const char *const sandboxes[] = {"chroot", "kvm", "xen", "qemu", "zvm", "secure", NULL};

/* clang-format off */
#define WORKER_FIELDS \
    {"disk", VALUE_LINE, 0, "The least disk space", SIZE}, \
    {"memory", VALUE_LINE, 0, "The least memory, swap included", SIZE}, \
    {"physical_memory", VALUE_LINE, 0, "The least memory without swap", SIZE}, \
    {"processors", VALUE_NUMBER, 0, "The fewest processors"}, \
    {"jobs", VALUE_NUMBER, 0, "The fewest parallel jobs"}, \
    {"cpu_flags", VALUE_NAME, FIELD_LIST, "Flags that the processor must have"}, \
    {"host_labels", VALUE_NAME, FIELD_LIST, "Labels that the worker must have"}, \
    {"sandbox", VALUE_CHOICE, 0, "The kind of sandbox", .choices = sandboxes}, \
    {"linux", VALUE_NAME, 0, "The oldest kernel version"}
/* clang-format on */

static const Field arch_fields[] = {WORKER_FIELDS, {NULL}};

const Field constraints_fields[] = {
    WORKER_FIELDS,
    {"arch", VALUE_RECORD, FIELD_TABLE, "What differs on an architecture", .fields = arch_fields},
    {NULL},
};
