#include "verify/rules/table.h"

#include "util/error.h"
#include "util/text.h"

const VerifyRule verify_rules[] = {
    [RULE_MODULE_BROKEN] = {"module-broken", SEVERITY_ERROR, "a modulefile that can never load"},
    [RULE_MODULE_PATH_MISSING] = {"module-path-missing", SEVERITY_ERROR,
                                  "a module names a path that is not in the payload"},
    [RULE_DEPENDENCY_NOT_REQUIRED] = {"dependency-not-required", SEVERITY_ERROR,
                                      "a module needs another that no Requires covers"},
    [RULE_DANGLING_LINK] = {"dangling-link", SEVERITY_ERROR, "a link that leads nowhere"},
    [RULE_WILDCARD_LINK] = {"wildcard-link", SEVERITY_ERROR,
                            "a link made from a wildcard that matched nothing"},
    [RULE_BUILD_ROOT_LEAK] = {"build-root-leak", SEVERITY_ERROR,
                              "a file, link or path names the build root"},
    [RULE_LIBRARY_NOT_FOUND] = {"library-not-found", SEVERITY_ERROR,
                                "a library that others cannot find through the module"},
    [RULE_SYSTEM_SONAME] = {"system-soname", SEVERITY_ERROR,
                            "a private library offers a soname that distributions ship"},
    [RULE_OWNER_ONLY] = {"owner-only", SEVERITY_ERROR,
                         "a modulefile, library or searched folder that only its owner can read"},
    [RULE_SCRIPTLET_MACRO] = {"scriptlet-macro", SEVERITY_ERROR,
                              "a scriptlet holds an rpm macro that the build did not have"},
    [RULE_FILE_CONFLICT] = {"file-conflict", SEVERITY_ERROR,
                            "two RPMs have different files at one path, and no Conflicts"},
    [RULE_PLAIN_SONAME] = {"plain-soname", SEVERITY_WARNING,
                           "a private library offers any other plain soname"},
    [RULE_DEPENDENCY_UNPROVEN] = {"dependency-unproven", SEVERITY_WARNING,
                                  "a module needs another that a Requires may or may not cover"},
    [RULE_PATH_NOT_REQUIRED] = {"path-not-required", SEVERITY_WARNING,
                                "a path is in another RPM, which this one does not require"},
    [RULE_PATH_ELSEWHERE] = {"path-elsewhere", SEVERITY_WARNING,
                             "a path that the system or an RPM that was not given may supply"},
    [RULE_MODULE_UNDECIDED] = {"module-undecided", SEVERITY_WARNING,
                               "part of a modulefile cannot be judged without running it"},
    [RULE_NO_MODULE] = {"no-module", SEVERITY_WARNING,
                        "libraries in the stack's tree, and no modulefile"},
    [RULE_PYTHON_NOT_FOUND] = {"python-not-found", SEVERITY_WARNING,
                               "Python packages that no module puts on PYTHONPATH"},
    [RULE_INTERPRETER_MISSING] = {"interpreter-missing", SEVERITY_ERROR,
                                  "a script's interpreter that nothing provides"},
    [RULE_LOST_BUT_NEEDED] =
        {"lost-but-needed", SEVERITY_ERROR,
         "another package needs what the previous release had, and this one has not"},
    [RULE_SYSTEM_FOLDER] = {"system-folder", SEVERITY_WARNING,
                            "the package owns a folder of the base system"},
    [RULE_UNOWNED_FOLDER] = {"unowned-folder", SEVERITY_WARNING,
                             "files in a folder that no package owns"},
    [RULE_WRONG_PREFIX] =
        {"wrong-prefix", SEVERITY_WARNING,
         "a .pc file, an RPATH or the like names a folder that the files are not in"},
    [RULE_PATH_TAKEN] = {"path-taken", SEVERITY_WARNING,
                         "a published package has a file at the same path"},
    [RULE_LOST_SONAME] = {"lost-soname", SEVERITY_WARNING,
                          "a soname of the previous release is gone"},
    [RULE_LOST_FILE] = {"lost-file", SEVERITY_WARNING, "a file of the previous release is gone"},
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
