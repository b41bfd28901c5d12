#include "publish/update.h"

Update *update_new(const Distro *distro, const char *top_folder)
{
    Update *update = g_new(Update, 1);
    *update = (Update){
        .distro = distro,
        .folder = g_build_filename(top_folder, distro->name, NULL),
        .given = release_list_new(),
        .after = record_new(),
        .releases = release_list_new(),
        .findings = finding_list_new(),
    };
    return update;
}

void update_free(Update *update)
{
    g_free(update->folder);
    g_ptr_array_unref(update->given);
    g_clear_pointer(&update->before, record_free);
    record_free(update->after);
    g_ptr_array_unref(update->releases);
    g_free(update->repo_file);
    g_ptr_array_unref(update->findings);
    g_free(update);
}

Finding *update_report(Update *update, Severity severity, const char *rule, const Release *release,
                       const char *format, ...)
{
    va_list args;
    va_start(args, format);
    Finding *finding = finding_new_valist(
        severity, rule, &(Position){release ? release->rpm->path : update->folder}, format, args);
    va_end(args);
    finding->package = g_strdup(release ? release->rpm->name : NULL);
    g_ptr_array_add(update->findings, finding);
    return finding;
}

gboolean update_changes_key(const Update *update)
{
    return g_strcmp0(update->before->key, update->after->key) != 0;
}
