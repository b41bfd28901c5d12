#include "repo/package_list.h"

#include <solv/pool_parserpmrichdep.h>
#include <string.h>

#include "finding/findings.h"
#include "repo/modules.h"
#include "rpmtext/dependency.h"

#define BLANKS " \t"

/* A word that starts a line, and where libsolv keeps such dependencies. */
static const struct {
    const char *word;
    gsize in_solvable;
} kinds[] = {
    {"requires", offsetof(Solvable, requires)},
    {"provides", offsetof(Solvable, provides)},
    {"conflicts", offsetof(Solvable, conflicts)},
    {"obsoletes", offsetof(Solvable, obsoletes)},
    {"recommends", offsetof(Solvable, recommends)},
    {"supplements", offsetof(Solvable, supplements)},
};

typedef struct {
    const PackageListTarget *target;
    Pool *pool;
    Repodata *files;
    Position position;
    Id package;     /* the block that is open is this one's, */
    json_t *module; /* or this one's */
} Parser;

char *package_list_next_line(char **text, int *number)
{
    for (char *line = NULL; (line = strsep(text, "\n"));) {
        ++*number;
        line = g_strchomp(line + strspn(line, BLANKS));
        if (!*line || *line == '#')
            continue;
        if (strchr(line, '\\')) {
            g_autofree char *plain = g_strcompress(line);
            g_strlcpy(line, plain, strlen(line) + 1);
        }
        return line;
    }
    return NULL;
}

static char *take_word(char **line)
{
    char *word = *line;
    *line += strcspn(word, BLANKS);
    if (**line) {
        *(*line)++ = '\0';
        *line += strspn(*line, BLANKS);
    }
    return word;
}

/* Real names hold blanks and lone brackets, so only a sign between blanks starts a limit. */
static Id parse_dependency(Pool *pool, const char *text)
{
    static const char *const signs[] = {NULL, " > ", " = ", " >= ", " < ", " <> ", " <= ", " <=> "};
    if (*text == '(')
        return pool_parserpmrichdep(pool, text);
    for (int flags = 1; strchr(text, ' ') && flags < (int)G_N_ELEMENTS(signs); flags++) {
        const char *sign = strstr(text, signs[flags]);
        if (sign)
            return pool_rel2id(pool, pool_strn2id(pool, text, sign - text, 1),
                               pool_str2id(pool, sign + strlen(signs[flags]), 1), flags, 1);
    }
    return pool_str2id(pool, text, 1);
}

static void offer(const Parser *parser, const char *dependency)
{
    if (parser->target->offered)
        g_hash_table_add(parser->target->offered, dependency_name(dependency));
}

static gboolean open_package(Parser *parser, char *line, GError **error)
{
    const char *name = take_word(&line);
    const char *evr = take_word(&line);
    const char *arch = take_word(&line);
    if (!*arch || *line)
        return position_error(error, &parser->position,
                              "'package' takes a name, a version and an architecture");
    parser->module = NULL;
    parser->package = repo_add_solvable(parser->target->repo);
    Solvable *package = pool_id2solvable(parser->pool, parser->package);
    package->name = pool_str2id(parser->pool, name, 1);
    package->evr = pool_str2id(parser->pool, evr, 1);
    package->arch =
        pool_str2id(parser->pool, g_str_equal(arch, "$arch") ? parser->target->arch : arch, 1);
    Id itself = pool_rel2id(parser->pool, package->name, package->evr, REL_EQ, 1);
    package->provides = repo_addid_dep(package->repo, 0, itself, 0);
    offer(parser, name);
    return TRUE;
}

static gboolean open_module(Parser *parser, const char *word, char *line, GError **error)
{
    char *colon = strchr(line, ':');
    if (!colon)
        return position_error(error, &parser->position, "'%s' takes NAME:STREAM", word);
    parser->package = 0;
    parser->module = NULL;
    if (g_str_equal(word, "default")) {
        modules_add_default(parser->target->header, line);
    } else {
        *colon = '\0';
        parser->module = modules_add_build(parser->target->header, line, colon + 1);
    }
    return TRUE;
}

static gboolean add_file(const Parser *parser, char *path, GError **error)
{
    if (*path != '/')
        return position_error(error, &parser->position, "'file' takes an absolute path");
    offer(parser, path);
    char *slash = strrchr(path, '/');
    *slash = '\0';
    Id folder = repodata_str2dir(parser->files, *path ? path : "/", 1);
    repodata_add_dirstr(parser->files, parser->package, SOLVABLE_FILELIST, folder, slash + 1);
    return TRUE;
}

static gboolean add_dependency(const Parser *parser, gsize kind, const char *text, GError **error)
{
    Id dependency = parse_dependency(parser->pool, text);
    if (!dependency)
        return position_error(error, &parser->position, "'%s' is not a dependency", text);
    Solvable *package = pool_id2solvable(parser->pool, parser->package);
    Offset *list = G_STRUCT_MEMBER_P(package, kinds[kind].in_solvable);
    *list = repo_addid_dep(package->repo, *list, dependency, 0);
    if (list == &package->provides)
        offer(parser, text);
    return TRUE;
}

static gboolean parse_line(Parser *parser, char *line, GError **error)
{
    const char *word = take_word(&line);
    if (!*line)
        return position_error(error, &parser->position, "'%s' has nothing after it", word);
    if (g_str_equal(word, "package"))
        return open_package(parser, line, error);
    if (g_str_equal(word, "module") || g_str_equal(word, "default"))
        return open_module(parser, word, line, error);
    if (parser->package && g_str_equal(word, "file"))
        return add_file(parser, line, error);
    for (gsize kind = 0; parser->package && kind < G_N_ELEMENTS(kinds); kind++) {
        if (g_str_equal(word, kinds[kind].word))
            return add_dependency(parser, kind, line, error);
    }
    const char *key = g_str_equal(word, "contains")   ? "packages"
                      : g_str_equal(word, "requires") ? "requires"
                                                      : NULL;
    if (!parser->module || !key)
        return position_error(error, &parser->position, "no line here can start with '%s'", word);
    json_array_append_new(json_object_get(parser->module, key), json_from_text(line));
    return TRUE;
}

gboolean package_list_parse(const char *path, char *text, const PackageListTarget *target,
                            GError **error)
{
    Parser parser = {target, target->repo->pool, repo_last_repodata(target->repo), {path}};
    for (char *line = NULL; (line = package_list_next_line(&text, &parser.position.line));) {
        if (!parse_line(&parser, line, error))
            return FALSE;
    }
    return TRUE;
}
