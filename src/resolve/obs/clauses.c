#include "resolve/obs/clauses.h"

typedef struct {
    Packages *packages;
    IgnoreTest is_ignored;
    gconstpointer data;
    gboolean overflowed;
} Builder;

/* A dependency, or its opposite. */
typedef struct {
    Id dependency;
    gboolean negated;
} Term;

static void build(Builder *builder, Term term, Queue *clauses);

static gboolean is_never(const Queue *clauses)
{
    return clauses->count && !clauses->elements[0];
}

static void conjoin(const Queue *left, const Queue *right, Queue *clauses)
{
    if (is_never(left) || is_never(right)) {
        queue_push(clauses, 0);
        return;
    }
    queue_insertn(clauses, 0, right->count, right->elements);
    queue_insertn(clauses, 0, left->count, left->elements);
}

static gboolean clause_has(const Id *clause, Id literal)
{
    while (*clause && *clause != literal)
        clause++;
    return *clause != 0;
}

/* Appends the union of two sorted clauses, unless it has both P and -P. */
static void merge(const Id *a, const Id *b, Queue *clauses)
{
    for (const Id *literal = a; *literal; literal++) {
        if (clause_has(b, -*literal))
            return;
    }
    while (*a || *b) {
        Id least = !*b || (*a && *a < *b) ? *a : *b;
        queue_push(clauses, least);
        a += *a == least;
        b += *b == least;
    }
    queue_push(clauses, 0);
}

static void disjoin(Builder *builder, const Queue *left, const Queue *right, Queue *clauses)
{
    for (int a = 0; a < left->count; a = (int)(clause_skip(left->elements + a) - left->elements)) {
        for (int b = 0; b < right->count && !builder->overflowed;
             b = (int)(clause_skip(right->elements + b) - right->elements)) {
            merge(left->elements + a, right->elements + b, clauses);
            builder->overflowed |= clauses->count > CLAUSES_MAX_LITERALS;
        }
    }
}

static void join(Builder *builder, gboolean needs_both, const Queue *left, const Queue *right,
                 Queue *clauses)
{
    if (needs_both)
        conjoin(left, right, clauses);
    else
        disjoin(builder, left, right, clauses);
}

static void build_pair(Builder *builder, gboolean needs_both, Term first, Term second,
                       Queue *clauses)
{
    g_auto(Queue) left = {0};
    g_auto(Queue) right = {0};
    build(builder, first, &left);
    build(builder, second, &right);
    join(builder, needs_both, &left, &right, clauses);
}

/* "A if B else C" is (A or not B) and (B or C). "A unless B else C" is the same with "and" and "or"
 * exchanged, and so is the opposite of either, once each term is negated too. */
static void build_conditional(Builder *builder, const Reldep *rich, gboolean negated,
                              Queue *clauses)
{
    gboolean needs_both = (rich->flags == REL_UNLESS) != negated;
    const Reldep *branches = capability_as_rich(builder->packages->pool, rich->evr);
    Term wanted = {rich->name, negated};
    if (!branches || branches->flags != REL_ELSE) {
        build_pair(builder, needs_both, wanted, (Term){rich->evr, !negated}, clauses);
        return;
    }
    Id condition = branches->name;
    Term otherwise = {branches->evr, negated};
    g_auto(Queue) left = {0};
    g_auto(Queue) right = {0};
    build_pair(builder, needs_both, wanted, (Term){condition, !negated}, &left);
    build_pair(builder, needs_both, (Term){condition, negated}, otherwise, &right);
    join(builder, !needs_both, &left, &right, clauses);
}

static void build_simple(Builder *builder, Term term, Queue *clauses)
{
    if (!term.negated && builder->is_ignored && builder->is_ignored(term.dependency, builder->data))
        return;
    const Id *provider = packages_find_providers(builder->packages, VIEW_OBS, term.dependency);
    for (; *provider; provider++) {
        if (term.negated)
            queue_push2(clauses, -*provider, 0);
        else
            queue_push(clauses, *provider);
    }
    if (!term.negated)
        queue_push(clauses, 0);
}

static void build(Builder *builder, Term term, Queue *clauses)
{
    const Pool *pool = builder->packages->pool;
    if (builder->overflowed)
        return;
    if (!capability_is_complex(pool, term.dependency)) {
        build_simple(builder, term, clauses);
        return;
    }
    const Reldep *rich = GETRELDEP(pool, term.dependency);
    if (rich->flags == REL_COND || rich->flags == REL_UNLESS)
        build_conditional(builder, rich, term.negated, clauses);
    else
        build_pair(builder, (rich->flags == REL_AND) != term.negated,
                   (Term){rich->name, term.negated}, (Term){rich->evr, term.negated}, clauses);
}

gboolean clauses_build(Packages *packages, Id dependency, gboolean negated, IgnoreTest is_ignored,
                       gconstpointer data, Queue *clauses)
{
    Builder builder = {packages, is_ignored, data, FALSE};
    build(&builder, (Term){dependency, negated}, clauses);
    if (builder.overflowed)
        queue_empty(clauses);
    return !builder.overflowed;
}
