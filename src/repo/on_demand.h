/* OBS's download-on-demand repositories, as their .solv files show them. */
#pragma once

#include <solv/repo.h>

/* Such a file lists what the origin offers, and what OBS has downloaded at any time. This leaves
 * one of each package that is still offered. Any other repo stays as it is. */
void on_demand_keep_offered(Repo *repo);
