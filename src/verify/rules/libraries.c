/* Whether others can find an RPM's libraries, and whether it passes them off as the system's. */
#include <string.h>

#include "util/text.h"
#include "verify/subject.h"

/* Libraries that distributions ship, and that HPC packages are known to carry copies of. */
static const char system_libraries[] =
    "^lib(c|m|dl|rt|pthread|gcc_s|stdc\\+\\+|gomp|gfortran|quadmath|atomic|[atl]san|ubsan|omp|"
    "z|bz2|lzma|zstd|lz4|ssl|crypto|curl|xml2|expat|ffi|sqlite3|uuid|readline|n?cursesw?|tinfo|"
    "elf|dw|unwind|bfd-.*|ltdl|event.*|hwloc|numa|pciaccess|drm.*|fabric|ibverbs|rdmacm|uc[pstm]|"
    "pmix|papi|pfm|c?blas|lapacke?|openblas.*|fftw3.*|gsl|gslcblas|gmp|mpfr|mpc|hdf5.*|netcdf.*|"
    "metis|tbb.*|boost_.*|python3.*|tcl8.*|png.*|jpeg|tiff|freetype|GL|OpenCL|X11|Qt[56].*|"
    "LLVM.*|clang.*)\\.so";

/* What the modules from one source say about its folders. */
typedef struct {
    GPtrArray *searched; /* on LD_LIBRARY_PATH */
    GPtrArray *offered;  /* named as the place to link from */
    GPtrArray *prefixes;
    guint modules;
    gboolean undecided;
} Exposure;

static void exposure_clear(Exposure *exposure)
{
    g_ptr_array_unref(exposure->searched);
    g_ptr_array_unref(exposure->offered);
    g_ptr_array_unref(exposure->prefixes);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Exposure, exposure_clear)

static void expose(const Subject *subject, Exposure *exposure, const ModuleAction *action)
{
    const char *name = action->name ? action->name : "";
    gboolean searched = g_str_equal(name, "LD_LIBRARY_PATH");
    exposure->undecided |= action->kind == MODULE_NOT_FOLLOWED || (searched && !action->value) ||
                           (module_action_adds_path(action) && !action->name);
    g_autoptr(GPtrArray) paths = module_action_paths(action);
    for (guint i = 0; i < paths->len; i++) {
        g_auto(Place) place = subject_locate(subject, paths->pdata[i]);
        if (searched)
            g_ptr_array_add(exposure->searched, g_strdup(place.path));
        if (g_str_equal(name, "LIBRARY_PATH") || g_str_has_suffix(name, "_LIB"))
            g_ptr_array_add(exposure->offered, g_strdup(place.path));
        g_ptr_array_add(exposure->prefixes, module_action_wants_folder(action)
                                                ? g_path_get_dirname(place.path)
                                                : g_strdup(place.path));
    }
}

static Exposure exposure_of(const Subject *subject)
{
    Exposure exposure = {strings_new(), strings_new(), strings_new()};
    for (guint i = 0; i < subject->family->len; i++) {
        const GPtrArray *modules = ((Subject *)subject->family->pdata[i])->payload->modules;
        exposure.modules += modules->len;
        for (guint j = 0; j < modules->len; j++) {
            const PayloadModule *module = modules->pdata[j];
            exposure.undecided |= !module->text || module->read->syntax_error;
            for (guint k = 0; k < module->read->actions->len; k++)
                expose(subject, &exposure, module->read->actions->pdata[k]);
        }
    }
    return exposure;
}

static gboolean loader_searches(const Subject *subject, const char *folder)
{
    if (g_strv_contains((const char *[]){"/lib", "/lib64", "/usr/lib", "/usr/lib64", NULL}, folder))
        return TRUE;
    for (guint i = 0; i < subject->family->len; i++)
        if (strings_contain(((Subject *)subject->family->pdata[i])->payload->loader_folders,
                            folder))
            return TRUE;
    return FALSE;
}

/* Plugins, and the libraries of a bundled Python package, are not for others to link to. Those in
 * lib/intel64 and the like are. */
static gboolean is_public(const Exposure *exposure, const char *folder)
{
    static const char *const inner[] = {"/lib/", "/lib64/", "/libexec/", "/share/"};
    if (strings_contain(exposure->offered, folder) ||
        g_regex_match_simple("^(?!.*/(lib|lib64|libexec|share)/.*/lib)"
                             ".*/lib(64)?/(x86_64|intel64|aarch64|ppc64)[^/]*$",
                             folder, G_REGEX_RAW, 0))
        return TRUE;
    for (guint i = 0; i < exposure->prefixes->len; i++) {
        const char *prefix = exposure->prefixes->pdata[i];
        for (gsize j = 0; j < G_N_ELEMENTS(inner) && path_is_within(folder, prefix); j++)
            if (g_str_has_prefix(folder + strlen(prefix), inner[j]))
                return FALSE;
    }
    return g_str_has_suffix(folder, "/lib") || g_str_has_suffix(folder, "/lib64");
}

static gboolean is_found(const Subject *subject, const Exposure *exposure, const char *name)
{
    for (guint i = 0; i < exposure->searched->len; i++) {
        g_autofree char *path = g_build_filename(exposure->searched->pdata[i], name, NULL);
        g_auto(Place) place = subject_locate(subject, path);
        if (place.kind == PLACE_FILE)
            return TRUE;
    }
    return FALSE;
}

static void check_findable(Subject *subject)
{
    g_auto(Exposure) exposure = exposure_of(subject);
    g_autoptr(GHashTable) reported = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < subject->payload->libraries->len && !exposure.undecided; i++) {
        const PayloadLibrary *library = subject->payload->libraries->pdata[i];
        const char *file = library->entry->path;
        const char *name = library->soname ? library->soname : path_get_base(file);
        g_autofree char *folder = g_path_get_dirname(file);
        if (loader_searches(subject, folder) || is_found(subject, &exposure, name))
            continue;
        if (strings_contain(exposure.searched, folder))
            subject_report(subject, RULE_LIBRARY_NOT_FOUND, file, 0,
                           "programs will ask for its soname, %s, and no file or link on "
                           "LD_LIBRARY_PATH has that name",
                           name);
        else if (!is_public(&exposure, folder) || !g_hash_table_add(reported, g_strdup(folder)))
            continue;
        else if (exposure.modules)
            subject_report(subject, RULE_LIBRARY_NOT_FOUND, folder, 0,
                           "no module puts it on LD_LIBRARY_PATH, so a program that needs %s will "
                           "not start",
                           name);
        else if (path_is_within(folder, "/opt/ohpc/pub"))
            subject_report(subject, RULE_NO_MODULE, folder, 0,
                           "it holds %s, and no RPM from the same source has a modulefile", name);
    }
}

/* A soname, to the library that has it: one that the loader finds, if there is one. */
static GHashTable *index_libraries(const Subject *subject)
{
    GHashTable *index = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < subject->payload->libraries->len; i++) {
        const PayloadLibrary *library = subject->payload->libraries->pdata[i];
        const char *file = library->entry->path;
        const char *name = library->soname ? library->soname : path_get_base(file);
        g_autofree char *folder = g_path_get_dirname(file);
        if (!g_hash_table_contains(index, name) || loader_searches(subject, folder))
            g_hash_table_insert(index, (gpointer)name, (gpointer)file);
    }
    return index;
}

static void check_sonames(Subject *subject)
{
    const GPtrArray *provides = subject->payload->rpm->provides;
    g_autoptr(GHashTable) libraries = index_libraries(subject);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < provides->len; i++) {
        const char *provided = provides->pdata[i];
        g_autofree char *soname = g_strndup(provided, strcspn(provided, "("));
        if (!strstr(soname, ".so") || g_str_has_suffix(provided, "(ohpc)") ||
            !g_hash_table_add(seen, g_strdup(soname)))
            continue;
        const char *file = g_hash_table_lookup(libraries, soname);
        g_autofree char *folder = file ? g_path_get_dirname(file) : NULL;
        gboolean is_system = g_regex_match_simple(system_libraries, soname, 0, 0);
        /* One that is provided by hand, for a site's tree, is meant. */
        if (file ? loader_searches(subject, folder)
                 : !is_system || !subject->result->site_paths->len)
            continue;
        subject_report(subject, is_system ? RULE_SYSTEM_SONAME : RULE_PLAIN_SONAME, file, 0,
                       "the package provides %s, so it may be installed for programs that cannot "
                       "find it there; build with ohpc-buildroot, or filter the Provides",
                       provided);
    }
}

void check_libraries(Subject *subject)
{
    check_findable(subject);
    check_sonames(subject);
}
