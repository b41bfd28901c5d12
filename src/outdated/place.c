#include "outdated/place.h"

#include <string.h>

#include "checkout/hand_written.h"
#include "description/placeholder.h"
#include "description/sources.h"
#include "document/document.h"
#include "rpmtext/spelling.h"
#include "rpmtext/version.h"
#include "source/archive.h"
#include "util/pattern.h"

#define VERSION "(\\d+(?:[._-]\\d+)*(?:[._~-]?[a-z]+[._-]?\\d*)?\?)"
#define ARCHIVE "\\.(?:tar(?:\\.\\w+)?|t[gbx]z2?|tzst|zip)"
#define PYPI_INDEX "https://pypi.org/simple"

/* The groups are a repository, and a tag or its archive. */
static const char *const forge_addresses[] = {
    "^(https?://.+?)/-/(?:archive|releases)/([^/]+)/",
    "^(https?://[^/]+/[^/]+/[^/]+)/releases/download/(.+)/[^/]+$",
    "^(https?://[^/]+/[^/]+/[^/]+)/archive/refs/tags/([^/]+)",
    ("^(https?://(?:www\\.)?(?:github\\.com|codeberg\\.org)/[^/]+/[^/]+)/(?:archive|tarball)/([^/"
     "]+)"),
    "^(https?://bitbucket\\.org/[^/]+/[^/]+)/get/([^/]+)",
};

/* What is known of the package's present release. */
typedef struct {
    const char *name;
    const char *version;
    char *url;
    char *git;
    char *tag;
    gboolean has_local_archive;
} Packaged;

static void packaged_clear(Packaged *packaged)
{
    g_free(packaged->url);
    g_free(packaged->git);
    g_free(packaged->tag);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Packaged, packaged_clear)

static gboolean find_version(const char *text, const Packaged *packaged, Spelling *found)
{
    g_autofree char *release =
        g_strndup(packaged->version, version_release_length(packaged->version));
    return text &&
           (spelling_find(text, packaged->version, found) || spelling_find(text, release, found));
}

/* The first source with the version in its address, or else the first with an address. */
static void consider_source(Packaged *packaged, const char *url, const char *git, const char *tag)
{
    Spelling found;
    if (packaged->git || find_version(packaged->url, packaged, &found) ||
        (packaged->url && !find_version(url ?: tag, packaged, &found)))
        return;
    g_free(packaged->url);
    packaged->url = url ? g_strndup(url, strcspn(url, "#")) : NULL;
    packaged->git = g_strdup(git);
    packaged->tag = g_strdup(tag);
}

static void read_sources(Packaged *packaged, const PackageRow *row)
{
    if (row->variant->package->hand_written) {
        const GPtrArray *files = ((const Cell *)row->cells->pdata[0])->evaluation->sources;
        for (guint i = 0; i < files->len; i++) {
            const char *location = ((const SpecFile *)files->pdata[i])->location;
            if (strstr(location, "://"))
                consider_source(packaged, location, NULL, NULL);
            else
                packaged->has_local_archive |= archive_suffix_length(location) > 0;
        }
        return;
    }
    g_autoptr(GPtrArray) sources = description_sources(row->variant);
    for (guint i = 0; i < sources->len; i++) {
        const Source *source = sources->pdata[i];
        if (source->url || source->git)
            consider_source(packaged, source->url, source->git, source->tag);
        else
            packaged->has_local_archive |= archive_suffix_length(source->file) > 0;
    }
}

static void recognise_forge(Packaged *packaged)
{
    for (gsize i = 0; packaged->url && !packaged->git && i < G_N_ELEMENTS(forge_addresses); i++) {
        g_auto(GStrv) parts = pattern_groups(forge_addresses[i], packaged->url);
        if (!parts)
            continue;
        packaged->git = g_strconcat(parts[1], ".git", NULL);
        g_autofree char *tag =
            g_strndup(parts[2], strlen(parts[2]) - archive_suffix_length(parts[2]));
        packaged->tag = g_uri_unescape_string(tag, NULL);
    }
}

/* Upstreams change between foo-bar and foo_bar. */
static char *loosely(const char *text, gsize length)
{
    GString *pattern = g_string_new(NULL);
    for (gsize i = 0; i < length; i++) {
        if (strchr("-_.", text[i]))
            g_string_append(pattern, "[-_.]");
        else
            g_string_append_printf(pattern, "\\x%02x", (guchar)text[i]);
    }
    return g_string_free(pattern, FALSE);
}

/* Names like `sample`, with any version in place of the one that was found there. */
static char *pattern_like(const char *sample, const Spelling *found)
{
    const char *rest = sample + found->end;
    gsize suffix = archive_suffix_length(rest);
    g_autofree char *before = loosely(sample, found->start);
    g_autofree char *after = loosely(rest, strlen(rest) - suffix);
    return g_strconcat(before, VERSION, after, suffix ? ARCHIVE : "", NULL);
}

/* Takes `pattern`. */
static PlaceStep *add_step(Place *place, const char *path, char *pattern)
{
    g_autofree char *whole = g_strconcat("^(?|", pattern, ")$", NULL);
    g_free(pattern);
    PlaceStep *step = g_new(PlaceStep, 1);
    *step =
        (PlaceStep){g_strdup(path), g_regex_new(whole, G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL)};
    g_ptr_array_add(place->steps, step);
    return step;
}

/* The usual forms count beside the package's own, since projects change their tags' form. */
static void look_at_tags(Place *place, const char *repository, const Packaged *packaged)
{
    Spelling found;
    g_autofree char *name = pattern_find("([^/]*?)(?:\\.git)?/*$", repository);
    g_autofree char *project = loosely(name, strlen(name));
    g_autofree char *own =
        find_version(packaged->tag, packaged, &found) ? pattern_like(packaged->tag, &found) : NULL;
    place->kind = LISTING_GIT;
    add_step(place, repository,
             g_strconcat("(?:", project, "[-_]?)?v?" VERSION, own ? "|" : "", own, NULL));
}

static void look_at_pypi(Place *place, const char *project)
{
    g_autofree char *lower = g_ascii_strdown(project, -1);
    g_autofree char *name = pattern_replace("[-_.]+", lower, "-");
    const char *chosen = g_getenv("PIP_INDEX_URL");
    g_autofree char *index = pattern_replace("/+$", chosen && *chosen ? chosen : PYPI_INDEX, "");
    g_autofree char *address = g_strconcat(index, "/", name, "/", NULL);
    g_autofree char *start = loosely(name, strlen(name));
    add_step(place, address, g_strconcat(start, "-(\\d[^-]*?)(?:" ARCHIVE "|-.*\\.whl)", NULL));
}

static void look_at_page(Place *place, const char *page, const Packaged *packaged)
{
    Spelling found;
    g_autofree char *file = packaged->url ? source_url_file_name(packaged->url) : NULL;
    g_autofree char *name = loosely(packaged->name, strlen(packaged->name));
    add_step(place, page,
             find_version(file, packaged, &found)
                 ? pattern_like(file, &found)
                 : g_strconcat(name, "[-_]v?" VERSION ARCHIVE, NULL));
}

/* The version or the series that a folder is named after, or NULL. */
static char *find_folder_version(const char *folder, const Packaged *packaged, Spelling *found)
{
    if (find_version(folder, packaged, found))
        return g_strdup(packaged->version);
    for (guint numbers = 3; numbers; numbers--) {
        g_autofree char *series = version_series(packaged->version, numbers);
        if (series && spelling_find(folder, series, found))
            return g_steal_pointer(&series);
    }
    return NULL;
}

static void look_at_folders(Place *place, const Packaged *packaged)
{
    Spelling in_file;
    g_auto(GStrv) parts = pattern_groups("^(\\w+://[^/]*/)([^?]*/)?([^/?]+)$", packaged->url);
    g_autofree char *file = parts ? g_uri_unescape_string(parts[3], NULL) : NULL;
    if (!find_version(file, packaged, &in_file))
        return;
    g_autoptr(GString) path = g_string_new(parts[1]);
    g_autoptr(GPtrArray) folders = pattern_find_all("[^/]+", parts[2]);
    for (guint i = 0; i < folders->len; i++) {
        Spelling found;
        const char *folder = folders->pdata[i];
        char *version = find_folder_version(folder, packaged, &found);
        if (version) {
            add_step(place, path->str, pattern_like(folder, &found))->folder_version = version;
            g_string_truncate(path, 0);
        } else {
            g_string_append_printf(path, "%s/", folder);
        }
    }
    add_step(place, path->str, pattern_like(file, &in_file));
}

static void look_by_source(Place *place, const Packaged *packaged, gboolean has_match)
{
    Spelling found;
    g_autofree char *project =
        packaged->url ? pattern_find("^https?://(?:pypi\\.(?:io|org|python\\.org)|files\\."
                                     "pythonhosted\\.org)/packages/.*/([^/]+?)-\\d[^/-]*$",
                                     packaged->url)
                      : NULL;
    place->obstacle = "its source's address leads to no list of releases; say where one is with "
                      "'upstream'";
    if (project) {
        look_at_pypi(place, project);
    } else if (packaged->git) {
        if (has_match || !packaged->tag || find_version(packaged->tag, packaged, &found))
            look_at_tags(place, packaged->git, packaged);
        place->obstacle = "its source's tag does not hold its version; see 'upstream'";
    } else if (packaged->url) {
        look_at_folders(place, packaged);
    } else {
        place->obstacle = packaged->has_local_archive
                              ? "its source has no address; give one with 'upstream'"
                              : "it has no source to download";
        place->is_skipped = !packaged->has_local_archive;
    }
}

/* "# ohpcgen: upstream {KEY: VALUE}". `node` stays NULL without one. */
static gboolean read_comment(const Package *package, Node **node, GError **error)
{
    g_autofree char *text = ohpc_spec_read(package->path);
    g_auto(GStrv) parts = pattern_groups(
        "(?s)^((?:.*?\\n)?\?[ \\t]*#+[ \\t]*ohpcgen:[ \\t]*upstream\\b)([^\\r\\n]*)", text);
    if (!parts)
        return TRUE;
    /* Blanks take the place of the spec, so that a mistake is reported where it stands. */
    g_autofree char *blank = pattern_replace("[^\\n]", parts[1], " ");
    g_autofree char *yaml = g_strconcat(blank, parts[2], NULL);
    g_autoptr(Findings) findings = findings_new();
    *node = document_parse(package->path, yaml, findings);
    if (*node)
        schema_check(*node, upstream_fields, findings);
    return findings_check(findings, error);
}

static gboolean use_match(const Place *place, const Text *match, GError **error)
{
    g_autoptr(GError) failure = NULL;
    g_autoptr(GRegex) regex = g_regex_new(match->text, G_REGEX_RAW, 0, &failure);
    if (!regex || g_regex_get_capture_count(regex) != 1)
        return position_error(error, &match->node->position,
                              "'match' takes a regular expression with the version as its one "
                              "group%s%s",
                              failure ? ": " : "", failure ? failure->message : "");
    if (place->steps->len) {
        PlaceStep *last = place->steps->pdata[place->steps->len - 1];
        g_regex_unref(last->names);
        last->names = g_steal_pointer(&regex);
    }
    return TRUE;
}

/* A version that is kept beside a later one would be outdated for ever. */
static const char *reason_to_skip(const Variant *variant, const Upstream *upstream)
{
    if (upstream->skip.is_on)
        return "its 'upstream' says so";
    if (variant->package->hand_written)
        return NULL;
    const Variant *usual = variant->package->variants->pdata[0];
    g_autofree char *own = description_rpm_version(variant);
    g_autofree char *first = description_rpm_version(usual);
    const Node *limits = upstream->versions.node;
    gboolean has_own_series =
        limits && g_strcmp0(limits->text, usual->description.upstream.versions.text) != 0;
    return !has_own_series && version_compare(own, first) < 0 ? "it is kept beside a later version"
                                                              : NULL;
}

static void step_free(gpointer data)
{
    PlaceStep *step = data;
    g_free(step->path);
    g_regex_unref(step->names);
    g_free(step->folder_version);
    g_free(step);
}

Place *place_find(const PackageRow *row, GError **error)
{
    const Variant *variant = row->variant;
    gboolean hand_written = variant->package->hand_written;
    Upstream upstream = variant->description.upstream;
    g_autoptr(Node) comment = NULL;
    if (hand_written && !read_comment(variant->package, &comment, error))
        return NULL;
    schema_fill(comment ?: upstream.node, upstream_fields, &upstream);
    if (!!upstream.url.node + !!upstream.git.node + !!upstream.pypi.node > 1) {
        position_error(error, &upstream.node->position,
                       "'upstream' takes only one of 'url', 'git' and 'pypi'");
        return NULL;
    }
    g_autoptr(Place) place = g_new(Place, 1);
    const char *excuse = reason_to_skip(variant, &upstream);
    *place = (Place){.steps = g_ptr_array_new_with_free_func(step_free),
                     .versions = g_strdup(upstream.versions.text),
                     .is_skipped = excuse != NULL,
                     .obstacle = excuse ?: row->problem};
    if (place->obstacle)
        return g_steal_pointer(&place);

    g_auto(Packaged)
        packaged = {hand_written ? variant->package->name : variant->description.name.text,
                    hand_written ? row->version : variant->description.version.text};
    read_sources(&packaged, row);
    recognise_forge(&packaged);
    const char *given = upstream.url.text ?: upstream.git.text;
    g_autofree char *address =
        hand_written ? g_strdup(given) : placeholders_fill(given, variant, PLACEHOLDERS_PLAIN);
    if (upstream.url.node)
        look_at_page(place, address, &packaged);
    else if (upstream.git.node)
        look_at_tags(place, address, &packaged);
    else if (upstream.pypi.node)
        look_at_pypi(place, upstream.pypi.text);
    else
        look_by_source(place, &packaged, upstream.match.node != NULL);
    return !upstream.match.node || use_match(place, &upstream.match, error)
               ? g_steal_pointer(&place)
               : NULL;
}

void place_free(Place *place)
{
    g_ptr_array_unref(place->steps);
    g_free(place->versions);
    g_free(place);
}
