#include "import/easyconfig/environment.h"

#include <string.h>

#include "import/easyconfig/parts.h"
#include "util/pattern.h"
#include "util/text.h"

#define OTHER_VARIABLES                                                                            \
    "^(LIB(BLAS|LAPACK|BLACS|SCALAPACK|FFT)\\w*|(BLAS|LAPACK|BLACS|SCALAPACK|FFTW?|MPI)\\w*_"      \
    "(DIR|LIBS)\\w*|MPI(CC|CXX|FC|F77|F90)|OPTFLAGS|PRECFLAGS|FLIBS|MKLROOT)$"

/* Each has a value without a compiler family and with one. NULL means that it is set already. */
static const struct {
    const char *names, *standalone, *with_family;
    const char *needs; /* "mpi", or the root of a package */
} variables[] = {
    {"CC", "gcc"},
    {"CXX", "g++"},
    {"FC F77", "gfortran"},
    {"CC_SEQ", "gcc", "$CC"},
    {"CXX_SEQ", "g++", "$CXX"},
    {"F90 FC_SEQ F77_SEQ F90_SEQ", "gfortran", "$FC"},
    {"CFLAGS CXXFLAGS FCFLAGS", "-O2"},
    {"FFLAGS F90FLAGS", "-O2", "$FCFLAGS"},
    {"LIBS", "-lm -lpthread", "-lm -lpthread"},
    {"MPICC", NULL, "mpicc", "mpi"},
    {"MPICXX", NULL, "mpicxx", "mpi"},
    {"MPIFC MPIF90", NULL, "mpif90", "mpi"},
    {"MPIF77", NULL, "mpif77", "mpi"},
    {"LIBBLAS LIBLAPACK LIBBLAS_MT LIBLAPACK_MT", NULL, "-lopenblas", "$OPENBLAS_DIR"},
    {"BLAS_LIB_DIR LAPACK_LIB_DIR", NULL, "$OPENBLAS_LIB", "$OPENBLAS_DIR"},
    {"BLAS_INC_DIR LAPACK_INC_DIR", NULL, "$OPENBLAS_INC", "$OPENBLAS_DIR"},
    {"LIBSCALAPACK", NULL, "-lscalapack -lopenblas", "$SCALAPACK_DIR"},
    {"SCALAPACK_LIB_DIR", NULL, "$SCALAPACK_LIB", "$SCALAPACK_DIR"},
    {"FFT_LIB_DIR FFTW_LIB_DIR", NULL, "$FFTW_LIB", "$FFTW_DIR"},
    {"FFT_INC_DIR FFTW_INC_DIR", NULL, "$FFTW_INC", "$FFTW_DIR"},
};

/* "$GSL" for each module that the build loads. */
static GPtrArray *loaded_modules(const Recipe *recipe)
{
    GPtrArray *modules = strings_new();
    for (void *at = json_object_iter(recipe->roots); at;
         at = json_object_iter_next(recipe->roots, at)) {
        g_autofree char *start =
            pattern_find("^(\\$\\w+)_DIR$", text_or_empty(json_object_iter_value(at)));
        if (start)
            strings_add_once(modules, start);
    }
    return modules;
}

static gboolean is_met(const Recipe *recipe, const char *need)
{
    if (!need || g_str_equal(need, "mpi"))
        return !need || recipe->level == LEVEL_MPI;
    for (void *at = json_object_iter(recipe->roots); at;
         at = json_object_iter_next(recipe->roots, at))
        if (g_str_equal(text_or_empty(json_object_iter_value(at)), need))
            return TRUE;
    return FALSE;
}

/* Adds to `values`, a map in the order of the exports. */
static void define_mentioned(Recipe *recipe, json_t *values, const char *key)
{
    for (gsize i = 0; i < G_N_ELEMENTS(variables); i++) {
        g_auto(GStrv) names = g_strsplit(variables[i].names, " ", -1);
        const char *value =
            recipe->level == LEVEL_STANDALONE ? variables[i].standalone : variables[i].with_family;
        for (char **name = names; *name && value && is_met(recipe, variables[i].needs); name++)
            if (json_object_get(recipe->mentioned, *name))
                json_object_set_new(values, *name, json_string(value));
    }
    json_t *mentioned = recipe->mentioned;
    for (void *at = json_object_iter(mentioned); at; at = json_object_iter_next(mentioned, at)) {
        const char *name = json_object_iter_key(at);
        if (!json_object_get(values, name) && pattern_matches(OTHER_VARIABLES, name))
            draft_fixme(recipe->draft, key, "EasyBuild's $%.80s has no value here", name);
    }
}

static GPtrArray *to_assignments(json_t *values)
{
    GPtrArray *list = strings_new();
    for (void *at = json_object_iter(values); at; at = json_object_iter_next(values, at))
        g_ptr_array_add(list, g_strconcat(json_object_iter_key(at), "=",
                                          text_or_empty(json_object_iter_value(at)), NULL));
    return list;
}

GPtrArray *recipe_missing_variables(Recipe *recipe, const char *key)
{
    g_autoptr(json_t) values = json_object();
    define_mentioned(recipe, values, key);
    return to_assignments(values);
}

/* `names` are separated by blanks. */
static void add_flags(Recipe *recipe, json_t *values, const char *names, const char *flags)
{
    g_auto(GStrv) each = g_strsplit(names, " ", -1);
    for (char **name = each; *name; name++) {
        const char *before =
            json_string_value(json_object_get(values, *name))
                ?: recipe->level == LEVEL_STANDALONE
                   ? "-O2"
                   : recipe_printf(recipe, "$%s", **name == 'F' ? "FCFLAGS" : *name);
        json_object_set_new(values, *name, json_sprintf("%s %s", before, flags));
    }
}

static gboolean use_mpi_wrappers(Recipe *recipe, json_t *values)
{
    static const char *const wrappers[][2] = {
        {"CC", "mpicc"}, {"CXX", "mpicxx"}, {"FC", "mpif90"}, {"F77", "mpif77"}};
    for (gsize i = 0; recipe->level == LEVEL_MPI && i < G_N_ELEMENTS(wrappers); i++)
        json_object_set_new(values, wrappers[i][0], json_string(wrappers[i][1]));
    if (recipe->level == LEVEL_MPI && json_object_get(values, "F90"))
        json_object_set_new(values, "F90", json_string("mpif90"));
    return recipe->level == LEVEL_MPI;
}

static gboolean carry_option(Recipe *recipe, json_t *values, const char *name, const json_t *value)
{
    static const char *const switches[][2] = {{"pic", "-fPIC"},
                                              {"openmp", "-fopenmp"},
                                              {"opt", "-O3"},
                                              {"lowopt", "-O1"},
                                              {"noopt", "-O0"},
                                              {"debug", "-g"},
                                              {"unroll", "-funroll-loops"},
                                              {"vectorize", "-ftree-vectorize"}};
    /* FFLAGS comes first, since it starts from FCFLAGS. */
    const char *all = recipe->level == LEVEL_STANDALONE && !json_object_get(values, "FC") &&
                              !json_object_get(values, "FFLAGS")
                          ? "CFLAGS CXXFLAGS"
                          : "CFLAGS CXXFLAGS FFLAGS FCFLAGS";
    const char *text = json_string_value(value);
    g_autofree char *extra = pattern_find("^extra_((?:c|cxx|f|fc|f90)flags)$", name);
    if (text && !pattern_matches("^[\\w ,.=+/-]*\\z", text))
        return FALSE;
    if (text && extra)
        add_flags(recipe, values, recipe_keep(recipe, g_ascii_strup(extra, -1)), text);
    else if (text && g_str_equal(name, "cstd"))
        add_flags(recipe, values, strstr(text, "++") ? "CXXFLAGS" : "CFLAGS",
                  recipe_printf(recipe, "-std=%s", text));
    else if (json_is_false(value) && g_str_equal(name, "vectorize"))
        add_flags(recipe, values, all, "-fno-tree-vectorize");
    else if (json_is_true(value) && g_str_equal(name, "usempi"))
        return use_mpi_wrappers(recipe, values);
    else if (!json_is_true(value))
        return json_is_false(value) && !g_str_equal(name, "oneapi");
    for (gsize i = 0; json_is_true(value) && i < G_N_ELEMENTS(switches); i++) {
        if (g_str_equal(name, switches[i][0])) {
            add_flags(recipe, values, all, switches[i][1]);
            return TRUE;
        }
    }
    /* The stack chooses the compilers, and the processors that they build for. */
    return !json_is_true(value) || pattern_matches("^(optarch|oneapi)$", name);
}

/* EasyBuild's modules put their folders in the compilers' search paths, and ours do not. */
static void add_search_path(Recipe *recipe, json_t *values, const char *name, const char *ending)
{
    g_autoptr(GPtrArray) modules = loaded_modules(recipe);
    g_autofree char *joined = strings_join(modules, recipe_printf(recipe, "%s:", ending));
    if (modules->len)
        json_object_set_new(values, name,
                            json_sprintf("%s%s${%s:+:$%s}", joined, ending, name, name));
}

void recipe_carry_environment(Recipe *recipe)
{
    json_t *options = recipe_take(recipe, "toolchainopts", JSON_OBJECT);
    if (recipe_is_a(recipe, "Tarball") && !json_object_size(recipe->mentioned))
        return;
    if (recipe_has_system(recipe, "bundle"))
        return;
    g_autoptr(json_t) values = json_object();
    define_mentioned(recipe, values, "build");
    for (void *at = json_object_iter(options); at; at = json_object_iter_next(options, at)) {
        g_autoptr(json_t) option =
            json_pack("{sO}", json_object_iter_key(at), json_object_iter_value(at));
        if (!carry_option(recipe, values, json_object_iter_key(at), json_object_iter_value(at)))
            recipe_leave(recipe, "build", "toolchainopts", option);
    }
    add_search_path(recipe, values, "CPATH", "_INC");
    add_search_path(recipe, values, "LIBRARY_PATH", "_LIB");
    g_autoptr(GPtrArray) assignments = to_assignments(values);
    draft_set(recipe->draft, "build.env", json_from_strings(assignments));
    if (recipe->level != LEVEL_STANDALONE)
        return;
    recipe_add_once(recipe, "build_requires", json_string("gcc-c++"));
    for (guint i = 0; i < assignments->len; i++)
        if (pattern_matches("^F", assignments->pdata[i]))
            recipe_add_once(recipe, "build_requires", json_string("gcc-gfortran"));
}
