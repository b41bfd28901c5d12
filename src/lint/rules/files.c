#include "lint/subject.h"

const Rule files_rules[] = {
    {NULL},
};
