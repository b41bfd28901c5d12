#include "report/snapshot.h"

#include "report/output.h"
#include "util/text.h"

static void print_text(const char *path, const GArray *counts)
{
    for (guint i = 0; i < counts->len; i++) {
        const SnapshotCount *count = &g_array_index(counts, SnapshotCount, i);
        output_print("%-14s %-8s %6u package%s\n", count->platform->distro->name,
                     count->platform->arch, count->packages, plural(count->packages));
    }
    output_print("wrote %s\n", path);
}

static void print_json(const char *path, const Environment *environment, const GArray *counts)
{
    json_t *platforms = json_array();
    for (guint i = 0; i < counts->len; i++) {
        const SnapshotCount *count = &g_array_index(counts, SnapshotCount, i);
        json_array_append_new(
            platforms, json_pack("{ss ss si}", "distro", count->platform->distro->name, "arch",
                                 count->platform->arch, "packages", (int)count->packages));
    }
    output_json(json_pack("{so so sb so}", "folder", json_from_text(path), "environment",
                          json_from_text(environment->name), "sample", environment->is_sample,
                          "platforms", platforms));
}

void snapshot_report_print(const char *path, const Environment *environment, const GArray *counts,
                           Format format)
{
    if (format == FORMAT_JSON)
        print_json(path, environment, counts);
    else
        print_text(path, counts);
}
