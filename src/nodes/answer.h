/* The lines that one node printed, among which is an inventory or a listing. */
#pragma once

#include "nodes/cluster.h"

#define ANSWER_SIZE_LIMIT ((gsize)64 << 20)

typedef struct Answer Answer;

/* Takes `nodes`, which all printed these lines. It is NULL when only the lines can name one. */
Answer *answer_new(Cluster *cluster, GPtrArray *nodes);
void answer_free(Answer *answer);

void answer_add_line(Answer *answer, const char *line);
/* Whether JSON has begun and not yet ended. */
gboolean answer_is_in_inventory(const Answer *answer);
/* Whether there is anything but chatter in it. */
gboolean answer_has_substance(const Answer *answer);

/* Records the rest. `fallback` names the node when nothing else does, and may be NULL; then a
 * failure is recorded as unnamed, under `origin`. */
void answer_finish(Answer *answer, const char *fallback, const char *origin);
