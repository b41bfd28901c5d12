/* What ohpcgen adds to every spec, or does in its own way. A description cannot differ from a
 * hand-written spec in these, since it has no say in them. */
#pragma once

#include "compare/traits.h"

/* Takes them out of both. `applied` gets the name of each that made a difference. */
void conventions_set_aside(Traits *generated, Traits *written, GPtrArray *applied);

/* Matches a script whose configure is Autoconf's, by the signs that a spec gives of that. */
#define SIGNS_OF_AUTOCONF "config\\.log|autoreconf|--(en|dis)able-(static|shared)"
/* Matches one whose build makes no static library. */
#define SIGNS_OF_NO_STATIC "--disable-static|--enable-static=no"
/* Matches the end of a statement that only shows why configure has failed. */
#define SHOWS_CONFIG_LOG "\\|\\| [{(] cat \\S+ (&&|;) exit 1 ; [})]$"
/* Matches a statement of a hand-written %install, in its one spelling, that a generated spec has
 * no need of. */
gboolean statement_is_conventional(const char *spelled);
