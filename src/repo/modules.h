/* Modules: from where repositories describe them to an image's header, and from there to use. */
#pragma once

#include <solv/repo.h>

#include "repo/index.h"
#include "repo/repo.h"
#include "util/json.h"

/* Adds a build to `header`, and lends it. Append text to its "packages" and "requires". */
json_t *modules_add_build(json_t *header, const char *name, const char *stream);
void modules_add_default(json_t *header, const char *name_and_stream);

gboolean modules_add_from_yaml(json_t *header, const MetadataFile *file, GError **error);
/* OBS notes on each package in its .solv files which streams have it. */
void modules_add_from_obs(json_t *header, Repo *repo);

/* Fills in its `module_builds` and `default_streams`. */
void modules_read(const json_t *header, Repository *repository);
