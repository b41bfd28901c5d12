/* What a description or a workspace file may hold. One table checks a file and gives the JSON
 * Schema, so the two cannot part. */
#pragma once

#include "document/node.h"

typedef enum {
    VALUE_LINE,      /* one line; it may hold rpm macros */
    VALUE_SCRIPT,    /* any number of lines; it may hold rpm macros */
    VALUE_PROSE,     /* any number of lines, in which nothing acts */
    VALUE_TITLE,     /* one line of prose */
    VALUE_NAME,      /* letters, digits and . _ + - */
    VALUE_FILE,      /* a file name with no folder; it may hold placeholders */
    VALUE_URL,       /* it may hold placeholders */
    VALUE_FLAG,      /* true or false */
    VALUE_NUMBER,    /* a whole number */
    VALUE_CHOICE,    /* one of `choices` */
    VALUE_CONDITION, /* its words are checked when the whole file is known */
    VALUE_RECORD,    /* a map with the keys in `fields` */
    VALUE_ANY,       /* whoever reads it checks it */
} ValueType;

typedef enum {
    FIELD_REQUIRED = 1 << 0,
    FIELD_LIST = 1 << 1,        /* a list of such values, or one alone */
    FIELD_CONDITIONAL = 1 << 2, /* a value or item may be if/then/else/why */
    FIELD_TABLE = 1 << 3,       /* a map from keys of the user's choice to all of the above */
    FIELD_SHORT_FORM = 1 << 4,  /* text may stand for the record, as the value of its first field */
    FIELD_PARTIAL = 1 << 5,     /* the record overrides another, so none of its keys is required */
    FIELD_BEFORE_ROOT = 1 << 6, /* it is read before there is a build root: no installed() */
    FIELD_SEEN_BY_OTHERS = 1 << 7, /* other packages' specs repeat it: no with() either */
    FIELD_MAY_BE_EMPTY = 1 << 8,
    FIELD_GIVES_BASE = 1 << 9,   /* a file that has it needs none of the required keys */
    FIELD_SHELL_WORDS = 1 << 10, /* a line that a shell reads */
} FieldFlags;

/* A key's value, or else its default. `node` is NULL when the file does not have the key. */
typedef struct {
    const char *text;
    const Node *node;
} Text;

typedef struct {
    gboolean is_on;
    const Node *node;
} Flag;

/* The C type of the member that a key fills. Lists, tables and conditions stay Nodes. */
typedef enum {
    MEMBER_NONE,
    MEMBER_NODE,
    MEMBER_TEXT,
    MEMBER_FLAG,
    MEMBER_RECORD, /* a struct that starts with its own Node */
} MemberKind;

/* Starts a Field whose value goes to that member of `Type`. */
#define KEY(Type, member) KEY_AS(#member, Type, member)
#define KEY_AS(name, Type, member)                                                                 \
    .offset = offsetof(Type, member), .member_kind = MEMBER_KIND(((Type *)NULL)->member),          \
    .key = (name)
#define MEMBER_KIND(member)                                                                        \
    _Generic((member), const Node *: MEMBER_NODE, Text: MEMBER_TEXT, Flag: MEMBER_FLAG, default: MEMBER_RECORD)

typedef struct Field {
    const char *key; /* NULL ends a table of fields */
    ValueType type;
    unsigned flags;
    const char *help; /* whole sentences in Markdown, for editors and the manual */
    const struct Field *fields;
    const char *const *choices; /* ends with NULL */
    const char *pattern;        /* a regular expression that the text must match as well */
    const char *pattern_help;   /* what it asks for: "64 hexadecimal digits" */
    const char *fallback;       /* its default */
    size_t offset;
    MemberKind member_kind;
    gboolean is_plain; /* the characters of util/pasted.h get a warning */
} Field;

/* Reports every mistake in `root`, and takes the wrong values out, so that later checks can go on
 * with a tree of the right shape. It also evens the tree out: a key with no value goes, a lone
 * item becomes a list, and a flag is spelled "true" or "false". FALSE when the key that gives
 * the file its base is among the mistakes, so that the rest cannot be judged. */
gboolean schema_check(Node *root, const Field *fields, Findings *findings);

/* Fills the struct of these fields from a record that has been checked, or from NULL. The struct
 * starts with that Node, and borrows from it. */
void schema_fill(const Node *record, const Field *fields, gpointer filled);

/* FALSE for a file of a later format, whose other keys we cannot judge. */
gboolean schema_check_format(const Node *root, Findings *findings);

const Field *schema_find_field(const Field *fields, const char *key);
/* Is this map an if/then/else/why? */
gboolean schema_is_branch(const Node *node);
/* What text of this type must match, or NULL. */
const char *schema_type_pattern(ValueType type);

json_t *schema_to_json(const Field *fields, const char *title);
