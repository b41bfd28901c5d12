#include "description/sources.h"

#include <string.h>

#include "description/placeholder.h"
#include "rpmtext/dependency.h"
#include "util/text.h"

static char *fill(const Variant *variant, const char *text)
{
    return placeholders_fill(text, variant, PLACEHOLDERS_PLAIN);
}

char *source_url_file_name(const char *url)
{
    const char *slash = strrchr(url, '/');
    return g_strdup(slash ? slash + 1 : url);
}

char *description_source_dir(const Variant *variant)
{
    const char *given = variant->description.source_dir.text;
    const Variant *first = variant->package->variants->pdata[0];
    /* A variant builds from the package's source, whatever its own name. */
    return given ? g_strdup(given)
                 : g_strconcat(first->description.name.text, "-{{version}}", NULL);
}

static void describe_git_archive(Source *source, const Variant *variant)
{
    gboolean is_main = source->node == description_main_source(variant).node;
    g_autofree char *repository = g_path_get_basename(source->git);
    if (g_str_has_suffix(repository, ".git"))
        repository[strlen(repository) - strlen(".git")] = '\0';
    g_autofree char *folder = description_source_dir(variant);
    source->top_dir = is_main ? fill(variant, folder) : g_strdup(repository);
    /* The name differs from that of upstream's own tarball, whose bytes are not these. */
    g_autofree char *revision = source->tag ? g_strdelimit(g_strdup(source->tag), "/", '_')
                                            : g_strndup(source->commit ? source->commit : "", 12);
    if (!source->file)
        source->file = g_strdup_printf("%s-git-%s.tar.xz", repository, revision);
}

Source *source_new(const Variant *variant, const Node *node)
{
    const SourceItem item = source_item(node);
    const char *location = item.location.text;
    gboolean is_address = location && strstr(location, "://");
    Source *source = g_new0(Source, 1);
    *source = (Source){
        .node = node,
        .file = fill(variant, item.file.text
                                  ?: is_address ? NULL
                                                : location),
        .url = fill(variant, item.url.text
                                 ?: is_address ? location
                                               : NULL),
        .mirrors = strings_new(),
        .git = fill(variant, item.git.text),
        .tag = fill(variant, item.tag.text),
        .commit = item.commit.text,
        .submodules = item.submodules.is_on,
    };
    if (item.sha256.text) {
        g_autofree char *lower = g_ascii_strdown(item.sha256.text, -1);
        source->sha256 = g_intern_string(lower);
    }
    for (guint i = 0; i < node_item_count(item.mirrors); i++)
        g_ptr_array_add(source->mirrors, fill(variant, node_item(item.mirrors, i)->text));
    if (source->git)
        describe_git_archive(source, variant);
    if (!source->file)
        source->file = source_url_file_name(source->url ? source->url : "");
    return source;
}

void source_free(Source *source)
{
    g_free(source->file);
    g_free(source->url);
    g_ptr_array_unref(source->mirrors);
    g_free(source->git);
    g_free(source->tag);
    g_free(source->top_dir);
    g_free(source);
}

GPtrArray *description_sources(const Variant *variant)
{
    g_autoptr(GPtrArray) nodes = variant_select(variant, variant->description.sources, NULL);
    GPtrArray *sources = g_ptr_array_new_with_free_func((GDestroyNotify)source_free);
    for (guint i = 0; i < nodes->len; i++)
        g_ptr_array_add(sources, source_new(variant, nodes->pdata[i]));
    return sources;
}

gboolean patch_is_for_version(const Variant *variant, const Node *patch)
{
    return version_limits_admit(patch_item(patch).versions.text, variant->description.version.text);
}

static void patch_free(gpointer data)
{
    Patch *patch = data;
    g_free(patch->file);
    g_free(patch);
}

GPtrArray *description_patches(const Variant *variant)
{
    g_autoptr(GPtrArray) nodes = variant_select(variant, variant->description.patches, NULL);
    GPtrArray *patches = g_ptr_array_new_with_free_func(patch_free);
    for (guint i = 0; i < nodes->len; i++) {
        const Node *node = nodes->pdata[i];
        if (!patch_is_for_version(variant, node))
            continue;
        const PatchItem item = patch_item(node);
        Patch patch = {node, fill(variant, item.file.text),
                       (guint)g_ascii_strtoull(item.strip.text, NULL, 10)};
        g_ptr_array_add(patches, g_memdup2(&patch, sizeof patch));
    }
    return patches;
}

GPtrArray *description_local_files(const Variant *variant)
{
    GPtrArray *names = g_ptr_array_new_with_free_func((GDestroyNotify)node_free);
    g_autoptr(GPtrArray) sources = description_sources(variant);
    for (guint i = 0; i < sources->len; i++) {
        const Source *source = sources->pdata[i];
        if (!source->url && !source->git)
            g_ptr_array_add(names, node_new_text(source->file, &source->node->position));
    }
    g_autoptr(GPtrArray) patches = description_patches(variant);
    for (guint i = 0; i < patches->len; i++) {
        const Patch *patch = patches->pdata[i];
        g_ptr_array_add(names, node_new_text(patch->file, &patch->node->position));
    }
    return names;
}

gboolean source_is_unpacked(const Node *source, gboolean is_main)
{
    const Flag unpack = source_item(source).unpack;
    return unpack.node ? unpack.is_on : is_main;
}
