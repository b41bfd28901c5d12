#include "rpmtext/version.h"

/* The one use of librpm outside evaluate/: the function is pure, and every stage needs it. */
#include <rpm/rpmlib.h>

int version_compare(const char *a, const char *b)
{
    return rpmvercmp(a, b);
}
