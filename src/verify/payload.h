/* What `verify` keeps of one RPM: its tree, and what it learned from the files' contents. */
#pragma once

#include "modulefile/modulefile.h"
#include "verify/rpm_file.h"
#include "verify/verification.h"

typedef struct {
    const RpmEntry *entry;
    char *name;       /* "fftw/3.3.10" */
    char *text;       /* NULL when it is too large to read */
    Modulefile *read; /* filled in by the checks */
} PayloadModule;

typedef struct {
    const RpmEntry *entry;
    char *soname; /* NULL when it has none, or is too large to read */
} PayloadLibrary;

typedef struct {
    const RpmEntry *entry;
    int line; /* 0 in a binary file */
    char *excerpt;
} PayloadLeak;

typedef struct {
    const RpmEntry *entry;
    char *text;
} PayloadText;

typedef struct {
    RpmFile *rpm;
    GHashTable *tree;          /* path to RpmEntry, or to NULL for a folder that is only implied */
    GPtrArray *build_roots;    /* text that gives the build root away */
    GPtrArray *modules;        /* PayloadModule */
    GPtrArray *libraries;      /* PayloadLibrary */
    GPtrArray *leaks;          /* PayloadLeak */
    GPtrArray *loader_folders; /* that it lists in /etc/ld.so.conf.d */
    /* These three hold PayloadText. */
    GPtrArray *build_files; /* what others build with: .pc, .la, CMake's files, NAME-config */
    GPtrArray *scripts;     /* what follows the #! of each program */
    GPtrArray *run_paths;
    guint64 size;
} Payload;

/* Takes `rpm`. */
Payload *payload_read(RpmFile *rpm, const VerifyOptions *options, GError **error);
void payload_free(Payload *payload);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Payload, payload_free)

gboolean payload_names_build_root(const Payload *payload, const char *text);
/* Whether a module system would take a file at this path for a module. */
gboolean payload_path_names_module(const char *path);
/* What rpm itself adds for debuggers, which no module refers to. */
gboolean payload_path_is_debug(const char *path);

/* Whether it lies in one of the folders in which rpmbuild compiles. */
gboolean path_is_in_build_folder(const char *path);

/* Whether `path` is `folder` or lies below it. */
gboolean path_is_within(const char *path, const char *folder);
const char *path_get_base(const char *path);
