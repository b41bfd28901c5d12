#include "publish/plan.h"

#include <errno.h>
#include <unistd.h>

#include "publish/keep.h"
#include "rpmtext/version.h"
#include "util/error.h"
#include "util/file.h"
#include "util/progress.h"
#include "util/text.h"

#define DEFAULT_NAME "ohpcgen"
#define FIRST_RPM_WITH_EDDSA "4.17"

static const char *published_content(const Update *update, const char *file)
{
    return json_string_value(json_object_get(update->before->contents, file));
}

static gboolean choose_settings(Update *update, const PublishOptions *options,
                                const SigningKey *key, GError **error)
{
    const Record *before = update->before;
    Record *after = update->after;
    if (before->key && !key)
        return error_set(error,
                         "'%s' is signed, and its clients would refuse it unsigned; add --sign %s",
                         update->folder, before->key);
    after->name = g_strdup(options->name ?: before->name ?: DEFAULT_NAME);
    after->url = g_strdup(options->url ?: before->url);
    after->key = g_strdup(key ? key->fingerprint : NULL);
    update->repo_file = g_strdup_printf("%s/%s.repo", update->folder, after->name);
    if (before->key && update_changes_key(update))
        update_report(update, SEVERITY_WARNING, "new-key", NULL,
                      "it was signed with %s, and each client will have to accept %s", before->key,
                      after->key);
    if (key && !key->is_rsa && update_changes_key(update) &&
        version_compare(update->distro->rpm_version, FIRST_RPM_WITH_EDDSA) < 0)
        update_report(update, SEVERITY_WARNING, "key-type", NULL,
                      "the key is not an RSA key, and %s's rpm %s may be unable to check its "
                      "signatures",
                      update->distro->name, update->distro->rpm_version);
    return TRUE;
}

static gboolean read_published(Update *update, GHashTable *by_file, GError **error)
{
    g_autofree char *folder = record_rpm_folder(update->before);
    for (guint i = 0; i < update->before->rpms->len; i++) {
        const char *file = update->before->rpms->pdata[i];
        g_autofree char *path = g_build_filename(update->folder, folder, file, NULL);
        if (access(path, F_OK) != 0 && errno == ENOENT) {
            update->has_lost_rpms = TRUE;
            continue;
        }
        Release *release = release_read(path, error);
        if (!release)
            return FALSE;
        g_ptr_array_add(update->releases, release);
        g_hash_table_insert(by_file, release->file, release);
        if (g_strcmp0(release->rpm->content, published_content(update, file)) != 0)
            return error_set(error, "'%s' is not the RPM that was published; remove it", path);
    }
    return TRUE;
}

/* Each arch builds a package's noarch and source RPMs anew, and seldom to the same bytes. */
static gboolean are_twins(const Release *a, const Release *b)
{
    return (release_is_source(a) || g_str_equal(a->arch, "noarch")) &&
           g_str_equal(a->file, b->file) && a->built_for->len && b->built_for->len &&
           !strings_contain(a->built_for, b->built_for->pdata[0]);
}

static void merge_double(Update *update, Release *first, const Release *second)
{
    if (g_str_equal(first->rpm->content, second->rpm->content))
        g_info("'%s' is the same as '%s'", second->rpm->path, first->rpm->path);
    else if (are_twins(first, second))
        update_report(update, SEVERITY_WARNING, "differs-by-arch", second,
                      "it differs from '%s', which serves every arch", first->rpm->path);
    else
        update_report(update, SEVERITY_ERROR, "same-name", second,
                      "'%s' has the same name, version and release, and other content",
                      first->rpm->path);
    for (guint i = 0; i < second->built_for->len; i++)
        if (!strings_contain(first->built_for, second->built_for->pdata[i]))
            g_ptr_array_add(first->built_for, second->built_for->pdata[i]);
}

/* One Release for each file name: the one that was published before, or else the first. */
static GPtrArray *choose_among_doubles(Update *update)
{
    g_autoptr(GHashTable) by_file = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = update->given->len; i--;) {
        Release *release = update->given->pdata[i];
        const Release *later = g_hash_table_lookup(by_file, release->file);
        const char *published = published_content(update, release->file);
        if (!later || g_strcmp0(later->rpm->content, published) != 0)
            g_hash_table_insert(by_file, release->file, release);
    }
    GPtrArray *chosen = g_ptr_array_new();
    for (guint i = 0; i < update->given->len; i++) {
        Release *release = update->given->pdata[i];
        Release *choice = g_hash_table_lookup(by_file, release->file);
        if (choice == release)
            g_ptr_array_add(chosen, release);
        else
            merge_double(update, choice, release);
    }
    return chosen;
}

static void warn_if_below(Update *update, const Release *release)
{
    for (guint i = 0; i < update->releases->len; i++) {
        const Release *other = update->releases->pdata[i];
        if (!other->is_new && g_str_equal(other->rpm->name, release->rpm->name) &&
            releases_share_arch(other, release) &&
            evr_compare(release->rpm->version, other->rpm->version) <= 0) {
            update_report(update, SEVERITY_WARNING, "sorts-below", release,
                          "%s does not sort above the published %s, so no machine will upgrade to "
                          "it",
                          release->rpm->version, other->rpm->version);
            return;
        }
    }
}

static void add_given(Update *update, GHashTable *published)
{
    g_autoptr(GPtrArray) chosen = choose_among_doubles(update);
    for (guint i = 0; i < chosen->len; i++) {
        Release *release = chosen->pdata[i];
        const char *content = published_content(update, release->file);
        if (content && !g_str_equal(content, release->rpm->content)) {
            update_report(update, SEVERITY_ERROR, "same-name", release,
                          "%s was published with other content, and a machine that has it would "
                          "never get this one; raise the release",
                          release->file);
        } else if (g_hash_table_contains(published, release->file)) {
            update->unchanged++;
        } else {
            guint index = 0;
            g_ptr_array_find(update->given, release, &index);
            g_ptr_array_add(update->releases, g_ptr_array_steal_index(update->given, index));
            release->is_new = TRUE;
        }
    }
}

static gboolean pass_over(G_GNUC_UNUSED const RpmEntry *entry, G_GNUC_UNUSED const char *block,
                          G_GNUC_UNUSED gsize size, G_GNUC_UNUSED gpointer data,
                          G_GNUC_UNUSED GError **error)
{
    return TRUE;
}

static gboolean check_whole(const Release *release, GError **error)
{
    progress_show("checking %s", release->file);
    gboolean is_whole = rpm_file_read_contents(release->rpm, pass_over, NULL, error);
    progress_clear();
    return is_whole;
}

static gboolean record_releases(Update *update, GError **error)
{
    Record *after = update->after;
    json_object_update(after->contents, update->before->contents);
    for (guint i = 0; i < update->releases->len; i++) {
        const Release *release = update->releases->pdata[i];
        /* One that --keep has removed is still in the folder of builds, run after run. */
        if (release->is_new && (release->is_kept || !published_content(update, release->file)))
            warn_if_below(update, release);
        update->needs_metadata |= release->is_new == release->is_kept;
        if (!release->is_kept)
            continue;
        if (release->is_new && !check_whole(release, error))
            return FALSE;
        g_ptr_array_add(after->rpms, g_strdup(release->file));
        json_object_set_new(after->contents, release->file, json_string(release->rpm->content));
    }
    return TRUE;
}

static void warn_of_lost(Update *update, GHashTable *published)
{
    for (guint i = 0; i < update->before->rpms->len; i++) {
        const char *file = update->before->rpms->pdata[i];
        if (!g_hash_table_contains(published, file) && !strings_contain(update->after->rpms, file))
            update_report(update, SEVERITY_WARNING, "withdrawn", NULL,
                          "%s has been deleted, and is no longer listed", file);
    }
}

/* A key changes under one fingerprint when it gets a subkey, or a later expiry. */
static gboolean has_public_key(const Update *update, const SigningKey *key)
{
    g_autofree char *path = g_build_filename(update->folder, "repodata", PUBLIC_KEY_FILE, NULL);
    g_autofree char *text = file_read_text(path, MIB, NULL);
    return g_strcmp0(text, key ? key->public_key : NULL) == 0;
}

gboolean plan_update(Update *update, const PublishOptions *options, const SigningKey *key,
                     GError **error)
{
    g_autoptr(GHashTable) published = g_hash_table_new(g_str_hash, g_str_equal);
    if (!(update->before = record_load(update->folder, error)) ||
        !choose_settings(update, options, key, error) || !read_published(update, published, error))
        return FALSE;
    add_given(update, published);
    keep_releases(update, options->keep);
    update->needs_metadata = update->has_lost_rpms || !has_public_key(update, key) ||
                             g_strcmp0(update->before->name, update->after->name) != 0 ||
                             g_strcmp0(update->before->url, update->after->url) != 0;
    if (!record_releases(update, error))
        return FALSE;
    warn_of_lost(update, published);
    return TRUE;
}
