#include "publish/signing.h"

#include <string.h>

#include "util/error.h"
#include "util/file.h"
#include "util/process.h"
#include "util/progress.h"
#include "util/scratch.h"
#include "util/text.h"

/* The fields of gpg's --with-colons. */
enum {
    FIELD_KIND = 0,
    FIELD_ALGORITHM = 3,
    FIELD_FINGERPRINT = 9,
    FIELD_ABILITIES = 11
};
#define ALGORITHM_RSA "1"

/* Adds the fingerprints of the keys in `listing` that can sign today. */
static void read_listing(const char *listing, GPtrArray *fingerprints, gboolean *is_rsa)
{
    g_auto(GStrv) lines = g_strsplit(listing, "\n", -1);
    gboolean is_usable = FALSE;
    gboolean wants_fingerprint = FALSE;
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) fields = g_strsplit(*line, ":", -1);
        guint count = g_strv_length(fields);
        if (count > FIELD_FINGERPRINT && g_str_equal(fields[FIELD_KIND], "fpr") &&
            wants_fingerprint)
            g_ptr_array_add(fingerprints, g_strdup(fields[FIELD_FINGERPRINT]));
        wants_fingerprint = FALSE;
        if (count <= FIELD_ABILITIES)
            continue;
        /* A capital stands for the whole key, less what is expired or revoked. */
        if (g_str_equal(fields[FIELD_KIND], "sec"))
            wants_fingerprint = is_usable = strchr(fields[FIELD_ABILITIES], 'S') != NULL;
        if (is_usable && strchr(fields[FIELD_ABILITIES], 's'))
            *is_rsa &= g_str_equal(fields[FIELD_ALGORITHM], ALGORITHM_RSA);
    }
}

static gboolean choose_key(SigningKey *key, const char *name, GError **error)
{
    g_autoptr(ProcessResult) listing = process_run(
        ARGV("gpg", "--batch", "--with-colons", "--list-secret-keys", "--", name), NULL, error);
    if (!listing)
        return FALSE;
    if (listing->status)
        return error_set(error,
                         "gpg has no secret key '%s'; 'gpg -K' lists those that it has\n  %s", name,
                         g_strstrip(listing->err));
    g_autoptr(GPtrArray) fingerprints = strings_new();
    read_listing(listing->out, fingerprints, &key->is_rsa);
    if (!fingerprints->len)
        return error_set(error, "the key '%s' is expired, revoked, or not for signing", name);
    g_autofree char *all = words_list(fingerprints, fingerprints->len);
    if (fingerprints->len > 1)
        return error_set(error, "'%s' fits the keys %s; give one of these", name, all);
    key->fingerprint = g_steal_pointer(&all);
    return TRUE;
}

SigningKey *signing_key_find(const char *name, GError **error)
{
    g_autoptr(SigningKey) key = g_new0(SigningKey, 1);
    key->is_rsa = TRUE;
    if (!choose_key(key, name, error))
        return NULL;
    g_autoptr(ProcessResult) exported =
        process_check(ARGV("gpg", "--batch", "--armor", "--export-options", "export-minimal",
                           "--export", key->fingerprint),
                      NULL, error);
    if (!exported)
        return NULL;
    key->public_key = g_steal_pointer(&exported->out);
    return g_steal_pointer(&key);
}

void signing_key_free(SigningKey *key)
{
    g_free(key->fingerprint);
    g_free(key->public_key);
    g_free(key);
}

static gboolean run(const char *const *argv, const ProcessOptions *options, GError **error)
{
    g_autoptr(ProcessResult) result = process_check(argv, options, error);
    return result != NULL;
}

/* rpmsign puts the file's name through rpm's macros, so it gets a plain one. */
static gboolean sign_rpm(const SigningKey *key, const char *folder, const char *name,
                         const char *database, GError **error)
{
    /* Debian's rpm looks for a gpg2, which Debian does not install. */
    g_autofree char *gpg = g_find_program_in_path("gpg");
    g_autofree char *program = g_strconcat("__gpg ", gpg, NULL);
    g_autofree char *signer = g_strconcat("_gpg_name ", key->fingerprint, NULL);
    const ProcessOptions options = {.folder = folder, .may_prompt = TRUE};
    if (!run(ARGV("rpmsign", "--define", program, "--define", signer, "--define",
                  "_gpg_digest_algo sha256", "--resign", name),
             &options, error))
        return FALSE;
    g_autoptr(ProcessResult) check =
        process_run(ARGV("rpmkeys", "--dbpath", database, "--define", "_pkgverify_level all",
                         "--checksig", "--verbose", name),
                    &options, error);
    return check && (!check->status || error_set(error, "rpm does not accept the result: %s%s",
                                                 check->err, g_strstrip(check->out)));
}

gboolean sign_rpms(const SigningKey *key, const char *folder, const GPtrArray *names,
                   GError **error)
{
    g_autoptr(Scratch) scratch = scratch_new(NULL, error);
    if (!scratch)
        return FALSE;
    g_autofree char *database = g_canonicalize_filename(scratch->path, NULL);
    if (!run(ARGV("rpmkeys", "--dbpath", database, "--import", "/dev/stdin"),
             &(ProcessOptions){.input = key->public_key}, error)) {
        g_prefix_error(error, "rpm cannot use the key %s: ", key->fingerprint);
        return FALSE;
    }
    gboolean fine = TRUE;
    for (guint i = 0; fine && i < names->len; i++) {
        progress_show("signing RPMs: %u of %u", i, names->len);
        if (!(fine = sign_rpm(key, folder, names->pdata[i], database, error)))
            g_prefix_error(error, "cannot sign '%s': ", (char *)names->pdata[i]);
    }
    progress_clear();
    return fine;
}

gboolean sign_metadata(const SigningKey *key, const char *repodata, GError **error)
{
    g_autofree char *signature_path = g_build_filename(repodata, "repomd.xml.asc", NULL);
    g_autofree char *key_path = g_build_filename(repodata, PUBLIC_KEY_FILE, NULL);
    g_autoptr(ProcessResult) signature =
        process_check(ARGV("gpg", "--armor", "--digest-algo", "sha256", "--local-user",
                           key->fingerprint, "--output", "-", "--detach-sign", "repomd.xml"),
                      &(ProcessOptions){.folder = repodata, .may_prompt = TRUE}, error);
    return signature && file_write(signature_path, signature->out, -1, error) &&
           file_write(key_path, key->public_key, -1, error);
}
