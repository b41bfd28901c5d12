#include "push/tarballs.h"

#include "util/error.h"

gboolean push_fetch_tarballs(const GPtrArray *tarballs, const FetchOptions *options, GError **error)
{
    if (!tarballs->len)
        return TRUE;
    g_autoptr(GPtrArray) sources = g_ptr_array_new();
    for (guint i = 0; i < tarballs->len; i++)
        g_ptr_array_add(sources, (gpointer)((ObsFile *)tarballs->pdata[i])->source);
    g_autoptr(GPtrArray) results = sources_fetch(sources, options);
    g_autoptr(GString) failures = g_string_new(NULL);
    for (guint i = 0; i < results->len; i++) {
        const Fetched *fetched = results->pdata[i];
        if (fetched->error)
            g_string_append_printf(failures, "\n%s", fetched->error->message);
        else if (!obs_file_set_path(tarballs->pdata[i], fetched->path, error))
            return FALSE;
    }
    return !failures->len ||
           error_set(error, "nothing was pushed, since not every tarball could be fetched:%s",
                     failures->str);
}
