#include "lint/names.h"

#include <string.h>

#include "util/pattern.h"
#include "util/text.h"

#define STACK_SUFFIX "-ohpc"

const Family *family_like(const GPtrArray *families, const char *name)
{
    const Family *like = family_find(families, name);
    for (guint i = 0; !like && i < families->len; i++) {
        const Family *family = families->pdata[i];
        if (!g_str_has_prefix(name, family->class))
            continue;
        const char *number = name + strlen(family->class);
        if (!number[strspn(number, G_CSET_DIGITS)])
            like = family;
    }
    return like;
}

gboolean name_is_of_stack(const char *name)
{
    return g_str_has_suffix(name, STACK_SUFFIX);
}

NamedFamilies families_in_name(const Targets *targets, const char *name)
{
    NamedFamilies named = {0};
    if (!name_is_of_stack(name))
        return named;
    g_auto(GStrv) parts = g_strsplit(name, "-", -1);
    for (guint i = g_strv_length(parts) - 1; i-- > 1;) {
        if (!family_like(targets->compilers, parts[i]))
            continue;
        named.compiler = g_intern_string(parts[i]);
        if (family_like(targets->mpis, parts[i + 1]))
            named.mpi = g_intern_string(parts[i + 1]);
        else if (family_like(targets->mpis, parts[0]))
            named.own_mpi = g_intern_string(parts[0]);
        break;
    }
    return named;
}

char *name_without_families(const char *name, const Target *target)
{
    g_auto(GStrv) parts = g_strsplit(name, "-", -1);
    for (guint i = 1; target->compiler && parts[i - 1] && parts[i]; i++) {
        gboolean is_compiler = g_str_equal(parts[i], target->compiler->name);
        if (!is_compiler && !(target->mpi && g_str_equal(parts[i], target->mpi->name)))
            continue;
        g_free(parts[i]);
        parts[i] = g_strdup(is_compiler ? "COMPILER" : "MPI");
    }
    return g_strjoinv("-", parts);
}

gboolean macro_is_of_build_root(const char *name)
{
    return pattern_matches(
        "^(_|py|perl|lua|ruby|gem|go_|java|tcl|cmake|meson|ninja|make|build|systemd|service|kernel|"
        "kmod|suse|fillup|fdupes|ldconfig|tmpfiles|sysusers|ext_|apache|run_|selinux|set_|verify_|"
        "install_info|insserv|restart_on|stop_on|bash_|power64|arm|ix86|x86_64|optflags)",
        name);
}

const char *macro_find_meant(const char *name)
{
    static const char *const common[] = {"make_build",    "make_install",
                                         "makeinstall",   "configure",
                                         "autosetup",     "autopatch",
                                         "setup",         "build",
                                         "install",       "check",
                                         "files",         "cmake_build",
                                         "cmake_install", "ohpc_setup_compiler",
                                         "buildroot",     "_bindir",
                                         "_sbindir",      "_libdir",
                                         "_libexecdir",   "_includedir",
                                         "_datadir",      "_mandir",
                                         "_infodir",      "_docdir",
                                         "_sysconfdir",   "_localstatedir",
                                         "_prefix",       "_unitdir",
                                         "_sourcedir",    "_builddir",
                                         "_smp_mflags",   NULL};
    if (g_strv_contains(common, name) || g_str_equal(name, "_initdir"))
        return NULL;
    /* A longer name may be a distro's, as cmake3_build is. */
    for (const char *const *known = common; *known; known++)
        if (text_distance(name, *known) == 1 && strlen(name) <= strlen(*known) &&
            name[0] == (*known)[0])
            return *known;
    return NULL;
}
