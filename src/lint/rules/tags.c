#include "lint/subject.h"

const Rule tags_rules[] = {
    {NULL},
};
