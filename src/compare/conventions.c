#include "compare/conventions.h"

#include <fnmatch.h>
#include <string.h>

#include "compare/module.h"
#include "util/pattern.h"
#include "util/process.h"
#include "util/text.h"

#define MODULE_FOLDERS "/module(files|deps)\\b"
#define OWN_FILTERS "cilkrts|libmkl_|libmpi(fort|cxx|\\(fort\\|cxx\\)\\?)?(\\\\\\.|\\[\\.])so"

typedef enum {
    GENERATED = 1,
    WRITTEN = 2,
    BOTH = 3,
} Where;

typedef struct {
    const char *name;
    Where where;
    const char *aspect, *line; /* patterns */
    /* NULL drops a line that the other side lacks. A text replaces the match. */
    const char *replacement;
    /* NULL, or what the hand-written spec's prefix, macros and %build must match, a line each. */
    const char *needs;
} Convention;

#define SETUP "the compiler and the modules are loaded in every section"
#define MODULE                                                                                     \
    "the modulefile has ohpcgen's help, and the usual lines for the folders that are installed"
#define FILES "the RPM owns /opt/ohpc/pub, and its licences are marked and kept there"
#define CHECKS "the distros' checks and debug packages are off"
#define LIBTOOL "libtool archives are removed"
#define AUTOTOOLS                                                                                  \
    "configure is given --libdir, and libtool the options of compilers that it does not know"
#define SUBPACKAGES                                                                                \
    "a subpackage takes its files from the main one, requires that, and has its group"
#define SYSTEM "the system layout gives the distro's flags, and lists the installed files"
/* Else %files may leave out some of what is installed. */
#define PACKAGES_ALL "(?s)^(?!.*\n_unpackaged_files_terminate_build)"
#define TOOLS "it requires Lmod, OpenHPC's base and its build system"

static const Convention conventions[] = {
    {SETUP, GENERATED, "^%(install|check)$", "^(\\. \\S+/OHPC_setup_\\w+|module load) \\S+$"},
    {MODULE, BOTH, "^" ASPECT_MODULE_HELP "$", ""},
    {MODULE, GENERATED, "^" ASPECT_MODULE "$",
     "^" IF_INSTALLED "|^setenv \\w+_DIR \\{\\{prefix}}$"},
    {MODULE, GENERATED, "^%install$", "^ls -d \\{\\{staged}}\\S*$"},
    {FILES, BOTH, "^%install$", "^mkdir -p \\{\\{staged}}/?$"},
    {MODULE, BOTH, "^" ASPECT_MODULE_FOLDER "$", ""},
    {MODULE, GENERATED, "^%install$", "^mkdir -p( \\S+" MODULE_FOLDERS "\\S*){2}$"},
    {TOOLS, GENERATED, "^" ASPECT_UNSETTLED "$", ""},
    {MODULE, BOTH, "^%install$",
     "(?s)^(cat|printf) [^>]*>\\S+" MODULE_FOLDERS "\\S+/\\.version\\S"},
    {FILES, BOTH, "^" ASPECT_FILES, "^%license (?!/)", "%doc "},
    {FILES, BOTH, "^" ASPECT_FILES "$", "^(%dir )?(/opt/ohpc(/pub(/\\S*)?)?|\\{\\{prefix}}\\S*)$",
     NULL, PACKAGES_ALL},
    {FILES, BOTH, "^" ASPECT_FILES "$", "^(%dir )?/opt/ohpc/admin(/\\S*)?$", NULL,
     "^/opt/ohpc/admin/"},
    {SUBPACKAGES, BOTH, "^Group of ", ""},
    {SUBPACKAGES, GENERATED, "^Requires of ", "^\\S+-ohpc\\(\\w+-64\\) = "},
    {SYSTEM, GENERATED, "^%(build|install|check)$", "^export \\{C,CXX,F,FC}FLAGS="},
    {SYSTEM, GENERATED, "^%install$",
     "^shared\\+?=|^rm -f \\S+/info/dir$|^: >\\S+\\.files\\b|^find \\{\\{destdir}} -mindepth 1 "},
    {FILES, BOTH, "^%install$",
     "^mkdir -p \\{\\{destdir}}/(usr/share/doc(/packages)?|opt/ohpc/pub(/doc/contrib)?)/?$"},
    {FILES, BOTH, "^" ASPECT_MACROS "$", "^_(licensedir|docdir_fmt) "},
    {CHECKS, BOTH, "^%install$", "^export NO_BRP_CHECK_RPATH=true$"},
    {CHECKS, BOTH, "^#!BuildIgnore$", "^(post-build-checks|rpmlint-Factory)$"},
    {CHECKS, GENERATED, "^" ASPECT_MACROS "$",
     "^_buildshell /bin/bash$|^(debug_package|_build_id_links none)$"},
    {CHECKS, BOTH, "^" ASPECT_MACROS "$",
     "^(undefined: )?(_build_create_debug|_annotated_build|_auto_set_build_flags|"
     "__brp_(mangle_shebangs|check_rpaths))$|^__libsymlink_exclude_path |^__requires_exclude "
     ".*(" OWN_FILTERS ")"},
    {LIBTOOL, GENERATED, "^%install$", "^find .* -delete\\K -o -name \"lib\\*\\.so\".*", "",
     SIGNS_OF_NO_STATIC},
    {LIBTOOL, GENERATED, "^%install$", "^find .* -delete\\K -o -name \"lib\\*\\.so\".*",
     " and static twins"},
    {LIBTOOL, GENERATED, "^%install$",
     "^find \\{\\{staged}} -type f -name \"\\*\\.la\" -delete and static twins$",
     "(remove each static library that has a shared twin)"},
    {LIBTOOL, BOTH, "^%install$",
     "^find \\{\\{\\w+}} (-type f )?-name \"\\*\\.la\" (-delete|\\| xargs rm -f|-exec rm -f \\S+ "
     "\\S+)$|"
     "^rm( -\\w+)?( \\{\\{staged}}/(\\S*\\*\\.|lib(64)?/\\*)la)+$"},
    {AUTOTOOLS, BOTH, "^%build$", "^\\./configure.*\\K --libdir=\\{\\{prefix}}/lib(?= |$)", "",
     SIGNS_OF_AUTOCONF},
    {AUTOTOOLS, GENERATED, "^%build$", "^find \\. -type f -name libtool -exec sed ", NULL,
     SIGNS_OF_AUTOCONF},
    {"a configure that fails does not print its log", BOTH, "^%build$", " " SHOWS_CONFIG_LOG, ""},
    {"make installs on one core", BOTH, "^%install$", "^make.*\\K \\{\\{jobs}}(?=.* install$)", ""},
    {"one description serves every family", WRITTEN, "^%description$",
     " This is the [\\w-]+ version\\.$", ""},
    {"an MPI stack provides its family with a version", GENERATED, "^Provides$",
     "^\\w+-\\w+-ohpc\\K = \\S+$", "", "^/opt/ohpc/pub/mpi/"},
    {TOOLS, GENERATED, "^Requires$", "^lmod-ohpc\\b"},
    {TOOLS, GENERATED, "^BuildRequires$", "^(make|cmake)$"},
};

static gboolean set_aside(const Convention *convention, Aspect *aspect, const Aspect *other)
{
    gboolean has_changed = FALSE;
    for (guint i = aspect->lines->len; i--;) {
        char *line = aspect->lines->pdata[i];
        if (!pattern_matches(convention->line, line))
            continue;
        gboolean is_shared = strings_contain(other->lines, line);
        has_changed |= !is_shared;
        if (convention->replacement) {
            aspect->lines->pdata[i] =
                pattern_replace(convention->line, line, convention->replacement);
            g_free(line);
        } else if (!is_shared || convention->where == BOTH) {
            g_ptr_array_remove_index(aspect->lines, i);
        }
    }
    return has_changed;
}

static gboolean set_aside_in(const Convention *convention, Traits *traits, Traits *other)
{
    gboolean has_changed = FALSE;
    for (guint i = 0; i < traits->aspects->len; i++) {
        Aspect *aspect = traits->aspects->pdata[i];
        if (pattern_matches(convention->aspect, aspect->name))
            has_changed |= set_aside(convention, aspect, traits_get_aspect(other, aspect->name));
    }
    return has_changed;
}

/* A line that waits for its folder stands for the hand-written one that names this folder. */
static void meet_installed_folders(GPtrArray *generated, const GPtrArray *written)
{
    for (guint i = 0; i < generated->len; i++) {
        char *line = generated->pdata[i];
        for (guint j = 0; g_str_has_prefix(line, IF_INSTALLED) && j < written->len; j++) {
            if (fnmatch(line + strlen(IF_INSTALLED), written->pdata[j], FNM_PATHNAME) != 0 ||
                strings_contain(generated, written->pdata[j]))
                continue;
            g_free(line);
            line = generated->pdata[i] = g_strdup(written->pdata[j]);
        }
    }
}

/* The main package of a generated spec has all but these, and says so with %exclude. */
static void forget_subpackages_files(Traits *generated, Traits *written)
{
    GPtrArray *own = traits_get_aspect(generated, ASPECT_FILES)->lines;
    for (guint i = 0; i < generated->aspects->len; i++) {
        const Aspect *aspect = generated->aspects->pdata[i];
        for (guint j = 0;
             g_str_has_prefix(aspect->name, ASPECT_FILES " of ") && j < aspect->lines->len; j++) {
            g_autofree char *line = g_strconcat("%exclude ", aspect->lines->pdata[j], NULL);
            guint at = 0;
            if (!strings_contain(traits_get_aspect(written, ASPECT_FILES)->lines, line) &&
                g_ptr_array_find_with_equal_func(own, line, g_str_equal, &at))
                g_ptr_array_remove_index(own, at);
        }
    }
}

void conventions_set_aside(Traits *generated, Traits *written, GPtrArray *applied)
{
    g_autoptr(GPtrArray) lines = strings_new();
    for (const char *const *name = ARGV("prefix", "Name", ASPECT_MACROS, "%build"); *name; name++)
        strings_add_all(lines, traits_get_aspect(written, *name)->lines);
    g_autofree char *build = strings_join(lines, "\n");
    forget_subpackages_files(generated, written);
    meet_installed_folders(traits_get_aspect(generated, ASPECT_MODULE)->lines,
                           traits_get_aspect(written, ASPECT_MODULE)->lines);
    for (gsize i = 0; i < G_N_ELEMENTS(conventions); i++) {
        const Convention *convention = &conventions[i];
        if (convention->needs && !pattern_matches(convention->needs, build))
            continue;
        gboolean in_generated =
            convention->where & GENERATED && set_aside_in(convention, generated, written);
        gboolean in_written =
            convention->where & WRITTEN && set_aside_in(convention, written, generated);
        if (in_generated || in_written)
            strings_add_once(applied, convention->name);
    }
    /* Only a description has a sha256, and only OpenHPC its list of checksums. */
    const Convention checksums = {NULL, BOTH, "^" ASPECT_SOURCES "$", " with (sha256|checksum) "};
    set_aside_in(&checksums, generated, written);
    set_aside_in(&checksums, written, generated);
}

gboolean statement_is_conventional(const char *spelled)
{
    for (gsize i = 0; i < G_N_ELEMENTS(conventions); i++) {
        const Convention *convention = &conventions[i];
        if (convention->where & WRITTEN && !convention->replacement &&
            pattern_matches(convention->aspect, "%install") &&
            pattern_matches(convention->line, spelled))
            return TRUE;
    }
    return FALSE;
}
