#include "bump/bump.h"

#include <stdlib.h>
#include <string.h>

#include "document/splice.h"
#include "util/error.h"
#include "util/file.h"
#include "util/paths.h"
#include "util/scratch.h"
#include "util/text.h"
#include "workspace/load.h"
#include "workspace/select.h"

#define MOST_DESCRIPTION_BYTES MIB

/* The version is edited first, and the result read again, since that is what gives the new
 * addresses. The checksums are then edited into that. */
typedef struct {
    const Workspace *workspace;
    const BumpRequest *request;
    Bump *bump;
    const Package *halfway;
    Splicer *splicer; /* over the text of `halfway` */
    gboolean same_version;
} Bumper;

static char *read_raw(const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = file_read(path, MOST_DESCRIPTION_BYTES, error);
    return bytes ? g_strdup(g_bytes_get_data(bytes, NULL)) : NULL;
}

/* What `original` would be with `text` in its file. */
static Package *load_text(const Workspace *workspace, const Package *original, const char *text,
                          GError **error)
{
    g_autoptr(Scratch) scratch = scratch_new(NULL, error);
    if (!scratch)
        return NULL;
    g_autofree char *name = g_path_get_basename(original->path);
    g_autofree char *path = g_build_filename(scratch->path, name, NULL);
    g_autoptr(GError) failure = NULL;
    Package *package = file_write(path, text, -1, &failure)
                           ? workspace_load_description(workspace, path, &failure)
                           : NULL;
    if (!package) {
        g_autofree char *stand_in = paths_shorten(path);
        g_autofree char *shown = paths_shorten(original->path);
        g_autofree char *message = text_replace(failure->message, stand_in, shown);
        error_set(error, "the edited description would not be valid:\n%s", message);
        return NULL;
    }
    g_free(package->path);
    g_free(package->files_dir);
    package->path = g_strdup(original->path);
    package->files_dir = g_strdup(original->files_dir);
    return package;
}

static const Node *version_of(const Variant *variant)
{
    return variant->description.version.node;
}

static gboolean shares_version(const Bump *bump, guint index)
{
    const Node *other = version_of(bump->old->package->variants->pdata[index]);
    return node_same_place(version_of(bump->old), other) &&
           g_str_equal(version_of(bump->old)->position.file, other->position.file);
}

static gboolean check_value(const Field *field, const char *value, GError **error)
{
    if (!value ||
        g_regex_match_simple(field->pattern, value, G_REGEX_DOLLAR_ENDONLY | G_REGEX_RAW, 0))
        return TRUE;
    return error_set_code(error, ERROR_USAGE, "'%s' is not %s", value, field->pattern_help);
}

gboolean bump_check_not_a_tag(const char *version, const char *old, GError **error)
{
    if (*version == 'v' && g_ascii_isdigit(version[1]) && *old != 'v')
        return error_set_code(error, ERROR_USAGE, "'%s' looks like a tag; the version is '%s'",
                              version, version + 1);
    return TRUE;
}

static gboolean check_request(const Variant *variant, const BumpRequest *request, GError **error)
{
    if (request->no_sources)
        return error_set_code(
            error, ERROR_USAGE,
            "--no-sources is for hand-written specs; a description has checksums");
    const Field *source_fields = schema_find_field(description_fields, "sources")->fields;
    if (!check_value(schema_find_field(description_fields, "version"), request->version, error) ||
        !check_value(schema_find_field(source_fields, "commit"), request->commit, error) ||
        !check_value(schema_find_field(source_fields, "date"), request->date, error))
        return FALSE;

    const char *old = version_of(variant)->text;
    if (!bump_check_not_a_tag(request->version, old, error))
        return FALSE;
    if (variant->version_entry && !g_str_equal(old, request->version))
        return error_set(
            error,
            "'%s' is one of 'versions'; add %s there, and bump it to itself for its checksum",
            variant->name, request->version);
    const SourceItem source = description_main_source(variant);
    if ((request->commit || request->date) && source.node &&
        !package_owns(variant->package, source.node))
        return error_set(error, "'%s' takes its source from another description; give it 'sources'",
                         variant->name);
    gboolean is_snapshot = source.commit.node && !source.tag.node;
    if ((request->commit || request->date) && !source.commit.node)
        return error_set(error, "the first source of '%s' names no commit", variant->name);
    if (is_snapshot && !request->commit && !g_str_equal(old, request->version))
        return error_set(error, "'%s' is a snapshot; give the new one with --commit",
                         variant->name);
    if (is_snapshot && request->commit && !request->date && source.date.node && !source.git.node)
        return error_set(error, "snapshots sort by date; give that of the commit with --date");
    return TRUE;
}

static char *edit_version(const Bump *bump, const BumpRequest *request, GError **error)
{
    const SourceItem source = description_main_source(bump->old);
    g_autoptr(Splicer) splicer = splicer_new(bump->old->package->path, bump->old_text);
    const Package *package = bump->old->package;
    const Node *version = version_of(bump->old);
    gboolean edited = (g_str_equal(version->text, request->version) ||
                       (package_owns(package, version)
                            ? splicer_replace(splicer, version, request->version, error)
                            : splicer_set(splicer, package->document, "version", request->version,
                                          "extends", error))) &&
                      (!request->commit ||
                       splicer_replace(splicer, source.commit.node, request->commit, error)) &&
                      (!request->date ||
                       splicer_set(splicer, source.node, "date", request->date, "commit", error));
    return edited ? splicer_finish(splicer) : NULL;
}

static gboolean same_address(const Source *a, const Source *b)
{
    return !g_strcmp0(a->url, b->url) && !g_strcmp0(a->tag, b->tag) &&
           !g_strcmp0(a->commit, b->commit);
}

/* Is it another file than before? Mirrors that still name the old one are taken out. */
static gboolean has_moved(const Bumper *bumper, Source *source, guint variant_index)
{
    const Variant *old = bumper->bump->old->package->variants->pdata[variant_index];
    const Variant *new = bumper->halfway->variants->pdata[variant_index];
    g_autoptr(Source) before = source_new(old, source->node);
    const char *old_commit = description_main_source(old).commit.text;
    if (source->node == description_main_source(new).node)
        before->commit = old_commit;
    gboolean moved = !same_address(source, before) ||
                     (source_is_local(source) && !g_str_equal(source->file, before->file));
    for (guint i = source->mirrors->len; moved && i--;)
        if (strings_contain(before->mirrors, source->mirrors->pdata[i]))
            g_ptr_array_remove_index(source->mirrors, i);
    return moved;
}

static const char *address_key(const Node *source)
{
    for (const char *const *key =
             (const char *[]){"url", "location", "commit", "tag", "file", NULL};
         *key; key++)
        if (node_get(source, *key))
            return *key;
    return "url";
}

static gboolean record_commit(const Bumper *bumper, const Fetched *fetched, GError **error)
{
    const Source *source = fetched->source;
    const Node *commit = source_item(source->node).commit.node;
    const Node *date = bumper->request->date ? NULL : source_item(source->node).date.node;
    if (!source->git || !commit || !package_owns(bumper->halfway, commit))
        return TRUE;
    if (!fetched->commit)
        return (source->commit && !date) ||
               error_set(error, "without asking git, the commit and its date are not known; give "
                                "--commit and --date");
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_utc(fetched->commit_time);
    g_autofree char *day = time ? g_date_time_format(time, "%Y-%m-%d") : NULL;
    return splicer_replace(bumper->splicer, commit, fetched->commit, error) &&
           (!date || !day || splicer_replace(bumper->splicer, date, day, error));
}

static gboolean refuse_shared(const Source *source, GError **error)
{
    return error_set(error,
                     "variants share the source '%s' but not its file, so one checksum cannot "
                     "serve them; give each its own 'sources'",
                     source->file);
}

/* A source that is written elsewhere, or for another version, has its checksum by the version. */
static gboolean write_checksum(const Bumper *bumper, const Variant *variant, const Source *source,
                               const char *checksum, GError **error)
{
    const Package *package = variant->package;
    const Node *entry = variant->version_entry;
    const Node *given = node_get(source->node, "sha256");
    gboolean is_own =
        entry ? node_get(entry, "sources") != NULL : package_owns(package, source->node);
    if (given ? package_owns(package, given) : is_own)
        return splicer_set(bumper->splicer, source->node, "sha256", checksum,
                           address_key(source->node), error);
    if (source->node != description_main_source(variant).node ||
        (entry && !package_owns(package, entry)))
        return error_set(error,
                         "the checksum of '%s' has no place here; give '%s' its own 'sources'",
                         source->file, variant->name);
    if (entry && !node_count(entry)) {
        g_autoptr(Node) others = node_copy(node_get(package->document, "versions"));
        node_remove(others, entry->key);
        return splicer_set(bumper->splicer, others, entry->key, checksum, NULL, error);
    }
    const Node *holder = entry ?: package->document;
    const char *after = entry                         ? node_at(entry, 0)->key
                        : node_get(holder, "version") ? "version"
                                                      : "extends";
    return splicer_set(bumper->splicer, holder, "sha256", checksum, after, error);
}

/* Takes `source`. */
static gboolean set_checksum(const Bumper *bumper, const Variant *variant, Source *source,
                             const char *from, GError **error)
{
    Bump *bump = bumper->bump;
    for (guint i = 0; i < bump->sources->len; i++) {
        const Source *earlier = bump->sources->pdata[i];
        if (!node_same_place(earlier->node, source->node))
            continue;
        g_autoptr(Source) repeated = source;
        g_autofree char *first = source_identity(earlier);
        g_autofree char *second = source_identity(repeated);
        return g_str_equal(first, second) || refuse_shared(repeated, error);
    }
    g_ptr_array_add(bump->sources, source);
    Fetched *fetched = source_fetch_unchecked(source, from, bumper->request->offline, error);
    if (!fetched)
        return FALSE;
    g_ptr_array_add(bump->fetched, fetched);
    return record_commit(bumper, fetched, error) &&
           write_checksum(bumper, variant, source, fetched->sha256, error);
}

static gboolean update_sources(const Bumper *bumper, guint variant_index, GError **error)
{
    const Variant *variant = bumper->halfway->variants->pdata[variant_index];
    g_autoptr(GPtrArray) sources = description_sources(variant);
    gboolean is_named = g_str_equal(variant->name, bumper->bump->old->name);
    char *const *from = is_named ? bumper->request->from : NULL;
    while (sources->len) {
        g_autoptr(Source) source = g_ptr_array_steal_index(sources, 0);
        gboolean moved = has_moved(bumper, source, variant_index);
        gboolean local = source_is_local(source);
        g_autofree char *file = local ? package_find_file(variant->package, source->file)
                                      : g_strdup(from && *from ? *from++ : NULL);
        gboolean wanted = local ? moved && source->sha256
                                : moved || file || (bumper->same_version && !source->sha256);
        if (moved && source->tag && !bumper->request->commit)
            source->commit = NULL;
        if (wanted && !set_checksum(bumper, variant, g_steal_pointer(&source), file, error))
            return FALSE;
    }
    return !from || !*from || error_set(error, "there is no source for '%s' to stand for", *from);
}

static char *source_summary(const Variant *variant)
{
    g_autoptr(GPtrArray) sources = description_sources(variant);
    GString *summary = g_string_new(NULL);
    for (guint i = 0; i < sources->len; i++) {
        const Source *source = sources->pdata[i];
        if (!source_is_local(source))
            g_string_append_printf(summary, "%s %s %s\n", source->url ? source->url : source->git,
                                   source->tag ? source->tag : "",
                                   source->sha256 ? source->sha256 : "");
    }
    return g_string_free(summary, FALSE);
}

/* The old source under the new version's name would build, and nobody would notice. */
static gboolean check_main_source(const Bumper *bumper, const Variant *old, const Variant *new,
                                  GError **error)
{
    if (bumper->same_version || !description_main_source(old).node)
        return TRUE;
    g_autoptr(Source) before = source_new(old, description_main_source(old).node);
    g_autoptr(Source) after = source_new(new, description_main_source(new).node);
    const char *address = after->url ? after->url : after->tag;
    if (!address || g_strcmp0(before->url, after->url) || g_strcmp0(before->tag, after->tag) ||
        !strstr(address, version_of(old)->text))
        return TRUE;
    return error_set(error, "'%s' stays at version %s; put {{version}} in its place", address,
                     version_of(old)->text);
}

/* Through a YAML alias, the edit of one checksum would reach another source. */
static gboolean check_checksums(const Bumper *bumper, const Variant *old, const Variant *new,
                                GError **error)
{
    g_autoptr(GPtrArray) before = description_sources(old);
    g_autoptr(GPtrArray) after = description_sources(new);
    for (guint i = 0; i < MIN(before->len, after->len); i++) {
        const Source *source = after->pdata[i];
        gboolean right = !g_strcmp0(source->sha256, ((Source *)before->pdata[i])->sha256);
        for (guint j = 0; j < bumper->bump->fetched->len; j++) {
            const Fetched *fetched = bumper->bump->fetched->pdata[j];
            if (g_str_equal(fetched->source->file, source->file))
                right |= !g_strcmp0(source->sha256, fetched->sha256);
        }
        if (!right)
            return error_set(error, "'%s' shares its sha256 with another source; give it its own",
                             source->file);
    }
    return TRUE;
}

/* Fills in `changed`, and makes sure that the edit did what it was meant to and no more. */
static gboolean check_result(const Bumper *bumper, GError **error)
{
    const Bump *bump = bumper->bump;
    for (guint i = 0; i < bump->package->variants->len; i++) {
        const Variant *old = bump->old->package->variants->pdata[i];
        Variant *new = bump->package->variants->pdata[i];
        g_autofree char *before = source_summary(old);
        g_autofree char *after = source_summary(new);
        gboolean same_sources = g_str_equal(before, after);
        if (!shares_version(bump, i)) {
            if (same_sources)
                continue;
            return error_set(error,
                             "variant '%s' has another version but the same 'sources', so one "
                             "checksum cannot serve both; give it its own",
                             old->name);
        }
        if (!g_str_equal(version_of(new)->text, bumper->request->version))
            return error_set(error, "cannot edit the version of '%s' in place", old->name);
        if (*before && same_sources && !bumper->same_version && !bump->fetched->len)
            return error_set(error,
                             "no source of '%s' changes with the version; put {{version}} in its "
                             "address or tag",
                             old->name);
        if (!check_main_source(bumper, old, new, error) ||
            !check_checksums(bumper, old, new, error))
            return FALSE;
        g_ptr_array_add(bump->changed, new);
    }
    return TRUE;
}

static gboolean edit(const Workspace *workspace, Bump *bump, const BumpRequest *request,
                     GError **error)
{
    const Package *old = bump->old->package;
    g_autofree char *text = edit_version(bump, request, error);
    g_autoptr(Package) halfway = text ? load_text(workspace, old, text, error) : NULL;
    if (!halfway)
        return FALSE;
    g_autoptr(Splicer) splicer = splicer_new(old->path, text);
    const Bumper bumper = {workspace, request,
                           bump,      halfway,
                           splicer,   g_str_equal(version_of(bump->old)->text, request->version)};
    /* The named variant goes first, as --from is meant for its sources. */
    guint named = 0;
    g_ptr_array_find(old->variants, bump->old, &named);
    if (!update_sources(&bumper, named, error))
        return FALSE;
    for (guint i = 0; i < old->variants->len; i++)
        if (i != named && shares_version(bump, i) && !update_sources(&bumper, i, error))
            return FALSE;
    for (guint i = 0; i < bump->sources->len; i++) {
        Source *source = bump->sources->pdata[i];
        source->node = NULL; /* these go with `halfway` */
        source->commit = NULL;
    }
    bump->new_text = splicer_finish(splicer);
    bump->package = load_text(workspace, old, bump->new_text, error);
    return bump->package && check_result(&bumper, error);
}

static const Variant *find_editable(Workspace *workspace, const char *name, gboolean dry_run,
                                    GError **error)
{
    g_autoptr(GPtrArray) variants =
        workspace_select(workspace, (char *[]){(char *)name, NULL}, error);
    if (!variants)
        return NULL;
    const Variant *variant = variants->pdata[0];
    g_autofree char *catalogue = g_build_filename(paths_get_data_dir(), "specs/", NULL);
    gboolean is_own =
        !workspace->is_catalogue && g_str_equal(workspace->root, paths_get_data_dir());
    if (dry_run || is_own || !g_str_has_prefix(variant->package->path, catalogue))
        return variant;
    error_set(error,
              "'%s' belongs to the installed catalogue; copy it to a workspace of your own with "
              "'ohpcgen init DIR --copy %s'",
              variant->package->path, variant->package->name);
    return NULL;
}

Bump *bump_new(const Variant *variant, const BumpRequest *request)
{
    Bump *bump = g_new(Bump, 1);
    *bump = (Bump){.request = request,
                   .old = variant,
                   .changed = g_ptr_array_new(),
                   .sources = g_ptr_array_new_with_free_func((GDestroyNotify)source_free),
                   .fetched = g_ptr_array_new_with_free_func((GDestroyNotify)fetched_free),
                   .trials = patch_trials_new(),
                   .without_checksum = strings_new(),
                   .notes = strings_new()};
    return bump;
}

Bump *bump_prepare(Workspace *workspace, const char *name, const BumpRequest *request,
                   GError **error)
{
    const Variant *variant = find_editable(workspace, name, request->dry_run, error);
    if (!variant)
        return NULL;
    if (!check_request(variant, request, error))
        return NULL;
    g_autoptr(Bump) bump = bump_new(variant, request);
    bump->old_version = g_strdup(variant->description.version.text);
    bump->old_text = read_raw(variant->package->path, error);
    if (!bump->old_text || !edit(workspace, bump, request, error))
        return NULL;
    const FetchOptions options = {.offline = request->offline};
    for (guint i = 0; i < bump->changed->len; i++)
        if (!patches_try(workspace, bump->changed->pdata[i], &options, bump->trials, error))
            return NULL;
    return g_steal_pointer(&bump);
}

void bump_free(Bump *bump)
{
    g_clear_pointer(&bump->package, package_free);
    g_ptr_array_unref(bump->changed);
    g_ptr_array_unref(bump->sources);
    g_ptr_array_unref(bump->fetched);
    g_ptr_array_unref(bump->trials);
    g_free(bump->old_text);
    g_free(bump->new_text);
    bump->old->package->draft = NULL;
    g_free(bump->old_version);
    g_free(bump->checksums_path);
    g_free(bump->old_checksums);
    g_free(bump->new_checksums);
    g_ptr_array_unref(bump->without_checksum);
    g_free(bump->prep_failure);
    g_ptr_array_unref(bump->notes);
    g_free(bump);
}

gboolean bump_save(const Bump *bump, GError **error)
{
    const char *path = bump->old->package->path;
    if (!file_replace(path, bump->old_text, bump->new_text, error))
        return FALSE;
    if (!bump->checksums_path ||
        file_replace(bump->checksums_path, bump->old_checksums, bump->new_checksums, error))
        return TRUE;
    file_replace(path, bump->new_text, bump->old_text, NULL);
    return FALSE;
}

gboolean bump_needs_attention(const Bump *bump)
{
    for (guint i = 0; i < bump->trials->len; i++)
        if (((const PatchTrial *)bump->trials->pdata[i])->status >= PATCH_UPSTREAM)
            return TRUE;
    return bump->prep_failure || bump->without_checksum->len;
}
