#include "util/scratch.h"

#include <errno.h>

#include "util/error.h"
#include "util/file.h"
#include "util/interrupt.h"

Scratch *scratch_new(const char *parent, GError **error)
{
    if (parent && !file_make_dir(parent, error))
        return NULL;
    const char *folder = parent ? parent : g_get_tmp_dir();
    g_autofree char *path = g_build_filename(folder, "ohpcgen-XXXXXX", NULL);
    interrupt_defer();
    if (!g_mkdtemp(path)) {
        error_set(error, "cannot make a temporary folder in '%s': %s", folder, g_strerror(errno));
        interrupt_resume();
        return NULL;
    }
    Scratch *scratch = g_new(Scratch, 1);
    scratch->path = g_steal_pointer(&path);
    return scratch;
}

void scratch_free(Scratch *scratch)
{
    file_remove_tree(scratch->path);
    g_free(scratch->path);
    g_free(scratch);
    interrupt_resume();
}
