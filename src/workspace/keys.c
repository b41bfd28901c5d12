#include "workspace/keys.h"

#include "description/keys.h"
#include "document/patterns.h"
#include "target/target.h"
#include "workspace/environment_keys.h"
#include "workspace/obs_keys.h"

#define PATTERN_WORD PATTERN("^[A-Za-z_]\\w*$", "a word of letters, digits and _")

static const Field matrix_fields[] = {
    {"distros", VALUE_LINE, FIELD_LIST, "Packages are built for these distros."},
    {"arches", VALUE_LINE, FIELD_LIST, "Packages are built for these architectures."},
    {"compilers", VALUE_LINE, FIELD_LIST,
     "Packages are built with these compiler families. A spec takes the first when it is given "
     "none."},
    {"mpis", VALUE_LINE, FIELD_LIST,
     "Packages are built with these MPI families. A spec takes the first when it is given none."},
    {"skip", VALUE_CONDITION, FIELD_LIST,
     "Nothing is built where one of these conditions holds, and your list replaces the installed "
     "one. A condition about a family leaves alone the packages that have none."},
    {NULL},
};

static const Field family_fields[] = {
    {"class", VALUE_LINE, 0,
     "Conditions can name the family by this word, as `gnu` names gnu14. The default is the "
     "family's name without its number.",
     PATTERN_WORD},
    {"requires", VALUE_LINE, FIELD_LIST,
     "A package that is built with the family needs these. The default is `NAME-compilers-ohpc` "
     "for a compiler, and `NAME-COMPILER-ohpc` for an MPI.",
     PATTERN_DEPENDENCY},
    {"requires_exclude", VALUE_TITLE, FIELD_LIST,
     "These regular expressions match the family's libraries that no RPM provides. Automatic "
     "Requires on them are dropped."},
    {"in_specs", VALUE_FLAG, 0,
     "Generated specs list the family even when the matrix lacks it, so that rpmbuild alone can "
     "build with it. Setting this changes those specs, and OBS rebuilds them."},
    {NULL},
};

static const Field arch_fields[] = {
    {"aliases", VALUE_NAME, FIELD_LIST,
     "The architecture may also be called by these names, such as `arm64`."},
    {NULL},
};

static const Field distro_class_fields[] = {
    {"macro", VALUE_LINE, 0,
     "This rpm macro is non-zero on the distros of the class, and on no others.", PATTERN_WORD},
    {"version_macro", VALUE_LINE, 0,
     "This macro holds the distro's version as one number. The default is `macro`.", PATTERN_WORD},
    {"version_weights", VALUE_NUMBER, FIELD_LIST,
     "Each part of a version is multiplied by its weight, and the sum is that number: with 10000 "
     "and 100, 15.6 is 150600. The default is the one weight 1."},
    {"aliases", VALUE_NAME, FIELD_LIST,
     "The class may also be called by these names, such as `rhel`."},
    {"macros", VALUE_LINE, FIELD_LIST,
     "Each item is `NAME BODY`, a macro that every distro of the class defines.", PATTERN_MACRO},
    {NULL},
};

static const Field distro_fields[] = {
    {"version", VALUE_LINE, 0,
     "This is the distro's version, which conditions such as `el >= 9` compare. A new distro needs "
     "this key, `classes` and `rpm`.",
     PATTERN("^\\d{1,4}(\\.\\d{1,4})*$", "a version")},
    {"classes", VALUE_NAME, FIELD_LIST,
     "The distro belongs to these classes, with the most specific first, as in `[alma, el]`."},
    {"rpm", VALUE_LINE, 0,
     "This is the version of the distro's rpm, by which lint judges a spec's syntax.",
     PATTERN_VERSION},
    {"obs_repository", VALUE_NAME, 0,
     "The distro's repository in an OBS project has this name. The default is the distro's own "
     "name."},
    {"macros", VALUE_LINE, FIELD_LIST,
     "Each item is `NAME BODY`, a macro that the distro defines besides those of its classes.",
     PATTERN_MACRO},
    {NULL},
};

static const Field stack_module_fields[] = {
    {"format", VALUE_CHOICE, 0, "Write `none` when the package has no module.",
     CHOICES("tcl", "lua", "none")},
    {NULL},
};

static const Field stack_fields[] = {
    {"level", VALUE_CHOICE, FIELD_REQUIRED,
     "This is the package's level, which decides the families in its RPM's name.",
     .choices = level_names},
    {"name", VALUE_NAME, 0, "This is the software's name, where it differs from the entry's."},
    {"version", VALUE_LINE, 0, "This is the package's version, as upstream spells it.",
     PATTERN_VERSION},
    {"epoch", VALUE_NUMBER, 0, "This is the Epoch of the package's RPM."},
    {"suffix", VALUE_NAME, 0, "The package has this suffix after its name."},
    {"supplies_mpi", VALUE_NAME, 0, "The package is this MPI family."},
    {"only", VALUE_CONDITION, 0, "The package exists only where this condition holds."},
    {"names", VALUE_RECORD, 0,
     "These keys give the names of its RPM and its module, as they do in a description.",
     names_fields},
    {"module", VALUE_RECORD, 0, "This tells whether the package has a module to load.",
     stack_module_fields},
    {NULL},
};

static const Field software_fields[] = {
    {"build_requires", VALUE_LINE, CONDITIONAL_LIST,
     "These packages of the distro stand for the software during a build.", PATTERN_DEPENDENCY},
    {"requires", VALUE_LINE, CONDITIONAL_LIST,
     "These packages of the distro stand for the software at run time.", PATTERN_DEPENDENCY},
    {"python", VALUE_FLAG, 0, "The software is the stack's Python."},
    {"name", VALUE_NAME, 0,
     "The software gets this name when it is itself imported. The default is EasyBuild's, in lower "
     "case."},
    {"uses", VALUE_NAME, FIELD_LIST,
     "These packages of the stack stand for the software, and the first whose level fits is "
     "taken."},
    {"supplies_mpi", VALUE_NAME, 0,
     "When it is itself imported, the software is this MPI family, which is named with or without "
     "its major version."},
    {NULL},
};

static const Field toolchain_fields[] = {
    {"level", VALUE_CHOICE, FIELD_REQUIRED,
     "A package that is built with the toolchain gets this level.", .choices = level_names},
    {"brings", VALUE_LINE, FIELD_LIST,
     "These libraries are part of the toolchain. They have EasyBuild's names."},
    {NULL},
};

static const Field easybuild_fields[] = {
    {"software", VALUE_RECORD, FIELD_TABLE | FIELD_SHORT_FORM,
     "Each entry says what stands for a dependency, under EasyBuild's name with any versionsuffix. "
     "An empty entry, `{}`, leaves the dependency out.",
     software_fields},
    {"toolchains", VALUE_RECORD, FIELD_TABLE | FIELD_SHORT_FORM,
     "Each entry says what a toolchain of that name means.", toolchain_fields},
    {"groups", VALUE_NAME, FIELD_TABLE, "Each entry gives the `group` for a `moduleclass`."},
    {NULL},
};

const Field workspace_fields[] = {
    {"format", VALUE_CHOICE, 0, "This is the version of the file's format, which may be left out.",
     CHOICES("1")},
    {"packages", VALUE_LINE, FIELD_LIST,
     "Descriptions and hand-written specs are in these folders.", .fallback = "specs"},
    {"openhpc", VALUE_CHOICE, 0,
     "The targets of this series of OpenHPC make the default matrix. What `matrix` lists still "
     "wins.",
     CHOICES("3", "4"), .fallback = "3"},
    {"matrix", VALUE_RECORD, 0,
     "These keys choose the targets to build for. One that you leave out keeps its default.",
     matrix_fields},
    {"conditions", VALUE_CONDITION, FIELD_TABLE,
     "Each entry names a condition on the distro, the architecture or a family, for use in every "
     "description. `vendor_blas` and `strict_c` are defined already."},
    {"system_packages", VALUE_LINE, FIELD_TABLE | CONDITIONAL_LIST,
     "Each entry translates EL's name of a package for other distros, as in `numactl-devel: {if: "
     "suse, then: libnuma-devel}`. A version limit carries over, and where no branch applies, the "
     "name stays.",
     PATTERN_DEPENDENCY},
    {"stack", VALUE_RECORD, FIELD_TABLE | FIELD_SHORT_FORM,
     "Each entry tells of a package that descriptions use but that a repository supplies, as in "
     "`prun: standalone`.",
     stack_fields},
    {"module_format", VALUE_CHOICE, 0,
     "Modulefiles are written in this language, unless a description chooses its own.",
     CHOICES("tcl", "lua"), .fallback = "tcl"},
    {"module_requires", VALUE_LINE, FIELD_LIST,
     "Every package with a modulefile requires these. The default is OpenHPC's Lmod, and `[]` "
     "requires none.",
     PATTERN_DEPENDENCY},
    {"compilers", VALUE_RECORD, FIELD_TABLE,
     "Each entry defines a compiler family or changes an installed one. `gnu16: {}` is enough for "
     "a new one.",
     family_fields},
    {"mpis", VALUE_RECORD, FIELD_TABLE,
     "Each entry defines an MPI family or changes an installed one, with the same keys as "
     "`compilers`.",
     family_fields},
    {"arches", VALUE_RECORD, FIELD_TABLE,
     "Each entry defines an architecture, under rpm's name for it.", arch_fields},
    {"distro_classes", VALUE_RECORD, FIELD_TABLE,
     "Each entry defines a class of distros, such as `el` or `suse`, which conditions can then use "
     "as a word.",
     distro_class_fields},
    {"distros", VALUE_RECORD, FIELD_TABLE,
     "Each entry defines a distro or changes an installed one.", distro_fields},
    {"build_root_macros", VALUE_LINE, FIELD_TABLE | FIELD_LIST,
     "Under the name of a distro or a class go `NAME BODY` items, which stand in for the macros "
     "that only its build roots have. Your list replaces the installed one of its name.",
     PATTERN("^[A-Za-z_]\\w*(\\([^)]*\\))?\\s+\\S.*$", "'NAME BODY'")},
    {"bases", VALUE_SCRIPT, FIELD_TABLE,
     "ohpcgen writes this key into `ohpcgen.lock`, to carry the description that a package "
     "extends."},
    {"templates", VALUE_SCRIPT, FIELD_TABLE,
     "Each entry is the text of a template, under its name. `ohpcgen.lock` carries the workspace's "
     "templates in this way."},
    {"environment", VALUE_LINE, 0, "Commands use this environment when `--env` names none.",
     .fallback = "default"},
    {"environments", VALUE_RECORD, FIELD_TABLE,
     "Each entry says which repositories packages are built from, and by which rules. One with the "
     "name of an installed environment replaces it, and paths are relative to this file.",
     environment_fields},
    {"easybuild", VALUE_RECORD, 0,
     "These tables tell `ohpcgen import` what EasyBuild's names mean. Your entries add to the "
     "installed ones, or replace them.",
     easybuild_fields},
    {"obs", VALUE_RECORD, 0,
     "These keys say where and how `ohpcgen push` sends packages to the Open Build Service.",
     obs_fields},
    {"waive", VALUE_RECORD, FIELD_LIST,
     "Each item keeps one lint rule from reporting some or all packages.", waiver_fields},
    {NULL},
};
