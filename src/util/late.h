/* Libraries that are opened at their first use. libcurl, libxml2 and libarchive bring some forty
 * others, which would take most of a short command's time, and make each fork dearer. */
#pragma once

/* The address of a library's function. A program that lacks one cannot go on, so then this ends it
 * with status 2, much as the dynamic linker would have. */
void *late_find(const char *soname, const char *name);

/* Stands wherever the function's name could, with the type that the library's header gives it. If
 * one function is used without this, the linker keeps the library and it is loaded at start-up. */
#define LATE(soname, function) ((__typeof__(function) *)late_find(soname, #function))
