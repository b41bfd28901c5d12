#include "repo/rpms.h"

#include <errno.h>
#include <solv/chksum.h>
#include <solv/repo_rpmdb.h>
#include <unistd.h>
#include <utime.h>

#include "repo/cache.h"
#include "repo/download.h"
#include "repo/image.h"
#include "util/cache.h"
#include "util/error.h"
#include "util/process.h"
#include "util/progress.h"

#define CACHE_KIND "rpms"
#define DAYS_KEPT_UNUSED 60
/* What OBS gives for a package that it has yet to download itself. */
#define ON_DEMAND_MD5 "d0d0d0d0d0d0d0d0d0d0d0d0d0d0d0d0"

Id repo_add_rpm_file(Repo *repo, const char *path, GError **error)
{
    Id package = repo_add_rpm(repo, path,
                              REPO_REUSE_REPODATA | REPO_NO_INTERNALIZE | RPM_ADD_NO_RPMLIBREQS |
                                  RPM_ADD_WITH_PKGID);
    if (!package)
        error_set(error, "%s", pool_errstr(repo->pool));
    return package;
}

gboolean repository_load_locations(const Repository *repository, Repo *repo, GError **error)
{
    if (repository->data->covered)
        error_set(error, "a snapshot lists packages, and does not hold them");
    else if (image_load(repository->data->image, IMAGE_IDS, repo, error))
        return TRUE;
    return repository_prefix_error(repository, error);
}

/* A folder of RPMs has no checksums, and its locations are whole paths. */
static gboolean is_loose(const Repository *repository)
{
    return repository_is_local(repository) && !repository->data->index;
}

PublishedRpm *published_rpm_new(const Repository *repository, Solvable *package, GError **error)
{
    Pool *pool = package->repo->pool;
    PublishedRpm *rpm = g_new0(PublishedRpm, 1);
    rpm->repository = repository;
    rpm->name = g_strdup(pool_id2str(pool, package->name));
    rpm->label = g_strdup(pool_solvable2str(pool, package));
    rpm->file.href = g_strdup(solvable_lookup_location(package, NULL));
    rpm->file.base = g_strdup(solvable_lookup_str(package, SOLVABLE_MEDIABASE));
    Id type = 0;
    const char *md5 = solvable_lookup_checksum(package, SOLVABLE_PKGID, &type);
    rpm->package_md5 = g_strcmp0(md5, ON_DEMAND_MD5) ? g_strdup(md5) : NULL;
    rpm->file.checksum = g_strdup(solvable_lookup_checksum(package, SOLVABLE_CHECKSUM, &type));
    rpm->file.checksum_type = g_strdup(solv_chksum_type2str(type));
    rpm->identity =
        g_strjoin(" ", rpm->label, rpm->file.checksum ?: rpm->package_md5 ?: repository->location,
                  NULL);
    const char *href = rpm->file.href;
    if (repository->data->source.fetch_rpm ||
        (href && (is_loose(repository) ? g_path_is_absolute(href) : rpm->file.checksum != NULL)))
        return rpm;
    error_set(error, "it gives no file with a checksum for %s", rpm->label);
    repository_prefix_error(repository, error);
    published_rpm_free(rpm);
    return NULL;
}

void published_rpm_free(PublishedRpm *rpm)
{
    g_free(rpm->name);
    g_free(rpm->label);
    g_free(rpm->identity);
    g_free(rpm->package_md5);
    g_free(rpm->file.href);
    g_free(rpm->file.base);
    g_free(rpm->file.checksum_type);
    g_free(rpm->file.checksum);
    g_free(rpm->file.path);
    g_free(rpm);
}

static gboolean has_checksum(const PublishedRpm *rpm, const char *path)
{
    g_autoptr(GBytes) content = file_map(path, NULL);
    Chksum *sum =
        content ? solv_chksum_create(solv_chksum_str2type(rpm->file.checksum_type)) : NULL;
    if (!sum)
        return FALSE;
    gsize size = 0;
    const char *data = g_bytes_get_data(content, &size);
    for (gsize at = 0; at < size; at += MIB)
        solv_chksum_add(sum, data + at, (int)MIN(MIB, size - at));
    int length = 0;
    const unsigned char *digest = solv_chksum_get(sum, &length);
    char hex[2 * 64 + 1];
    solv_bin2hex(digest, length, hex);
    solv_chksum_free(sum, NULL);
    return g_str_equal(hex, rpm->file.checksum);
}

/* The header says which build it is, and rpm that the rest belongs to the header. */
static gboolean has_header(const PublishedRpm *rpm, const char *path)
{
    g_autoptr(Pool) pool = image_new_pool();
    Repo *repo = repo_create(pool, "");
    Id package = repo_add_rpm_file(repo, path, NULL);
    repo_internalize(repo);
    Id type = 0;
    if (!package || !g_str_equal(pool_solvid2str(pool, package), rpm->label) ||
        (rpm->package_md5 &&
         g_strcmp0(pool_lookup_checksum(pool, package, SOLVABLE_PKGID, &type), rpm->package_md5)))
        return FALSE;
    g_autoptr(ProcessResult) whole =
        process_check(ARGV("rpmkeys", "--checksig", "--nosignature", "--", path), NULL, NULL);
    return whole != NULL;
}

static gboolean is_intact(const PublishedRpm *rpm, const char *path)
{
    return rpm->repository->data->source.fetch_rpm ? has_header(rpm, path)
                                                   : has_checksum(rpm, path);
}

static gboolean report_other_content(const PublishedRpm *rpm, GError **error)
{
    error_set(error, "%s is not the file that its metadata describes; has it just been replaced?",
              rpm->label);
    return repository_prefix_error(rpm->repository, error);
}

/* obs-build goes by the suffix. */
static char *cached_path(const PublishedRpm *rpm)
{
    g_autofree char *entry = cache_path(CACHE_KIND, rpm->identity);
    return g_strconcat(entry, ".rpm", NULL);
}

static gboolean find_here(PublishedRpm *rpm, GError **error)
{
    const Repository *repository = rpm->repository;
    if (is_loose(repository)) {
        rpm->file.path = g_strdup(rpm->file.href);
        return TRUE;
    }
    g_autofree char *local = metadata_local_path(repository, &rpm->file);
    g_autofree char *cached = cached_path(rpm);
    if (local && access(local, R_OK) != 0) {
        error_set(error, "cannot read '%s': %s", local, g_strerror(errno));
        return repository_prefix_error(repository, error);
    }
    if (local && !is_intact(rpm, local))
        return report_other_content(rpm, error);
    if (local)
        rpm->file.path = g_steal_pointer(&local);
    else if (!repository->data->options.no_cache && utime(cached, NULL) == 0 &&
             is_intact(rpm, cached))
        rpm->file.path = g_steal_pointer(&cached);
    return TRUE;
}

static gboolean request(Batch *batch, PublishedRpm *rpm, GError **error)
{
    const RepositoryData *data = rpm->repository->data;
    if (data->options.offline)
        return repo_cache_miss(rpm->label, error);
    if (data->source.fetch_rpm) {
        progress_show("fetching %s", rpm->label);
        rpm->file.path = batch_new_path(batch, ".rpm", error);
        gboolean fetched =
            data->source.fetch_rpm(data->source.fetch_data, rpm->name, rpm->file.path, error);
        progress_clear();
        return fetched;
    }
    if (!batch_add_file(batch, rpm->repository, &rpm->file, error))
        return FALSE;
    ((Download *)batch->downloads->pdata[batch->downloads->len - 1])->limit = RPM_LIMIT;
    return TRUE;
}

/* Moves a download into the cache. */
static gboolean keep(PublishedRpm *rpm, GError **error)
{
    g_autofree char *arrived = g_steal_pointer(&rpm->file.path);
    g_autofree char *cached = cached_path(rpm);
    if (!arrived || (!rpm->file.verified && !is_intact(rpm, arrived)))
        return report_other_content(rpm, error);
    if (rename(arrived, cached) != 0)
        return error_set(error, "cannot write '%s': %s", cached, g_strerror(errno));
    rpm->file.path = g_steal_pointer(&cached);
    return TRUE;
}

gboolean published_rpms_fetch(const GPtrArray *rpms, GError **error)
{
    g_autoptr(GPtrArray) missing = g_ptr_array_new();
    for (guint i = 0; i < rpms->len; i++) {
        PublishedRpm *rpm = rpms->pdata[i];
        if (!rpm->file.path && !find_here(rpm, error))
            return FALSE;
        if (!rpm->file.path)
            g_ptr_array_add(missing, rpm);
    }
    if (!missing->len)
        return TRUE;
    cache_prune(CACHE_KIND, DAYS_KEPT_UNUSED);
    g_autofree char *folder = cache_folder(CACHE_KIND);
    g_auto(Batch) batch = {.scratch = scratch_new(folder, error)};
    gboolean ok = batch.scratch != NULL;
    for (guint i = 0; ok && i < missing->len; i++) {
        PublishedRpm *rpm = missing->pdata[i];
        ok = request(&batch, rpm, error) || repository_prefix_error(rpm->repository, error);
    }
    ok = ok && batch_run(&batch, error);
    /* What has arrived is worth keeping even when the rest has not. */
    for (guint i = 0; i < missing->len; i++)
        ok &= keep(missing->pdata[i], ok ? error : NULL);
    return ok;
}
