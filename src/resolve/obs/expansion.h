/* The state of the expander, which its files share. */
#pragma once

#include "resolve/obs/name_rules.h"
#include "resolve/outcome.h"

typedef enum {
    MARK_CHOSEN = 1 << 0,
    MARK_BARRED = 1 << 1, /* something chosen, the config or the request rules it out */
    MARK_RECOMMENDED = 1 << 2,
    MARK_AWAITED = 1 << 3, /* it is the only provider for a task, so it will be chosen or fail */
} Mark;

/* Most packages rule out nothing that is there, and knowing it saves looking. */
typedef enum {
    TEMPER_UNKNOWN,
    TEMPER_PEACEFUL,
    TEMPER_HOSTILE,
} Temper;

/* One of a package's Requires that the config does not ignore. */
typedef struct {
    Id dependency;
    Id only;             /* its provider, when it has just one */
    const Id *providers; /* NULL when it is complex or malformed */
} Need;

typedef enum {
    ROLE_REQUIRES,
    ROLE_CONFLICTS,
    ROLE_RECOMMENDS,
} Role;

/* A dependency that waits for a provider, or a clause that waits for its condition. */
typedef struct {
    Id package;
    Id dependency;
    const Id *options; /* ended by 0 */
    Role role;
} Task;

/* Appending to a GArray would take a quarter of the expander's time. */
#define LIST_OF(type)                                                                              \
    struct {                                                                                       \
        type *items;                                                                               \
        guint count;                                                                               \
        guint room;                                                                                \
    }
#define LIST_ADD(list, item)                                                                       \
    do {                                                                                           \
        if ((list).count == (list).room) {                                                         \
            (list).room = 2 * (list).room + 256;                                                   \
            (list).items = g_realloc_n((list).items, (list).room, sizeof(item));                   \
        }                                                                                          \
        (list).items[(list).count++] = (item);                                                     \
    } while (0)

/* Why a package is MARK_BARRED. */
typedef struct {
    Id package;
    Id by;
    gboolean is_obsoleted;
} Bar;

/* What stays from one request to the next. Its arrays are as long as the pool, but a request
 * touches only the entries of the packages that it meets. */
typedef struct Expander {
    Packages *packages;
    gboolean guesses;
    gboolean ignores_conflicts;
    gboolean keeps_file_requires;
    gboolean takes_recommends;
    gboolean takes_supplements;
    NameRules *preferred;
    NameRules *avoided;
    NameRules *ignored;
    GHashTable *enemies; /* Conflict: a name, or 0 for every root, to a GArray of names */

    GArray *marks; /* of guint8, by package */
    /* By package, its Needs, or NULL until asked for. [1] is for requests that ignore something. */
    GPtrArray *needs[2];
    GArray *tempers;  /* of guint8, by package */
    Queue prepared;   /* the packages that have Needs or a Temper */
    guint generation; /* of `packages`, for which those were made */
} Expander;

typedef struct {
    Expander *expander;
    Packages *packages;
    Pool *pool;
    Outcome *outcome;
    NameRules *ignored;   /* by the request; NULL when it ignores nothing */
    const Queue *doubted; /* guesses that led to a failure before */

    guint8 *marks;
    Queue marked;
    LIST_OF(Pick) batch; /* decided, and to be chosen all at once */
    LIST_OF(Task) tasks;
    GArray *conditions; /* of Task, whose options are a clause */
    GArray *bars;       /* of Bar */
    GPtrArray *lists;   /* the options that were made for this request */
    guint recommenders; /* how many picks have had their Recommends marked */
    guint recommends_taken;
    Queue guessed;
} Expansion;

static inline gboolean expansion_has(const Expansion *expansion, Id package, Mark mark)
{
    return (expansion->marks[package] & mark) != 0;
}

static inline void expansion_mark(Expansion *expansion, Id package, Mark mark)
{
    if (!expansion->marks[package])
        queue_push(&expansion->marked, package);
    expansion->marks[package] |= mark;
}

static inline const Id *expansion_providers(const Expansion *expansion, Id dependency)
{
    return packages_find_providers(expansion->packages, VIEW_OBS, dependency);
}

static inline const char *expansion_name(const Expansion *expansion, Id package)
{
    return packages_get_binary(expansion->packages, package)->name;
}

static inline void expansion_decide(Expansion *expansion, Id package, const Task *task)
{
    Pick pick = {package, task->package, task->dependency};
    LIST_ADD(expansion->batch, pick);
}

static inline gboolean expansion_has_any(const Expansion *expansion, const Id *packages)
{
    while (*packages && !expansion_has(expansion, *packages, MARK_CHOSEN))
        packages++;
    return *packages != 0;
}

/* requires.c */

/* Makes Tasks of what a chosen package requires. */
void expansion_add_requires(Expansion *expansion, Id package);
void expansion_add_task(Expansion *expansion, const Task *task);
void expansion_add_complex(Expansion *expansion, Id package, Id dependency, Role role);
/* Looks at the waiting clauses again, after more was chosen. */
void expansion_review_conditions(Expansion *expansion);
/* Makes Tasks of Recommends, or else decides on packages that supplement, as ExpandFlags say. */
void expansion_add_weak(Expansion *expansion);
gboolean expansion_is_supplementing(const Expansion *expansion, Id package);

/* conflicts.c */

/* Might it rule another package out, by its own lists or by the config? */
gboolean expansion_is_hostile(const Expansion *expansion, Id package);
void expansion_bar(Expansion *expansion, Id package, Id by, gboolean is_obsoleted);
Problem *expansion_fail_conflict(Expansion *expansion, Id package, Id other, gboolean obsoletes);
/* Bars what the config sets against `package`; for 0, against any root. */
void expansion_add_enemies(Expansion *expansion, Id package);
/* Bars what a chosen package conflicts with or obsoletes. */
void expansion_add_conflicts(Expansion *expansion, Id package);
/* Could it join what is chosen? If not, and with a `problem`, remarks there why. */
gboolean expansion_admits(Expansion *expansion, Id package, Problem *problem);
/* Fails for a package that was asked for by name and is barred. */
void expansion_fail_barred(Expansion *expansion, const Pick *pick);

/* choices.c */

/* Decides among providers, for Tasks that all have several. Without progress it fails. */
void expansion_settle_choices(Expansion *expansion);
