#include "util/temporary.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

/* For those whose lock tells nothing. */
#define ABANDONED_AFTER (7 * G_TIME_SPAN_DAY / G_USEC_PER_SEC)

/* On a shared file system, a lock may be unknown to other machines. So a name says which kernel
 * holds its lock. */
static const char *kernel_tag(void)
{
    static char *tag;
    g_autofree char *boot = NULL;
    if (!tag)
        tag = g_file_get_contents("/proc/sys/kernel/random/boot_id", &boot, NULL, NULL)
                  ? g_strndup(boot, 8)
                  : g_strdup_printf("%08x", g_random_int());
    return tag;
}

static int open_for_lock(const TemporaryKind *kind, const char *path)
{
    /* NFS locks only a file that is open for writing. */
    return open(path, (kind->is_folder ? O_DIRECTORY : O_RDWR) | O_NOFOLLOW | O_CLOEXEC);
}

static void remove_if_abandoned(const TemporaryKind *kind, const char *path, gboolean is_from_here)
{
    struct stat status;
    if (lstat(path, &status) != 0 || status.st_uid != geteuid())
        return;
    int descriptor = open_for_lock(kind, path);
    if (descriptor < 0)
        return;
    gboolean is_free = flock(descriptor, LOCK_EX | LOCK_NB) == 0;
    gboolean is_held = !is_free && errno == EWOULDBLOCK;
    if ((is_free && is_from_here) || (!is_held && time(NULL) - status.st_mtime > ABANDONED_AFTER))
        kind->remove(path);
    close(descriptor);
}

static void sweep_once(const TemporaryKind *kind, const char *folder)
{
    static GHashTable *swept;
    swept = swept ? swept : g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    if (!g_hash_table_add(swept, g_build_filename(folder, kind->prefix, NULL)))
        return;
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name = NULL; listing && (name = g_dir_read_name(listing));) {
        if (!g_str_has_prefix(name, kind->prefix))
            continue;
        const char *rest = name + strlen(kind->prefix);
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (g_regex_match_simple("^[0-9a-f]{8}-[[:alnum:]]{6}$", rest, G_REGEX_RAW, 0))
            remove_if_abandoned(kind, path, g_str_has_prefix(rest, kernel_tag()));
    }
}

int temporary_make(const TemporaryKind *kind, const char *folder, int mode, char **path)
{
    sweep_once(kind, folder);
    g_autofree char *pattern = g_strconcat(kind->prefix, kernel_tag(), "-XXXXXX", NULL);
    /* Until it is locked, another run's sweep can take it. */
    for (;;) {
        g_autofree char *made = g_build_filename(folder, pattern, NULL);
        if (kind->is_folder && !g_mkdtemp_full(made, mode))
            return -1;
        int descriptor = kind->is_folder ? open_for_lock(kind, made)
                                         : g_mkstemp_full(made, O_RDWR | O_CLOEXEC, mode);
        if (descriptor < 0 && !(kind->is_folder && errno == ENOENT)) {
            int cause = errno;
            rmdir(made);
            errno = cause;
            return -1;
        }
        if (descriptor < 0)
            continue;
        gboolean is_taken = flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
        if (!is_taken && (access(made, F_OK) == 0 || errno != ENOENT)) {
            *path = g_steal_pointer(&made);
            return descriptor;
        }
        close(descriptor);
    }
}
