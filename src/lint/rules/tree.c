#include "lint/subject.h"

const Rule tree_rules[] = {
    {NULL},
};
