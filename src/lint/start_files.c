#include "lint/start_files.h"

#include <string.h>

#include "util/pattern.h"
#include "util/text.h"

#define FOLDER "(\\.\\.?|[\\w.][\\w./-]*)(?= |$)"

/* `folder` is taken, and may be NULL. */
static char *in_folder(char *folder, const char *file)
{
    char *path =
        folder && !g_str_equal(folder, ".") ? g_build_filename(folder, file, NULL) : g_strdup(file);
    g_free(folder);
    return path;
}

static char *find_makefile(const char *line)
{
    g_autofree char *bare =
        pattern_replace(" (\\w+=(\"[^\"]*\"|'[^']*'|\\S)*|-C ?" FOLDER ")", line, "");
    /* A target such as a.o has a rule without any Makefile. */
    if (!pattern_matches("^\\S+( (-[jOks]\\d*|all|install|default|lib|clean))*$", bare))
        return NULL;
    return in_folder(pattern_find(" -C ?" FOLDER, line), "{Makefile,makefile,GNUmakefile}");
}

static char *find_cmake_lists(const ShellCommand *command, const char *line)
{
    char *folder = pattern_find(" -S ?" FOLDER, line);
    if (!folder && !pattern_matches(" (-E|-P|-S|--build|--install|--version)", line))
        folder = pattern_find("(?<! -B) (\\.\\.?(?:/[\\w./-]*)?)(?= |$)", line);
    if (!folder && *command->program == '%' && !pattern_matches(" (-S|[^-])", line))
        folder = g_strdup(".");
    return folder ? in_folder(folder, "CMakeLists.txt") : NULL;
}

char *command_start_file(const ShellCommand *command)
{
    g_autofree char *line = strings_join(command->words, " ");
    const char *program = command->program;
    if (pattern_matches("^g?make$", program))
        return find_makefile(line);
    if (pattern_matches("^%?cmake3?$", program))
        return find_cmake_lists(command, line);
    if (pattern_matches("^\\S*autoreconf( -\\S+)*$", line))
        return g_strdup("{configure.ac,configure.in}");
    if (pattern_matches("^%meson( -\\S+)*$|^meson( setup)? [\\w-]+( -\\S+)*$", line))
        return g_strdup("meson.build");
    return pattern_find("^(?|(?:\\S*/)?(?:python[\\d.]*|sh|bash|perl) "
                        "+(\\w[\\w./-]*)|(?:\\./|(?=\\.\\./))([\\w./-]+))(?: |$)",
                        line);
}

gboolean document_may_be_made(const char *document, const GPtrArray *scripts)
{
    if (strpbrk(document, "%$") ||
        pattern_matches("html|\\.(pdf|ps|info|\\d)$|build|^\\.\\.", document))
        return TRUE;
    g_autofree char *name = pattern_find("([^/*?]{3,})[^/]*/*$", document);
    g_autofree char *top = g_strndup(document, strcspn(document, "/*?"));
    for (guint i = 0; i < scripts->len; i++) {
        const ShellScript *script = scripts->pdata[i];
        if (section_runs_in_build(script->section) &&
            ((name && strstr(script->text, name)) ||
             (strlen(top) > 2 && strstr(script->text, top))))
            return TRUE;
    }
    return FALSE;
}
