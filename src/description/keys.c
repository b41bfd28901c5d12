/* The keys of a description. docs/reference/descriptions.md explains them. */
#include "description/keys.h"

#include "document/patterns.h"
#include "target/target.h"

#define EARLY_LIST (CONDITIONAL_LIST | FIELD_BEFORE_ROOT)
#define NAME_FLAGS (FIELD_CONDITIONAL | FIELD_BEFORE_ROOT | FIELD_SEEN_BY_OTHERS)

#define PATTERN_NAME_PART                                                                          \
    PATTERN("^(?![.+-])(?:[A-Za-z0-9._+-]|\\{\\{ *\\w+ *\\}\\})+$",                                \
            "a name of ASCII letters, digits, . _ + - and placeholders")
#define PATTERN_SHA256 PATTERN("^[0-9A-Fa-f]{64}$", "64 hexadecimal digits")
#define PATTERN_ASSIGNMENT PATTERN("^[A-Za-z_]\\w*=", "NAME=VALUE")
#define PATH_PARTS                                                                                 \
    "(?!(?:.*/)?\\.\\.?(?:/|$))(?:[A-Za-z0-9._+/-]|[^\\x00-\\xa0]|\\{\\{ *\\w+ *\\}\\})+$"
#define PATTERN_RELATIVE_PATH                                                                      \
    PATTERN("^(?![/-])" PATH_PARTS, "a relative path with no blank, wildcard or '..'")
#define PATTERN_VERSION_LIMITS                                                                     \
    PATTERN("^(?:<=|>=|==|=|<|>)\\s*[\\w.+~-]+(?:\\s*,\\s*(?:<=|>=|==|=|<|>)\\s*[\\w.+~-]+)*$",    \
            "comparisons such as '>= 1.2, < 2'")

const Field names_fields[] = {
    {KEY(Names, rpm), VALUE_LINE, NAME_FLAGS, "The RPM's name before its families",
     PATTERN_NAME_PART},
    {KEY(Names, module), VALUE_LINE, NAME_FLAGS, "The module's name", PATTERN_NAME_PART},
    {KEY(Names, module_version), VALUE_LINE, 0, "The module's version", PATTERN_NAME_PART},
    {KEY(Names, prefix), VALUE_LINE, NAME_FLAGS, "The folder above the version's",
     PATTERN_NAME_PART},
    {KEY(Names, variables), VALUE_LINE, NAME_FLAGS,
     "The start of the module's _DIR, _BIN, _LIB and _INC",
     PATTERN("^[A-Za-z_]\\w*$", "the name of a shell variable")},
    {NULL},
};

static const Field source_fields[] = {
    {KEY(SourceItem, location), VALUE_LINE, 0,
     "An address, or the name of a local file; the short form",
     PATTERN("^(?:[a-z]+://(?:[^\\s%]|%[0-9A-Fa-f]{2})+|(?![.-])[^\\s/%]+)$",
             "an address, or a file name with no folder; neither has a blank or an rpm macro")},
    {KEY(SourceItem, url), VALUE_URL, 0, "Where to download it"},
    {KEY(SourceItem, mirrors), VALUE_URL, FIELD_LIST, "Other addresses of the same file"},
    {KEY(SourceItem, sha256), VALUE_LINE, 0, "Its checksum", PATTERN_SHA256},
    {KEY(SourceItem, file), VALUE_FILE, 0, "The name to save it under; alone, a local file"},
    {KEY(SourceItem, git), VALUE_URL, 0, "A git repository to make the archive from"},
    {KEY(SourceItem, tag), VALUE_LINE, 0, "The git tag",
     PATTERN("^(?!-)(?:[\\w.+/-]|\\{\\{ *\\w+ *\\}\\})+$", "the name of a git tag")},
    {KEY(SourceItem, commit), VALUE_LINE, 0,
     "The git commit; without a tag, the package is a snapshot",
     PATTERN("^(?:[0-9a-f]{40}|[0-9a-f]{64})$", "a whole commit id in lower case")},
    {KEY(SourceItem, date), VALUE_LINE, 0, "The commit's date, which puts snapshots in order",
     PATTERN("^\\d{4}-?\\d\\d-?\\d\\d$", "a date such as 2024-10-21"), .fallback = ""},
    {KEY(SourceItem, submodules), VALUE_FLAG, 0, "Whether the archive includes git submodules"},
    {KEY(SourceItem, unpack), VALUE_FLAG, 0,
     "Whether %prep unpacks it (default: only the first source)"},
    {NULL},
};

static const Field patch_fields[] = {
    {KEY(PatchItem, file), VALUE_FILE, FIELD_REQUIRED, "A local file"},
    {KEY(PatchItem, strip), VALUE_NUMBER, 0, "patch's -p (default 1)", .fallback = "1"},
    {KEY(PatchItem, versions), VALUE_LINE, 0, "The versions that it is for: '>= 1.2, < 2'",
     PATTERN_VERSION_LIMITS, .fallback = ""},
    {"why", VALUE_PROSE, 0, "Becomes a comment"},
    {NULL},
};

const Field upstream_fields[] = {
    {KEY(Upstream, url), VALUE_URL, 0, "A page or folder that links to the releases"},
    {KEY(Upstream, git), VALUE_URL, 0, "A git repository whose tags are the releases"},
    {KEY(Upstream, pypi), VALUE_NAME, 0, "The project's name on PyPI"},
    {KEY(Upstream, match), VALUE_TITLE, 0,
     "A regular expression for a release's file or tag, with the version as its group"},
    {KEY(Upstream, versions), VALUE_LINE, 0, "The releases that count: '< 5'",
     PATTERN_VERSION_LIMITS, .fallback = ""},
    {KEY(Upstream, skip), VALUE_FLAG, 0, "Whether to leave the package out"},
    {NULL},
};

static const Field use_fields[] = {
    {KEY(UseItem, package), VALUE_LINE, FIELD_REQUIRED,
     "A package of the stack, with a version limit if any",
     PATTERN("^[A-Za-z0-9][A-Za-z0-9._+-]*(?:" DEPENDENCY_VERSION ")?$",
             "NAME or NAME >= VERSION")},
    {KEY(UseItem, variant), VALUE_NAME, 0, "One of its variants"},
    {KEY(UseItem, subpackage), VALUE_NAME, 0, "One of its subpackages"},
    {KEY_AS("for", UseItem, times), VALUE_CHOICE, FIELD_LIST,
     "When it is needed (default: all three)", CHOICES("build", "run", "module")},
    {KEY(UseItem, level), VALUE_CHOICE, 0, "Its level, when the workspace does not know it",
     .choices = level_names},
    {"why", VALUE_PROSE, 0, "Becomes a comment"},
    {NULL},
};

/* clang-format off */
/* NOLINTBEGIN(bugprone-macro-parentheses): a member's name takes none */
#define PHASE(name) \
    {KEY_AS("before_" #name, Build, name.before), VALUE_SCRIPT, CONDITIONAL_LIST, \
     "Shell to run before the " #name " phase"}, \
    {KEY_AS(#name, Build, name.instead), VALUE_SCRIPT, CONDITIONAL_LIST, \
     "Shell to run instead of the " #name " phase"}, \
    {KEY_AS("after_" #name, Build, name.after), VALUE_SCRIPT, CONDITIONAL_LIST, \
     "Shell to run after the " #name " phase"}
/* NOLINTEND(bugprone-macro-parentheses) */

#define RELATION(Type, name, help) \
    {KEY_AS(#name, Type, relations.name), VALUE_LINE, CONDITIONAL_LIST, help, PATTERN_DEPENDENCY}
#define RELATION_FIELDS(Type) \
    RELATION(Type, requires, "System packages needed to run"), \
    RELATION(Type, recommends, "rpm's Recommends"), \
    RELATION(Type, provides, "rpm's Provides"), \
    RELATION(Type, conflicts, "rpm's Conflicts"), \
    RELATION(Type, obsoletes, "rpm's Obsoletes"), \
    RELATION(Type, requires_pre, "What the pre scriptlet needs"), \
    RELATION(Type, requires_post, "What the post scriptlet needs"), \
    RELATION(Type, requires_preun, "What the preun scriptlet needs"), \
    RELATION(Type, requires_postun, "What the postun scriptlet needs"), \
    RELATION(Type, requires_posttrans, "What the posttrans scriptlet needs")
/* clang-format on */

static const Field build_fields[] = {
    {KEY(Build, system), VALUE_NAME, 0,
     "autotools, cmake, meson, make, python, pyproject, script, bundle or external",
     .fallback = ""},
    {KEY(Build, dir), VALUE_LINE, 0, "The folder of the source to build in", PATTERN_RELATIVE_PATH},
    {KEY(Build, env), VALUE_LINE, CONDITIONAL_LIST, "Variables for every phase after prep",
     PATTERN_ASSIGNMENT},
    {KEY_AS("args", Build, configure.args), VALUE_LINE, CONDITIONAL_LIST,
     "Arguments for the configure phase"},
    {KEY_AS("compile_args", Build, compile.args), VALUE_LINE, CONDITIONAL_LIST,
     "Arguments for the compile phase"},
    {KEY_AS("install_args", Build, install.args), VALUE_LINE, CONDITIONAL_LIST,
     "Arguments for the install phase"},
    {KEY(Build, autoreconf), VALUE_FLAG, 0, "Whether to remake configure first"},
    {KEY(Build, parallel), VALUE_FLAG, 0, "Whether to compile on every core (default true)",
     .fallback = "true"},
    {KEY(Build, self_test), VALUE_FLAG, 0, "Whether %check runs the build system's tests"},
    {KEY(Build, keep_static), VALUE_FLAG, 0,
     "Whether to keep static libraries that have a shared twin"},
    {KEY(Build, untouched), VALUE_FLAG, 0,
     "Whether to ship the installed files exactly as they are"},
    PHASE(prep),
    PHASE(configure),
    PHASE(compile),
    PHASE(install),
    PHASE(check),
    {NULL},
};

static const Field module_fields[] = {
    {KEY(Module, format), VALUE_CHOICE, 0, "The modulefile's language",
     CHOICES("tcl", "lua", "none")},
    {KEY(Module, family), VALUE_LINE, 0, "Modules of one family exclude each other",
     PATTERN("^[A-Za-z_]\\w*$", "a name of letters, digits and _")},
    {KEY_AS("default", Module, is_default), VALUE_FLAG, 0,
     "Whether the module's bare name loads this version"},
    {KEY(Module, help), VALUE_PROSE, 0, "What 'module help' shows (default: the description)"},
    {KEY(Module, env), VALUE_LINE, CONDITIONAL_LIST, "Variables to set", PATTERN_ASSIGNMENT},
    {KEY(Module, prepend), VALUE_LINE, CONDITIONAL_LIST,
     "Folders to put first in a search path; a relative one is below the prefix",
     PATTERN("^[A-Za-z_]\\w*=.", "NAME=FOLDER")},
    {KEY(Module, lines), VALUE_SCRIPT, CONDITIONAL_LIST, "Tcl or Lua to end the modulefile with"},
    {NULL},
};

static const Field external_fields[] = {
    {KEY(External, root), VALUE_LINE, FIELD_CONDITIONAL | FIELD_BEFORE_ROOT,
     "Where the site has installed it",
     PATTERN("^(?=/)" PATH_PARTS, "an absolute path with no blank, wildcard or '..'")},
    {KEY(External, links), VALUE_LINE, CONDITIONAL_LIST,
     "The files and folders to link into the prefix", PATTERN_RELATIVE_PATH},
    {KEY(External, must_exist), VALUE_LINE, CONDITIONAL_LIST,
     "The files without which it does not work", PATTERN_RELATIVE_PATH},
    {KEY(External, mounted), VALUE_CHOICE, 0,
     "Whether the tree is there always, or only at run time", CHOICES("always", "run")},
    {KEY(External, sonames), VALUE_LINE, CONDITIONAL_LIST, "The 64-bit libraries to provide",
     PATTERN("^[\\w+-][\\w.+-]*\\.so[\\w.]*$", "a soname such as libfoo.so.1")},
    {NULL},
};

static const Field scram_fields[] = {
    {KEY(Scram, name), VALUE_NAME, 0, "The tool's name (default: the package's)"},
    {KEY(Scram, libs), VALUE_NAME, FIELD_LIST, "Libraries to link, without lib and .so"},
    {KEY(Scram, uses), VALUE_NAME, FIELD_LIST, "Tools that it needs (default: from 'uses')"},
    {KEY(Scram, folders), VALUE_CHOICE, FIELD_LIST,
     "The folders that it has (default: bin, lib, include)",
     CHOICES("bin", "lib", "lib64", "include")},
    {KEY(Scram, flags), VALUE_TITLE, FIELD_LIST, "SCRAM flags", PATTERN_ASSIGNMENT},
    {NULL},
};

static const Field scriptlet_fields[] = {
    {"pre", VALUE_SCRIPT, CONDITIONAL_LIST, "rpm's %pre"},
    {"post", VALUE_SCRIPT, CONDITIONAL_LIST, "rpm's %post"},
    {"preun", VALUE_SCRIPT, CONDITIONAL_LIST, "rpm's %preun"},
    {"postun", VALUE_SCRIPT, CONDITIONAL_LIST, "rpm's %postun"},
    {"posttrans", VALUE_SCRIPT, CONDITIONAL_LIST, "rpm's %posttrans"},
    {NULL},
};

static const Field subpackage_fields[] = {
    {KEY(SubpackageItem, name), VALUE_NAME, FIELD_REQUIRED,
     "What follows the package's name: 'ib' for ucx-ib"},
    {KEY(SubpackageItem, summary), VALUE_TITLE, FIELD_REQUIRED, "One line about it"},
    {KEY(SubpackageItem, description), VALUE_PROSE, 0, "More about it (default: the summary)"},
    {KEY(SubpackageItem, files), VALUE_LINE, CONDITIONAL_LIST | FIELD_REQUIRED,
     "The files that it takes from the main package; a relative one is below the prefix"},
    {KEY(SubpackageItem, noarch), VALUE_FLAG, 0, "Whether one RPM serves every architecture"},
    {KEY(SubpackageItem, scriptlets), VALUE_RECORD, 0, "Shell that rpm runs on install and removal",
     scriptlet_fields},
    RELATION_FIELDS(SubpackageItem),
    {NULL},
};

#define PATTERN_USER PATTERN("^[a-z_][a-z0-9_-]{0,31}$", "a user's name in lower case")
#define PATTERN_ABSOLUTE_PATH                                                                      \
    PATTERN("^(?=/.)" PATH_PARTS, "an absolute path with no blank, wildcard or '..'")

static const Field user_fields[] = {
    {KEY(UserItem, name), VALUE_LINE, FIELD_REQUIRED, "Its name, which its group has too",
     PATTERN_USER},
    {KEY(UserItem, home), VALUE_LINE, 0, "Its home, which is not made (default /)",
     PATTERN_ABSOLUTE_PATH, .fallback = "/"},
    {KEY(UserItem, description), VALUE_TITLE, 0, "What it is for",
     PATTERN("^[^:]*$", "text with no colon")},
    {NULL},
};

static const Field folder_fields[] = {
    {KEY(FolderItem, path), VALUE_LINE, FIELD_REQUIRED, "Where it is", PATTERN_ABSOLUTE_PATH},
    {KEY(FolderItem, mode), VALUE_LINE, 0, "Its permissions (default 0755)",
     PATTERN("^[0-7]{3,4}$", "a mode such as 0700"), .fallback = "0755"},
    {KEY(FolderItem, owner), VALUE_LINE, 0, "Its user and group (default root)", PATTERN_USER,
     .fallback = "root"},
    {NULL},
};

static const Field changelog_fields[] = {
    {KEY(ChangelogItem, date), VALUE_LINE, FIELD_REQUIRED, "The day of the change",
     PATTERN("^\\d{4}-\\d\\d-\\d\\d$", "a date such as 2024-10-21")},
    {KEY(ChangelogItem, author), VALUE_TITLE, FIELD_REQUIRED, "Who made it, with an address"},
    {KEY(ChangelogItem, version), VALUE_TITLE, 0, "The version and release that it gave"},
    {KEY(ChangelogItem, changes), VALUE_TITLE, FIELD_LIST | FIELD_REQUIRED, "A line for each"},
    {NULL},
};

static const Field switch_fields[] = {
    {KEY_AS("default", SwitchItem, by_default), VALUE_FLAG, FIELD_REQUIRED,
     "Whether it is on without --with or --without"},
    {KEY(SwitchItem, why), VALUE_PROSE, 0, "Becomes a comment"},
    {NULL},
};

static const Field test_fields[] = {
    {KEY(TestItem, run), VALUE_SCRIPT, FIELD_REQUIRED, "Shell to run with the module loaded"},
    {KEY(TestItem, name), VALUE_TITLE, 0, "What reports call it"},
    {NULL},
};

#define SIZE .pattern = "^[1-9][0-9]{0,11} ?[KMGT](i?B)?$", .pattern_help = "a size such as 8G"

static const char *const sandboxes[] = {"chroot", "kvm",  "lxc", "xen",
                                        "secure", "qemu", "zvm", NULL};

/* clang-format off */
#define WORKER_FIELDS \
    {KEY(Constraints, disk), VALUE_LINE, 0, "The least disk space", SIZE}, \
    {KEY(Constraints, memory), VALUE_LINE, 0, "The least memory, swap included", SIZE}, \
    {KEY(Constraints, physical_memory), VALUE_LINE, 0, "The least memory without swap", SIZE}, \
    {KEY(Constraints, processors), VALUE_NUMBER, 0, "The fewest processors"}, \
    {KEY(Constraints, jobs), VALUE_NUMBER, 0, "The fewest parallel jobs"}, \
    {KEY(Constraints, cpu_flags), VALUE_NAME, FIELD_LIST, "Flags that the processor must have"}, \
    {KEY(Constraints, host_labels), VALUE_NAME, FIELD_LIST, "Labels that the worker must have"}, \
    {KEY(Constraints, sandbox), VALUE_CHOICE, 0, "The kind of sandbox", .choices = sandboxes}, \
    {KEY_AS("linux", Constraints, kernel), VALUE_NAME, 0, "The oldest kernel version"}
/* clang-format on */

static const Field worker_fields[] = {WORKER_FIELDS, {NULL}};

static const Field constraints_fields[] = {
    WORKER_FIELDS,
    {KEY(Constraints, arch), VALUE_RECORD, FIELD_TABLE, "What differs on an architecture",
     .fields = worker_fields},
    {NULL},
};

const Field waiver_fields[] = {
    {KEY(WaiverItem, rule), VALUE_NAME, FIELD_REQUIRED,
     "The lint rule, as `ohpcgen lint --rules` names it"},
    {KEY(WaiverItem, reason), VALUE_PROSE, FIELD_REQUIRED, "Why its findings are acceptable here"},
    {KEY(WaiverItem, package), VALUE_NAME, FIELD_LIST,
     "In the workspace file: the packages that it is for (default: all)"},
    {KEY(WaiverItem, about), VALUE_LINE, 0,
     "Waive only the findings whose message holds this text"},
    {NULL},
};

/* Places in the table below. */
enum {
    FIRST_OF_A_VARIANT = 4,
    FIRST_OF_THE_PACKAGE = 7
};

const Field description_fields[] = {
    {"format", VALUE_CHOICE, 0, "The version of this file's format", CHOICES("1")},
    {"extends", VALUE_NAME, FIELD_GIVES_BASE, "The description to start from"},
    {"variants", VALUE_RECORD, FIELD_TABLE | FIELD_PARTIAL,
     "Other builds, each with the keys that differ", description_fields + FIRST_OF_A_VARIANT},
    {"versions", VALUE_RECORD, FIELD_TABLE | FIELD_PARTIAL | FIELD_SHORT_FORM,
     "Other versions, each with its checksum or the keys that differ",
     description_fields + FIRST_OF_A_VARIANT},
    {"sha256", VALUE_LINE, 0, "The checksum of the first source", PATTERN_SHA256},
    {"add", VALUE_RECORD, FIELD_PARTIAL, "Items to add to the lists that it starts with",
     description_fields + FIRST_OF_THE_PACKAGE},
    {"remove", VALUE_ANY, 0, "Items and keys to take from what it starts with"},
    {KEY(Description, name), VALUE_NAME, FIELD_REQUIRED, "The software's name"},
    {KEY(Description, suffix), VALUE_NAME, 0,
     "Lets this build stand beside another of the same name"},
    {KEY(Description, version), VALUE_LINE, FIELD_REQUIRED, "As upstream spells it",
     PATTERN_VERSION, .fallback = "0"},
    {KEY(Description, epoch), VALUE_NUMBER, 0, "rpm's Epoch, to let a lower version be an upgrade"},
    {KEY(Description, release), VALUE_LINE, 0, "rpm's Release before the dist tag (default 1)",
     PATTERN("^[A-Za-z0-9][A-Za-z0-9._]*$", "a release such as 1 or 2.1"), .fallback = "1"},
    {KEY(Description, summary), VALUE_TITLE, FIELD_REQUIRED, "One line about it"},
    {KEY(Description, description), VALUE_PROSE, 0, "More about it (default: the summary)"},
    {KEY(Description, license), VALUE_TITLE, FIELD_REQUIRED, "Its licence, as an SPDX expression"},
    {KEY(Description, url), VALUE_URL, FIELD_REQUIRED, "Its home page"},
    {KEY(Description, group), VALUE_NAME, FIELD_REQUIRED,
     "Its area of the stack: perf-tools, io-libs"},
    {KEY(Description, level), VALUE_CHOICE, FIELD_REQUIRED, "What it is built once for each of",
     .choices = level_names},
    {KEY(Description, only), VALUE_CONDITION, FIELD_BEFORE_ROOT | FIELD_SEEN_BY_OTHERS,
     "The targets that it is built for"},
    {KEY(Description, layout), VALUE_CHOICE, 0,
     "Whether it installs in the stack (default) or in the distro's own folders",
     CHOICES("stack", "system"), .fallback = "stack"},
    {KEY(Description, supplies_compiler), VALUE_NAME, 0,
     "The compiler family that this package is"},
    {KEY(Description, supplies_mpi), VALUE_NAME, 0, "The MPI family that this package is"},
    {KEY(Description, names), VALUE_RECORD, 0, "Names that differ from 'name'", names_fields},
    {KEY(Description, area), VALUE_CHOICE, 0,
     "The folder of the stack that it installs in (default libs)",
     CHOICES("libs", "utils", "apps", "compiler", "mpi", "admin"), .fallback = "libs"},
    {KEY(Description, install_dir), VALUE_LINE, 0,
     "The prefix below the area's folder, in place of the usual one",
     PATTERN("^(?![/-]|.*\\{\\{ *(?:prefix|staged|destdir|jobs) *\\}\\})" PATH_PARTS,
             "a path below the area's folder, such as tool/{{version}}")},
    {KEY(Description, noarch), VALUE_FLAG, 0, "Whether one RPM serves every architecture"},
    {KEY(Description, python), VALUE_FLAG, 0, "Whether it needs the stack's Python"},
    {KEY(Description, switches), VALUE_RECORD, FIELD_TABLE | FIELD_SHORT_FORM,
     "Choices for --with and --without", switch_fields},
    {KEY(Description, conditions), VALUE_CONDITION, FIELD_TABLE, "Names for conditions"},
    {KEY(Description, macros), VALUE_LINE, EARLY_LIST, "rpm macros to define", PATTERN_MACRO},
    {KEY(Description, sources), VALUE_RECORD, EARLY_LIST | FIELD_SHORT_FORM,
     "The files to build from", source_fields},
    {KEY(Description, upstream), VALUE_RECORD, 0,
     "Where 'outdated' looks for releases (default: from the first source)", upstream_fields},
    {KEY(Description, source_dir), VALUE_LINE, 0, "The folder that the first source unpacks to",
     PATTERN("^(?:\\.$|(?![/-])" PATH_PARTS ")", "a relative path, or '.' when there is none")},
    {KEY(Description, patches), VALUE_RECORD, CONDITIONAL_LIST | FIELD_SHORT_FORM,
     "Patches to apply", patch_fields},
    {KEY(Description, uses), VALUE_RECORD, EARLY_LIST | FIELD_SHORT_FORM,
     "Packages of the stack that it needs", use_fields},
    {KEY(Description, build_requires), VALUE_LINE, EARLY_LIST, "System packages needed to build",
     PATTERN_DEPENDENCY},
    {KEY(Description, build_conflicts), VALUE_LINE, EARLY_LIST, "rpm's BuildConflicts",
     PATTERN_DEPENDENCY},
    {KEY(Description, build_ignore), VALUE_NAME, EARLY_LIST,
     "Packages for OBS to leave out of the build root"},
    RELATION_FIELDS(Description),
    {KEY(Description, requires_exclude), VALUE_TITLE, CONDITIONAL_LIST,
     "Regular expressions for automatic Requires to drop"},
    {KEY(Description, provides_exclude), VALUE_TITLE, CONDITIONAL_LIST,
     "Regular expressions for automatic Provides to drop"},
    {KEY(Description, build), VALUE_RECORD, FIELD_REQUIRED, "How to build it", build_fields},
    {KEY(Description, external), VALUE_RECORD, 0, "For the external build system", external_fields},
    {KEY(Description, module), VALUE_RECORD, 0, "Its modulefile", module_fields},
    {KEY(Description, scram), VALUE_RECORD, 0, "Its SCRAM tool file", scram_fields},
    {KEY(Description, docs), VALUE_LINE, CONDITIONAL_LIST,
     "Files of the source to ship as documentation"},
    {KEY(Description, license_files), VALUE_LINE, CONDITIONAL_LIST,
     "Files of the source that hold its licence, beside those of 'docs' that are named so"},
    {KEY(Description, files), VALUE_LINE, CONDITIONAL_LIST, "More lines for %files"},
    {KEY(Description, subpackages), VALUE_RECORD, EARLY_LIST, "Parts to ship as RPMs of their own",
     subpackage_fields},
    {KEY(Description, scriptlets), VALUE_RECORD, 0, "Shell that rpm runs on install and removal",
     scriptlet_fields},
    {KEY(Description, devel), VALUE_FLAG, 0,
     "With the system layout, whether headers and the like go in a -devel package"},
    {KEY(Description, services), VALUE_LINE, FIELD_LIST,
     "With the system layout, its systemd units",
     PATTERN("^[A-Za-z0-9][\\w.@-]*\\.(service|socket|timer|path|target|mount)$",
             "the name of a unit, such as munge.service")},
    {KEY(Description, users), VALUE_RECORD, FIELD_LIST | FIELD_SHORT_FORM,
     "With the system layout, the system users that it needs", user_fields},
    {KEY(Description, folders), VALUE_RECORD, FIELD_LIST | FIELD_SHORT_FORM,
     "With the system layout, folders to make and own", folder_fields},
    {KEY(Description, changelog), VALUE_RECORD, FIELD_LIST, "Entries for rpm's %changelog",
     changelog_fields},
    {KEY(Description, tests), VALUE_RECORD, EARLY_LIST | FIELD_SHORT_FORM,
     "Tests of the installed module", test_fields},
    {KEY(Description, constraints), VALUE_RECORD, 0, "What an OBS worker must have",
     constraints_fields},
    {KEY(Description, waive), VALUE_RECORD, FIELD_LIST, "Lint rules that do not apply",
     waiver_fields},
    {NULL},
};

#define ITEM_READER(Type, name)                                                                    \
    Type name##_item(const Node *node)                                                             \
    {                                                                                              \
        Type item = {0};                                                                           \
        schema_fill(node, name##_fields, &item);                                                   \
        return item;                                                                               \
    }

ITEM_READER(SourceItem, source)
ITEM_READER(PatchItem, patch)
ITEM_READER(UseItem, use)
ITEM_READER(SubpackageItem, subpackage)
ITEM_READER(SwitchItem, switch)
ITEM_READER(TestItem, test)
ITEM_READER(WaiverItem, waiver)
ITEM_READER(UserItem, user)
ITEM_READER(FolderItem, folder)
ITEM_READER(ChangelogItem, changelog)
ITEM_READER(Constraints, constraints)

static void default_to(Flag *flag, gboolean is_on)
{
    flag->is_on = flag->node ? flag->is_on : is_on;
}

/* These are the defaults that follow from other keys. */
Description description_from(const Node *tree)
{
    Description self = {0};
    schema_fill(tree, description_fields, &self);
    Build *build = &self.build;
    if (!self.description.node)
        self.description = self.summary;
    if (!self.module.help.node)
        self.module.help.text = self.description.text;
    if (self.supplies_mpi.node && !self.area.node)
        self.area.text = "mpi";
    if (self.supplies_mpi.node && !self.module.family.node)
        self.module.family.text = "MPI";
    if (self.supplies_compiler.node && !self.area.node)
        self.area.text = "compiler";
    if (self.supplies_compiler.node && !self.module.family.node)
        self.module.family.text = "compiler";
    if (description_is_system(&self))
        self.module.format.text = "none";
    default_to(&self.python, build_is_python(build));
    default_to(&build->untouched, g_str_equal(build->system.text, "external"));
    default_to(&build->keep_static, build->untouched.is_on);
    return self;
}

GDateTime *changelog_date_parse(const char *text)
{
    g_autofree char *noon = g_strconcat(text, "T12:00:00Z", NULL);
    return g_date_time_new_from_iso8601(noon, NULL);
}

gboolean description_is_system(const Description *description)
{
    return !g_strcmp0(description->layout.text, "system");
}

const char *description_supplied_family(const Description *description)
{
    return description->supplies_mpi.text ?: description->supplies_compiler.text;
}

gboolean build_is_python(const Build *build)
{
    return g_str_equal(build->system.text, "python") ||
           g_str_equal(build->system.text, "pyproject");
}

gboolean build_is_bundle(const Build *build)
{
    return g_str_equal(build->system.text, "bundle");
}
