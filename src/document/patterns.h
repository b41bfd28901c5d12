/* Shapes of text that both descriptions and workspace files use: a pattern, then its help. */
#pragma once

#define PATTERN(regex, help) .pattern = (regex), .pattern_help = (help)

#define DEPENDENCY_NAME "(?:[^\\s<>=(,]|\\([^)\\s]*\\))+"
#define DEPENDENCY_VERSION "\\s*(<=|>=|==|=|<|>)\\s*([^\\s<>=,]+)"

#define PATTERN_DEPENDENCY                                                                         \
    PATTERN("^(?:\\(.*\\)|" DEPENDENCY_NAME "(?:" DEPENDENCY_VERSION ")?)$",                       \
            "one dependency an item: NAME, NAME >= VERSION, or a rich one in brackets"),           \
        .is_plain = TRUE
#define PATTERN_MACRO PATTERN("^[A-Za-z_]\\w*\\s+\\S.*$", "'NAME BODY'")
#define PATTERN_VERSION                                                                            \
    PATTERN("^[A-Za-z0-9]+(?:[._+~-][A-Za-z0-9]+)*$", "a version such as 8.4 or 1.5.0rc1")

#define CONDITIONAL_LIST (FIELD_LIST | FIELD_CONDITIONAL)
#define CHOICES(...)                                                                               \
    .choices = (const char *const[])                                                               \
    {                                                                                              \
        __VA_ARGS__, NULL                                                                          \
    }
