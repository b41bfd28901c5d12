#include "util/text.h"

static gboolean is_offered(const char *typed, const char *known)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_ptr_array_add(names, (gpointer)known);
    return text_nearest(typed, names) != NULL;
}

static void test_slips(void)
{
    static const char *const pairs[][2] = {
        {"zlib-devl", "zlib-devel"},
        {"gsll-devel", "gsl-devel"},
        {"zlibdevel", "zlib-devel"},
        {"libunwnid-devel", "libunwind-devel"},
        {"libssh-devel", "libssh2-devel"},
        {"libx11-devel", "libX11-devel"},
        {"python3-nmupy", "python3-numpy"},
        {"python-numpy", "python3-numpy"},
        {"gls-gnu14-ohpc", "gsl-gnu14-ohpc"},
        {"otf2gnu14-ohpc", "otf2-gnu14-ohpc"},
        {"libz.so.2()(64bit)", "libz.so.1()(64bit)"},
        {"buildrequire", "build_requires"},
        {"BuildRequires", "build_requires"},
        {"--dryrun", "--dry-run"},
        {"leap15.7", "leap15.5"},
        {"suze", "suse"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(pairs); i++)
        if (!is_offered(pairs[i][0], pairs[i][1]))
            g_error("%s is not offered for %s", pairs[i][1], pairs[i][0]);
}

static void test_other_names(void)
{
    static const char *const pairs[][2] = {
        {"libunwind-devel", "libuuid-devel"},
        {"libunwind", "libuuid"},
        {"libuv-devel", "libev-devel"},
        {"libssh", "libssl"},
        {"python3-six", "python3-sip"},
        {"python3-six", "python39-sip"},
        {"python3-pandas", "python3-pandoc"},
        {"mumps-gnu14-mpich-ohpc", "mpiP-gnu14-mpich-ohpc"},
        {"tau-gnu14-ohpc", "R-gnu14-ohpc"},
        {"perl(File::Copy)", "perl(File::Find)"},
        {"pkgconfig(gsl)", "pkgconfig(gl2)"},
        {"libgsl.so.1()(64bit)", "libgpm.so.1()(64bit)"},
        {"binutils", "iputils"},
        {"LibRaw-devel", "libXaw-devel"},
        {"gimp-devel", "gmp-devel"},
        {"libtevent-devel", "libevent-devel"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(pairs); i++)
        if (is_offered(pairs[i][0], pairs[i][1]))
            g_error("%s is offered for %s", pairs[i][1], pairs[i][0]);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/text/a slip gets a suggestion", test_slips);
    g_test_add_func("/text/a shared prefix or suffix is no closeness", test_other_names);
    return g_test_run();
}
