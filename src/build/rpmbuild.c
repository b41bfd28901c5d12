#include "build/rpmbuild.h"

#include <string.h>

#include "evaluate/rpm_setup.h"
#include "source/fetch.h"
#include "util/error.h"
#include "util/file.h"
#include "util/text.h"

static void add_words(GPtrArray *argv, const char *const *words)
{
    for (; *words; words++)
        g_ptr_array_add(argv, g_strdup(*words));
}

G_GNUC_PRINTF(2, 3)
static void add_define(GPtrArray *argv, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_ptr_array_add(argv, g_strdup("--define"));
    g_ptr_array_add(argv, g_strdup_vprintf(format, args));
    va_end(args);
}

/* mock and COPR rebuild a source RPM without our command line, so what makes the spec this cell
 * has to be in its text. A link on OBS does the same. */
static char *spec_for_cell(const RpmbuildJob *job, const RpmbuildOptions *options)
{
    g_autoptr(GPtrArray) defines = cell_defines(job->cell);
    for (guint i = 0; i < options->defines->len; i++)
        g_ptr_array_add(defines, g_strdup(options->defines->pdata[i]));
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < defines->len; i++) {
        g_autofree char *line = text_replace(defines->pdata[i], "\n", "\\\n");
        g_string_append_printf(text, "%%define %s\n", line);
    }
    return g_string_free(g_string_append(text, job->spec->text), FALSE);
}

static gboolean stage(const RpmbuildJob *job, const RpmbuildOptions *options, const char *spec_path,
                      GError **error)
{
    g_autofree char *text = spec_for_cell(job, options);
    g_autofree char *kept = g_build_filename(job->output, job->spec->file_name, NULL);
    if (!file_write(spec_path, text, -1, error) || !file_write(kept, text, -1, error))
        return FALSE;
    GHashTableIter files;
    g_hash_table_iter_init(&files, job->files);
    for (gpointer name = NULL, from = NULL; g_hash_table_iter_next(&files, &name, &from);) {
        g_autofree char *to = g_build_filename(job->work, "SOURCES", name, NULL);
        if (!source_copy(from, to, error))
            return FALSE;
    }
    return TRUE;
}

/* Makes this host's rpm take the spec's branches for `distro`, and none for its own. */
static void add_distro_macros(GPtrArray *argv, const Targets *targets, const Distro *distro)
{
    for (guint i = 0; i < targets->distro_classes->len; i++) {
        const DistroClass *class = targets->distro_classes->pdata[i];
        if (!g_ptr_array_find(distro->classes, class, NULL))
            add_words(argv, ARGV("--undefine", class->macro));
    }
    add_words(argv, ARGV("--undefine", "dist"));
    for (const char *const *macro = every_distro_macros; *macro; macro++)
        add_define(argv, "%s", *macro);
    for (guint i = 0; i < distro->macros->len; i++)
        add_define(argv, "%s", (const char *)distro->macros->pdata[i]);
}

static GPtrArray *command_line(const RpmbuildJob *job, const RpmbuildOptions *options,
                               const char *spec_path)
{
    const Target *target = &job->cell->target;
    GPtrArray *argv = strings_new();
    add_words(argv, ARGV("rpmbuild", options->srpm ? "-bs" : "-bb",
                         options->nodeps || options->srpm ? "--nodeps" : NULL));
    if (!g_str_equal(target->arch, options->host->arch))
        add_words(argv, ARGV("--target", target->arch));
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
        add_define(argv, "%s %s%s", folders[i][0], job->work, folders[i][1]);
    add_define(argv, "_rpmfilename %s", "%%{NAME}-%%{VERSION}-%%{RELEASE}.%%{ARCH}.rpm");
    add_words(argv, ARGV(spec_path));
    g_ptr_array_add(argv, NULL);
    return argv;
}

static gboolean collect(const RpmbuildJob *job, GPtrArray *rpms, GError **error)
{
    g_autofree char *folder = g_build_filename(job->work, "RPMS", NULL);
    g_autoptr(GPtrArray) names = file_list_dir(folder);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *from = g_build_filename(folder, names->pdata[i], NULL);
        char *to = g_build_filename(job->output, names->pdata[i], NULL);
        g_ptr_array_add(rpms, to);
        if (!source_copy(from, to, error))
            return FALSE;
    }
    return TRUE;
}

gboolean rpmbuild_run(const RpmbuildJob *job, const RpmbuildOptions *options, LoggedRun *run,
                      GPtrArray *rpms, GError **error)
{
    /* rpm and every spec put these paths into shell unquoted, rm -rf included. */
    if (!g_regex_match_simple("^[\\w/.+@\\x80-\\xff-]+\\z", job->work, G_REGEX_RAW, 0))
        return error_set(error,
                         "rpmbuild cannot work in '%s'; give --work a folder whose path has no "
                         "blank or special character",
                         job->work);
    g_autofree char *spec_path = g_build_filename(job->work, "SPECS", job->spec->file_name, NULL);
    g_autoptr(GPtrArray) argv = command_line(job, options, spec_path);
    /* Under make, these would tell the package's own make of jobs and variables not meant for it.
     */
    const ProcessOptions process = {
        .folder = job->work, .env = ARGV("MAKEFLAGS", "MFLAGS", "MAKELEVEL"), .log = job->log};
    return stage(job, options, spec_path, error) &&
           log_run((const char *const *)argv->pdata, &process, run, error) &&
           (run->status != 0 || collect(job, rpms, error));
}

gboolean rpm_install(const GPtrArray *rpms, char *const *command, gboolean nodeps, const char *log,
                     LoggedRun *run, GError **error)
{
    g_autoptr(GPtrArray) argv = strings_new();
    add_words(argv, command ? (const char *const *)command
                            : ARGV("rpm", "--upgrade", "--replacepkgs", "--oldpackage",
                                   nodeps ? "--nodeps" : NULL));
    for (guint i = 0; i < rpms->len; i++)
        add_words(argv, ARGV(rpms->pdata[i]));
    g_ptr_array_add(argv, NULL);
    const ProcessOptions process = {.log = log, .may_prompt = TRUE, .ends_by_itself = TRUE};
    return log_run((const char *const *)argv->pdata, &process, run, error);
}

gboolean rpm_is_installed(const char *name, const char *version)
{
    g_autofree char *label = g_strconcat(name, "-", version, NULL);
    g_autoptr(ProcessResult) result =
        process_check(ARGV("rpm", "--query", "--quiet", "--", label), NULL, NULL);
    return result != NULL;
}
