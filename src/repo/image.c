#include "repo/image.h"

#include <solv/repo_solv.h>
#include <solv/repo_write.h>
#include <string.h>

#include "util/error.h"

typedef enum {
    PART_HEADER,
    PART_SOLV,
    PART_IDS,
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

static int keep_for_resolving(G_GNUC_UNUSED Repo *repo, Repokey *key, G_GNUC_UNUSED void *data)
{
    if (key->storage == KEY_STORAGE_SOLVABLE)
        return KEY_STORAGE_SOLVABLE;
    gboolean kept = key->name == SOLVABLE_FILELIST || key->name == REPOSITORY_FILTEREDFILELIST;
    return kept ? KEY_STORAGE_INCORE : KEY_STORAGE_DROPPED;
}

static int keep_ids(G_GNUC_UNUSED Repo *repo, Repokey *key, G_GNUC_UNUSED void *data)
{
    gboolean kept = key->name == SOLVABLE_CHECKSUM || key->name == SOLVABLE_PKGID ||
                    key->name == SOLVABLE_MEDIABASE || key->name == SOLVABLE_MEDIADIR ||
                    key->name == SOLVABLE_MEDIAFILE;
    return kept ? KEY_STORAGE_INCORE : KEY_STORAGE_DROPPED;
}

static void write_solv(FILE *out, Repo *repo, ImageContent content, const Repodata *only)
{
    Repowriter *writer = repowriter_create(repo);
    repowriter_set_keyfilter(writer, content == IMAGE_IDS ? keep_ids : keep_for_resolving, NULL);
    if (content != IMAGE_PACKAGES)
        repowriter_set_flags(writer, REPOWRITER_NO_STORAGE_SOLVABLE);
    if (only)
        repowriter_set_repodatarange(writer, only->repodataid, only->repodataid + 1);
    if (repowriter_write(writer, out) != 0)
        g_error("cannot write to memory: %s", pool_errstr(repo->pool));
    repowriter_free(writer);
}

static GBytes *image_new(const json_t *header, Repo *packages, Repodata *files)
{
    char *image = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&image, &size);
    Preamble preamble = {0};
    fwrite(&preamble, sizeof preamble, 1, out);
    for (Part part = 0; part < PART_COUNT; part++) {
        if (part == PART_HEADER)
            json_dumpf(header, out, JSON_COMPACT);
        else if (packages)
            write_solv(out, packages, part == PART_IDS ? IMAGE_IDS : IMAGE_PACKAGES, NULL);
        else if (part == PART_SOLV && files)
            write_solv(out, files->repo, IMAGE_FILES, files);
        preamble.ends[part] = ftell(out);
    }
    if (fclose(out) != 0)
        g_error("cannot write to memory");
    memcpy(image, &preamble, sizeof preamble);
    return g_bytes_new_with_free_func(image, size, free, image);
}

GBytes *image_from_packages(const json_t *header, Repo *repo)
{
    return image_new(header, repo, NULL);
}

GBytes *image_from_files(const json_t *header, Repodata *files)
{
    return image_new(header, NULL, files);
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

gboolean image_load(GBytes *image, ImageContent content, Repo *repo, GError **error)
{
    gsize size = 0;
    const char *solv = get_part(image, content == IMAGE_IDS ? PART_IDS : PART_SOLV, &size);
    FILE *in = fmemopen((char *)solv, size, "r");
    int flags = content == IMAGE_PACKAGES ? 0 : REPO_EXTEND_SOLVABLES | REPO_LOCALPOOL;
    int failed = repo_add_solv(repo, in, flags);
    fclose(in);
    return !failed || error_set(error, "%s", pool_errstr(repo->pool));
}
