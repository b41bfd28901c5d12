#include "workspace/keys.h"

#include "description/keys.h"
#include "document/patterns.h"
#include "target/target.h"
#include "workspace/environment_keys.h"
#include "workspace/obs_keys.h"

#define PATTERN_WORD PATTERN("^[A-Za-z_]\\w*$", "a word of letters, digits and _")

static const Field matrix_fields[] = {
    {"distros", VALUE_LINE, FIELD_LIST, "The distros to build for"},
    {"arches", VALUE_LINE, FIELD_LIST, "The architectures to build for"},
    {"compilers", VALUE_LINE, FIELD_LIST, "The compiler families; the first is a spec's default"},
    {"mpis", VALUE_LINE, FIELD_LIST, "The MPI families; the first is a spec's default"},
    {"skip", VALUE_CONDITION, FIELD_LIST, "The combinations to leave out"},
    {NULL},
};

static const Field family_fields[] = {
    {"class", VALUE_LINE, 0, "Its class (default: its name without the number)", PATTERN_WORD},
    {"requires", VALUE_LINE, FIELD_LIST, "What a package built with it needs", PATTERN_DEPENDENCY},
    {"requires_exclude", VALUE_TITLE, FIELD_LIST,
     "Regular expressions for its libraries that no RPM provides"},
    {"in_specs", VALUE_FLAG, 0, "Whether generated specs know it even when the matrix lacks it"},
    {NULL},
};

static const Field arch_fields[] = {
    {"aliases", VALUE_NAME, FIELD_LIST, "Other names that people type"},
    {NULL},
};

static const Field distro_class_fields[] = {
    {"macro", VALUE_LINE, 0, "A macro that is non-zero on these distros only", PATTERN_WORD},
    {"version_macro", VALUE_LINE, 0, "The macro with their version (default: 'macro')",
     PATTERN_WORD},
    {"version_weights", VALUE_NUMBER, FIELD_LIST,
     "What each part of a version is multiplied by in that macro (default 1)"},
    {"aliases", VALUE_NAME, FIELD_LIST, "Other names that people type"},
    {"macros", VALUE_LINE, FIELD_LIST, "Macros that all of them define", PATTERN_MACRO},
    {NULL},
};

static const Field distro_fields[] = {
    {"version", VALUE_LINE, 0, "Its version", PATTERN("^\\d{1,4}(\\.\\d{1,4})*$", "a version")},
    {"classes", VALUE_NAME, FIELD_LIST, "Its classes, the most specific first"},
    {"rpm", VALUE_LINE, 0, "The version of its rpm", PATTERN_VERSION},
    {"obs_repository", VALUE_NAME, 0, "Its repository in an OBS project (default: its name)"},
    {"macros", VALUE_LINE, FIELD_LIST, "Macros besides those of its classes", PATTERN_MACRO},
    {NULL},
};

static const Field stack_module_fields[] = {
    {"format", VALUE_CHOICE, 0, "'none' when it has no module", CHOICES("tcl", "lua", "none")},
    {NULL},
};

static const Field stack_fields[] = {
    {"level", VALUE_CHOICE, FIELD_REQUIRED, "Its level; the short form", .choices = level_names},
    {"name", VALUE_NAME, 0, "As in a description"},
    {"version", VALUE_LINE, 0, "As in a description", PATTERN_VERSION},
    {"epoch", VALUE_NUMBER, 0, "As in a description"},
    {"suffix", VALUE_NAME, 0, "As in a description"},
    {"supplies_mpi", VALUE_NAME, 0, "As in a description"},
    {"only", VALUE_CONDITION, 0, "As in a description"},
    {"names", VALUE_RECORD, 0, "As in a description", names_fields},
    {"module", VALUE_RECORD, 0, "As in a description", stack_module_fields},
    {NULL},
};

static const Field software_fields[] = {
    {"build_requires", VALUE_LINE, CONDITIONAL_LIST,
     "The distro's packages to build with it; the short form", PATTERN_DEPENDENCY},
    {"requires", VALUE_LINE, CONDITIONAL_LIST, "The distro's packages to run with it",
     PATTERN_DEPENDENCY},
    {"python", VALUE_FLAG, 0, "Whether it is the stack's Python"},
    {"name", VALUE_NAME, 0, "Its name in the stack (default: EasyBuild's, in lower case)"},
    {"uses", VALUE_NAME, FIELD_LIST,
     "The stack's packages for it; the first whose level fits is used"},
    {"supplies_mpi", VALUE_NAME, 0, "The MPI family that it is, with or without its major version"},
    {NULL},
};

static const Field toolchain_fields[] = {
    {"level", VALUE_CHOICE, FIELD_REQUIRED, "The level that it gives; the short form",
     .choices = level_names},
    {"brings", VALUE_LINE, FIELD_LIST, "The libraries that are part of it, by EasyBuild's names"},
    {NULL},
};

static const Field easybuild_fields[] = {
    {"software", VALUE_RECORD, FIELD_TABLE | FIELD_SHORT_FORM, "What stands for each dependency",
     software_fields},
    {"toolchains", VALUE_RECORD, FIELD_TABLE | FIELD_SHORT_FORM, "What each toolchain means",
     toolchain_fields},
    {"groups", VALUE_NAME, FIELD_TABLE, "The group for each moduleclass"},
    {NULL},
};

const Field workspace_fields[] = {
    {"format", VALUE_CHOICE, 0, "The version of this file's format", CHOICES("1")},
    {"packages", VALUE_LINE, FIELD_LIST, "The folders with descriptions and hand-written specs"},
    {"openhpc", VALUE_CHOICE, 0, "The series of OpenHPC whose targets are the default matrix",
     CHOICES("3", "4")},
    {"matrix", VALUE_RECORD, 0, "What to build for", matrix_fields},
    {"conditions", VALUE_CONDITION, FIELD_TABLE, "Names for conditions, for every description"},
    {"system_packages", VALUE_LINE, FIELD_TABLE | CONDITIONAL_LIST,
     "What a system package is called on each distro", PATTERN_DEPENDENCY},
    {"stack", VALUE_RECORD, FIELD_TABLE | FIELD_SHORT_FORM,
     "Packages that descriptions use, but that come from a repository", stack_fields},
    {"module_format", VALUE_CHOICE, 0, "The language of modulefiles", CHOICES("tcl", "lua")},
    {"module_requires", VALUE_LINE, FIELD_LIST, "What every package with a modulefile needs",
     PATTERN_DEPENDENCY},
    {"compilers", VALUE_RECORD, FIELD_TABLE, "Compiler families", family_fields},
    {"mpis", VALUE_RECORD, FIELD_TABLE, "MPI families", family_fields},
    {"arches", VALUE_RECORD, FIELD_TABLE, "Architectures, by rpm's names", arch_fields},
    {"distro_classes", VALUE_RECORD, FIELD_TABLE, "The words that conditions have for distros",
     distro_class_fields},
    {"distros", VALUE_RECORD, FIELD_TABLE, "Distros", distro_fields},
    {"build_root_macros", VALUE_LINE, FIELD_TABLE | FIELD_LIST,
     "For a distro or a class of them, stand-ins for the macros of its build roots",
     PATTERN("^[A-Za-z_]\\w*(\\([^)]*\\))?\\s+\\S.*$", "'NAME BODY'")},
    {"bases", VALUE_SCRIPT, FIELD_TABLE, "In a lock, the description that is extended"},
    {"templates", VALUE_SCRIPT, FIELD_TABLE, "In a lock, the workspace's own templates"},
    {"environment", VALUE_LINE, 0, "The environment to use without --env"},
    {"environments", VALUE_RECORD, FIELD_TABLE, "Repositories to check against",
     environment_fields},
    {"easybuild", VALUE_RECORD, 0, "What 'import' makes of EasyBuild's names", easybuild_fields},
    {"obs", VALUE_RECORD, 0, "Where and how to push", obs_fields},
    {"waive", VALUE_RECORD, FIELD_LIST, "Lint rules that do not apply", waiver_fields},
    {NULL},
};
