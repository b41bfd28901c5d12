#include "repo/table.h"

#include <solv/dataiterator.h>
#include <string.h>

/* A string by its offset in the text, or a Relation by its number, marked as libsolv marks one. */
typedef Id Reference;

static const gsize lists[] = {offsetof(Solvable, requires), offsetof(Solvable, conflicts),
                              offsetof(Solvable, obsoletes), offsetof(Solvable, recommends),
                              offsetof(Solvable, supplements)};

/* Its lists are among the table's `dependencies`, each ended by 0. */
typedef struct {
    Reference name, evr, arch;
    guint32 provides;
    guint32 needs; /* the others, in the order above */
} Entry;

typedef struct {
    Reference left, right;
    int flags;
} Relation;

/* A table starts with this. Its arrays follow in the order of RepoTable's members. */
typedef struct {
    guint32 packages, dependencies, relations, names, postings;
} Counts;

struct RepoTable {
    const Counts *counts;
    const Entry *packages;
    const Reference *dependencies;
    const Relation *relations;
    const Reference *names; /* sorted */
    const guint32 *starts;  /* into `postings`: for each name and TableKey, and one for the end */
    const guint32 *postings;
    const char *text;
    Repo *repo;
    Offset room; /* in the repo's array of Ids, for the lists of the next package read */
};

/* That a package has a name, under one key. */
typedef struct {
    guint32 slot; /* the name's Id times TABLE_KEY_COUNT, plus the key */
    guint32 package;
} Posting;

typedef struct {
    Pool *pool;
    GArray *packages;     /* of Entry */
    GArray *dependencies; /* of Reference */
    GArray *postings;     /* of Posting, by package */
} Writer;

static Reference refer_to(const Pool *pool, Id id)
{
    return ISRELDEP(id) ? id : (Reference)pool->ss.strings[id];
}

static void post(const Writer *writer, TableKey key, Id dependency)
{
    while (ISRELDEP(dependency)) {
        const Reldep *relation = GETRELDEP(writer->pool, dependency);
        if (relation->flags > (REL_LT | REL_EQ | REL_GT))
            post(writer, key, relation->evr);
        dependency = relation->name;
    }
    const Posting posting = {dependency * TABLE_KEY_COUNT + key, writer->packages->len};
    g_array_append_val(writer->postings, posting);
}

static void post_paths(const Writer *writer, Repo *repo, Id package)
{
    Dataiterator each;
    dataiterator_init(&each, writer->pool, repo, package, SOLVABLE_FILELIST, NULL, 0);
    while (dataiterator_step(&each))
        if (each.key->type == REPOKEY_TYPE_DIRSTRARRAY)
            post(
                writer, TABLE_HOLDS,
                pool_str2id(writer->pool, repodata_dir2str(each.data, each.kv.id, each.kv.str), 1));
    dataiterator_free(&each);
}

static void add_list(const Writer *writer, const Solvable *package, const Offset *list)
{
    for (Offset at = *list; at && package->repo->idarraydata[at]; at++) {
        Id dependency = package->repo->idarraydata[at];
        if (dependency == SOLVABLE_PREREQMARKER || dependency == SOLVABLE_FILEMARKER)
            continue;
        const Reference reference = refer_to(writer->pool, dependency);
        g_array_append_val(writer->dependencies, reference);
        if (list == &package->provides || list == &package->requires)
            post(writer, list == &package->provides ? TABLE_PROVIDES : TABLE_REQUIRES, dependency);
    }
    g_array_set_size(writer->dependencies, writer->dependencies->len + 1);
}

static void add_package(const Writer *writer, const Solvable *package)
{
    const Pool *pool = writer->pool;
    Entry entry = {refer_to(pool, package->name), refer_to(pool, package->evr),
                   refer_to(pool, package->arch), writer->dependencies->len};
    post(writer, TABLE_NAMED, package->name);
    post_paths(writer, package->repo, (Id)(package - pool->solvables));
    add_list(writer, package, &package->provides);
    entry.needs = writer->dependencies->len;
    for (gsize i = 0; i < G_N_ELEMENTS(lists); i++)
        add_list(writer, package, G_STRUCT_MEMBER_P(package, lists[i]));
    g_array_append_val(writer->packages, entry);
}

static int compare_names(gconstpointer a, gconstpointer b, gpointer pool)
{
    return strcmp(pool_id2str(pool, *(const Id *)a), pool_id2str(pool, *(const Id *)b));
}

/* Of Id, sorted: the names that have a posting. */
static GArray *list_names(Pool *pool, const guint32 *counts)
{
    static const guint32 none[TABLE_KEY_COUNT] = {0};
    GArray *names = g_array_new(FALSE, FALSE, sizeof(Id));
    for (Id name = 0; name < pool->ss.nstrings; name++, counts += TABLE_KEY_COUNT)
        if (memcmp(counts, none, sizeof none) != 0)
            g_array_append_val(names, name);
    g_array_sort_with_data(names, compare_names, pool);
    return names;
}

/* `places` counts each slot's postings at first, and then tells where its next one goes. */
static void write_index(FILE *out, const Writer *writer, const GArray *names, guint32 *places)
{
    for (guint i = 0; i < names->len; i++)
        fwrite(&(Reference){refer_to(writer->pool, g_array_index(names, Id, i))}, sizeof(Reference),
               1, out);
    guint32 start = 0;
    for (guint i = 0; i < names->len; i++) {
        guint32 *slots = places + (gsize)g_array_index(names, Id, i) * TABLE_KEY_COUNT;
        for (TableKey key = 0; key < TABLE_KEY_COUNT; key++) {
            guint32 count = slots[key];
            slots[key] = start;
            start += count;
        }
        fwrite(slots, sizeof *slots, TABLE_KEY_COUNT, out);
    }
    fwrite(&start, sizeof start, 1, out);
    g_autofree guint32 *sorted = g_new(guint32, start + 1);
    for (guint i = 0; i < writer->postings->len; i++) {
        const Posting *posting = &g_array_index(writer->postings, Posting, i);
        sorted[places[posting->slot]++] = posting->package;
    }
    fwrite(sorted, sizeof *sorted, start, out);
}

void repo_table_write(FILE *out, Repo *repo)
{
    Pool *pool = repo->pool;
    g_autoptr(GArray) packages = g_array_new(TRUE, FALSE, sizeof(Entry));
    g_autoptr(GArray) dependencies = g_array_new(TRUE, TRUE, sizeof(Reference));
    g_autoptr(GArray) postings = g_array_new(FALSE, FALSE, sizeof(Posting));
    const Writer writer = {pool, packages, dependencies, postings};
    for (Id package = repo->start; package < repo->end; package++)
        if (pool->solvables[package].repo == repo)
            add_package(&writer, pool->solvables + package);
    g_autofree guint32 *places = g_new0(guint32, (gsize)pool->ss.nstrings * TABLE_KEY_COUNT);
    for (guint i = 0; i < postings->len; i++)
        places[g_array_index(postings, Posting, i).slot]++;
    g_autoptr(GArray) names = list_names(pool, places);

    const Counts counts = {packages->len, dependencies->len, pool->nrels, names->len,
                           postings->len};
    fwrite(&counts, sizeof counts, 1, out);
    fwrite(packages->data, sizeof(Entry), packages->len, out);
    fwrite(dependencies->data, sizeof(Reference), dependencies->len, out);
    for (const Reldep *each = pool->rels; each < pool->rels + pool->nrels; each++)
        fwrite(&(Relation){refer_to(pool, each->name), refer_to(pool, each->evr), each->flags},
               sizeof(Relation), 1, out);
    write_index(out, &writer, names, places);
    fwrite(pool->ss.stringspace, 1, pool->ss.sstrings, out);
}

RepoTable *repo_table_open(gconstpointer data, Repo *repo)
{
    RepoTable *table = g_new(RepoTable, 1);
    const Counts *counts = table->counts = data;
    table->packages = (gconstpointer)(counts + 1);
    table->dependencies = (gconstpointer)(table->packages + counts->packages);
    table->relations = (gconstpointer)(table->dependencies + counts->dependencies);
    table->names = (gconstpointer)(table->relations + counts->relations);
    table->starts = (gconstpointer)(table->names + counts->names);
    table->postings = table->starts + (gsize)counts->names * TABLE_KEY_COUNT + 1;
    table->text = (gconstpointer)(table->postings + counts->postings);
    table->repo = repo;
    repo_add_solvable_block(repo, (int)counts->packages);
    /* All the room at once: repo_addid() would move the lists that a search is going through. */
    table->room = repo_reserve_ids(repo, 0, (int)counts->dependencies);
    repo->idarraysize += (int)counts->dependencies;
    return table;
}

static const Entry *get_entry(const RepoTable *table, Id package)
{
    return table->packages + (package - table->repo->start);
}

const char *repo_table_get_name(const RepoTable *table, Id package)
{
    return table->text + get_entry(table, package)->name;
}

const char *repo_table_get_arch(const RepoTable *table, Id package)
{
    return table->text + get_entry(table, package)->arch;
}

typedef struct {
    const char *name;
    const char *text;
} Search;

static int compare_searched(gconstpointer key, gconstpointer name)
{
    const Search *search = key;
    return strcmp(search->name, search->text + *(const Reference *)name);
}

static const Reference *find_name(const RepoTable *table, const char *name)
{
    return bsearch(&(Search){name, table->text}, table->names, table->counts->names,
                   sizeof(Reference), compare_searched);
}

void repo_table_find(const RepoTable *table, TableKey key, const char *name, Queue *packages)
{
    const Reference *found = find_name(table, name);
    if (!found)
        return;
    const guint32 *start = table->starts + (found - table->names) * TABLE_KEY_COUNT + key;
    for (guint32 at = start[0]; at < start[1]; at++)
        if (at == start[0] || table->postings[at] != table->postings[at - 1])
            queue_push(packages, table->repo->start + (Id)table->postings[at]);
}

void repo_table_list_provided(const RepoTable *table, GPtrArray *names)
{
    const guint32 *start = table->starts + TABLE_PROVIDES;
    for (guint32 i = 0; i < table->counts->names; i++, start += TABLE_KEY_COUNT)
        if (start[0] < start[1])
            g_ptr_array_add(names, (gpointer)(table->text + table->names[i]));
}

static Id intern(const RepoTable *table, Reference reference)
{
    Pool *pool = table->repo->pool;
    if (!ISRELDEP(reference))
        return reference ? pool_str2id(pool, table->text + reference, 1) : 0;
    const Relation *relation = table->relations + GETRELID(reference);
    Id left = intern(table, relation->left);
    return pool_rel2id(pool, left, intern(table, relation->right), relation->flags, 1);
}

/* Returns what follows the list. */
static const Reference *read_list(RepoTable *table, const Reference *each, Offset *list)
{
    *list = *each ? table->room : 0;
    for (; *each; each++)
        table->repo->idarraydata[table->room++] = intern(table, *each);
    if (*list)
        table->repo->idarraydata[table->room++] = 0;
    return each + 1;
}

void repo_table_read(RepoTable *table, Id package)
{
    Solvable *solvable = table->repo->pool->solvables + package;
    const Entry *entry = get_entry(table, package);
    solvable->name = intern(table, entry->name);
    solvable->evr = intern(table, entry->evr);
    solvable->arch = intern(table, entry->arch);
    const Reference *each = table->dependencies + entry->needs;
    for (gsize i = 0; i < G_N_ELEMENTS(lists); i++)
        each = read_list(table, each, G_STRUCT_MEMBER_P(solvable, lists[i]));
}

void repo_table_read_provides(RepoTable *table, Id package)
{
    read_list(table, table->dependencies + get_entry(table, package)->provides,
              &table->repo->pool->solvables[package].provides);
}

void repo_table_find_provides(const RepoTable *table, Id package, const char *name, Queue *provides)
{
    const Reference *wanted = find_name(table, name);
    for (const Reference *each = table->dependencies + get_entry(table, package)->provides;
         wanted && *each; each++) {
        Reference its = *each;
        while (ISRELDEP(its))
            its = table->relations[GETRELID(its)].left;
        if (its == *wanted)
            queue_push(provides, intern(table, *each));
    }
}
