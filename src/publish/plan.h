/* Comparing what was given with what is published. Nothing is written. */
#pragma once

#include "publish/options.h"
#include "publish/signing.h"
#include "publish/update.h"

/* Fills in all of `update` that given_rpms_read() did not. `key` may be NULL. */
gboolean plan_update(Update *update, const PublishOptions *options, const SigningKey *key,
                     GError **error);
