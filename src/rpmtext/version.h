#pragma once

/* Orders two versions as rpm does, ~ and ^ included: below, at or above zero. */
int version_compare(const char *a, const char *b);
