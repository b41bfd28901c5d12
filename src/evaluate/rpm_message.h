/* rpm's messages as Findings. rpm gives only English text, so this is the one place that reads it.
 */
#pragma once

#include "finding/finding.h"

/* Compare a finding's rule with these by address. Any other is "rpm-error" or "rpm-warning". */
extern const char RPM_FOREIGN_BUILDARCH[];
extern const char RPM_NO_SUCH_PATCH[]; /* its subject is the number */
extern const char RPM_NO_SUCH_SOURCE[];
extern const char RPM_BAD_PREP[];        /* any other error in a %setup or a %patch */
extern const char RPM_NO_SUCH_PACKAGE[]; /* a section names one that no %package has made */

/* rpm's words for the first of those. librpm misses some cases, which we then report as it would.
 */
#define RPM_FOREIGN_BUILDARCH_TEXT "No compatible architectures found for build"

/* Its file is NULL for the spec itself, or else the base name of an included one. */
Finding *rpm_message_new(Severity severity, const char *text);
/* NULL when it has none. */
const char *rpm_message_get_subject(const Finding *message);
