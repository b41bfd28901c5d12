/* An Evaluation as bytes, for the way from a child to its parent and for the cache: a run of
 * fields, each a letter, some text and a NUL. */
#pragma once

#include "evaluate/evaluation.h"

typedef enum {
    FIELD_ERROR = 'E',
    FIELD_WARNING = 'W',
    FIELD_MESSAGE_FILE = 'F', /* this and the next belong to the latest message */
    FIELD_MESSAGE_LINE = 'L',
    FIELD_NAME = 'N',
    FIELD_VERSION = 'V',
    FIELD_RELEASE = 'R',
    FIELD_EVR = 'Y',
    FIELD_SUMMARY = 'M',
    FIELD_LICENSE = 'J',
    FIELD_URL = 'H',
    FIELD_BUILD_REQUIRES = 'B',
    FIELD_BUILD_CONFLICTS = 'C',
    FIELD_PREREQUIRES = 'Q',
    FIELD_BUILD_IGNORE = 'I',
    FIELD_OBS_REQUIRES = 'O',
    FIELD_UNKNOWN_ARCHES = 'U',
    FIELD_GENERATES = 'G',
    FIELD_SOURCE = 'S', /* "NUMBER LOCATION" */
    FIELD_PATCH = 'P',
    FIELD_TEXT = 'T',
    FIELD_MACRO = 'D',
    FIELD_PACKAGE = 'n', /* the small letters belong to the latest package */
    FIELD_PACKAGE_EVR = 'y',
    FIELD_PACKAGE_ARCH = 'a',
    FIELD_REQUIRES = 'r',
    FIELD_PROVIDES = 'p',
    FIELD_CONFLICTS = 'c',
    FIELD_OBSOLETES = 'o',
    FIELD_RECOMMENDS = 'm',
    FIELD_SUPPLEMENTS = 's',
    FIELD_FILE = 'f',
    FIELD_BARE_FILE = 'b',
    FIELD_DOCUMENT = 'd',
    FIELD_FILE_LIST = 'l',
    FIELD_STATUS = '=', /* always the last: a status's name */
} Field;

void record_add(GString *record, Field field, const char *text);
/* `file` may be NULL, and `line` 0. */
void record_add_message(GString *record, gboolean is_error, const char *file, int line,
                        const char *text);

/* NULL when it is malformed or cut short. */
Evaluation *record_decode(GBytes *record);
