#include "publish/release.h"

#include <string.h>

#include "util/error.h"
#include "util/file.h"

char *release_file_name(const char *name, const char *evr, const char *arch)
{
    const char *colon = strchr(evr, ':');
    return g_strdup_printf("%s-%s.%s.rpm", name, colon ? colon + 1 : evr, arch);
}

Release *release_read(const char *path, GError **error)
{
    RpmFile *rpm = rpm_file_read(path, error);
    if (!rpm)
        return NULL;
    g_autoptr(Release) release = g_new0(Release, 1);
    release->rpm = rpm;
    release->arch = rpm->source_rpm ? rpm->arch : "src";
    release->file = release_file_name(rpm->name, rpm->version, release->arch);
    release->built_for = g_ptr_array_new();
    if (file_name_is_plain(release->file))
        return g_steal_pointer(&release);
    error_set(error, "'%s' would be published as '%s', which cannot be part of an address", path,
              release->file);
    return NULL;
}

void release_free(Release *release)
{
    rpm_file_free(release->rpm);
    g_free(release->file);
    g_ptr_array_unref(release->built_for);
    g_free(release);
}

GPtrArray *release_list_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)release_free);
}

gboolean release_is_source(const Release *release)
{
    return !release->rpm->source_rpm;
}

gboolean releases_share_arch(const Release *a, const Release *b)
{
    return !release_is_source(a) && !release_is_source(b) &&
           (g_str_equal(a->arch, b->arch) || g_str_equal(a->arch, "noarch") ||
            g_str_equal(b->arch, "noarch"));
}
