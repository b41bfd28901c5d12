/* A spec as it is written: its lines, their sections and the conditionals around them. */
#pragma once

#include "description/package.h"

typedef enum {
    SECTION_PREAMBLE, /* of the main package or of another */
    SECTION_PROSE,    /* %description and %changelog */
    SECTION_PREP,
    SECTION_BUILD,
    SECTION_INSTALL,
    SECTION_CHECK,
    SECTION_SCRIPTLET,
    SECTION_FILES,
} Section;

typedef enum {
    LINE_PLAIN,
    LINE_COMMENT,
    LINE_IF, /* %ifarch and its like too */
    LINE_ELIF,
    LINE_ELSE,
    LINE_ENDIF,
} LineKind;

typedef struct SpecLine {
    char *text; /* without blanks at its ends; a macro that runs over several lines is one */
    char *code; /* the same with each %% blanked out, so that any % left acts */
    char *tag;  /* in lower case and without its (...), when it is a tag of a preamble */
    Position position;
    gboolean is_included;
    LineKind kind;
    Section section;
    const struct SpecLine *part;    /* the last %package line above it */
    const struct SpecLine *branch;  /* the %if, %elif or %else that it stands under */
    const struct SpecLine *earlier; /* for %elif, %else and %endif: the branch before */
} SpecLine;

/* Of SpecLine, with those of the package's own files that it includes in their place. */
GPtrArray *spec_text_parse(const char *text, const Package *package);

/* The section that `line` starts, or else `current`. It serves for expanded text too. */
Section section_after(const char *line, Section current);
gboolean section_starts_at(const char *line);
gboolean section_runs_in_build(Section section);

gboolean spec_line_is_test(const SpecLine *line);
gboolean spec_line_has_tag(const SpecLine *line, const char *tag);
/* What follows a tag's colon. */
const char *spec_line_get_value(const SpecLine *line);
/* The names of the macros that it uses, and the name of the one that it defines, if any. */
GPtrArray *spec_line_macros(const SpecLine *line);
char *spec_line_defined_macro(const SpecLine *line);

/* Could expanding `written` give `expanded`? Then 1 or more, the more of it is literal; else 0. */
gsize spec_text_likeness(const char *written, const char *expanded);
