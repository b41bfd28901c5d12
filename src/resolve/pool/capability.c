#include "resolve/pool/capability.h"

#include <solv/pool_parserpmrichdep.h>
#include <string.h>

#include "util/text.h"

#define BLANKS " \t"
#define COMPARISONS (REL_LT | REL_EQ | REL_GT)

static Id take_word(Pool *pool, const char **text)
{
    gsize length = strcspn(*text, BLANKS);
    Id word = length ? pool_strn2id(pool, *text, (unsigned)length, 1) : 0;
    *text += length;
    *text += strspn(*text, BLANKS);
    return word;
}

/* As for rpm, only a blank ends a name: "a>=1" is one. */
static Id parse_plain(Pool *pool, const char *text)
{
    Id name = take_word(pool, &text);
    if (!*text)
        return name;
    int flags = 0;
    for (; *text && strchr("<=>", *text); text++)
        flags |= *text == '<' ? REL_LT : *text == '=' ? REL_EQ : REL_GT;
    text += strspn(text, BLANKS);
    Id version = take_word(pool, &text);
    return flags && version && !*text ? pool_rel2id(pool, name, version, flags, 1) : 0;
}

Id capability_parse(Pool *pool, const char *text)
{
    text += strspn(text, BLANKS);
    gsize length = strlen(text);
    Id dependency = 0;
    if (length <= CAPABILITY_MAX_BYTES)
        dependency = *text == '(' ? pool_parserpmrichdep(pool, text) : parse_plain(pool, text);
    if (dependency)
        return dependency;
    Id shown = pool_strn2id(pool, text, (unsigned)MIN(length, CAPABILITY_MAX_BYTES), 1);
    return pool_rel2id(pool, ID_EMPTY, shown, REL_ERROR, 1);
}

gboolean capability_is_malformed(const Pool *pool, Id dependency)
{
    return ISRELDEP(dependency) && GETRELDEP(pool, dependency)->flags == REL_ERROR;
}

char *capability_to_text(Pool *pool, Id dependency)
{
    if (capability_is_malformed(pool, dependency))
        dependency = GETRELDEP(pool, dependency)->evr;
    return g_strdup(pool_dep2str(pool, dependency));
}

Id capability_name(const Pool *pool, Id dependency)
{
    while (ISRELDEP(dependency))
        dependency = GETRELDEP(pool, dependency)->name;
    return dependency;
}

const Reldep *capability_as_rich(const Pool *pool, Id dependency)
{
    const Reldep *relation = ISRELDEP(dependency) ? GETRELDEP(pool, dependency) : NULL;
    return relation && relation->flags > COMPARISONS && relation->flags != REL_ERROR ? relation
                                                                                     : NULL;
}

void capability_list_names(const Pool *pool, Id dependency, Queue *names)
{
    const Reldep *rich = capability_as_rich(pool, dependency);
    if (rich) {
        capability_list_names(pool, rich->name, names);
        capability_list_names(pool, rich->evr, names);
    } else if (!capability_is_malformed(pool, dependency) && !capability_is_marker(dependency)) {
        queue_push(names, capability_name(pool, dependency));
    }
}

gboolean capability_is_complex(const Pool *pool, Id dependency)
{
    const Reldep *rich = capability_as_rich(pool, dependency);
    if (!rich)
        return FALSE;
    if (rich->flags == REL_OR)
        return capability_is_complex(pool, rich->name) || capability_is_complex(pool, rich->evr);
    return rich->flags == REL_AND || rich->flags == REL_COND || rich->flags == REL_UNLESS;
}

GPtrArray *capability_list_to_texts(Pool *pool, const Id *list)
{
    GPtrArray *texts = strings_new();
    for (; *list; list++) {
        if (!capability_is_marker(*list))
            g_ptr_array_add(texts, capability_to_text(pool, *list));
    }
    return texts;
}
