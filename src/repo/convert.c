#include "repo/convert.h"

#include <errno.h>
#include <fnmatch.h>
#include <signal.h>
#include <solv/repo_solv.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "repo/data.h"
#include "repo/image.h"
#include "repo/modules.h"
#include "repo/on_demand.h"
#include "repo/rpms.h"
#include "repo/unpack.h"
#include "util/error.h"
#include "util/interrupt.h"
#include "util/progress.h"
#include "util/text.h"

#define CPIO_MAGIC "070701"
#define CPIO_HEADER_SIZE 110
#define CPIO_FILE_SIZE_AT 54
#define CPIO_NAME_SIZE_AT 94

Conversion *conversion_new(Repository *repository)
{
    Conversion *conversion = g_new0(Conversion, 1);
    conversion->repository = repository;
    conversion->paths = strings_new();
    return conversion;
}

void conversion_free(Conversion *conversion)
{
    g_free(conversion->key);
    g_ptr_array_unref(conversion->paths);
    g_clear_pointer(&conversion->image, g_bytes_unref);
    g_free(conversion);
}

static gboolean add_solv(Repo *repo, const char *data, gsize size, GError **error)
{
    FILE *in = fmemopen((char *)data, size, "r");
    int failed = repo_add_solv(repo, in, 0);
    fclose(in);
    return !failed || error_set(error, "the .solv file is damaged: %s", pool_errstr(repo->pool));
}

/* A temporary file need not reach the disk. Some GLibs then do not truncate it, hence the unlink.
 */
static gboolean write_temporary(const char *path, const char *data, gsize size, GError **error)
{
    unlink(path);
    return g_file_set_contents_full(path, data, (gssize)size, G_FILE_SET_CONTENTS_NONE, 0600,
                                    error);
}

static gsize read_cpio_number(const char *field)
{
    char digits[9] = {0};
    return g_ascii_strtoull(memcpy(digits, field, 8), NULL, 16);
}

static gsize align_cpio(gsize offset)
{
    return (offset + 3) & ~(gsize)3;
}

/* libsolv reads a header only from a file, so each passes through `spare_path`. */
static gboolean add_headers(Repo *repo, const char *data, gsize size, const char *spare_path,
                            GError **error)
{
    for (gsize at = 0; at + CPIO_HEADER_SIZE < size && !memcmp(data + at, CPIO_MAGIC, 6);) {
        const char *name = data + at + CPIO_HEADER_SIZE;
        gsize name_size = read_cpio_number(data + at + CPIO_NAME_SIZE_AT);
        gsize length = read_cpio_number(data + at + CPIO_FILE_SIZE_AT);
        gsize start = align_cpio(at + CPIO_HEADER_SIZE + name_size);
        if (!name_size || start + length > size || name[name_size - 1])
            break;
        if (g_str_equal(name, "TRAILER!!!"))
            return TRUE;
        if (g_str_equal(name, ".errors"))
            return error_set(error, "OBS could not send every package: %.*s", (int)MIN(length, KIB),
                             data + start);
        if (!write_temporary(spare_path, data + start, length, error) ||
            !repo_add_rpm_file(repo, spare_path, error))
            return FALSE;
        at = align_cpio(start + length);
    }
    return error_set(error, "the archive of RPM headers is cut short or damaged");
}

static gboolean starts_with(const char *data, gsize size, const char *magic)
{
    return size >= strlen(magic) && memcmp(data, magic, strlen(magic)) == 0;
}

static gboolean add_file(const Conversion *conversion, const char *path, const char *spare_path,
                         Repo *repo, GError **error)
{
    if (g_str_has_suffix(path, ".rpm"))
        return repo_add_rpm_file(repo, path, error) != 0;
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, error);
    if (!file)
        return FALSE;
    const char *data = g_mapped_file_get_contents(file);
    gsize size = g_mapped_file_get_length(file);
    gboolean is_fetched = conversion->repository->data->source.fetch != NULL;
    if (starts_with(data, size, "SOLV"))
        return add_solv(repo, data, size, error);
    if (is_fetched && starts_with(data, size, CPIO_MAGIC))
        return add_headers(repo, data, size, spare_path, error);
    return error_set(error, is_fetched ? "the reply is not a list of packages"
                                       : "it is not a folder, an RPM, a .repo or a .solv file");
}

/* As dnf does, a pattern is tried on the name alone and with the version and architecture. */
static gboolean matches_any(const GPtrArray *patterns, const Solvable *package)
{
    const Pool *pool = package->repo->pool;
    const char *name = pool_id2str(pool, package->name);
    const char *evr = pool_id2str(pool, package->evr);
    const char *arch = pool_id2str(pool, package->arch);
    const char *plain = strchr(evr, ':') ? strchr(evr, ':') + 1 : evr;
    const char *dash = strrchr(plain, '-');
    int version_length = (int)(dash ? (gsize)(dash - plain) : strlen(plain));
    g_autofree char *lines = g_strdup_printf("%s\n%s.%s\n%s-%.*s\n%s-%s\n%s-%s.%s\n%s-%s\n%s-%s.%s",
                                             name, name, arch, name, version_length, plain, name,
                                             plain, name, plain, arch, name, evr, name, evr, arch);
    g_auto(GStrv) forms = g_strsplit(lines, "\n", -1);
    for (guint i = 0; i < patterns->len; i++) {
        for (char **form = forms; *form; form++) {
            if (fnmatch(patterns->pdata[i], *form, 0) == 0)
                return TRUE;
        }
    }
    return FALSE;
}

static gboolean select_packages(const RepositorySource *source, Repo *repo, GError **error)
{
    Id id = 0;
    Solvable *package = NULL;
    FOR_REPO_SOLVABLES(repo, id, package)
    {
        if (package->name <= ID_EMPTY)
            return error_set(error, "a package has no name");
        if ((source->includes->len && !matches_any(source->includes, package)) ||
            (source->excludes->len && matches_any(source->excludes, package)))
            repo_free_solvable(repo, id, 0);
    }
    return TRUE;
}

static GBytes *convert(const Conversion *conversion, const char *spare_path, GError **error)
{
    const RepositoryData *data = conversion->repository->data;
    const Index *index = data->index;
    g_autoptr(Pool) pool = image_new_pool();
    Repo *repo = repo_create(pool, "");
    gboolean has_file_lists = index && index->filelists;
    g_autoptr(json_t) header =
        json_pack("{ss sb}", "key", conversion->key, "file_lists", has_file_lists);
    if (index && index->modules && !modules_add_from_yaml(header, index->modules, error))
        return NULL;
    if (index && !metadata_add_primary(index->primary, repo, error))
        return NULL;
    for (guint i = 0; i < conversion->paths->len; i++) {
        if (!add_file(conversion, conversion->paths->pdata[i], spare_path, repo, error))
            return NULL;
    }
    repo_internalize(repo);
    modules_add_from_obs(header, repo);
    on_demand_keep_offered(repo);
    if (!select_packages(&data->source, repo, error))
        return NULL;
    return image_from_packages(header, repo, !has_file_lists);
}

GBytes *convert_file_lists(const Repository *repository, GError **error)
{
    g_autoptr(Pool) pool = image_new_pool();
    Repo *repo = repo_create(pool, "");
    g_free(image_open_table(repository->data->image, repo));
    if (!image_load(repository->data->image, IMAGE_IDS, repo, error) ||
        !metadata_add_filelists(repository->data->index->filelists, repo, error))
        return NULL;
    g_autoptr(json_t) header = json_pack("{ss}", "key", repository->data->key);
    return image_from_files(header, repo_last_repodata(repo));
}

static char *result_path(const Scratch *scratch, guint number)
{
    return g_strdup_printf("%s/result-%u", scratch->path, number);
}

/* It leaves the image at `path`, or else the reason why not. */
G_GNUC_NORETURN static void run_child(const Conversion *conversion, const char *path)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    GError *error = NULL;
    GBytes *image = convert(conversion, path, &error);
    if (image &&
        write_temporary(path, g_bytes_get_data(image, NULL), g_bytes_get_size(image), &error))
        _exit(0);
    g_assert(error);
    write_temporary(path, error->message, strlen(error->message), NULL);
    _exit(1);
}

static gboolean take_result(Conversion *conversion, const char *path, int status, GError **error)
{
    g_autofree char *reason = NULL;
    if (status == 0 && (conversion->image = file_map(path, NULL)))
        return TRUE;
    if (WIFSIGNALED(status))
        error_set(error, "reading it ended with the signal '%s'", g_strsignal(WTERMSIG(status)));
    else if (status && g_file_get_contents(path, &reason, NULL, NULL) && *reason)
        error_set(error, "%s", reason);
    else
        error_set(error, "cannot write '%s'; is the disk full?", path);
    return repository_prefix_error(conversion->repository, error);
}

/* `children` has a process id for each conversion that is running, and otherwise 0. */
static gboolean await_child(const GPtrArray *conversions, const Scratch *scratch, pid_t *children,
                            GError **error)
{
    while (interrupt_check(error)) {
        int status = 0;
        pid_t child = wait(&status);
        if (child < 0 && errno != EINTR)
            return error_set(error, "cannot wait for a process: %s", g_strerror(errno));
        for (guint i = 0; i < conversions->len; i++) {
            if (children[i] == child) {
                g_autofree char *path = result_path(scratch, i);
                children[i] = 0;
                return take_result(conversions->pdata[i], path, status, error);
            }
        }
    }
    return FALSE;
}

gboolean conversions_run(const GPtrArray *conversions, const Scratch *scratch, int jobs,
                         GError **error)
{
    g_autofree pid_t *children = g_new0(pid_t, conversions->len);
    gboolean ok = TRUE;
    for (guint started = 0, done = 0; ok && done < conversions->len;) {
        progress_show("reading repositories: %u of %u", done, conversions->len);
        if (started == conversions->len || started - done >= (guint)MAX(jobs, 1)) {
            ok = await_child(conversions, scratch, children, error);
            done++;
            continue;
        }
        g_autofree char *path = result_path(scratch, started);
        fflush(NULL);
        children[started] = fork();
        if (children[started] == 0)
            run_child(conversions->pdata[started], path);
        ok = children[started++] > 0 || error_set(error, "cannot fork: %s", g_strerror(errno));
    }
    for (guint i = 0; i < conversions->len; i++) {
        if (children[i] > 0 && kill(children[i], SIGKILL) == 0)
            waitpid(children[i], NULL, 0);
    }
    progress_clear();
    return ok;
}
