/* The keys of a description. `make reference` writes their sentences to docs/reference/keys.md. */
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
    {KEY(Names, rpm), VALUE_LINE, NAME_FLAGS,
     "The RPM's name starts with this, and the families and `-ohpc` follow.", PATTERN_NAME_PART},
    {KEY(Names, module), VALUE_LINE, NAME_FLAGS, "Users load the module by this name.",
     PATTERN_NAME_PART},
    {KEY(Names, module_version), VALUE_LINE, 0,
     "The module has this version in place of the package's own.", PATTERN_NAME_PART},
    {KEY(Names, prefix), VALUE_LINE, NAME_FLAGS,
     "The folder that holds the version's folder has this name.", PATTERN_NAME_PART},
    {KEY(Names, variables), VALUE_LINE, NAME_FLAGS,
     "The module's variables `NAME_DIR`, `NAME_BIN`, `NAME_LIB` and `NAME_INC` start with this. By "
     "default it is the package's name in upper case.",
     PATTERN("^[A-Za-z_]\\w*$", "the name of a shell variable")},
    {NULL},
};

static const Field source_fields[] = {
    {KEY(SourceItem, location), VALUE_LINE, 0,
     "This is an address or the name of a local file, whichever it looks like.",
     PATTERN("^(?:[a-z]+://(?:[^\\s%]|%[0-9A-Fa-f]{2})+|(?![.-])[^\\s/%]+)$",
             "an address, or a file name with no folder; neither has a blank or an rpm macro")},
    {KEY(SourceItem, url), VALUE_URL, 0, "The file is downloaded from this address."},
    {KEY(SourceItem, mirrors), VALUE_URL, FIELD_LIST,
     "These are other addresses of the same file."},
    {KEY(SourceItem, sha256), VALUE_LINE, 0, "The file must have this SHA-256 checksum.",
     PATTERN_SHA256},
    {KEY(SourceItem, file), VALUE_FILE, 0,
     "A download or a git archive is saved under this name. Without `url` or `git`, it names a "
     "local file in the package's folder."},
    {KEY(SourceItem, git), VALUE_URL, 0,
     "`ohpcgen fetch` makes an archive of this git repository. Give `tag`, `commit` or both with "
     "it."},
    {KEY(SourceItem, tag), VALUE_LINE, 0, "The archive is made from this git tag.",
     PATTERN("^(?!-)(?:[\\w.+/-]|\\{\\{ *\\w+ *\\}\\})+$", "the name of a git tag")},
    {KEY(SourceItem, commit), VALUE_LINE, 0,
     "The archive is made from this commit, whose id is given in full. If the first source has a "
     "commit and no tag, the commit becomes part of the package's version.",
     PATTERN("^(?:[0-9a-f]{40}|[0-9a-f]{64})$", "a whole commit id in lower case")},
    {KEY(SourceItem, date), VALUE_LINE, 0,
     "This is the commit's date, such as 2024-10-21. It goes into the version before the commit, "
     "so that a later commit is an upgrade.",
     PATTERN("^\\d{4}-?\\d\\d-?\\d\\d$", "a date such as 2024-10-21"), .fallback = ""},
    {KEY(SourceItem, submodules), VALUE_FLAG, 0,
     "The archive includes the repository's submodules."},
    {KEY(SourceItem, unpack), VALUE_FLAG, 0,
     "This says whether `%prep` unpacks the file. By default only the first source is unpacked; "
     "any other is unpacked inside it."},
    {NULL},
};

static const Field patch_fields[] = {
    {KEY(PatchItem, file), VALUE_FILE, FIELD_REQUIRED,
     "This is the patch's file name in the package's folder."},
    {KEY(PatchItem, strip), VALUE_NUMBER, 0,
     "This many leading folders are stripped from the patch's paths, as with `patch -p`.",
     .fallback = "1"},
    {KEY(PatchItem, versions), VALUE_LINE, 0,
     "The patch is only for these versions of the package, such as `'>= 1.2, < 2'`.",
     PATTERN_VERSION_LIMITS, .fallback = ""},
    {"why", VALUE_PROSE, 0, "The reason for the patch becomes a comment in the spec."},
    {NULL},
};

const Field upstream_fields[] = {
    {KEY(Upstream, url), VALUE_URL, 0, "This page or folder links to the releases."},
    {KEY(Upstream, git), VALUE_URL, 0, "The tags of this git repository are the releases."},
    {KEY(Upstream, pypi), VALUE_NAME, 0, "The releases are those of this project on PyPI."},
    {KEY(Upstream, match), VALUE_TITLE, 0,
     "This regular expression picks the tags, or the last parts of links, that are releases. Its "
     "one group is the version, in which `1_2` and `1-2` are read as 1.2."},
    {KEY(Upstream, versions), VALUE_LINE, 0,
     "Only these releases count, such as `'< 5'` for a package that stays in one series. A package "
     "that has left the series is reported as unknown.",
     PATTERN_VERSION_LIMITS, .fallback = ""},
    {KEY(Upstream, skip), VALUE_FLAG, 0, "`ohpcgen outdated` passes over the package."},
    {NULL},
};

static const Field use_fields[] = {
    {KEY(UseItem, package), VALUE_LINE, FIELD_REQUIRED,
     "This names the package, with a version limit if it needs one: `cubelib >= 4.8.2`. It is "
     "looked up in the workspace, then in the setting `stack`, then in the catalogue.",
     PATTERN("^[A-Za-z0-9][A-Za-z0-9._+-]*(?:" DEPENDENCY_VERSION ")?$",
             "NAME or NAME >= VERSION")},
    {KEY(UseItem, variant), VALUE_NAME, 0, "This variant of the package is used."},
    {KEY(UseItem, subpackage), VALUE_NAME, 0,
     "This subpackage is required in place of the main RPM, such as `ib` for `ucx`."},
    {KEY_AS("for", UseItem, times), VALUE_CHOICE, FIELD_LIST,
     "`build` needs the package during the build, `run` requires it, and `module` requires it and "
     "has this package's module load it. The default is all three.",
     CHOICES("build", "run", "module")},
    {KEY(UseItem, level), VALUE_CHOICE, 0,
     "Give the package's level here when it comes from a repository and the workspace knows "
     "nothing of it.",
     .choices = level_names},
    {"why", VALUE_PROSE, 0, "The reason for the dependency becomes a comment in the spec."},
    {NULL},
};

/* clang-format off */
/* NOLINTBEGIN(bugprone-macro-parentheses): a member's name takes none */
#define PHASE(name, note) \
    {KEY_AS("before_" #name, Build, name.before), VALUE_SCRIPT, CONDITIONAL_LIST, \
     "This shell runs before the " #name " phase."}, \
    {KEY_AS(#name, Build, name.instead), VALUE_SCRIPT, CONDITIONAL_LIST, \
     "This shell runs instead of the usual " #name " phase."}, \
    {KEY_AS("after_" #name, Build, name.after), VALUE_SCRIPT, CONDITIONAL_LIST, \
     "This shell runs after the " #name " phase" note "."}
/* NOLINTEND(bugprone-macro-parentheses) */

#define RELATION(Type, name, help) \
    {KEY_AS(#name, Type, relations.name), VALUE_LINE, CONDITIONAL_LIST, help, PATTERN_DEPENDENCY}
#define RELATION_FIELDS(Type) \
    RELATION(Type, requires, "The software needs these packages of the distro to run. " \
                             "They are named as in `build_requires`."), \
    RELATION(Type, recommends, "These packages of the distro become rpm's Recommends."), \
    RELATION(Type, provides, "These become rpm's Provides, as written."), \
    RELATION(Type, conflicts, "These packages of the distro become rpm's Conflicts."), \
    RELATION(Type, obsoletes, "These become rpm's Obsoletes, as written."), \
    RELATION(Type, requires_pre, "The `pre` scriptlet needs these packages."), \
    RELATION(Type, requires_post, "The `post` scriptlet needs these packages."), \
    RELATION(Type, requires_preun, "The `preun` scriptlet needs these packages."), \
    RELATION(Type, requires_postun, "The `postun` scriptlet needs these packages."), \
    RELATION(Type, requires_posttrans, "The `posttrans` scriptlet needs these packages.")
/* clang-format on */

static const Field build_fields[] = {
    {KEY(Build, system), VALUE_NAME, 0,
     "Every description must name its build system: `autotools`, `cmake`, `meson`, `make`, "
     "`python`, `pyproject`, `script`, `bundle`, `external`, or one that the workspace's templates "
     "add.",
     .fallback = ""},
    {KEY(Build, dir), VALUE_LINE, 0, "The build runs in this folder of the source.",
     PATTERN_RELATIVE_PATH},
    {KEY(Build, env), VALUE_LINE, CONDITIONAL_LIST,
     "Each item is `NAME=VALUE`, and is exported in every phase after prep.", PATTERN_ASSIGNMENT},
    {KEY_AS("args", Build, configure.args), VALUE_LINE, CONDITIONAL_LIST | FIELD_SHELL_WORDS,
     "Each item is one argument for the configure phase. Shell variables expand in it, and an item "
     "with quotes of its own is shell as typed."},
    {KEY_AS("compile_args", Build, compile.args), VALUE_LINE, CONDITIONAL_LIST | FIELD_SHELL_WORDS,
     "Each item is one argument for the compile phase."},
    {KEY_AS("install_args", Build, install.args), VALUE_LINE, CONDITIONAL_LIST | FIELD_SHELL_WORDS,
     "Each item is one argument for the install phase."},
    {KEY(Build, autoreconf), VALUE_FLAG, 0,
     "`configure` is made again with autoreconf first, and the autotools are added to the build's "
     "dependencies."},
    {KEY(Build, parallel), VALUE_FLAG, 0, "Set this to `false` to compile on one core.",
     .fallback = "true"},
    {KEY(Build, self_test), VALUE_FLAG, 0, "`%check` runs the build system's own tests."},
    {KEY(Build, keep_static), VALUE_FLAG, 0,
     "A static library is kept even when it has a shared twin. Libtool's `.la` files are removed "
     "either way."},
    {KEY(Build, untouched), VALUE_FLAG, 0,
     "The installed files are shipped byte for byte, as a vendor's binaries need: nothing is "
     "stripped, relinked or removed. This is the default for the build system `external`."},
    PHASE(prep, ", when the patches have been applied"),
    PHASE(configure, ""),
    PHASE(compile, ""),
    PHASE(install, ""),
    PHASE(check, ""),
    {NULL},
};

static const Field module_fields[] = {
    {KEY(Module, format), VALUE_CHOICE, 0,
     "`tcl` works with Lmod and Environment Modules, `lua` only with Lmod, and `none` writes no "
     "modulefile. The default is the workspace's `module_format`.",
     CHOICES("tcl", "lua", "none")},
    {KEY(Module, family), VALUE_LINE, 0,
     "Only one module of this family can be loaded at a time. A compiler's family is `compiler` by "
     "default, and an MPI's is `MPI`.",
     PATTERN("^[A-Za-z_]\\w*$", "a name of letters, digits and _")},
    {KEY_AS("default", Module, is_default), VALUE_FLAG, 0,
     "The module's bare name loads this version, and not the newest."},
    {KEY(Module, help), VALUE_PROSE, 0,
     "`module help` shows this text. The default is the description."},
    {KEY(Module, env), VALUE_LINE, CONDITIONAL_LIST,
     "Each item is `NAME=VALUE`, a variable that the module sets.", PATTERN_ASSIGNMENT},
    {KEY(Module, prepend), VALUE_LINE, CONDITIONAL_LIST,
     "Each item is `NAME=FOLDER`, and puts the folder first in that search path. A relative folder "
     "is below the prefix, and the build fails if it is not there.",
     PATTERN("^[A-Za-z_]\\w*=.", "NAME=FOLDER")},
    {KEY(Module, lines), VALUE_SCRIPT, CONDITIONAL_LIST,
     "The modulefile ends with this Tcl or Lua, such as `conflict other`."},
    {NULL},
};

static const Field external_fields[] = {
    {KEY(External, root), VALUE_LINE, FIELD_CONDITIONAL | FIELD_BEFORE_ROOT,
     "The site has installed the software in this folder; a condition needs a last `else`. "
     "`--define 'site_root PATH'` overrides it.",
     PATTERN("^(?=/)" PATH_PARTS, "an absolute path with no blank, wildcard or '..'")},
    {KEY(External, links), VALUE_LINE, CONDITIONAL_LIST,
     "These files and folders below `root` are linked into the prefix. They cannot have wildcards.",
     PATTERN_RELATIVE_PATH},
    {KEY(External, must_exist), VALUE_LINE, CONDITIONAL_LIST,
     "The software does not work without these files below `root`. The module refuses to load when "
     "one is missing, and names it.",
     PATTERN_RELATIVE_PATH},
    {KEY(External, mounted), VALUE_CHOICE, 0,
     "With `always`, the default, a missing file or link target fails the build. Use `run` when "
     "the build machine lacks the tree, and the build does not look.",
     CHOICES("always", "run")},
    {KEY(External, sonames), VALUE_LINE, CONDITIONAL_LIST,
     "The RPM provides these 64-bit libraries, such as `libfoo.so.1`.",
     PATTERN("^[\\w+-][\\w.+-]*\\.so[\\w.]*$", "a soname such as libfoo.so.1")},
    {NULL},
};

static const Field scram_fields[] = {
    {KEY(Scram, name), VALUE_NAME, 0, "The tool has this name. The default is the package's."},
    {KEY(Scram, libs), VALUE_NAME, FIELD_LIST,
     "Users of the tool link these libraries, which are named without `lib` and `.so`."},
    {KEY(Scram, uses), VALUE_NAME, FIELD_LIST,
     "The tool needs these other tools. The default is the items of `uses` that have no "
     "condition."},
    {KEY(Scram, folders), VALUE_CHOICE, FIELD_LIST,
     "The tool has these folders. The default is `bin`, `lib` and `include`.",
     CHOICES("bin", "lib", "lib64", "include")},
    {KEY(Scram, flags), VALUE_TITLE, FIELD_LIST,
     "Each item is `NAME=VALUE`, and becomes a SCRAM flag.", PATTERN_ASSIGNMENT},
    {NULL},
};

static const Field scriptlet_fields[] = {
    {"pre", VALUE_SCRIPT, CONDITIONAL_LIST, "This runs before the package is installed."},
    {"post", VALUE_SCRIPT, CONDITIONAL_LIST, "This runs after the package is installed."},
    {"preun", VALUE_SCRIPT, CONDITIONAL_LIST,
     "This runs before the package is removed, and on an upgrade too."},
    {"postun", VALUE_SCRIPT, CONDITIONAL_LIST,
     "This runs after the package is removed, and on an upgrade too."},
    {"posttrans", VALUE_SCRIPT, CONDITIONAL_LIST,
     "This runs at the end of the transaction that installs the package."},
    {NULL},
};

static const Field subpackage_fields[] = {
    {KEY(SubpackageItem, name), VALUE_NAME, FIELD_REQUIRED,
     "This follows the package's name: `ib` gives `ucx-ib`."},
    {KEY(SubpackageItem, summary), VALUE_TITLE, FIELD_REQUIRED,
     "This says in one line what the subpackage is."},
    {KEY(SubpackageItem, description), VALUE_PROSE, 0,
     "This says more about the subpackage. The default is its summary."},
    {KEY(SubpackageItem, files), VALUE_LINE, CONDITIONAL_LIST | FIELD_REQUIRED,
     "The subpackage takes these files from the main package. A relative path is below the "
     "prefix."},
    {KEY(SubpackageItem, noarch), VALUE_FLAG, 0,
     "One RPM of the subpackage serves every architecture."},
    {KEY(SubpackageItem, scriptlets), VALUE_RECORD, 0,
     "The subpackage has these scriptlets, with the same keys as the package's own.",
     scriptlet_fields},
    RELATION_FIELDS(SubpackageItem),
    {NULL},
};

#define PATTERN_USER PATTERN("^[a-z_][a-z0-9_-]{0,31}$", "a user's name in lower case")
#define PATTERN_ABSOLUTE_PATH                                                                      \
    PATTERN("^(?=/.)" PATH_PARTS, "an absolute path with no blank, wildcard or '..'")

static const Field user_fields[] = {
    {KEY(UserItem, name), VALUE_LINE, FIELD_REQUIRED,
     "The user has this name, and so has its group.", PATTERN_USER},
    {KEY(UserItem, home), VALUE_LINE, 0,
     "This is the user's home folder. It is not made, so list it in `folders` if it must exist.",
     PATTERN_ABSOLUTE_PATH, .fallback = "/"},
    {KEY(UserItem, description), VALUE_TITLE, 0,
     "This says what the user is for, and cannot hold a colon.",
     PATTERN("^[^:]*$", "text with no colon")},
    {NULL},
};

static const Field folder_fields[] = {
    {KEY(FolderItem, path), VALUE_LINE, FIELD_REQUIRED, "This is the folder's absolute path.",
     PATTERN_ABSOLUTE_PATH},
    {KEY(FolderItem, mode), VALUE_LINE, 0, "The folder has these permissions.",
     PATTERN("^[0-7]{3,4}$", "a mode such as 0700"), .fallback = "0755"},
    {KEY(FolderItem, owner), VALUE_LINE, 0,
     "The folder belongs to this user, and to the group of the same name.", PATTERN_USER,
     .fallback = "root"},
    {NULL},
};

static const Field changelog_fields[] = {
    {KEY(ChangelogItem, date), VALUE_LINE, FIELD_REQUIRED,
     "This is the day of the change, such as 2024-10-21.",
     PATTERN("^\\d{4}-\\d\\d-\\d\\d$", "a date such as 2024-10-21")},
    {KEY(ChangelogItem, author), VALUE_TITLE, FIELD_REQUIRED,
     "This is the name and mail address of the one who made the change."},
    {KEY(ChangelogItem, version), VALUE_TITLE, 0,
     "This is the version and release that the change gave."},
    {KEY(ChangelogItem, changes), VALUE_TITLE, FIELD_LIST | FIELD_REQUIRED,
     "Each item is one line of the entry."},
    {NULL},
};

static const Field switch_fields[] = {
    {KEY_AS("default", SwitchItem, by_default), VALUE_FLAG, FIELD_REQUIRED,
     "This says whether the switch is on when neither `--with` nor `--without` names it."},
    {KEY(SwitchItem, why), VALUE_PROSE, 0,
     "The reason for the switch becomes a comment in the spec."},
    {NULL},
};

static const Field test_fields[] = {
    {KEY(TestItem, run), VALUE_SCRIPT, FIELD_REQUIRED,
     "`bash -e` runs this in an empty folder, with the compiler, the MPI and the package's module "
     "loaded."},
    {KEY(TestItem, name), VALUE_TITLE, 0, "Reports call the test by this name."},
    {NULL},
};

#define SIZE .pattern = "^[1-9][0-9]{0,11} ?[KMGT](i?B)?$", .pattern_help = "a size such as 8G"

static const char *const sandboxes[] = {"chroot", "kvm",  "lxc", "xen",
                                        "secure", "qemu", "zvm", NULL};

/* clang-format off */
#define WORKER_FIELDS \
    {KEY(Constraints, disk), VALUE_LINE, 0, \
     "The worker has at least this much disk space, such as `20G`.", SIZE}, \
    {KEY(Constraints, memory), VALUE_LINE, 0, \
     "The worker has at least this much memory, swap included.", SIZE}, \
    {KEY(Constraints, physical_memory), VALUE_LINE, 0, \
     "The worker has at least this much memory without swap.", SIZE}, \
    {KEY(Constraints, processors), VALUE_NUMBER, 0, \
     "The worker has at least this many processors."}, \
    {KEY(Constraints, jobs), VALUE_NUMBER, 0, \
     "The worker allows at least this many parallel jobs."}, \
    {KEY(Constraints, cpu_flags), VALUE_NAME, FIELD_LIST, \
     "The worker's processor has these flags, such as `avx2`."}, \
    {KEY(Constraints, host_labels), VALUE_NAME, FIELD_LIST, "The worker has these labels."}, \
    {KEY(Constraints, sandbox), VALUE_CHOICE, 0, \
     "The worker builds in this kind of sandbox. `ohpcgen push` refuses `qemu` and `zvm`, as " \
     "OBS's front end would.", .choices = sandboxes}, \
    {KEY_AS("linux", Constraints, kernel), VALUE_NAME, 0, \
     "The worker's kernel has at least this version."}
/* clang-format on */

static const Field worker_fields[] = {WORKER_FIELDS, {NULL}};

static const Field constraints_fields[] = {
    WORKER_FIELDS,
    {KEY(Constraints, arch), VALUE_RECORD, FIELD_TABLE,
     "Under an architecture's name go the keys above that differ there, as in `arch: {aarch64: "
     "{memory: 16G}}`.",
     .fields = worker_fields},
    {NULL},
};

const Field waiver_fields[] = {
    {KEY(WaiverItem, rule), VALUE_NAME, FIELD_REQUIRED,
     "This names the rule, as `ohpcgen lint --rules` lists it."},
    {KEY(WaiverItem, reason), VALUE_PROSE, FIELD_REQUIRED,
     "This says why the rule's findings are acceptable here."},
    {KEY(WaiverItem, package), VALUE_NAME, FIELD_LIST,
     "The waiver is for these packages only, and by default for all. This key is for "
     "`ohpcgen.yaml`."},
    {KEY(WaiverItem, about), VALUE_LINE, 0,
     "Only the findings whose message holds this text are waived."},
    {NULL},
};

/* Places in the table below. */
enum {
    FIRST_OF_A_VARIANT = 4,
    FIRST_OF_THE_PACKAGE = 7
};

const Field description_fields[] = {
    {"format", VALUE_CHOICE, 0, "This is the version of the file's format, which may be left out.",
     CHOICES("1")},
    {"extends", VALUE_NAME, FIELD_GIVES_BASE,
     "The description starts from this other one, and so needs none of the required keys. In a "
     "file of the same name it means the catalogue's."},
    {"variants", VALUE_RECORD, FIELD_TABLE | FIELD_PARTIAL,
     "Each entry is another build with a spec of its own. It holds the keys of a description that "
     "differ, and may hold `add`, `remove` and `sha256`.",
     description_fields + FIRST_OF_A_VARIANT},
    {"versions", VALUE_RECORD, FIELD_TABLE | FIELD_PARTIAL | FIELD_SHORT_FORM,
     "Each entry is another version that installs beside this one. It holds the checksum of that "
     "version's first source, or the keys that differ.",
     description_fields + FIRST_OF_A_VARIANT},
    {"sha256", VALUE_LINE, 0,
     "This replaces the checksum of the first source, where a variant, a version or an extending "
     "description has another file.",
     PATTERN_SHA256},
    {"add", VALUE_RECORD, FIELD_PARTIAL,
     "This has the shape of a description, and its items go at the end of the inherited lists.",
     description_fields + FIRST_OF_THE_PACKAGE},
    {"remove", VALUE_ANY, 0,
     "This has the shape of a description, and names the inherited items and keys to take out. It "
     "is an error if one is not there."},
    {KEY(Description, name), VALUE_NAME, FIELD_REQUIRED,
     "This is the software's name, from which the RPM, the module and the prefix take theirs."},
    {KEY(Description, suffix), VALUE_NAME, 0,
     "This lets a second build stand beside another of the same name. The package and its file are "
     "then called `NAME-SUFFIX`, and the module is `NAME/VERSION-SUFFIX`."},
    {KEY(Description, version), VALUE_LINE, FIELD_REQUIRED,
     "Write the version as upstream spells it. ohpcgen makes rpm's Version from it, so that a "
     "pre-release sorts before its release.",
     PATTERN_VERSION, .fallback = "0"},
    {KEY(Description, epoch), VALUE_NUMBER, 0,
     "This is rpm's Epoch, which lets a lower version be an upgrade."},
    {KEY(Description, release), VALUE_LINE, 0,
     "This is rpm's Release. The dist tag is added to it.",
     PATTERN("^[A-Za-z0-9][A-Za-z0-9._]*$", "a release such as 1 or 2.1"), .fallback = "1"},
    {KEY(Description, summary), VALUE_TITLE, FIELD_REQUIRED,
     "This says in one line what the software is."},
    {KEY(Description, description), VALUE_PROSE, 0,
     "This says more about the software. The default is the summary."},
    {KEY(Description, license), VALUE_TITLE, FIELD_REQUIRED,
     "This is the software's licence, as an SPDX expression.", .is_plain = TRUE},
    {KEY(Description, url), VALUE_URL, FIELD_REQUIRED, "This is the software's home page."},
    {KEY(Description, group), VALUE_NAME, FIELD_REQUIRED,
     "This is the part of the stack that OpenHPC would list it under, such as `io-libs` or "
     "`perf-tools`."},
    {KEY(Description, level), VALUE_CHOICE, FIELD_REQUIRED,
     "A `standalone` package is built once for each distro and architecture. One of level "
     "`compiler` is built with each compiler, and one of level `mpi` with each pair of compiler "
     "and MPI.",
     .choices = level_names},
    {KEY(Description, only), VALUE_CONDITION, FIELD_BEFORE_ROOT | FIELD_SEEN_BY_OTHERS,
     "The package is built only where this condition holds, such as `arch == x86_64`."},
    {KEY(Description, layout), VALUE_CHOICE, 0,
     "`stack` installs below `/opt/ohpc/pub`, with a module. `system` installs in the distro's own "
     "folders with no module, as a daemon needs.",
     CHOICES("stack", "system"), .fallback = "stack"},
    {KEY(Description, supplies_compiler), VALUE_NAME, 0,
     "The package is this compiler family, such as `gnu14`, and its module opens the modules built "
     "with it. The family must be a defined target, and the level `standalone`."},
    {KEY(Description, supplies_mpi), VALUE_NAME, 0,
     "The package is this MPI family, such as `openmpi5`, and its module opens the modules built "
     "with it. The family must be a defined target, and the level `compiler`."},
    {KEY(Description, names), VALUE_RECORD, 0,
     "These keys rename the RPM, the module or the prefix, where `name` and `version` do not fit. "
     "A condition here may test the distro, the architecture or a family.",
     names_fields},
    {KEY(Description, area), VALUE_CHOICE, 0,
     "The package installs in this folder of the stack. A compiler goes in `compiler` by default, "
     "and an MPI in `mpi`.",
     CHOICES("libs", "utils", "apps", "compiler", "mpi", "admin"), .fallback = "libs"},
    {KEY(Description, install_dir), VALUE_LINE, 0,
     "This replaces the usual prefix below the area's folder, as in "
     "`mpich-ofi-{{compiler}}-ohpc/{{version}}`. It must name the families that the package is "
     "built for.",
     PATTERN("^(?![/-]|.*\\{\\{ *(?:prefix|staged|destdir|jobs) *\\}\\})" PATH_PARTS,
             "a path below the area's folder, such as tool/{{version}}")},
    {KEY(Description, noarch), VALUE_FLAG, 0, "One RPM serves every architecture."},
    {KEY(Description, python), VALUE_FLAG, 0,
     "The package needs the stack's Python. The build systems `python` and `pyproject` imply "
     "this."},
    {KEY(Description, switches), VALUE_RECORD, FIELD_TABLE | FIELD_SHORT_FORM,
     "Each entry is a choice that `--with NAME` and `--without NAME` make, and that the condition "
     "`with(NAME)` tests.",
     switch_fields},
    {KEY(Description, conditions), VALUE_CONDITION, FIELD_TABLE,
     "Each entry gives a name to a condition, which other conditions can then use as a word."},
    {KEY(Description, macros), VALUE_LINE, EARLY_LIST,
     "Each item is `NAME BODY`, and becomes a `%global`.", PATTERN_MACRO},
    {KEY(Description, sources), VALUE_RECORD, EARLY_LIST | FIELD_SHORT_FORM,
     "These are the files to build from. A condition on the first item chooses the main source, as "
     "by family.",
     source_fields},
    {KEY(Description, upstream), VALUE_RECORD, 0,
     "These keys tell `ohpcgen outdated` where to look for releases, when the first source's "
     "address does not lead there.",
     upstream_fields},
    {KEY(Description, source_dir), VALUE_LINE, 0,
     "The first source unpacks to this folder, which is `NAME-VERSION` by default. Write `.` for "
     "an archive that has no top folder.",
     PATTERN("^(?:\\.$|(?![/-])" PATH_PARTS ")", "a relative path, or '.' when there is none")},
    {KEY(Description, patches), VALUE_RECORD, CONDITIONAL_LIST | FIELD_SHORT_FORM,
     "These patches are applied in order. Every spec declares them all, so that one source package "
     "serves every target, and a condition decides only whether one is applied.",
     patch_fields},
    {KEY(Description, uses), VALUE_RECORD, EARLY_LIST | FIELD_SHORT_FORM,
     "These are the packages of the stack that this one needs. One item gives BuildRequires, "
     "Requires, `module load` and `depends-on`, with the right families in the name.",
     use_fields},
    {KEY(Description, build_requires), VALUE_LINE, EARLY_LIST,
     "The build needs these packages of the distro. Write one to an item, by EL's names, which the "
     "setting `system_packages` translates for other distros.",
     PATTERN_DEPENDENCY},
    {KEY(Description, build_conflicts), VALUE_LINE, EARLY_LIST,
     "The build root must not have these packages, as with rpm's BuildConflicts.",
     PATTERN_DEPENDENCY},
    {KEY(Description, build_ignore), VALUE_NAME, EARLY_LIST,
     "OBS leaves these packages out of the build root."},
    RELATION_FIELDS(Description),
    {KEY(Description, requires_exclude), VALUE_TITLE, CONDITIONAL_LIST,
     "rpm drops the automatic Requires that match one of these regular expressions."},
    {KEY(Description, provides_exclude), VALUE_TITLE, CONDITIONAL_LIST,
     "rpm drops the automatic Provides that match one of these regular expressions."},
    {KEY(Description, build), VALUE_RECORD, FIELD_REQUIRED,
     "These keys say how the software is built. The phases are prep, configure, compile, install "
     "and check.",
     build_fields},
    {KEY(Description, external), VALUE_RECORD, 0,
     "These keys go with the build system `external`, which links to software that the site has "
     "installed. It needs `root`, `links` and `must_exist`.",
     external_fields},
    {KEY(Description, module), VALUE_RECORD, 0,
     "These keys add to the modulefile, which has the usual search paths and variables already.",
     module_fields},
    {KEY(Description, scram), VALUE_RECORD, 0,
     "These keys shape the tool file that `ohpcgen spec --scram` writes for CMS's build tool "
     "SCRAM.",
     scram_fields},
    {KEY(Description, docs), VALUE_LINE, CONDITIONAL_LIST,
     "These files of the source are shipped as documentation. Those named like `COPYING`, "
     "`COPYRIGHT`, `LICENSE`, `NOTICE` or `EULA` become `%license`."},
    {KEY(Description, license_files), VALUE_LINE, CONDITIONAL_LIST,
     "These files of the source are licences too, whatever their names. The default style of spec "
     "installs licences in `/opt/ohpc/pub/doc/licenses`."},
    {KEY(Description, files), VALUE_LINE, CONDITIONAL_LIST,
     "These are more lines for `%files`, which has all of `/opt/ohpc/pub` already. rpmbuild "
     "therefore warns of a line for a file in there, such as a `%config` one, but obeys it."},
    {KEY(Description, subpackages), VALUE_RECORD, EARLY_LIST,
     "Each item is a part of the package that is shipped as an RPM of its own.", subpackage_fields},
    {KEY(Description, scriptlets), VALUE_RECORD, 0,
     "rpm runs this shell when it installs or removes the package.", scriptlet_fields},
    {KEY(Description, devel), VALUE_FLAG, 0,
     "Headers, unversioned links, static libraries, pkg-config and CMake files and section 3 of "
     "the manual go in `NAME-devel-ohpc`. The package also runs ldconfig."},
    {KEY(Description, services), VALUE_LINE, FIELD_LIST,
     "The build must install these systemd units in `{{unitdir}}`. The distro's own macros enable, "
     "stop and restart them.",
     PATTERN("^[A-Za-z0-9][\\w.@-]*\\.(service|socket|timer|path|target|mount)$",
             "the name of a unit, such as munge.service")},
    {KEY(Description, users), VALUE_RECORD, FIELD_LIST | FIELD_SHORT_FORM,
     "These system users are made when the package is installed, and stay when it is removed.",
     user_fields},
    {KEY(Description, folders), VALUE_RECORD, FIELD_LIST | FIELD_SHORT_FORM,
     "The package makes and owns these folders.", folder_fields},
    {KEY(Description, changelog), VALUE_RECORD, FIELD_LIST,
     "These are the entries of rpm's `%changelog`, in any order.", changelog_fields},
    {KEY(Description, tests), VALUE_RECORD, EARLY_LIST | FIELD_SHORT_FORM,
     "`ohpcgen build` runs these tests against the installed package. They are no part of the "
     "spec.",
     test_fields},
    {KEY(Description, constraints), VALUE_RECORD, 0,
     "An OBS worker must meet these to build the package. `ohpcgen push` writes them to "
     "`_constraints`.",
     constraints_fields},
    {KEY(Description, waive), VALUE_RECORD, FIELD_LIST,
     "Each item keeps one lint rule from reporting this package.", waiver_fields},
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
