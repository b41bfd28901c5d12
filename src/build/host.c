#include "build/host.h"

#include <string.h>
#include <sys/utsname.h>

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
