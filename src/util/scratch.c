#include "util/scratch.h"

#include <errno.h>
#include <unistd.h>

#include "util/error.h"
#include "util/file.h"
#include "util/interrupt.h"
#include "util/temporary.h"

Scratch *scratch_new(const char *parent, GError **error)
{
    if (parent && !file_make_dir(parent, error))
        return NULL;
    const char *folder = parent ? parent : g_get_tmp_dir();
    static const TemporaryKind kind = {"ohpcgen-temp-", TRUE, file_remove_tree};
    char *path = NULL;
    interrupt_defer();
    int lock = temporary_make(&kind, folder, 0700, &path);
    if (lock < 0) {
        error_set(error, "cannot make a temporary folder in '%s': %s", folder, g_strerror(errno));
        interrupt_resume();
        return NULL;
    }
    Scratch *scratch = g_new(Scratch, 1);
    *scratch = (Scratch){path, lock};
    return scratch;
}

void scratch_free(Scratch *scratch)
{
    file_remove_tree(scratch->path);
    close(scratch->lock);
    g_free(scratch->path);
    g_free(scratch);
    interrupt_resume();
}
