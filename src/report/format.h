/* The forms that a report can take. */
#pragma once

typedef enum {
    FORMAT_TEXT,
    FORMAT_JSON,
    FORMAT_JUNIT,
    FORMAT_MARKDOWN,
    FORMAT_GITHUB,
    FORMAT_DOT,
    FORMAT_CSV,
    FORMAT_HTML,
} Format;
