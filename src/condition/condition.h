/* The condition language: `suse and (leap >= 15.6 or installed(binutils-devel) >= 2.40)`. */
#pragma once

#include "rpmtext/version.h"
#include "target/target.h"

typedef enum {
    CONDITION_CONSTANT,
    CONDITION_NOT,
    CONDITION_AND,
    CONDITION_OR,
    CONDITION_DISTRO,
    CONDITION_ARCH,
    CONDITION_COMPILER,
    CONDITION_MPI,
    CONDITION_SWITCH,
    CONDITION_INSTALLED,
} ConditionKind;

/* Immutable and counted. What is known when it is parsed (the variant, the version, a family that
 * the level does not have) has been folded away. */
typedef struct Condition {
    ConditionKind kind;
    gboolean value;          /* CONSTANT; for SWITCH, its default */
    struct Condition *left;  /* NOT, AND, OR */
    struct Condition *right; /* AND, OR */
    char *name;              /* an arch, a family or class of them, a switch, a package */
    const DistroClass *distro_class;
    gboolean is_class; /* `name` is a class of families */
    unsigned relation; /* how the distro, the generation or the package compares with `version` */
    char *version;
} Condition;

/* What the words of a condition mean where it stands. */
typedef struct {
    const Targets *targets;
    const Node *workspace_conditions; /* named conditions */
    const char *variant;              /* NULL outside a description, as are the next five */
    const char *version;
    const Node *conditions;
    const Node *switches;
    const GPtrArray *variant_names;
    const Node *base_variants; /* of the description that it extends */
    Level level;               /* of the variant */
    Level level_above;         /* the highest of all those variants */
} ConditionScope;

/* Parses `node`'s text. After a mistake the result is a constant, so that the caller can go on. */
Condition *condition_parse(const Node *node, const ConditionScope *scope, Findings *findings);

/* These borrow their operands, and fold constants. */
Condition *condition_constant(gboolean value);
Condition *condition_not(Condition *operand);
Condition *condition_and(Condition *left, Condition *right);
Condition *condition_or(Condition *left, Condition *right);
/* `*condition` becomes itself and, or itself or, `further`. */
void condition_narrow(Condition **condition, Condition *further);
void condition_widen(Condition **condition, Condition *further);
Condition *condition_ref(Condition *condition);
void condition_unref(Condition *condition);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Condition, condition_unref)

gboolean condition_is(const Condition *condition, gboolean constant);
gboolean condition_mentions(const Condition *condition, ConditionKind kind);
gboolean condition_equal(const Condition *a, const Condition *b);

/* With switches at their defaults and nothing installed. */
gboolean condition_holds(const Condition *condition, const Target *target);
/* The same, under the "NAME BODY" defines of --with and --without. */
gboolean condition_holds_with(const Condition *condition, const Target *target,
                              const GPtrArray *defines);
/* Does it hold whichever family is put where `target` has none? This is how a skip rule about an
 * MPI leaves the packages without one alone. */
gboolean condition_holds_for_any_family(const Condition *condition, const Target *target);

/* A leaf for its maker to fill in. */
Condition *condition_new(ConditionKind kind, const char *name);
/* In the language that condition_parse() reads, with no named condition. */
char *condition_to_text(const Condition *condition);
/* May `name` be given to a condition or a switch? */
gboolean condition_name_is_free(const char *name, const Targets *targets);
