#include "util/shortage.h"

#include <errno.h>
#include <sys/eventfd.h>
#include <sys/mman.h>
#include <sys/statvfs.h>
#include <sys/wait.h>
#include <unistd.h>

#include "util/error.h"
#include "util/file.h"
#include "util/pattern.h"

/* Enough for a shell and a pipeline. */
#define SPARE_PROCESSES 6
#define SPARE_DESCRIPTORS 16
#define SPARE_DISK (64 * KIB)
#define SPARE_MEMORY (8 * MIB)

static const struct {
    const char *name;
    const char *complaint;
} shortages[] = {
    [SHORTAGE_PROCESSES] = {"processes (see 'ulimit -u', or try a lower -j)",
                            "(?m): Resource temporarily unavailable$|: Cannot fork$"},
    [SHORTAGE_DESCRIPTORS] = {"file descriptors (see 'ulimit -n')",
                              "(?m): Too many open files( in system)?$|: Error 2[34]$"},
    [SHORTAGE_DISK] = {"disk space (see $TMPDIR)",
                       "(?m): (No space left on device|Disk quota exceeded)$"},
    [SHORTAGE_MEMORY] = {"memory (see 'ulimit -v')",
                         "(?m): Cannot allocate memory$|malloc: cannot allocate|^MemoryError$|"
                         "(?i)(out of memory!?|not enough memory|memory exhausted)$|"
                         "failed to map segment from shared object$|^memory alloc .* NULL"},
};

Shortage shortage_from_errno(int number)
{
    g_autofree char *complaint = g_strconcat(": ", g_strerror(number), NULL);
    return shortage_from_text(complaint);
}

Shortage shortage_from_text(const char *complaints)
{
    for (Shortage each = SHORTAGE_PROCESSES; *complaints && each < G_N_ELEMENTS(shortages); each++)
        if (pattern_matches(shortages[each].complaint, complaints))
            return each;
    return SHORTAGE_NONE;
}

/* A process counts against the limits until it is reaped. */
static gboolean has_processes(int count)
{
    pid_t child = vfork(); /* NOLINT: fork() would copy the page tables, after each spec's shell */
    if (child == 0)
        _exit(0);
    if (child < 0)
        return FALSE;
    gboolean has = count == 1 || has_processes(count - 1);
    TEMP_FAILURE_RETRY(waitpid(child, NULL, 0));
    return has;
}

static gboolean has_descriptors(int count)
{
    int descriptor = eventfd(0, EFD_CLOEXEC);
    if (descriptor < 0)
        return FALSE;
    gboolean has = count == 1 || has_descriptors(count - 1);
    close(descriptor);
    return has;
}

/* Some file systems give no totals. */
static gboolean has_disk(const char *folder)
{
    struct statvfs disk = {0};
    if (statvfs(folder, &disk) != 0)
        return TRUE;
    gboolean is_root = geteuid() == 0;
    return (!disk.f_blocks ||
            (is_root ? disk.f_bfree : disk.f_bavail) * disk.f_frsize >= SPARE_DISK) &&
           (!disk.f_files || disk.f_ffree);
}

static gboolean has_memory(void)
{
    void *spare =
        mmap(NULL, SPARE_MEMORY, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return spare != MAP_FAILED && munmap(spare, SPARE_MEMORY) == 0;
}

Shortage shortage_probe(const char *folder)
{
    if (!has_memory())
        return SHORTAGE_MEMORY;
    if (!has_descriptors(SPARE_DESCRIPTORS))
        return SHORTAGE_DESCRIPTORS;
    if (folder && !has_disk(folder))
        return SHORTAGE_DISK;
    return has_processes(SPARE_PROCESSES) ? SHORTAGE_NONE : SHORTAGE_PROCESSES;
}

gboolean shortage_check(Shortage shortage, GError **error)
{
    return !shortage ||
           error_set(error, "this machine has run out of %s", shortages[shortage].name);
}
