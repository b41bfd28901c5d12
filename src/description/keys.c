/* The keys of a description. docs/descriptions.md explains them. */
#include "document/patterns.h"
#include "document/schema.h"
#include "target/target.h"

#define EARLY_LIST (CONDITIONAL_LIST | FIELD_BEFORE_ROOT)
#define NAME_FLAGS (FIELD_CONDITIONAL | FIELD_BEFORE_ROOT | FIELD_SEEN_BY_OTHERS)

#define PATTERN_NAME_PART                                                                          \
    PATTERN("^(?![.+-])(?:[A-Za-z0-9._+-]|\\{\\{ *\\w+ *\\}\\})+$",                                \
            "a name of ASCII letters, digits, . _ + - and placeholders")
#define PATTERN_ASSIGNMENT PATTERN("^[A-Za-z_]\\w*=", "NAME=VALUE")
#define PATH_PARTS                                                                                 \
    "(?!(?:.*/)?\\.\\.?(?:/|$))(?:[A-Za-z0-9._+/-]|[^\\x00-\\xa0]|\\{\\{ *\\w+ *\\}\\})+$"
#define PATTERN_RELATIVE_PATH                                                                      \
    PATTERN("^(?![/-])" PATH_PARTS, "a relative path with no blank, wildcard or '..'")

const Field names_fields[] = {
    {"rpm", VALUE_LINE, NAME_FLAGS, "The RPM's name before its families", PATTERN_NAME_PART},
    {"module", VALUE_LINE, NAME_FLAGS, "The module's name", PATTERN_NAME_PART},
    {"module_version", VALUE_LINE, 0, "The module's version", PATTERN_NAME_PART},
    {"prefix", VALUE_LINE, NAME_FLAGS, "The folder above the version's", PATTERN_NAME_PART},
    {"variables", VALUE_LINE, NAME_FLAGS, "The start of the module's _DIR, _BIN, _LIB and _INC",
     PATTERN("^[A-Za-z_]\\w*$", "the name of a shell variable")},
    {NULL},
};

static const Field source_fields[] = {
    {"location", VALUE_LINE, 0, "An address, or the name of a local file; the short form",
     PATTERN("^(?:[a-z]+://(?:[^\\s%]|%[0-9A-Fa-f]{2})+|(?![.-])[^\\s/%]+)$",
             "an address, or a file name with no folder; neither has a blank or an rpm macro")},
    {"url", VALUE_URL, 0, "Where to download it"},
    {"mirrors", VALUE_URL, FIELD_LIST, "Other addresses of the same file"},
    {"sha256", VALUE_LINE, 0, "Its checksum",
     PATTERN("^[0-9A-Fa-f]{64}$", "64 hexadecimal digits")},
    {"file", VALUE_FILE, 0, "The name to save it under; alone, a local file"},
    {"git", VALUE_URL, 0, "A git repository to make the archive from"},
    {"tag", VALUE_LINE, 0, "The git tag",
     PATTERN("^(?!-)(?:[\\w.+/-]|\\{\\{ *\\w+ *\\}\\})+$", "the name of a git tag")},
    {"commit", VALUE_LINE, 0, "The git commit; without a tag, the package is a snapshot",
     PATTERN("^(?:[0-9a-f]{40}|[0-9a-f]{64})$", "a whole commit id in lower case")},
    {"date", VALUE_LINE, 0, "The commit's date, which puts snapshots in order",
     PATTERN("^\\d{4}-?\\d\\d-?\\d\\d$", "a date such as 2024-10-21")},
    {"submodules", VALUE_FLAG, 0, "Whether the archive includes git submodules"},
    {"unpack", VALUE_FLAG, 0, "Whether %prep unpacks it (default: only the first source)"},
    {NULL},
};

static const Field patch_fields[] = {
    {"file", VALUE_FILE, FIELD_REQUIRED, "A local file"},
    {"strip", VALUE_NUMBER, 0, "patch's -p (default 1)"},
    {"versions", VALUE_LINE, 0, "The versions that it is for: '>= 1.2, < 2'",
     PATTERN("^(?:<=|>=|==|=|<|>)\\s*[\\w.+~-]+(?:\\s*,\\s*(?:<=|>=|==|=|<|>)\\s*[\\w.+~-]+)*$",
             "comparisons such as '>= 1.2, < 2'")},
    {"why", VALUE_PROSE, 0, "Becomes a comment"},
    {NULL},
};

static const Field use_fields[] = {
    {"package", VALUE_LINE, FIELD_REQUIRED, "A package of the stack, with a version limit if any",
     PATTERN("^[A-Za-z0-9][A-Za-z0-9._+-]*(?:" DEPENDENCY_VERSION ")?$",
             "NAME or NAME >= VERSION")},
    {"variant", VALUE_NAME, 0, "One of its variants"},
    {"subpackage", VALUE_NAME, 0, "One of its subpackages"},
    {"for", VALUE_CHOICE, FIELD_LIST, "When it is needed (default: all three)",
     CHOICES("build", "run", "module")},
    {"level", VALUE_CHOICE, 0, "Its level, when the workspace does not know it",
     .choices = level_names},
    {"why", VALUE_PROSE, 0, "Becomes a comment"},
    {NULL},
};

#define PHASE(name)                                                                                \
    {"before_" name, VALUE_SCRIPT, CONDITIONAL_LIST, "Shell to run before the " name " phase"},    \
        {name, VALUE_SCRIPT, CONDITIONAL_LIST, "Shell to run instead of the " name " phase"},      \
    {                                                                                              \
        "after_" name, VALUE_SCRIPT, CONDITIONAL_LIST, "Shell to run after the " name " phase"     \
    }

static const Field build_fields[] = {
    {"system", VALUE_NAME, 0,
     "autotools, cmake, meson, make, python, pyproject, script, bundle or external"},
    {"dir", VALUE_LINE, 0, "The folder of the source to build in", PATTERN_RELATIVE_PATH},
    {"env", VALUE_LINE, CONDITIONAL_LIST, "Variables for every phase after prep",
     PATTERN_ASSIGNMENT},
    {"args", VALUE_LINE, CONDITIONAL_LIST, "Arguments for the configure phase"},
    {"compile_args", VALUE_LINE, CONDITIONAL_LIST, "Arguments for the compile phase"},
    {"install_args", VALUE_LINE, CONDITIONAL_LIST, "Arguments for the install phase"},
    {"autoreconf", VALUE_FLAG, 0, "Whether to remake configure first"},
    {"parallel", VALUE_FLAG, 0, "Whether to compile on every core (default true)"},
    {"self_test", VALUE_FLAG, 0, "Whether %check runs the build system's tests"},
    {"keep_static", VALUE_FLAG, 0, "Whether to keep static libraries that have a shared twin"},
    {"untouched", VALUE_FLAG, 0, "Whether to ship the installed files exactly as they are"},
    PHASE("prep"),
    PHASE("configure"),
    PHASE("compile"),
    PHASE("install"),
    PHASE("check"),
    {NULL},
};

static const Field module_fields[] = {
    {"format", VALUE_CHOICE, 0, "The modulefile's language", CHOICES("tcl", "lua", "none")},
    {"family", VALUE_LINE, 0, "Modules of one family exclude each other",
     PATTERN("^[A-Za-z_]\\w*$", "a name of letters, digits and _")},
    {"help", VALUE_PROSE, 0, "What 'module help' shows (default: the description)"},
    {"env", VALUE_LINE, CONDITIONAL_LIST, "Variables to set", PATTERN_ASSIGNMENT},
    {"prepend", VALUE_LINE, CONDITIONAL_LIST,
     "Folders to put first in a search path; a relative one is below the prefix",
     PATTERN("^[A-Za-z_]\\w*=.", "NAME=FOLDER")},
    {NULL},
};

static const Field external_fields[] = {
    {"root", VALUE_LINE, FIELD_CONDITIONAL | FIELD_BEFORE_ROOT, "Where the site has installed it",
     PATTERN("^(?=/)" PATH_PARTS, "an absolute path with no blank, wildcard or '..'")},
    {"links", VALUE_LINE, CONDITIONAL_LIST, "The files and folders to link into the prefix",
     PATTERN_RELATIVE_PATH},
    {"must_exist", VALUE_LINE, CONDITIONAL_LIST, "The files without which it does not work",
     PATTERN_RELATIVE_PATH},
    {"mounted", VALUE_CHOICE, 0, "Whether the tree is there always, or only at run time",
     CHOICES("always", "run")},
    {"sonames", VALUE_LINE, CONDITIONAL_LIST, "The 64-bit libraries to provide",
     PATTERN("^[\\w+-][\\w.+-]*\\.so[\\w.]*$", "a soname such as libfoo.so.1")},
    {NULL},
};

static const Field scram_fields[] = {
    {"name", VALUE_NAME, 0, "The tool's name (default: the package's)"},
    {"libs", VALUE_NAME, FIELD_LIST, "Libraries to link, without lib and .so"},
    {"uses", VALUE_NAME, FIELD_LIST, "Tools that it needs (default: from 'uses')"},
    {"folders", VALUE_CHOICE, FIELD_LIST, "The folders that it has (default: bin, lib, include)",
     CHOICES("bin", "lib", "lib64", "include")},
    {"flags", VALUE_TITLE, FIELD_LIST, "SCRAM flags", PATTERN_ASSIGNMENT},
    {NULL},
};

#define RELATION_FIELDS                                                                            \
    {"requires", VALUE_LINE, CONDITIONAL_LIST, "System packages needed to run",                    \
     PATTERN_DEPENDENCY},                                                                          \
        {"recommends", VALUE_LINE, CONDITIONAL_LIST, "rpm's Recommends", PATTERN_DEPENDENCY},      \
        {"provides", VALUE_LINE, CONDITIONAL_LIST, "rpm's Provides", PATTERN_DEPENDENCY},          \
        {"conflicts", VALUE_LINE, CONDITIONAL_LIST, "rpm's Conflicts", PATTERN_DEPENDENCY},        \
    {                                                                                              \
        "obsoletes", VALUE_LINE, CONDITIONAL_LIST, "rpm's Obsoletes", PATTERN_DEPENDENCY           \
    }

static const Field subpackage_fields[] = {
    {"name", VALUE_NAME, FIELD_REQUIRED, "What follows the package's name: 'ib' for ucx-ib"},
    {"summary", VALUE_TITLE, FIELD_REQUIRED, "One line about it"},
    {"description", VALUE_PROSE, 0, "More about it (default: the summary)"},
    {"files", VALUE_LINE, CONDITIONAL_LIST | FIELD_REQUIRED,
     "The files that it takes from the main package; a relative one is below the prefix"},
    RELATION_FIELDS,
    {NULL},
};

static const Field scriptlet_fields[] = {
    {"pre", VALUE_SCRIPT, CONDITIONAL_LIST, "rpm's %pre"},
    {"post", VALUE_SCRIPT, CONDITIONAL_LIST, "rpm's %post"},
    {"preun", VALUE_SCRIPT, CONDITIONAL_LIST, "rpm's %preun"},
    {"postun", VALUE_SCRIPT, CONDITIONAL_LIST, "rpm's %postun"},
    {NULL},
};

static const Field switch_fields[] = {
    {"default", VALUE_FLAG, FIELD_REQUIRED, "Whether it is on without --with or --without"},
    {"why", VALUE_PROSE, 0, "Becomes a comment"},
    {NULL},
};

static const Field test_fields[] = {
    {"run", VALUE_SCRIPT, FIELD_REQUIRED, "Shell to run with the module loaded"},
    {"name", VALUE_TITLE, 0, "What reports call it"},
    {NULL},
};

/* A variant may hold all but the first two. */
const Field description_fields[] = {
    {"format", VALUE_CHOICE, 0, "The version of this file's format", CHOICES("1")},
    {"variants", VALUE_RECORD, FIELD_TABLE | FIELD_PARTIAL,
     "Other builds, each with the keys that differ", description_fields + 2},
    {"name", VALUE_NAME, FIELD_REQUIRED, "The software's name"},
    {"suffix", VALUE_NAME, 0, "Lets this build stand beside another of the same name"},
    {"version", VALUE_LINE, FIELD_REQUIRED, "As upstream spells it", PATTERN_VERSION},
    {"release", VALUE_LINE, 0, "rpm's Release before the dist tag (default 1)",
     PATTERN("^[A-Za-z0-9][A-Za-z0-9._]*$", "a release such as 1 or 2.1")},
    {"summary", VALUE_TITLE, FIELD_REQUIRED, "One line about it"},
    {"description", VALUE_PROSE, 0, "More about it (default: the summary)"},
    {"license", VALUE_TITLE, FIELD_REQUIRED, "Its licence, as an SPDX expression"},
    {"url", VALUE_URL, FIELD_REQUIRED, "Its home page"},
    {"group", VALUE_NAME, FIELD_REQUIRED, "Its area of the stack: perf-tools, io-libs"},
    {"level", VALUE_CHOICE, FIELD_REQUIRED, "What it is built once for each of",
     .choices = level_names},
    {"only", VALUE_CONDITION, FIELD_BEFORE_ROOT | FIELD_SEEN_BY_OTHERS,
     "The targets that it is built for"},
    {"supplies_mpi", VALUE_NAME, 0, "The MPI family that this package is"},
    {"names", VALUE_RECORD, 0, "Names that differ from 'name'", names_fields},
    {"area", VALUE_CHOICE, 0, "The folder of the stack that it installs in (default libs)",
     CHOICES("libs", "utils", "apps", "mpi", "admin")},
    {"noarch", VALUE_FLAG, 0, "Whether one RPM serves every architecture"},
    {"python", VALUE_FLAG, 0, "Whether it needs the stack's Python"},
    {"switches", VALUE_RECORD, FIELD_TABLE | FIELD_SHORT_FORM, "Choices for --with and --without",
     switch_fields},
    {"conditions", VALUE_CONDITION, FIELD_TABLE, "Names for conditions"},
    {"macros", VALUE_LINE, EARLY_LIST, "rpm macros to define", PATTERN_MACRO},
    {"sources", VALUE_RECORD, EARLY_LIST | FIELD_SHORT_FORM, "The files to build from",
     source_fields},
    {"source_dir", VALUE_LINE, 0, "The folder that the first source unpacks to",
     PATTERN("^(?:\\.$|(?![/-])" PATH_PARTS ")", "a relative path, or '.' when there is none")},
    {"patches", VALUE_RECORD, CONDITIONAL_LIST | FIELD_SHORT_FORM, "Patches to apply",
     patch_fields},
    {"uses", VALUE_RECORD, EARLY_LIST | FIELD_SHORT_FORM, "Packages of the stack that it needs",
     use_fields},
    {"build_requires", VALUE_LINE, EARLY_LIST, "System packages needed to build",
     PATTERN_DEPENDENCY},
    {"build_conflicts", VALUE_LINE, EARLY_LIST, "rpm's BuildConflicts", PATTERN_DEPENDENCY},
    {"build_ignore", VALUE_NAME, EARLY_LIST, "Packages for OBS to leave out of the build root"},
    RELATION_FIELDS,
    {"requires_exclude", VALUE_TITLE, CONDITIONAL_LIST,
     "Regular expressions for automatic Requires to drop"},
    {"provides_exclude", VALUE_TITLE, CONDITIONAL_LIST,
     "Regular expressions for automatic Provides to drop"},
    {"build", VALUE_RECORD, FIELD_REQUIRED, "How to build it", build_fields},
    {"external", VALUE_RECORD, 0, "For the external build system", external_fields},
    {"module", VALUE_RECORD, 0, "Its modulefile", module_fields},
    {"scram", VALUE_RECORD, 0, "Its SCRAM tool file", scram_fields},
    {"docs", VALUE_LINE, CONDITIONAL_LIST, "Files of the source to ship as documentation"},
    {"license_files", VALUE_LINE, CONDITIONAL_LIST,
     "Files of the source that hold its licence, beside those of 'docs' that are named so"},
    {"files", VALUE_LINE, CONDITIONAL_LIST, "More lines for %files"},
    {"subpackages", VALUE_RECORD, EARLY_LIST, "Parts to ship as RPMs of their own",
     subpackage_fields},
    {"scriptlets", VALUE_RECORD, 0, "Shell that rpm runs on install and removal", scriptlet_fields},
    {"tests", VALUE_RECORD, EARLY_LIST | FIELD_SHORT_FORM, "Tests of the installed module",
     test_fields},
    {"constraints", VALUE_RECORD, 0, "What an OBS worker must have", constraints_fields},
    {"waive", VALUE_RECORD, FIELD_LIST, "Lint rules that do not apply", waiver_fields},
    {NULL},
};
