#include "repo/image.h"

#include <solv/repo_solv.h>
#include <solv/repo_write.h>
#include <string.h>

#include "util/error.h"

typedef enum {
    PART_TABLE, /* first, so that it is aligned */
    PART_HEADER,
    PART_IDS,
    PART_FILES,
    PART_COUNT,
} Part;

/* An image starts with this, in the machine's byte order. The parts follow. */
typedef struct {
    guint64 ends[PART_COUNT];
} Preamble;

Pool *image_new_pool(void)
{
    Pool *pool = pool_create();
    pool_setdisttype(pool, DISTTYPE_RPM);
    return pool;
}

static int keep_files(G_GNUC_UNUSED Repo *repo, Repokey *key, G_GNUC_UNUSED void *data)
{
    if (key->storage == KEY_STORAGE_SOLVABLE)
        return KEY_STORAGE_SOLVABLE;
    return key->name == SOLVABLE_FILELIST ? KEY_STORAGE_INCORE : KEY_STORAGE_DROPPED;
}

static int keep_ids(G_GNUC_UNUSED Repo *repo, Repokey *key, G_GNUC_UNUSED void *data)
{
    gboolean kept = key->name == SOLVABLE_CHECKSUM || key->name == SOLVABLE_PKGID ||
                    key->name == SOLVABLE_MEDIABASE || key->name == SOLVABLE_MEDIADIR ||
                    key->name == SOLVABLE_MEDIAFILE;
    return kept ? KEY_STORAGE_INCORE : KEY_STORAGE_DROPPED;
}

static void write_solv(FILE *out, Repo *repo, ImageContent content, int flags, const Repodata *only)
{
    Repowriter *writer = repowriter_create(repo);
    repowriter_set_keyfilter(writer, content == IMAGE_IDS ? keep_ids : keep_files, NULL);
    repowriter_set_flags(writer, flags);
    if (only)
        repowriter_set_repodatarange(writer, only->repodataid, only->repodataid + 1);
    if (repowriter_write(writer, out) != 0)
        g_error("cannot write to memory: %s", pool_errstr(repo->pool));
    repowriter_free(writer);
}

static gboolean add_solv(Repo *repo, const char *solv, gsize size, int flags)
{
    FILE *in = fmemopen((char *)solv, size, "r");
    int failed = repo_add_solv(repo, in, flags);
    fclose(in);
    return !failed;
}

/* A .solv file sorts each list of dependencies. OBS reads such files, and so tells its problems in
 * that order. */
static Repo *copy_as_obs_orders(Repo *repo, Pool *pool)
{
    g_autofree char *solv = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&solv, &size);
    write_solv(out, repo, IMAGE_FILES, 0, NULL);
    Repo *copy = repo_create(pool, "");
    if (fclose(out) != 0 || !add_solv(copy, solv, size, 0))
        g_error("cannot write to memory");
    return copy;
}

/* What an image is made of. Any repo may be NULL. */
typedef struct {
    const json_t *header;
    Repo *table, *ids, *files;
    const Repodata *only_files;
} Contents;

static GBytes *image_new(const Contents *contents)
{
    char *image = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&image, &size);
    Preamble preamble = {0};
    fwrite(&preamble, sizeof preamble, 1, out);
    for (Part part = 0; part < PART_COUNT; part++) {
        if (part == PART_HEADER)
            json_dumpf(contents->header, out, JSON_COMPACT);
        else if (part == PART_TABLE && contents->table)
            repo_table_write(out, contents->table);
        else if (part == PART_IDS && contents->ids)
            write_solv(out, contents->ids, IMAGE_IDS, REPOWRITER_NO_STORAGE_SOLVABLE, NULL);
        else if (part == PART_FILES && contents->files)
            write_solv(out, contents->files, IMAGE_FILES, REPOWRITER_NO_STORAGE_SOLVABLE,
                       contents->only_files);
        preamble.ends[part] = ftell(out);
    }
    if (fclose(out) != 0)
        g_error("cannot write to memory");
    memcpy(image, &preamble, sizeof preamble);
    return g_bytes_new_with_free_func(image, size, free, image);
}

GBytes *image_from_packages(const json_t *header, Repo *repo, gboolean lists_files)
{
    g_autoptr(Pool) pool = image_new_pool();
    return image_new(
        &(Contents){header, copy_as_obs_orders(repo, pool), repo, lists_files ? repo : NULL});
}

GBytes *image_from_snapshot(const json_t *header, Repo *repo)
{
    return image_new(&(Contents){header, repo, .files = repo});
}

GBytes *image_from_files(const json_t *header, Repodata *files)
{
    return image_new(&(Contents){header, .files = files->repo, .only_files = files});
}

static const char *get_part(GBytes *image, Part part, gsize *size)
{
    const Preamble *preamble = g_bytes_get_data(image, NULL);
    guint64 start = part ? preamble->ends[part - 1] : sizeof *preamble;
    *size = preamble->ends[part] - start;
    return (const char *)preamble + start;
}

json_t *image_read_header(GBytes *image)
{
    gsize size = 0;
    const char *text = get_part(image, PART_HEADER, &size);
    return json_loadb(text, size, 0, NULL);
}

RepoTable *image_open_table(GBytes *image, Repo *repo)
{
    gsize size = 0;
    return repo_table_open(get_part(image, PART_TABLE, &size), repo);
}

gboolean image_load(GBytes *image, ImageContent content, Repo *repo, GError **error)
{
    if (!repo->nsolvables)
        return TRUE;
    gsize size = 0;
    const char *solv = get_part(image, content == IMAGE_IDS ? PART_IDS : PART_FILES, &size);
    return add_solv(repo, solv, size, REPO_EXTEND_SOLVABLES | REPO_LOCALPOOL) ||
           error_set(error, "%s", pool_errstr(repo->pool));
}
