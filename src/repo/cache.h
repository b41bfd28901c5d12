/* The cache of repository metadata. `identity` is any text that says what an entry is of. */
#pragma once

#include "util/json.h"

/* NULL when there is none, or when `content` is given and is not the "key" in its header. */
GBytes *repo_cache_get_image(const char *identity, const char *content);
void repo_cache_put_image(const char *identity, GBytes *image);

/* For the small things that --offline needs besides. */
json_t *repo_cache_get_json(const char *identity);
void repo_cache_put_json(const char *identity, const json_t *object);

/* The failure for something that --offline does not find here. Returns FALSE. */
gboolean repo_cache_miss(const char *what, GError **error);
