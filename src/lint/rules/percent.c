#include "lint/subject.h"

const Rule percent_rules[] = {
    {NULL},
};
