#include "publish/publish.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "publish/commit.h"
#include "publish/given.h"
#include "publish/installable.h"
#include "publish/plan.h"
#include "publish/stage.h"
#include "util/error.h"
#include "util/file.h"
#include "util/interrupt.h"
#include "util/scratch.h"

#define LOCK_FILE ".ohpcgen-lock"
#define STAGING_FOLDER ".ohpcgen-staging"

/* The lock lasts until the result is closed, or the process ends. -1 on failure. */
static int lock_folder(const char *folder, GError **error)
{
    if (!file_make_dir(folder, error))
        return -1;
    g_autofree char *path = g_build_filename(folder, LOCK_FILE, NULL);
    int lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (lock >= 0 && flock(lock, LOCK_EX | LOCK_NB) == 0)
        return lock;
    if (lock >= 0 && errno == EWOULDBLOCK) {
        g_message("waiting for another run that publishes to '%s'", folder);
        if (flock(lock, LOCK_EX) == 0)
            return lock;
    }
    error_set(error, "cannot lock '%s': %s", path, g_strerror(errno));
    if (lock >= 0)
        close(lock);
    return -1;
}

static gboolean has_errors(const GPtrArray *updates)
{
    for (guint i = 0; i < updates->len; i++)
        if (finding_list_count(((Update *)updates->pdata[i])->findings, SEVERITY_ERROR))
            return TRUE;
    return FALSE;
}

/* All are staged before any is changed, so that a full disk changes none. */
static gboolean stage_and_commit(const GPtrArray *updates, const char *staging,
                                 const PublishOptions *options, const SigningKey *key,
                                 GError **error)
{
    g_autoptr(Scratch) scratch = scratch_new(staging, error);
    gboolean fine = scratch != NULL;
    for (guint i = 0; fine && i < updates->len; i++) {
        Update *update = updates->pdata[i];
        g_autofree char *stage = g_build_filename(scratch->path, update->distro->name, NULL);
        if (!(fine = stage_update(update, stage, options, key, error)))
            g_prefix_error(error, "nothing was published: ");
    }
    for (guint i = 0; fine && i < updates->len; i++) {
        const Update *update = updates->pdata[i];
        g_autofree char *stage = g_build_filename(scratch->path, update->distro->name, NULL);
        if ((fine = commit_update(update, stage, error)))
            remove_unlisted(update->folder);
    }
    return fine;
}

static gboolean write_updates(const GPtrArray *updates, const PublishOptions *options,
                              const SigningKey *key, GError **error)
{
    g_autofree char *staging = g_build_filename(options->folder, STAGING_FOLDER, NULL);
    /* A run that was killed has left it. */
    file_remove_tree(staging);
    interrupt_defer();
    gboolean written = stage_and_commit(updates, staging, options, key, error);
    rmdir(staging);
    interrupt_resume();
    return written;
}

static gboolean carry_out(Publication *publication, const PublishOptions *options,
                          const SigningKey *key, GError **error)
{
    const GPtrArray *updates = publication->updates;
    for (guint i = 0; i < updates->len; i++)
        if (!plan_update(updates->pdata[i], options, key, error))
            return FALSE;
    if (options->environment && !has_errors(updates) && !try_installing(updates, options, error))
        return FALSE;
    publication->is_refused = has_errors(updates);
    return publication->is_refused || options->dry_run ||
           write_updates(updates, options, key, error);
}

Publication *publish_rpms(char *const *paths, const PublishOptions *options, GError **error)
{
    g_autoptr(SigningKey) key = NULL;
    if (options->key && !(key = signing_key_find(options->key, error)))
        return NULL;
    g_autoptr(Publication) publication = g_new0(Publication, 1);
    if (!(publication->updates = given_rpms_read(paths, options, error)))
        return NULL;
    int lock = -1;
    if (!options->dry_run && (lock = lock_folder(options->folder, error)) < 0)
        return NULL;
    gboolean fine = carry_out(publication, options, key, error);
    if (lock >= 0)
        close(lock);
    return fine ? g_steal_pointer(&publication) : NULL;
}

void publication_free(Publication *publication)
{
    g_clear_pointer(&publication->updates, g_ptr_array_unref);
    g_free(publication);
}
