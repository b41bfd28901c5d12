#include "lint/subject.h"

const Rule shell_rules[] = {
    {NULL},
};
