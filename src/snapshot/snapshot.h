/* Snapshots: environments frozen into a folder of text files. */
#pragma once

#include "resolve/reach.h"

#define SNAPSHOT_MANIFEST "snapshot.yaml"
#define SNAPSHOT_FORMAT "1"

/* What a snapshot holds for one distro and architecture. */
typedef struct {
    gboolean uses_solver;
    GPtrArray *repositories; /* of Repository, ready, in path order */
    char *config_path;       /* may be NULL */
} SnapshotPlatform;

void snapshot_platform_free(SnapshotPlatform *platform);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SnapshotPlatform, snapshot_platform_free)

typedef struct Snapshot Snapshot;

/* Reads its manifest alone. */
Snapshot *snapshot_open(const char *folder, GError **error);
void snapshot_free(Snapshot *snapshot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Snapshot, snapshot_free)

gboolean snapshot_is_sample(const Snapshot *snapshot);
/* Of char *; none when it is not known. */
GPtrArray *snapshot_obs_path(const Snapshot *snapshot, const char *distro);
SnapshotPlatform *snapshot_load(const Snapshot *snapshot, const char *distro, const char *arch,
                                GError **error);

/* One distro and architecture to freeze. */
typedef struct {
    const char *distro;
    const char *arch;
    gboolean uses_solver;
    const GPtrArray *repositories; /* of Repository */
    const char *config;            /* its text; may be NULL */
    const GPtrArray *obs_path;
    const Reach *reach;
} Frozen;

typedef struct SnapshotWriter SnapshotWriter;

/* Fails unless `folder` is new, empty, or holds a snapshot and nothing else. */
SnapshotWriter *snapshot_writer_new(const char *folder, gboolean is_sample, GError **error);
void snapshot_writer_free(SnapshotWriter *writer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SnapshotWriter, snapshot_writer_free)

void snapshot_writer_add(SnapshotWriter *writer, const Frozen *frozen);
/* Replaces the folder whole or not at all. */
gboolean snapshot_writer_commit(SnapshotWriter *writer, GError **error);
