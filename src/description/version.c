#include "description/version.h"

#include "util/text.h"

#define SHORT_COMMIT 7

SourceItem description_main_source(const Variant *variant)
{
    const Node *sources = variant->description.sources;
    return source_item(node_item_count(sources) ? node_item(sources, 0) : NULL);
}

/* "git20241021.be86d70" for a commit that no tag names; else NULL. */
static char *snapshot_mark(const Variant *variant)
{
    const SourceItem source = description_main_source(variant);
    if (!source.commit.node || source.tag.node)
        return NULL;
    g_autofree char *date = text_replace(source.date.text, "-", "");
    return g_strdup_printf("git%s.%.*s", date, SHORT_COMMIT, source.commit.text);
}

char *description_rpm_version(const Variant *variant)
{
    g_autofree char *version = version_for_rpm(variant->description.version.text);
    g_autofree char *mark = snapshot_mark(variant);
    return g_strjoin("~", version, mark, NULL);
}

char *description_path_version(const Variant *variant)
{
    g_autofree char *mark = snapshot_mark(variant);
    return g_strjoin("-", variant->description.version.text, mark, NULL);
}

char *description_epoch_version(const Variant *variant)
{
    g_autofree char *version = description_rpm_version(variant);
    const char *epoch = variant->description.epoch.text;
    return epoch ? g_strjoin(":", epoch, version, NULL) : g_steal_pointer(&version);
}
