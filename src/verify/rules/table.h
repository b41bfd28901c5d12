/* verify's rules. To add one, give it a row here, and report it from a check in this folder. */
#pragma once

#include "finding/finding.h"

/* In the order of verify_rules. */
typedef enum {
    RULE_MODULE_BROKEN,
    RULE_MODULE_PATH_MISSING,
    RULE_DEPENDENCY_NOT_REQUIRED,
    RULE_DANGLING_LINK,
    RULE_WILDCARD_LINK,
    RULE_BUILD_ROOT_LEAK,
    RULE_LIBRARY_NOT_FOUND,
    RULE_SYSTEM_SONAME,
    RULE_OWNER_ONLY,
    RULE_SCRIPTLET_MACRO,
    RULE_FILE_CONFLICT,
    RULE_PLAIN_SONAME,
    RULE_DEPENDENCY_UNPROVEN,
    RULE_PATH_NOT_REQUIRED,
    RULE_PATH_ELSEWHERE,
    RULE_MODULE_UNDECIDED,
    RULE_NO_MODULE,
    RULE_PYTHON_NOT_FOUND,
    RULE_INTERPRETER_MISSING,
    RULE_LOST_BUT_NEEDED,
    RULE_SYSTEM_FOLDER,
    RULE_UNOWNED_FOLDER,
    RULE_WRONG_PREFIX,
    RULE_PATH_TAKEN,
    RULE_LOST_SONAME,
    RULE_LOST_FILE,
    RULE_EMPTY_PREFIX,
} RuleId;

/* Fails on a name that no rule has. `names` may be NULL. */
gboolean verify_check_rule_names(char **names, GError **error);

typedef struct {
    const char *name;
    Severity severity;
    const char *summary;
    const char *explanation;
} VerifyRule;

/* Ends with an empty entry. */
extern const VerifyRule verify_rules[];
