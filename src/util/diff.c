#include "util/diff.h"

#include "util/error.h"
#include "util/file.h"
#include "util/process.h"
#include "util/scratch.h"

char *diff_texts(const char *old_label, const char *before, const char *new_label,
                 const char *after, GError **error)
{
    g_autoptr(Scratch) scratch = scratch_new(NULL, error);
    g_autofree char *old_path = scratch ? g_build_filename(scratch->path, "old", NULL) : NULL;
    if (!scratch || !file_write(old_path, before ? before : "", -1, error))
        return NULL;
    g_autoptr(ProcessResult) result =
        process_run(ARGV("diff", "-u", "--label", old_label, "--label", new_label, old_path, "-"),
                    &(ProcessOptions){.input = after, .env = ARGV("LC_ALL=C")}, error);
    if (result && result->status > 1)
        error_set(error, "cannot compare '%s': %s", new_label, g_strchomp(result->err));
    return result && result->status <= 1 ? g_steal_pointer(&result->out) : NULL;
}
