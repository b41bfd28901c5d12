#include "import/easyconfig/constants.h"

#define GITHUB "https://github.com/%(github_account)s/"
#define BITBUCKET "https://bitbucket.org/%(bitbucket_account)s/%(namelower)s/"
#define XORG "https://xorg.freedesktop.org/archive/individual/"

static const char *const texts[][2] = {
    {"APACHE_SOURCE", "https://archive.apache.org/dist/%(namelower)s"},
    {"BITBUCKET_DOWNLOADS", BITBUCKET "downloads"},
    {"BITBUCKET_SOURCE", BITBUCKET "get"},
    {"CRAN_SOURCE", "https://cran.r-project.org/src/contrib"},
    {"FTPGNOME_SOURCE",
     "https://ftp.gnome.org/pub/GNOME/sources/%(namelower)s/%(version_major_minor)s"},
    {"GITHUB_LOWER_RELEASE", GITHUB "%(namelower)s/releases/download/v%(version)s"},
    {"GITHUB_LOWER_SOURCE", GITHUB "%(namelower)s/archive"},
    {"GITHUB_RELEASE", GITHUB "%(name)s/releases/download/v%(version)s"},
    {"GITHUB_SOURCE", GITHUB "%(name)s/archive"},
    {"GNU_FTP_SOURCE", "https://ftp.gnu.org/gnu/%(namelower)s"},
    {"GNU_SAVANNAH_SOURCE", "https://download-mirror.savannah.gnu.org/releases/%(namelower)s"},
    {"GNU_SOURCE", "https://ftpmirror.gnu.org/gnu/%(namelower)s"},
    {"GOOGLECODE_SOURCE", "http://%(namelower)s.googlecode.com/files"},
    {"LAUNCHPAD_SOURCE",
     "https://launchpad.net/%(namelower)s/%(version_major_minor)s.x/%(version)s/+download/"},
    {"PYPI_LOWER_SOURCE", PYPI "%(nameletterlower)s/%(namelower)s"},
    {"PYPI_SOURCE", PYPI_SOURCE},
    {"R_SOURCE", "https://cran.r-project.org/src/base/R-%(version_major)s"},
    {"SOURCEFORGE_SOURCE", "https://download.sourceforge.net/%(namelower)s"},
    {"XORG_DATA_SOURCE", XORG "data/"},
    {"XORG_LIB_SOURCE", XORG "lib/"},
    {"XORG_PROTO_SOURCE", XORG "proto/"},
    {"XORG_UTIL_SOURCE", XORG "util/"},
    {"XORG_XCB_SOURCE", XORG "xcb/"},
    {"EXTERNAL_MODULE", "EXTERNAL_MODULE"},
    {"MODULE_LOAD_ENV_HEADERS", "CPP_HEADERS"},
    {"OS_PKG_OPENSSL_BIN", "openssl"},
    {"OS_TYPE", "Linux"},
    {"SHLIB_EXT", "so"},
    /* Facts of the machine that builds. As templates with no value, they cannot pass unnoticed. */
    {"HOME", "%(HOME)s"},
    {"SYS_PYTHON_VERSION", "%(SYS_PYTHON_VERSION)s"},
};

static void add_named(json_t *constants, const char *start, const char *end, json_t *value)
{
    g_autofree char *name = g_strconcat(start, "_", end, NULL);
    g_autofree char *upper = g_ascii_strup(g_strdelimit(name, ".", '_'), -1);
    json_object_set_new(constants, upper, value);
}

static void add_file_names(json_t *constants)
{
    static const char *const stems[][2] = {{"SOURCE", "%(name)s-%(version)s"},
                                           {"SOURCELOWER", "%(namelower)s-%(version)s"},
                                           {"VERSION", "%(version)s"},
                                           {"V_VERSION", "v%(version)s"}};
    static const char *const endings[] = {"tar.gz", "tar.xz", "tar.bz2", "tar.Z", "tar", "tgz",
                                          "txz",    "tbz2",   "tb2",     "gtgz",  "zip", "xz"};
    static const char *const wheels[][2] = {
        {"WHL", "py2.py3"}, {"PY2_WHL", "py2"}, {"PY3_WHL", "py3"}};
    for (gsize i = 0; i < G_N_ELEMENTS(stems); i++) {
        for (gsize j = 0; j < G_N_ELEMENTS(endings); j++)
            add_named(constants, stems[i][0], endings[j],
                      json_sprintf("%s.%s", stems[i][1], endings[j]));
        for (gsize j = 0; *stems[i][0] == 'S' && j < G_N_ELEMENTS(wheels); j++)
            add_named(constants, stems[i][0], wheels[j][0],
                      json_sprintf("%s-%s-none-any.whl", stems[i][1], wheels[j][1]));
    }
}

json_t *easyconfig_constants_new(const char *arch)
{
    static const char *const licences[] = {"GCC",    "GCCOld",  "GPLv2",          "GPLv3",
                                           "Libpng", "Unknown", "VeryRestrictive"};
    json_t *constants =
        json_pack("{ss s{ssss} s[sss] s[ss] s[sss] s[ss]}", "ARCH", arch, "SYSTEM", "name",
                  "system", "version", "system", "OS_PKG_IBVERBS_DEV", "libibverbs-dev",
                  "libibverbs-devel", "rdma-core-devel", "OS_PKG_OPENSSL_LIB", "libssl",
                  "libopenssl", "OS_PKG_OPENSSL_DEV", "openssl-devel", "libssl-dev",
                  "libopenssl-devel", "OS_PKG_PAM_DEV", "pam-devel", "libpam0g-dev");
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
        json_object_set_new(constants, texts[i][0], json_string(texts[i][1]));
    for (gsize i = 0; i < G_N_ELEMENTS(licences); i++)
        json_object_set_new(constants, licences[i], json_sprintf("License%s", licences[i]));
    add_file_names(constants);
    return constants;
}
