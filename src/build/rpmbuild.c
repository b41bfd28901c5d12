#include "build/rpmbuild.h"

#include "evaluate/rpm_setup.h"
#include "render/render.h"
#include "util/text.h"

G_GNUC_PRINTF(2, 3)
static void add_define(GPtrArray *argv, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_ptr_array_add(argv, g_strdup("--define"));
    g_ptr_array_add(argv, g_strdup_vprintf(format, args));
    va_end(args);
}

/* Makes this host's rpm take the spec's branches for `distro`, and none for its own. */
static void add_distro_macros(GPtrArray *argv, const Targets *targets, const Distro *distro)
{
    for (guint i = 0; i < targets->distro_classes->len; i++) {
        const DistroClass *class = targets->distro_classes->pdata[i];
        if (!g_ptr_array_find(distro->classes, class, NULL))
            argv_add(argv, ARGV("--undefine", class->macro));
    }
    argv_add(argv, ARGV("--undefine", "dist"));
    for (const char *const *macro = every_distro_macros; *macro; macro++)
        add_define(argv, "%s", *macro);
    for (guint i = 0; i < distro->macros->len; i++)
        add_define(argv, "%s", (const char *)distro->macros->pdata[i]);
}

/* rpmbuild's own --short-circuit would make RPMs that refuse to be installed. */
void rpmbuild_add_skipped_phases(GPtrArray *argv, ResumePhase resume)
{
    static const struct {
        const char *name;
        ResumePhase skipped_from;
    } phases[] = {{"clean", RESUME_NONE},    {"rmbuild", RESUME_NONE}, {"builddir", RESUME_BUILD},
                  {"prep", RESUME_BUILD},    {"conf", RESUME_INSTALL}, {"build", RESUME_INSTALL},
                  {"install", RESUME_FILES}, {"check", RESUME_FILES}};
    for (gsize i = 0; i < G_N_ELEMENTS(phases); i++)
        if (resume >= phases[i].skipped_from)
            add_define(argv, "__spec_%s_cmd /bin/sh -c :", phases[i].name);
}

LoggedCommand *rpmbuild_command(const BuiltCell *cell, const RpmbuildOptions *options)
{
    const Target *target = &cell->step->cell->target;
    g_autoptr(GPtrArray) argv = strings_new();
    argv_add(argv, ARGV("rpmbuild", options->srpm ? "-bs" : "-bb",
                        options->nodeps || options->srpm ? "--nodeps" : NULL));
    if (!g_str_equal(target->arch, options->host->arch))
        argv_add(argv, ARGV("--target", target->arch));
    if (target->distro != options->host->distro)
        add_distro_macros(argv, options->targets, target->distro);
    /* On every target sh is bash, and specs count on it. */
    add_define(argv, "_buildshell /bin/bash");
    add_define(argv, "_smp_build_ncpus %d", options->jobs);
    add_define(argv, "_smp_mflags -j%d", options->jobs);
    for (guint i = 0; i < options->defines->len; i++)
        add_define(argv, "%s", (const char *)options->defines->pdata[i]);
    /* Each by name, since ~/.rpmmacros may move any of them. */
    static const char *const folders[][2] = {{"_topdir", ""},
                                             {"_sourcedir", "/SOURCES"},
                                             {"_specdir", "/SPECS"},
                                             {"_builddir", "/BUILD"},
                                             {"_buildrootdir", "/BUILDROOT"},
                                             {"_rpmdir", "/RPMS"},
                                             {"_srcrpmdir", "/RPMS"},
                                             {"_tmppath", ""}};
    for (gsize i = 0; i < G_N_ELEMENTS(folders); i++)
        add_define(argv, "%s %s%s", folders[i][0], cell->tree, folders[i][1]);
    add_define(argv, "_rpmfilename %s", "%%{NAME}-%%{VERSION}-%%{RELEASE}.%%{ARCH}.rpm");
    rpmbuild_add_skipped_phases(argv, options->resume);
    g_ptr_array_add(argv,
                    g_build_filename(cell->tree, "SPECS", cell->step->cell->spec->file_name, NULL));
    g_ptr_array_add(argv, NULL);

    /* Under make, these would tell the package's make of jobs and variables not meant for it. */
    static const char *const unset[] = {"MAKEFLAGS", "MFLAGS", "MAKELEVEL", NULL};
    LoggedCommand *command = logged_command_new((const char *const *)argv->pdata);
    command->folder = g_strdup(cell->tree);
    command->options.env = unset;
    return command;
}
