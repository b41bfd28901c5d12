#include "lint/subject.h"

const Rule slips_rules[] = {
    {NULL},
};
