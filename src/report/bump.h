/* What `bump` changed, and what that means for patches and other packages. */
#pragma once

#include "bump/bump.h"
#include "bump/dependents.h"
#include "gate/gate.h"
#include "report/format.h"

/* `dependents` is NULL when they are not known. */
void bump_report_print(const Bump *bump, const Dependents *dependents, const Gate *gate,
                       Format format);
