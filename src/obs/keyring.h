/* The password that osc has put in a keyring, through python-keyring. */
#pragma once

#include "obs/account.h"

/* `account` has a user and a `keyring_service`. The keyring may ask to be unlocked. */
char *obs_keyring_read(const ObsAccount *account, GError **error);
