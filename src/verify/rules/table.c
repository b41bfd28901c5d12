#include "verify/rules/table.h"

#include "util/error.h"
#include "util/text.h"

const VerifyRule verify_rules[] = {
    [RULE_MODULE_BROKEN] = {"module-broken", SEVERITY_ERROR, "A modulefile can never load",
                            "It has a syntax error, reads a Tcl variable that is never set, is Tcl "
                            "without the #%Module line, or always refuses to load."},
    [RULE_MODULE_PATH_MISSING] = {"module-path-missing", SEVERITY_ERROR,
                                  "A module names a path that is not in the RPM",
                                  "This holds for an entry of a search path, and for an absolute "
                                  "path in any variable. MODULEPATH is exempt."},
    [RULE_DEPENDENCY_NOT_REQUIRED] = {"dependency-not-required", SEVERITY_ERROR,
                                      "A module needs another that no Requires covers",
                                      "The modulefile has a depends-on, a module load or a prereq, "
                                      "and the RPM does not require the package with that module."},
    [RULE_DANGLING_LINK] =
        {"dangling-link", SEVERITY_ERROR, "A link leads nowhere",
         "A link that leads in a circle counts too. A link into a site's tree passes when a module "
         "from the same source refuses to load without that tree."},
    [RULE_WILDCARD_LINK] =
        {"wildcard-link", SEVERITY_ERROR, "A link was made from a wildcard that matched nothing",
         "The link leads nowhere, and has *, ? or [...] in its name or its target."},
    [RULE_BUILD_ROOT_LEAK] = {"build-root-leak", SEVERITY_ERROR,
                              "A file, a link or a path names the build root",
                              "The build root is in a file's contents, a link's target or an "
                              "installed path. Compressed files are not opened."},
    [RULE_LIBRARY_NOT_FOUND] =
        {"library-not-found", SEVERITY_ERROR, "A library cannot be found through the module",
         "A shared library is in a lib or lib64 folder that is not on the module's "
         "LD_LIBRARY_PATH, or no file there has its soname. Folders below lib hold plugins and are "
         "exempt, except an architecture's, such as lib/intel64."},
    [RULE_SYSTEM_SONAME] =
        {"system-soname", SEVERITY_ERROR, "A private library offers a soname that distros ship",
         "A copy of a library such as libz provides its soname without (ohpc), so it may be "
         "installed in place of the distro's. The list of these sonames is built in."},
    [RULE_OWNER_ONLY] =
        {"owner-only", SEVERITY_ERROR,
         "Only its owner can read a modulefile, a library or a folder",
         "A folder counts when it is on a search path. What is kept to a group passes."},
    [RULE_SCRIPTLET_MACRO] = {"scriptlet-macro", SEVERITY_ERROR,
                              "A scriptlet holds an rpm macro as text",
                              "The build had no definition of a macro such as %systemd_post, so "
                              "the shell gets its name."},
    [RULE_FILE_CONFLICT] = {"file-conflict", SEVERITY_ERROR,
                            "Two RPMs have different files at one path",
                            "The files differ in content, mode or owner, and neither RPM conflicts "
                            "with the other or obsoletes it."},
    [RULE_PLAIN_SONAME] = {"plain-soname", SEVERITY_WARNING,
                           "A private library offers its soname without (ohpc)",
                           "This happens when a package is built without ohpc-buildroot. For a "
                           "soname that distros ship, system-soname is reported instead."},
    [RULE_DEPENDENCY_UNPROVEN] = {"dependency-unproven", SEVERITY_WARNING,
                                  "A module needs another that a Requires may not cover",
                                  "The other module is needed only under a condition, or a "
                                  "required package may hold it under another name."},
    [RULE_PATH_NOT_REQUIRED] = {"path-not-required", SEVERITY_WARNING,
                                "A path is in an RPM that this one does not require",
                                "One of the other RPMs that were given has the path, but nothing "
                                "makes sure that it is installed."},
    [RULE_PATH_ELSEWHERE] = {"path-elsewhere", SEVERITY_WARNING,
                             "A missing path may come from elsewhere",
                             "The system may supply it, or a required RPM that was not given. A "
                             "%ghost file counts too."},
    [RULE_MODULE_UNDECIDED] =
        {"module-undecided", SEVERITY_WARNING,
         "Part of a modulefile cannot be judged without running it",
         "This is also reported for a link to a file that was not read as a modulefile."},
    [RULE_NO_MODULE] = {"no-module", SEVERITY_WARNING, "Libraries of the stack have no modulefile",
                        "There are libraries below /opt/ohpc/pub, and no RPM from the same source "
                        "has a modulefile."},
    [RULE_PYTHON_NOT_FOUND] = {"python-not-found", SEVERITY_WARNING,
                               "Python packages are not on PYTHONPATH",
                               "No module from the same source puts their folder there."},
    [RULE_INTERPRETER_MISSING] =
        {"interpreter-missing", SEVERITY_ERROR, "A script's interpreter cannot be found",
         "A #! line is relative, ends in a carriage return or names rpm's BUILD folder. With an "
         "environment, it is also an error when no package provides the interpreter of a script or "
         "a scriptlet. Documentation is exempt."},
    [RULE_LOST_BUT_NEEDED] = {"lost-but-needed", SEVERITY_ERROR,
                              "Another package needs what this release has lost",
                              "The previous release had a soname, a file or another Provides that "
                              "a package requires, and nothing has it now."},
    [RULE_SYSTEM_FOLDER] = {"system-folder", SEVERITY_WARNING,
                            "The package owns a folder of the base system",
                            "Examples are /usr/bin and /etc/profile.d. The list is built in, and "
                            "an environment's package filesystem adds to it."},
    [RULE_UNOWNED_FOLDER] =
        {"unowned-folder", SEVERITY_WARNING, "Files are in a folder that no package owns",
         "Without an environment, this is reported only for a folder that is named after the "
         "package, and only when the package requires nothing beyond the RPMs that were given."},
    [RULE_WRONG_PREFIX] = {"wrong-prefix", SEVERITY_WARNING,
                           "A file says that the package is where it is not",
                           "The rule reads .pc, .la and CMake files, and NAME-config scripts. It "
                           "also finds rpm's BUILD folder in their flags, and in an RPATH."},
    [RULE_PATH_TAKEN] = {"path-taken", SEVERITY_WARNING,
                         "A published package has a file at the same path",
                         "Neither package rules the other out. A repository's file lists do not "
                         "say whether the two files differ, so this is a warning."},
    [RULE_LOST_SONAME] =
        {"lost-soname", SEVERITY_WARNING, "A soname of the previous release is gone",
         "No package is known to require it, but programs that users have built may."},
    [RULE_LOST_FILE] = {"lost-file", SEVERITY_WARNING, "A file of the previous release is gone",
                        "No package requires it. The version in a path does not count, and "
                        "documentation is exempt."},
    [RULE_EMPTY_PREFIX] =
        {"empty-prefix", SEVERITY_ERROR, "The folders that a module names hold no file",
         "The usual cause is a Makefile that ignores DESTDIR, and so has installed on the build "
         "machine itself. Files in a subpackage count, if that is given too. A description that "
         "is meant to install nothing but its module takes the build system 'bundle'."},
    {NULL},
};

gboolean verify_check_rule_names(char **names, GError **error)
{
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    for (const VerifyRule *rule = verify_rules; rule->name; rule++)
        g_ptr_array_add(known, (gpointer)rule->name);
    for (; names && *names; names++) {
        if (strings_contain(known, *names))
            continue;
        g_autofree char *hint = text_suggest(*names, known);
        return error_set_code(error, ERROR_USAGE, "unknown rule '%s'%s", *names, hint);
    }
    return TRUE;
}
