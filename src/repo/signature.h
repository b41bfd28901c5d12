/* The signature of repomd.xml, which gpgv checks. */
#pragma once

#include <glib.h>

#define SIGNATURE_SUFFIX ".asc"

/* Appends the keys in a file, armored or not, to `keyring`. `name` is for messages. */
gboolean keyring_add_file(GByteArray *keyring, const char *path, const char *name, GError **error);

/* Has one of those keys signed the file at `path`? `name` is that of the signature. */
gboolean signature_check(const GByteArray *keyring, const char *path, const char *signature_path,
                         const char *name, GError **error);
