#include "resolve/problem_kind.h"

const char *problem_kind_name(ProblemKind kind)
{
    static const char *const names[] = {
        [PROBLEM_NOTHING_PROVIDES] = "nothing-provides",
        [PROBLEM_HAVE_CHOICE] = "have-choice",
        [PROBLEM_CONFLICT] = "conflict",
        [PROBLEM_FILE_DEPENDENCY] = "file-dependency",
        [PROBLEM_BAD_DEPENDENCY] = "bad-dependency",
        [PROBLEM_OUTSIDE_SNAPSHOT] = "outside-snapshot",
        [PROBLEM_KNOWN_AFTER_BUILD] = "known-after-build",
    };
    return names[kind];
}
