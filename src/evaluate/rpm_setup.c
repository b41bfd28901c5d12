#include "evaluate/rpm_setup.h"

#include <locale.h>
#include <rpm/rpmfileutil.h>
#include <rpm/rpmlib.h>
#include <rpm/rpmmacro.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "util/error.h"
#include "util/file.h"

static const char *const neutral_macros[] = {
    /* In place of those that tell of the host, or start a shell to do so. */
    "_topdir /usr/src/packages", "_tmppath /var/tmp",
    "_smp_build_ncpus 1",        "_smp_mflags -j1",
    "_make_output_sync -O",      "_vendor unknown",
    "_host_vendor %{_vendor}",   "_host %{_host_cpu}-%{_vendor}-linux-gnu",
};

/* What %autopatch calls, in older and newer rpm. Theirs give up on a patch that is not at hand. */
#define APPLY_PATCH                                                                                \
    "(qp:m:) %{__cat} '%{1}' | %{expand:%%__scm_apply_%{__scm} %{-q} %{-p:-p%{-p*}} "              \
    "%{-m:-m%{-m*}} %{1} %{2}}\\\n%{nil}"
static const char *const patch_macros[] = {"apply_patch" APPLY_PATCH, "__apply_patch" APPLY_PATCH};

const char *const every_distro_macros[] = {
    "_sharedstatedir /var/lib",
    "_unitdir /usr/lib/systemd/system",
    "_tmpfilesdir /usr/lib/tmpfiles.d",
    "_sysusersdir /usr/lib/sysusers.d",
    "_udevrulesdir /usr/lib/udev/rules.d",
    "__python3 /usr/bin/python3",
    "python3_pkgversion 3",
    "python3_sitelib /usr/lib/python%{python3_version}/site-packages",
    "python3_sitearch %{_libdir}/python%{python3_version}/site-packages",
    NULL,
};

/* rpm asks the environment once, and keeps the answer. */
static const char *config_dir(void)
{
    g_autofree char *chosen = g_strdup(g_getenv("RPM_CONFIGDIR"));
    g_unsetenv("RPM_CONFIGDIR");
    const char *folder = rpmConfigDir();
    if (chosen)
        g_setenv("RPM_CONFIGDIR", chosen, TRUE);
    return folder;
}

static void digest_config_file(CacheKey *key, const char *name)
{
    g_autofree char *path = g_build_filename(config_dir(), name, NULL);
    g_autoptr(GBytes) bytes = file_read(path, MIB, NULL);
    if (bytes)
        cache_key_add_bytes(key, bytes);
}

void rpm_setup_digest(CacheKey *key)
{
    /* Two builds between releases have one version. */
    struct stat program = {0};
    stat("/proc/self/exe", &program);
    g_autofree char *versions =
        g_strdup_printf("%s %jd %jd %s\n", OHPCGEN_VERSION, (intmax_t)program.st_size,
                        (intmax_t)program.st_mtime, RPMVERSION);
    cache_key_add(key, versions);
    digest_config_file(key, "rpmrc");
    digest_config_file(key, "macros");
    digest_config_file(key, "init.lua");
}

void rpm_setup_digest_arch(CacheKey *key, const char *arch)
{
    g_autofree char *name = g_strdup_printf("platform/%s-linux/macros", arch);
    cache_key_add(key, name);
    digest_config_file(key, name);
}

gboolean rpm_setup_make_home(const char *scratch, GError **error)
{
    if (strchr(scratch, '%'))
        return error_set(error,
                         "rpm would read the %% in '%s' as a macro; set TMPDIR to another folder",
                         scratch);
    /* For an rpm that a spec's shell starts. */
    g_autofree char *macros = g_build_filename(scratch, "home", ".rpmmacros", NULL);
    g_autofree char *empty = g_build_filename(scratch, "empty", NULL);
    return file_write(macros, "%_dbpath %{getenv:HOME}/rpmdb\n", -1, error) &&
           file_make_dir(empty, error);
}

gboolean rpm_setup_enter_home(const char *scratch)
{
    g_autofree char *home = g_build_filename(scratch, "home", NULL);
    g_autofree char *empty = g_build_filename(scratch, "empty", NULL);
    clearenv();
    g_setenv("HOME", home, TRUE);
    g_setenv("PATH", "/usr/bin:/bin:/usr/sbin:/sbin", TRUE);
    g_setenv("LC_ALL", "C", TRUE);
    g_setenv("TZ", "UTC", TRUE);
    setlocale(LC_ALL, "C");
    return chdir(empty) == 0;
}

void rpm_setup_define(const GPtrArray *macros)
{
    for (guint i = 0; macros && i < macros->len; i++)
        rpmDefineMacro(NULL, macros->pdata[i], RMIL_CMDLINE);
}

void rpm_setup_define_path(const char *name, const char *path)
{
    rpmPushMacro(NULL, name, NULL, path, RMIL_CMDLINE);
}

/* Debian's rpm would show through as a vendor, and as the host of a cross build. */
static void define_neutral(const char *arch)
{
    for (gsize i = 0; i < G_N_ELEMENTS(patch_macros); i++)
        rpmDefineMacro(NULL, patch_macros[i], RMIL_MACROFILES);
    for (gsize i = 0; i < G_N_ELEMENTS(neutral_macros); i++)
        rpmDefineMacro(NULL, neutral_macros[i], RMIL_MACROFILES);
    for (const char *const *macro = every_distro_macros; *macro; macro++)
        rpmDefineMacro(NULL, *macro, RMIL_MACROFILES);
    rpmPushMacro(NULL, "_host_cpu", NULL, arch, RMIL_MACROFILES);
    g_autofree char *database = g_build_filename(g_getenv("HOME"), "rpmdb", NULL);
    rpm_setup_define_path("_dbpath", database);
}

/* rpm refuses a BuildArch that the host cannot build, unless an rpmrc says that it can. Returns the
 * list of rpmrc files. Ours is named from the current folder, since a colon would split its path.
 */
static char *write_rpmrc(const char *arch)
{
    struct utsname host = {0};
    uname(&host);
    g_autofree char *path = g_strdup_printf("../home/rpmrc-%d", getpid());
    g_autofree char *text =
        g_strdup_printf("buildarch_compat: %s: %s noarch\n", host.machine, arch);
    remove(path);
    if (g_str_equal(host.machine, arch) || !file_write(path, text, -1, NULL))
        return g_build_filename(config_dir(), "rpmrc", NULL);
    return g_strdup_printf("%s/rpmrc:%s", config_dir(), path);
}

gboolean rpm_setup_target(const char *arch, const GPtrArray *macros)
{
    rpmFreeMacros(NULL);
    rpmFreeRpmrc();
    /* rpm's own two files, without what other packages, the site and the user add. */
    g_autofree char *files =
        g_strdup_printf("%s/macros:%s/platform/%s-linux/macros", config_dir(), config_dir(), arch);
    macrofiles = g_intern_string(files);
    g_autofree char *rpmrc = write_rpmrc(arch);
    g_autofree char *target = g_strconcat(arch, "-linux", NULL);
    if (rpmReadConfigFiles(rpmrc, target) != 0)
        return FALSE;
    define_neutral(arch);
    rpm_setup_define(macros);
    return TRUE;
}
