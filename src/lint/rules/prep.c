#include "lint/subject.h"

const Rule prep_rules[] = {
    {NULL},
};
