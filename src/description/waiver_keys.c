/* One item of the `waive` list, in a description or in the workspace file. */
#include "document/schema.h"

const Field waiver_fields[] = {
    {"rule", VALUE_NAME, FIELD_REQUIRED, "The lint rule, as `ohpcgen lint --rules` names it"},
    {"reason", VALUE_PROSE, FIELD_REQUIRED, "Why its findings are acceptable here"},
    {"package", VALUE_NAME, FIELD_LIST,
     "In the workspace file: the packages that it is for (default: all)"},
    {"about", VALUE_LINE, 0, "Waive only the findings whose message holds this text"},
    {NULL},
};
