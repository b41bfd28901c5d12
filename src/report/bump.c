#include "report/bump.h"

#include "checkout/hand_written.h"
#include "report/gate.h"
#include "report/output.h"
#include "rpmtext/version.h"
#include "util/paths.h"
#include "util/text.h"

static void add_notes(const Bump *bump)
{
    g_autofree char *before = version_for_rpm(bump->old_version);
    g_autofree char *after = version_for_rpm(bump->request->version);
    const char *release = bump->old->description.release.text;
    if (version_compare(after, before) < 0)
        g_message("rpm sorts %s before %s, so this is no upgrade", after, before);
    for (guint i = 0; i < bump->notes->len; i++)
        g_message("%s", (const char *)bump->notes->pdata[i]);
    if (!bump->package && !g_str_equal(after, bump->request->version))
        g_message("rpm sorts %s after the release that it leads to, and %s before",
                  bump->request->version, after);
    if (bump->package && !g_str_equal(release, "1") && !g_str_equal(before, after))
        g_message("'release' is still %s; a new version usually starts at 1", release);
    if (bump->request->from)
        g_message("the checksum is that of '%s'; whether the address serves the same bytes is not "
                  "known",
                  bump->request->from[0]);
}

/* Of {"line", "text"}, for a hand-written spec. Its lines keep their numbers. */
static json_t *edited_lines(const Bump *bump)
{
    json_t *lines = json_array();
    g_auto(GStrv) before = g_strsplit(bump->old_text, "\n", -1);
    g_auto(GStrv) after = g_strsplit(bump->new_text, "\n", -1);
    for (int i = 0; !bump->package && before[i] && after[i]; i++)
        if (!g_str_equal(before[i], after[i]))
            json_array_append_new(lines, json_pack("{si so}", "line", i + 1, "text",
                                                   json_from_text(g_strstrip(after[i]))));
    return lines;
}

static void print_spec_changes(const Bump *bump)
{
    g_autoptr(json_t) lines = edited_lines(bump);
    for (gsize i = 0; i < json_array_size(lines); i++) {
        const json_t *line = json_array_get(lines, i);
        output_print("  line %d: %s\n", (int)json_integer_value(json_object_get(line, "line")),
                     json_string_value(json_object_get(line, "text")));
    }
    if (g_strcmp0(bump->old_checksums, bump->new_checksums))
        output_print("  " OHPC_CHECKSUMS ": %s\n",
                     bump->request->dry_run ? "not written" : "written");
    for (guint i = 0; i < bump->without_checksum->len; i++)
        output_print_coloured(COLOUR_YELLOW,
                              "  " OHPC_CHECKSUMS " lacks %s, which is not at hand\n",
                              (const char *)bump->without_checksum->pdata[i]);
    if (bump->prep_failure)
        output_print_coloured(COLOUR_RED, "  %%prep fails: %s\n", bump->prep_failure);
}

static void print_patches(const GPtrArray *trials, gboolean is_described)
{
    static const struct {
        Colour colour;
        const char *text;
    } verdicts[] = {
        [PATCH_NOT_TRIED] = {COLOUR_YELLOW, "not tried"},
        [PATCH_LEFT_OUT] = {COLOUR_DIM, "not for this version"},
        [PATCH_APPLIES] = {COLOUR_GREEN, "applies"},
        [PATCH_UPSTREAM] = {COLOUR_YELLOW, "already upstream; drop it"},
        [PATCH_FAILS] = {COLOUR_RED, "fails"},
    };
    for (guint i = 0; i < trials->len; i++) {
        const PatchTrial *trial = trials->pdata[i];
        g_autofree char *details =
            trial->details ? text_replace(trial->details, "\n", "\n    ") : NULL;
        output_print("  %s: ", trial->file);
        output_print_coloured(verdicts[trial->status].colour, "%s", verdicts[trial->status].text);
        if (is_described && trial->status == PATCH_UPSTREAM)
            output_print_coloured(verdicts[trial->status].colour, ", or limit its 'versions'");
        output_print("%s%s\n", details ? "\n    " : "", details ? details : "");
    }
}

static void print_dependents(const Dependents *dependents)
{
    if (dependents->broken->len)
        output_print_coloured(COLOUR_RED, "constraints that no longer hold:\n");
    for (guint i = 0; i < dependents->broken->len; i++) {
        const BrokenConstraint *broken = dependents->broken->pdata[i];
        output_print("  %s %s %s, but gets %s (%u %s)\n", broken->package,
                     broken->is_conflict ? "conflicts with" : "needs", broken->dependency,
                     broken->provided, broken->cells, broken->cells == 1 ? "cell" : "cells");
    }
    g_autofree char *rebuild = strings_join(dependents->rebuild, ", ");
    output_print(*rebuild ? "to rebuild, in order: %s\n" : "nothing else to rebuild%s\n", rebuild);
}

static void print_text(const Bump *bump, const Dependents *dependents)
{
    g_autofree char *path = paths_shorten(bump->old->package->path);
    const char *fate = g_str_equal(bump->old_text, bump->new_text) ? "unchanged"
                       : bump->request->dry_run                    ? "not written"
                                                                   : "written";
    output_print_coloured(COLOUR_BOLD, "%s %s -> %s", bump->old->name, bump->old_version,
                          bump->request->version);
    output_print(" (%s %s)\n", path, fate);
    print_spec_changes(bump);
    for (guint i = 0; i < bump->fetched->len; i++) {
        const Fetched *fetched = bump->fetched->pdata[i];
        output_print("  %s: sha256 %s\n", fetched->source->file, fetched->sha256);
    }
    print_patches(bump->trials, bump->package != NULL);
    if (dependents)
        print_dependents(dependents);
}

static json_t *broken_to_json(const GPtrArray *constraints)
{
    json_t *list = json_array();
    for (guint i = 0; i < constraints->len; i++) {
        const BrokenConstraint *broken = constraints->pdata[i];
        json_array_append_new(
            list, json_pack("{so ss so so si}", "package", json_from_text(broken->package), "kind",
                            broken->is_conflict ? "conflicts" : "requires", "dependency",
                            json_from_text(broken->dependency), "provided",
                            json_from_text(broken->provided), "cells", (int)broken->cells));
    }
    return list;
}

static void print_json(const Bump *bump, const Dependents *dependents, const Gate *gate)
{
    json_t *sources = json_array();
    for (guint i = 0; i < bump->fetched->len; i++) {
        const Fetched *fetched = bump->fetched->pdata[i];
        json_array_append_new(sources,
                              json_pack("{so ss}", "file", json_from_text(fetched->source->file),
                                        "sha256", fetched->sha256));
    }
    json_t *patches = json_array();
    for (guint i = 0; i < bump->trials->len; i++) {
        const PatchTrial *trial = bump->trials->pdata[i];
        json_array_append_new(patches, json_pack("{so ss so}", "file", json_from_text(trial->file),
                                                 "status", patch_status_name(trial->status),
                                                 "details", json_from_text(trial->details)));
    }
    json_t *json =
        json_pack("{ss so ss ss sb so so so so}", "package", bump->old->name, "file",
                  json_from_text(bump->old->package->path), "old_version", bump->old_version,
                  "version", bump->request->version, "written",
                  !bump->request->dry_run && !g_str_equal(bump->old_text, bump->new_text),
                  "sources", sources, "patches", patches, "broken_constraints",
                  dependents ? broken_to_json(dependents->broken) : json_null(), "rebuild",
                  dependents ? json_from_strings(dependents->rebuild) : json_null());
    if (!bump->package)
        json_object_update_new(
            json, json_pack("{so so so so}", "lines", edited_lines(bump), "without_checksum",
                            json_from_strings(bump->without_checksum), "prep_failure",
                            json_from_text(bump->prep_failure), "check",
                            gate ? gate_report_to_json(gate) : json_null()));
    output_json(json);
}

void bump_report_print(const Bump *bump, const Dependents *dependents, const Gate *gate,
                       Format format)
{
    for (guint i = 0; dependents && i < dependents->unchecked->len; i++)
        g_warning("the spec of '%s' does not parse, so its constraints were not checked",
                  (const char *)dependents->unchecked->pdata[i]);
    add_notes(bump);
    if (format == FORMAT_JSON) {
        print_json(bump, dependents, gate);
        return;
    }
    print_text(bump, dependents);
    if (gate) {
        output_print("\n");
        gate_report_print(gate, format, NULL);
    }
}
