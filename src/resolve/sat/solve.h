/* dnf's and zypper's way: libsolv's SAT solver. Only this folder includes it. */
#pragma once

#include "resolve/sat/extract.h"

/* Fails only when file lists are needed and cannot be had. */
Outcome *solve(Extract *extract, const Wants *wants, GError **error);
