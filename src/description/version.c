/* Upstream's versions, and what rpm and the module get in their place. */
#include <string.h>

#include "description/sources.h"
#include "util/text.h"

#define SHORT_COMMIT 7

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
