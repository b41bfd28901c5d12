#include "lint/subject.h"

const Rule modulefiles_rules[] = {
    {NULL},
};
