/* The two forms of a generated spec. */
#pragma once

typedef enum {
    SPEC_STYLE_PLAIN, /* stands alone */
    SPEC_STYLE_OHPC,  /* includes OHPC_macros */
} SpecStyle;
