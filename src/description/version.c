/* Upstream's versions, and what rpm and the module get in their place. */
#include <string.h>

#include "description/sources.h"
#include "util/text.h"

#define SHORT_COMMIT 7

gsize version_release_length(const char *upstream)
{
    static GRegex *mark;
    /* A lone letter marks a pre-release only before a number: 4.0b2, but not 1.0.2a. */
    if (!mark)
        mark = g_regex_new("(?<=\\d)[._~-]?((alpha|beta|rc|pre|preview|dev)(?![a-z])|[ab]\\d+$)",
                           G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int start = (int)strlen(upstream);
    if (g_regex_match(mark, upstream, 0, &match))
        g_match_info_fetch_pos(match, 0, &start, NULL);
    return (gsize)start;
}

char *version_for_rpm(const char *upstream)
{
    gsize length = version_release_length(upstream);
    const char *rest = upstream + length;
    return g_strdelimit(g_strdup_printf("%.*s%s%s", (int)length, upstream, *rest ? "~" : "",
                                        rest + strspn(rest, "._~-")),
                        "-", '.');
}

const Node *description_get_main_source(const Variant *variant)
{
    const Node *sources = node_get(variant->tree, "sources");
    return node_item_count(sources) ? node_item(sources, 0) : NULL;
}

/* "git20241021.be86d70" for a commit that no tag names; else NULL. */
static char *snapshot_mark(const Variant *variant)
{
    const Node *source = description_get_main_source(variant);
    const char *commit = node_get_text(source, "commit", NULL);
    if (!commit || node_get(source, "tag"))
        return NULL;
    g_autofree char *date = text_replace(node_get_text(source, "date", ""), "-", "");
    return g_strdup_printf("git%s.%.*s", date, SHORT_COMMIT, commit);
}

char *description_rpm_version(G_GNUC_UNUSED const Workspace *workspace, const Variant *variant)
{
    g_autofree char *version = version_for_rpm(node_get_text(variant->tree, "version", "0"));
    g_autofree char *mark = snapshot_mark(variant);
    return g_strjoin("~", version, mark, NULL);
}

char *description_path_version(const Variant *variant)
{
    g_autofree char *mark = snapshot_mark(variant);
    return g_strjoin("-", node_get_text(variant->tree, "version", "0"), mark, NULL);
}
