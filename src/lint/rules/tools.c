#include "lint/subject.h"

const Rule tools_rules[] = {
    {NULL},
};
