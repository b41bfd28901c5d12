#include "evaluate/timeouts.h"

#include <sys/mman.h>

#include "util/text.h"

#define COUNTS_AT_ONCE 4096

static gint *new_count(void)
{
    static gint *next;
    static guint left;
    if (!left) {
        next = mmap(NULL, COUNTS_AT_ONCE * sizeof *next, PROT_READ | PROT_WRITE,
                    MAP_SHARED | MAP_ANONYMOUS, -1, 0);
        if (next == MAP_FAILED)
            return NULL;
        left = COUNTS_AT_ONCE;
    }
    left--;
    return next++;
}

gboolean timeouts_share(const GPtrArray *jobs, GError **error)
{
    static GHashTable *counts;
    if (!counts)
        counts = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < jobs->len; i++) {
        Job *job = jobs->pdata[i];
        const SpecInput *spec = job->request->spec;
        g_autofree char *name = g_strjoin("/", spec->file_name, spec->files_dir, NULL);
        if ((job->timeouts = g_hash_table_lookup(counts, name)))
            continue;
        if (!(job->timeouts = new_count()))
            return shortage_check(SHORTAGE_MEMORY, error);
        g_hash_table_insert(counts, g_steal_pointer(&name), job->timeouts);
    }
    return TRUE;
}

void timeouts_report(const GPtrArray *jobs, guint seconds)
{
    g_autoptr(GPtrArray) names = strings_new();
    for (guint i = 0; i < jobs->len; i++) {
        const Job *job = jobs->pdata[i];
        if (job->ending == ENDING_TIMED_OUT)
            strings_add_once(names, job->request->spec->file_name);
    }
    strings_sort(names);
    for (guint i = 0; i < names->len; i++)
        g_warning("'%s' hangs: parsing it took longer than the limit of %u s",
                  (char *)names->pdata[i], seconds);
}
