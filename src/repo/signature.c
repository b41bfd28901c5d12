#include "repo/signature.h"

#include <string.h>

#include "util/error.h"
#include "util/file.h"
#include "util/process.h"
#include "util/scratch.h"

#define KEY_FILE_LIMIT (4 * MIB)
#define ARMOR_START "-----BEGIN PGP PUBLIC KEY BLOCK-----"
#define GPGV_SECONDS 60

/* gpgv takes no armor, and gpg, which could remove it, is often not installed. */
static void add_armored(GByteArray *keyring, const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_autoptr(GString) encoded = g_string_new(NULL);
    gboolean is_inside = FALSE;
    for (char **each = lines; *each; each++) {
        const char *line = g_strstrip(*each);
        if (g_str_equal(line, ARMOR_START)) {
            is_inside = TRUE;
            g_string_truncate(encoded, 0);
        } else if (is_inside && *line == '-') {
            is_inside = FALSE;
            gsize size = 0;
            g_autofree guchar *key = g_base64_decode(encoded->str, &size);
            g_byte_array_append(keyring, key, size);
        } else if (is_inside && !strchr(line, ':') && !(*line == '=' && strlen(line) == 5)) {
            /* It is neither a header nor the CRC. */
            g_string_append(encoded, line);
        }
    }
}

static gboolean starts_public_key(guchar tag)
{
    return (tag & 0xfc) == 0x98 || tag == 0xc6;
}

gboolean keyring_add_file(GByteArray *keyring, const char *path, const char *name, GError **error)
{
    g_autoptr(GBytes) bytes = file_read(path, KEY_FILE_LIMIT, error);
    if (!bytes)
        return FALSE;
    gsize size = 0;
    const guchar *data = g_bytes_get_data(bytes, &size);
    guint before = keyring->len;
    if (size && starts_public_key(*data))
        g_byte_array_append(keyring, data, size);
    else if (size)
        add_armored(keyring, (const char *)data);
    return keyring->len > before || error_set(error, "'%s' holds no public key", name);
}

/* The id of the key in the first status line of that kind, or NULL. */
static char *find_status(const ProcessResult *result, const char *kind)
{
    g_autofree char *start = g_strdup_printf("\n[GNUPG:] %s ", kind);
    g_autofree char *lines = g_strconcat("\n", result->out, NULL);
    const char *found = strstr(lines, start);
    const char *id = found ? found + strlen(start) : NULL;
    return id ? g_strndup(id, strcspn(id, " \n")) : NULL;
}

static gboolean explain(const ProcessResult *result, const char *name, GError **error)
{
    static const char *const faults[][2] = {
        {"BADSIG", "does not match repomd.xml"},
        {"EXPKEYSIG", "was made by a key that has expired"},
        {"REVKEYSIG", "was made by a key that is revoked"},
        {"EXPSIG", "has expired"},
        {"NO_PUBKEY", "was made by a key that 'gpgkey' does not name"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(faults); i++) {
        g_autofree char *key = find_status(result, faults[i][0]);
        if (key)
            return error_set(error, "the signature '%s' %s (key %s)", name, faults[i][1], key);
    }
    return error_set(error, "'%s' is not a signature that can be checked: %.*s", name,
                     (int)strcspn(result->err, "\n"), result->err);
}

gboolean signature_check(const GByteArray *keyring, const char *path, const char *signature_path,
                         const char *name, GError **error)
{
    g_autoptr(Scratch) home = scratch_new(NULL, error);
    if (!home)
        return FALSE;
    g_autofree char *keys = g_canonicalize_filename("keys.gpg", home->path);
    if (!file_write(keys, (const char *)keyring->data, keyring->len, error))
        return FALSE;
    g_autoptr(ProcessResult) result =
        process_run(ARGV("gpgv", "--homedir", home->path, "--keyring", keys, "--status-fd", "1",
                         "--", signature_path, path),
                    &(ProcessOptions){.seconds = GPGV_SECONDS}, error);
    if (!result) {
        g_prefix_error(error, "repo_gpgcheck needs gpgv: ");
        return FALSE;
    }
    /* Not the exit status: it is 0 for an expired key, and 2 when a second signer is unknown. */
    g_autofree char *signer = find_status(result, "GOODSIG");
    return signer || explain(result, name, error);
}
