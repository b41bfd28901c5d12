#include "resolve/obs/name_rules.h"

#include <string.h>

struct NameRules {
    Pool *pool;
    GHashTable *ranks; /* by key() */
    guint count;
};

static gint64 key(Id requirer, Id name)
{
    /* GLib before 2.76 hashes only the low half, so both Ids go into that too. */
    return (gint64)requirer << 32 | (guint32)(name ^ requirer);
}

NameRules *name_rules_new(Pool *pool)
{
    NameRules *rules = g_new0(NameRules, 1);
    rules->pool = pool;
    rules->ranks = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    return rules;
}

void name_rules_free(NameRules *rules)
{
    g_hash_table_unref(rules->ranks);
    g_free(rules);
}

static guint find(const NameRules *rules, Id requirer, Id name)
{
    gint64 wanted = key(requirer, name);
    return GPOINTER_TO_UINT(g_hash_table_lookup(rules->ranks, &wanted));
}

static void add(NameRules *rules, Id requirer, const char *text)
{
    Id name = pool_str2id(rules->pool, text, 1);
    gint64 added = key(requirer, name);
    if (!find(rules, requirer, name))
        g_hash_table_insert(rules->ranks, g_memdup2(&added, sizeof added),
                            GUINT_TO_POINTER(rules->count));
}

/* A colon may also be part of a name, as in perl(File::Spec), so both readings count. */
void name_rules_add(NameRules *rules, const char *entry)
{
    rules->count++;
    add(rules, 0, entry);
    const char *colon = strchr(entry, ':');
    if (colon)
        add(rules, pool_strn2id(rules->pool, entry, (unsigned)(colon - entry), 1), colon + 1);
}

guint name_rules_rank(const NameRules *rules, Id requirer, Id name)
{
    if (!rules->count)
        return 0;
    guint rank = find(rules, 0, name);
    return rank || !requirer ? rank : find(rules, requirer, name);
}
