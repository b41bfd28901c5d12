#include "lint/subject.h"

const Rule release_rules[] = {
    {NULL},
};
