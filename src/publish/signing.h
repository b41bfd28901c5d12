/* Signatures, by gpg and rpmsign. A passphrase is gpg-agent's to ask for. */
#pragma once

#include <glib.h>

#define PUBLIC_KEY_FILE "repomd.xml.key"

typedef struct {
    char *fingerprint;
    char *public_key; /* in ASCII armour */
    gboolean is_rsa;  /* so is each of its subkeys that can sign */
} SigningKey;

/* The one secret key that gpg finds for `name`. */
SigningKey *signing_key_find(const char *name, GError **error);
void signing_key_free(SigningKey *key);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SigningKey, signing_key_free)

/* Signs the RPMs of these plain names in `folder`, and has rpm check them as a client would. */
gboolean sign_rpms(const SigningKey *key, const char *folder, const GPtrArray *names,
                   GError **error);
/* Puts the signature of repomd.xml and the public key beside it. */
gboolean sign_metadata(const SigningKey *key, const char *repodata, GError **error);
