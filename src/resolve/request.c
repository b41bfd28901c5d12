#include "resolve/request.h"

#include <string.h>

#include "util/text.h"

/* Its lists and sets borrow their strings, some of them from `texts`. */
typedef struct {
    const BuildRequest *request;
    const ProjectConfig *config;
    GStringChunk *texts;
    GHashTable *ignored;
    GPtrArray *own; /* the subpackages that OBS knows of */
} Assembly;

static gboolean lists(const GPtrArray *strings, const char *text)
{
    return strings && strings_contain(strings, text);
}

static void add_entry(Pool *pool, const char *entry, Queue *required, Wants *wants)
{
    if (g_str_has_prefix(entry, "--"))
        return;
    if (*entry == '-')
        queue_push(&wants->ignored, pool_str2id(pool, entry + 1, 1));
    else if (*entry == '!')
        queue_push(&wants->forbidden, capability_parse(pool, entry + 1));
    else
        queue_push(required, capability_parse(pool, entry));
}

void request_add_entries(Pool *pool, const GPtrArray *entries, Wants *wants)
{
    for (guint i = 0; i < entries->len; i++)
        add_entry(pool, entries->pdata[i], &wants->named, wants);
}

static char *name_of(const Assembly *assembly, const char *entry)
{
    gsize length = *entry == '(' ? strlen(entry) : strcspn(entry, " \t<=>");
    return g_string_chunk_insert_len(assembly->texts, entry, (gssize)length);
}

static void push_reversed(GPtrArray *stack, const GPtrArray *entries)
{
    for (guint i = entries->len; i-- > 0;)
        g_ptr_array_add(stack, entries->pdata[i]);
}

/* Applies Substitute, again and again, and drops what is ignored before or after. */
static void add_substituted(const Assembly *assembly, const GPtrArray *entries, Pool *pool,
                            Queue *required, Wants *wants)
{
    GHashTable *substitutes = assembly->config ? assembly->config->substitutes : NULL;
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) stack = g_ptr_array_new();
    push_reversed(stack, entries);
    while (stack->len) {
        char *entry = g_ptr_array_steal_index(stack, stack->len - 1);
        if (!g_hash_table_add(seen, entry))
            continue;
        const char *name =
            substitutes && g_hash_table_size(substitutes) ? name_of(assembly, entry) : NULL;
        const GPtrArray *replacement = name ? g_hash_table_lookup(substitutes, name) : NULL;
        if (replacement)
            push_reversed(stack, replacement);
        if ((!replacement || lists(replacement, name)) &&
            !g_hash_table_contains(assembly->ignored, entry))
            add_entry(pool, entry, required, wants);
    }
}

static void add_unignored(const Assembly *assembly, const GPtrArray *from, const GPtrArray *except,
                          GPtrArray *entries)
{
    for (guint i = 0; from && i < from->len; i++) {
        if (!g_hash_table_contains(assembly->ignored, from->pdata[i]) &&
            !lists(except, from->pdata[i]))
            g_ptr_array_add(entries, from->pdata[i]);
    }
}

static void list_ignored(const Assembly *assembly, const GPtrArray *preinstall)
{
    const BuildRequest *request = assembly->request;
    for (guint i = 0; request->requires && i < request->requires->len; i++) {
        char *entry = request->requires->pdata[i];
        if (*entry == '-')
            g_hash_table_add(assembly->ignored, entry + 1);
    }
    for (guint i = 0; request->ignores && i < request->ignores->len; i++)
        g_hash_table_add(assembly->ignored, request->ignores->pdata[i]);
    if (!assembly->config || !assembly->config->keep->len)
        return;
    for (guint i = 0; i < assembly->own->len; i++) {
        char *name = assembly->own->pdata[i];
        if (!lists(request->requires, name) && !lists(assembly->config->keep, name) &&
            !lists(preinstall, name))
            g_hash_table_add(assembly->ignored, name);
    }
}

/* OBS learns what a spec builds from the packages that it has, so not before the first build. */
static GPtrArray *list_published(Packages *packages, const GPtrArray *names)
{
    GPtrArray *published = g_ptr_array_new();
    for (guint i = 0; names && i < names->len; i++) {
        Id name = pool_str2id(packages->pool, names->pdata[i], 1);
        const Id *each = packages_find_providers(packages, VIEW_ALL, name);
        while (*each &&
               (packages_is_local(packages, *each) || packages_at(packages, *each)->name != name))
            each++;
        if (*each)
            g_ptr_array_add(published, names->pdata[i]);
    }
    return published;
}

/* The scheduler has no %_isa, so "NAME%{?_isa}" is NAME to it. */
static gboolean is_subpackage(const BuildRequest *request, const char *name)
{
    g_autofree char *bare = g_strndup(name, strcspn(name, "("));
    return lists(request->subpackages, bare);
}

/* OBS takes only their names, and no path that FileProvides does not know. */
static GPtrArray *list_prerequires(const Assembly *assembly)
{
    const BuildRequest *request = assembly->request;
    GPtrArray *names = g_ptr_array_new();
    for (guint i = 0; request->prerequires && i < request->prerequires->len; i++) {
        char *name = name_of(assembly, request->prerequires->pdata[i]);
        gboolean is_known_path =
            assembly->config && g_hash_table_contains(assembly->config->file_provides, name);
        if ((*name != '/' || is_known_path) && *name != '%' && !g_str_has_prefix(name, "rpmlib(") &&
            !lists(request->requires, name) && !is_subpackage(request, name))
            g_ptr_array_add(names, name);
    }
    return names;
}

void request_list_wants(Packages *packages, const BuildRequest *request,
                        const ProjectConfig *config, const GPtrArray *preinstall, Stage stage,
                        Wants *wants)
{
    g_autoptr(GStringChunk) texts = g_string_chunk_new(1024);
    g_autoptr(GHashTable) ignored = g_hash_table_new(g_str_hash, g_str_equal);
    Pool *pool = packages->pool;
    g_autoptr(GPtrArray) published = list_published(packages, config ? request->subpackages : NULL);
    Assembly assembly = {request, config, texts, ignored, published};
    if (config && !preinstall)
        preinstall = config->preinstall;
    list_ignored(&assembly, preinstall);

    g_autoptr(GPtrArray) entries = g_ptr_array_new();
    add_unignored(&assembly, request->requires, NULL, entries);
    if (config) {
        /* With no Keep line, a package is built without its own earlier self. */
        const GPtrArray *own = config->keep->len ? NULL : published;
        add_unignored(&assembly, stage == STAGE_BUILDING ? preinstall : NULL, NULL, entries);
        add_unignored(&assembly, config->required, own, entries);
        add_unignored(&assembly, stage == STAGE_BUILDING ? config->support : NULL, own, entries);
    }
    add_substituted(&assembly, entries, pool, &wants->named, wants);
    if (stage == STAGE_BUILDING && request->prerequires) {
        g_autoptr(GPtrArray) prerequires = list_prerequires(&assembly);
        add_substituted(&assembly, prerequires, pool, &wants->provided, wants);
    }

    for (guint i = 0; request->conflicts && i < request->conflicts->len; i++)
        queue_push(&wants->forbidden, capability_parse(pool, request->conflicts->pdata[i]));
    GHashTableIter each;
    gpointer name = NULL;
    for (g_hash_table_iter_init(&each, ignored); g_hash_table_iter_next(&each, &name, NULL);)
        queue_push(&wants->ignored, pool_str2id(pool, name, 1));
}
