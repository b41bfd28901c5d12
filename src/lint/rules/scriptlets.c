#include "lint/subject.h"

const Rule scriptlets_rules[] = {
    {NULL},
};
