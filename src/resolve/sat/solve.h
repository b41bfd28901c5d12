/* dnf's and zypper's way: libsolv's SAT solver. Only this folder includes it. */
#pragma once

#include "resolve/sat/extract.h"
#include "resolve/sat/solutions.h"

/* Fails only when file lists are needed and cannot be had. `solutions` may be NULL. */
Outcome *solve(Extract *extract, Solutions *solutions, const Wants *wants, GError **error);
