#include "lint/rule.h"

#include "util/error.h"
#include "util/text.h"

#define SPEC(function) function, NULL
#define CELL(function) NULL, function

/* docs/lint.md lists these too, and a test compares the two. */
const Rule lint_rules[] = {
    {"parse-error", SEVERITY_ERROR, SPEC(check_parse_error), "rpm cannot parse the spec",
     "rpm refused the spec in these cells, or a %setup or %patch in it, or hung or crashed. The "
     "message is rpm's own. "
     "Rules that need the cell's dependencies are silent until it parses. If the spec relies on "
     "a macro that only the build root has, it is a warning: define the macro in the distro's "
     "'macros' or with --define. So is an %{error:...} that the spec's own shell sets off on "
     "this machine."},
    {"syntax-too-new", SEVERITY_ERROR, SPEC(check_syntax_too_new),
     "A chosen distro's rpm is too old for this syntax",
     "The rpm on this machine accepts more than a target's may. rpm 4.14, as on Leap 15 and EL8, "
     "ignores %elif after a false %if and takes the wrong branch with no message; it leaves "
     "%[...] as text; and it stops at v\"1.2\", a ? b : c, %bcond, %dnl and %patch N. Syntax in "
     "a branch that the distro never takes is not reported."},
    {"syntax-too-old", SEVERITY_ERROR, SPEC(check_syntax_too_old), "Newer rpm refuses this syntax",
     "rpm 4.16 refuses bare words in %if, and 4.20 refuses %patchN and text after %else or "
     "%endif. It is an error when a chosen distro has such an rpm, and otherwise a warning. "
     "%patch -P N and quoted strings work everywhere."},
    {"obs-parser", SEVERITY_ERROR, SPEC(check_obs_parser),
     "OBS reads a dependency differently from rpm",
     "OBS chooses the build root with a parser of its own. It runs no %(...) and no %{lua:...}: "
     "the first becomes the word MACRO, which %if takes as true, and the second stays as it is. "
     "It also ignores %undefine and definitions in comments, reads only the first line of a "
     "continued %if, and lacks %{getenv:} and %{exists:}. A Name, BuildRequires, ExclusiveArch, "
     "ExcludeArch or #!BuildIgnore that hangs on one of these, directly or through macros and "
     "tests, is an error. It is a warning when only some servers go wrong: for %bcond, string "
     "macros such as %{shrink:}, tags in a macro of several lines or in an included file other "
     "than OHPC_macros, rpm's own macros such as %{_arch} and %{_bindir}, and %ifarch in a "
     "noarch package."},
    {"obs-only-macro", SEVERITY_WARNING, SPEC(check_obs_only_macro),
     "A test hangs on a distro macro that only OBS defines",
     "rhel_version, centos_version and sles_version come from OBS project settings or from old "
     "distros, so the spec builds in one way there and in another under rpmbuild or mock. A test "
     "is reported only where the macro changes its result. Use rhel, suse_version or "
     "sle_version."},
    {"unexpanded-macro", SEVERITY_ERROR, CELL(check_unexpanded_macro), "A macro is left unexpanded",
     "rpm leaves an undefined %{name} in the text, with no message. It is an error in a tag or a "
     "modulefile, and when the spec defines the macro only for other cells. Elsewhere it is a "
     "warning, since the build root or the OBS project may define it. Names that distros use, "
     "such as those that start with _, python or perl, are left alone. Write %{?name} if it may "
     "be empty."},
    {"custom-suffix", SEVERITY_WARNING, SPEC(check_custom_suffix),
     "A custom suffix renames the package but not its paths",
     "With OHPC_CUSTOM_DELIM, a site builds a second copy of a package under another name. The "
     "two can be installed together only if %{OHPC_CUSTOM_PKG_DELIM} also follows the name in "
     "install_path, and the version in the modulefile's name."},
    {"prerelease-version", SEVERITY_ERROR, CELL(check_prerelease_version),
     "A pre-release sorts after its release",
     "To rpm, 1.5.0rc1 is newer than 1.5.0, so those who installed it never get the release. "
     "1.5.0~rc1 sorts before it. A description's version gets the tilde by itself."},
    {"fixme", SEVERITY_ERROR, SPEC(check_fixme), "A description still holds FIXME",
     "'ohpcgen new' writes FIXME where it cannot know a value. Put the value in."},
    {"retired-family", SEVERITY_WARNING, SPEC(check_retired_family),
     "A test names a family that does not exist",
     "The spec compares compiler_family or mpi_family with a name that the workspace does not "
     "define, such as openmpi, which became openmpi3, 4 and 5. The branch is dead, and today's "
     "family may need what is in it. Remove the branch, or name today's family."},
    {"old-family-only", SEVERITY_WARNING, SPEC(check_old_family_only),
     "A test names an old family but not its successor",
     "The test names a family such as gnu12 that the matrix has replaced, and nothing in the "
     "same section names the newer one. A workaround for one compiler is often needed for the "
     "next. In a description, write 'compiler >= gnu12' or 'compiler == gnu'."},
    {"compiler-in-path", SEVERITY_WARNING, SPEC(check_compiler_in_path),
     "A path holds a compiler's version",
     "A path such as compiler/gcc/14.2.0 stops existing when the compiler is updated, often with "
     "no error in the build. Ask the compiler (gcc -print-file-name=libstdc++.so), or use "
     "%{compiler_family}."},
    {"level-mismatch", SEVERITY_WARNING, SPEC(check_level_mismatch),
     "The OBS configuration and the spec disagree on the level",
     "misc/obs/config* lists the package under another of standalone, compiler_dependent and "
     "mpi_dependent than its spec says. ohpcgen goes by the spec. OpenHPC's own scripts go by "
     "the list, and so build the same RPM several times, or too few of them."},
    {"cross-family", SEVERITY_ERROR, CELL(check_cross_family), "A dependency is of another family",
     "A package built for one compiler or MPI depends on a package built for another, as when "
     "gnu14 or openmpi5 is written where the macro belongs. Their modules cannot be loaded "
     "together. Use %{compiler_family} and %{mpi_family}, or 'uses' in a description."},
    {"up-level", SEVERITY_ERROR, CELL(check_up_level), "A dependency points up a level",
     "A standalone package depends on one that has a compiler family, or a package with no MPI "
     "on one that has. The default family is then built into it, whichever the user has chosen. "
     "Raise the package's level. A standalone package with nothing in %build is taken for a "
     "meta-package, and may require anything."},
    {"not-built-there", SEVERITY_ERROR, CELL(check_not_built_there),
     "A dependency is not built for this cell",
     "The workspace builds the package, but not for this distro, architecture or family: a skip, "
     "a list of families, ExclusiveArch or a conditional subpackage leaves it out. Give the "
     "dependency the same condition, or skip these cells too."},
    {"build-only-condition", SEVERITY_WARNING, SPEC(check_build_only_condition),
     "A dependency is conditional at build time only",
     "Some cells build with a package of the stack and others without, yet those require it too. "
     "Usually the condition around the BuildRequires was forgotten around the Requires."},
    {"build-module-missing", SEVERITY_ERROR, CELL(check_build_module),
     "No dependency supplies a module that the build loads",
     "The build runs 'module load' on a module that no BuildRequires installs, directly or "
     "through the Requires of the workspace's packages. It is a warning when the build root has "
     "a stack package from the repositories, whose own Requires lint does not know."},
    {"run-module-missing", SEVERITY_ERROR, CELL(check_run_module),
     "No dependency supplies a module that the modulefile needs",
     "The modulefile has depends-on, prereq or load for a module that no Requires installs. "
     "Loading it then fails, for users and in the builds of other packages. It is a warning when "
     "a BuildRequires supplies a library that rpm may turn into a Requires by its soname, which "
     "does not happen for a static one; and when a stack package from the repositories may "
     "bring it."},
    {"modulefile-syntax", SEVERITY_ERROR, CELL(check_modulefile_syntax),
     "A modulefile cannot be parsed",
     "The here-document that writes the modulefile gives text that is not valid Tcl or Lua, such "
     "as a summary with a quote in it. The package builds, and its module does not load."},
    {"conditional-patch", SEVERITY_WARNING, SPEC(check_conditional_patch),
     "A patch is declared under a condition",
     "A source package holds only the patches that were declared when it was made, so one made "
     "for another distro or family does not rebuild. Declare every patch, and apply it under the "
     "condition."},
    {"unapplied-patch", SEVERITY_ERROR, SPEC(check_unapplied_patch), "A patch is never applied",
     "No %patch, %autopatch, %autosetup or %{PATCHn} uses the patch in any branch. Apply it, or "
     "remove it."},
    {"missing-source", SEVERITY_ERROR, CELL(check_missing_source),
     "A local source or patch is missing",
     "A Source or Patch has no address, and no file of its name is among the package's. An "
     "archive is let off when a get_source.sh or a _service may make it, and any file that a "
     "Fedora 'sources' file lists."},
    {"unused-source", SEVERITY_WARNING, SPEC(check_unused_source), "A source is never used",
     "No %setup unpacks the source, and no line names it, as %{SOURCEn} or by its file name."},
    {"stray-file", SEVERITY_WARNING, SPEC(check_stray_file),
     "SOURCES holds a file that is not named",
     "The file is uploaded with the package, but no Source or Patch declares it. It is usually a "
     "patch that an update made needless, or one whose tag was forgotten."},
    {"unnumbered-source", SEVERITY_ERROR, SPEC(check_unnumbered_source), "A Source has no number",
     "From rpm 4.15 on, a bare Source gets the number after the highest so far. OHPC_macros "
     "takes 42, so it becomes 43. It is an error when the spec then looks for source 0. Write "
     "Source0."},
    {"missing-checksum", SEVERITY_ERROR, SPEC(check_missing_checksum),
     "A checksum is missing or out of date",
     "In a description, a source with no sha256, or a git tag with no commit, is a warning. A "
     "hand-written spec is checked when it has a SOURCES/ohpc.checksums, or its macros read one: "
     "a download that the file lacks, a line that is malformed, or a local source that no "
     "longer has its sum is an error, and a missing file a warning."},
    {"source-name-clash", SEVERITY_ERROR, SPEC(check_source_name_clash),
     "Two sources are saved under one name",
     "rpm and OBS keep a package's sources in one folder, under the last part of their "
     "addresses. Of two called v1.0.tar.gz, one replaces the other, also when they are for "
     "different cells."},
    {RULE_BAD_WAIVER, SEVERITY_ERROR, NULL, NULL, "A waiver names no rule, or gives no reason",
     "A waiver counts only with the name of a rule and a reason. In a spec, write '# ohpcgen: "
     "waive RULE: REASON'."},
    {RULE_UNUSED_WAIVER, SEVERITY_WARNING, NULL, NULL, "A waiver covers no finding",
     "The finding has gone, so remove the waiver before it hides a new one. This is checked only "
     "when every cell that the waiver could cover was linted."},
    {NULL},
};

const Rule *rule_find(const char *name, GError **error)
{
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    for (const Rule *rule = lint_rules; rule->name; rule++) {
        if (g_str_equal(rule->name, name))
            return rule;
        g_ptr_array_add(known, (gpointer)rule->name);
    }
    g_autofree char *hint = text_suggest(name, known);
    error_set(error, "unknown rule '%s'%s", name,
              *hint ? hint : "; 'ohpcgen lint --rules' lists them");
    return NULL;
}
