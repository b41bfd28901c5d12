/* From a place in a generated spec to the value of the description that was written there. */
#pragma once

#include "condition/condition.h"

typedef struct LineMap LineMap;

typedef struct {
    Position position;
    const Condition *condition; /* where the description's list has that value */
} Origin;

LineMap *line_map_new(void);
LineMap *line_map_ref(LineMap *map);
void line_map_unref(LineMap *map);

/* While the templates' values are made: `value` comes of `node`, where `condition` holds. */
void line_map_note(LineMap *map, json_t *value, const Node *node, Condition *condition);
gboolean line_map_knows(const LineMap *map, const json_t *value);
/* Once they are expanded. `spans` are TemplateSpans. */
void line_map_place(LineMap *map, const GArray *spans);

/* What gave `word` in that line of `text`, or else the line's first value. `word` may be NULL.
 * FALSE for a line that is all the templates' own. */
gboolean line_map_find(const LineMap *map, const char *text, int line, const char *word,
                       Origin *origin);
