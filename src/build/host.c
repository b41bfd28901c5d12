#include "build/host.h"

#include <string.h>
#include <sys/utsname.h>

#include "util/error.h"
#include "util/file.h"
#include "util/process.h"

static char *os_info(const char *key)
{
    const char *path = g_getenv("OHPCGEN_OS_RELEASE");
    if (!path)
        return g_get_os_info(key);
    g_autofree char *text = file_read_text(path, 64 * KIB, NULL);
    g_auto(GStrv) lines = g_strsplit(text ? text : "", "\n", -1);
    const char *value = g_environ_getenv(lines, key);
    return value ? g_shell_unquote(value, NULL) : NULL;
}

static const Distro *find_distro(const Targets *targets)
{
    g_autofree char *id = os_info(G_OS_INFO_KEY_ID);
    g_autofree char *version = os_info(G_OS_INFO_KEY_VERSION_ID);
    if (!id || !version)
        return NULL;
    g_autofree char *name = g_strconcat(id, "-", version, NULL);
    g_autoptr(GPtrArray) found = targets_match_distros(targets, name, NULL);
    /* RHEL 9 is as near to alma9 as to rocky9, and the choice is the user's. */
    return found && found->len == 1 ? found->pdata[0] : NULL;
}

Host *host_detect(const Targets *targets, GError **error)
{
    const ProcessOptions options = {.env = ARGV("LC_ALL=C")};
    g_autoptr(ProcessResult) rpm = process_check(ARGV("rpmbuild", "--version"), &options, error);
    if (!rpm)
        return NULL;
    const char *last_blank = strrchr(g_strstrip(rpm->out), ' ');
    struct utsname names = {0};
    uname(&names);
    char *system = os_info(G_OS_INFO_KEY_PRETTY_NAME);
    Host *host = g_new(Host, 1);
    *host = (Host){.name = g_strdup(names.nodename),
                   .system = system ? system : g_strdup(names.sysname),
                   .distro = find_distro(targets),
                   .arch = g_strdup(names.machine),
                   .kernel = g_strdup(names.release),
                   .rpm_version = g_strdup(last_blank ? last_blank + 1 : rpm->out)};
    return host;
}

void host_free(Host *host)
{
    g_free(host->name);
    g_free(host->system);
    g_free(host->arch);
    g_free(host->kernel);
    g_free(host->rpm_version);
    g_free(host);
}

gboolean host_narrow_matrix(const Host *host, gboolean srpm, gboolean clean, MatrixFilter *filter,
                            GError **error)
{
    if (!filter->arches)
        filter->arches = g_strdupv((char *[]){host->arch, NULL});
    if (clean)
        return TRUE;
    if (!filter->distros && host->distro)
        filter->distros = g_strdupv((char *[]){(char *)host->distro->name, NULL});
    if (!filter->distros && !srpm)
        return error_set(error,
                         "build makes RPMs for the machine it runs on, and %s is none of the "
                         "workspace's distros\n"
                         "  to build one distro's cells here all the same, give --distro, and "
                         "perhaps --nodeps\n"
                         "  to build for other distros, use --clean, --srpm with mock, or push",
                         host->system);
    return TRUE;
}

gboolean host_can_build(const Host *host, const GPtrArray *cells, gboolean clean, GError **error)
{
    const Distro *distro = ((const Cell *)cells->pdata[0])->target.distro;
    for (guint i = 0; i < cells->len; i++) {
        const Target *target = &((const Cell *)cells->pdata[i])->target;
        if (!g_str_equal(target->arch, host->arch))
            return error_set(error, "this machine is %s, and cannot build for %s; use --srpm",
                             host->arch, target->arch);
        if (target->distro != distro && !clean)
            return error_set(error,
                             "one machine builds for one distro; choose %s or %s, or use --clean",
                             distro->name, target->distro->name);
    }
    if (distro != host->distro && !clean)
        g_message("this machine runs %s, not %s: the specs take the branches for %s, but the RPMs "
                  "link against the libraries here",
                  host->system, distro->name, distro->name);
    return TRUE;
}
