#include "report/fetch.h"

#include "report/output.h"
#include "util/error.h"
#include "util/text.h"

static const char *status_of(const Fetched *fetched)
{
    if (fetched->error)
        return fetched->mismatched ? "mismatch" : "failed";
    return fetched->origin ? "fetched" : "cached";
}

static json_t *to_json(const Fetched *fetched, const Variant *variant)
{
    const gboolean fine = !fetched->error;
    return json_pack(
        "{so so so ss so sb so so so so}", "package", json_from_text(variant->package->name),
        "variant", json_from_text(variant_get_label(variant)), "file",
        json_from_text(fetched->source->file), "status", status_of(fetched), "sha256",
        json_from_text(fetched->sha256), "verified", fine && fetched->source->sha256, "size",
        fine ? json_integer((json_int_t)fetched->size) : json_null(), "path",
        json_from_text(fine ? fetched->path : NULL), "origin", json_from_text(fetched->origin),
        "message", json_from_text(fine ? NULL : fetched->error->message));
}

static void print(const Fetched *fetched, const Variant *variant)
{
    const Source *source = fetched->source;
    output_print_coloured(fetched->error ? COLOUR_RED : COLOUR_GREEN, "%-8s", status_of(fetched));
    output_print(" %s: %s", variant->name, source->file);
    if (!fetched->error && !source->sha256)
        output_print(" (not verified; its sha256 is %s)", fetched->sha256);
    output_print("\n");
    if (fetched->error) {
        g_autofree char *indented = text_replace(fetched->error->message, "\n", "\n  ");
        g_autoptr(GError) failure = NULL;
        error_set(&failure, "cannot fetch '%s':\n  %s\n  fix: %s", source->file, indented,
                  fetched->mismatched
                      ? "find out why the file has changed; if it is good, put the received sha256 "
                        "in the description"
                      : "check the address, or put the file in a folder and give --mirror DIR");
        output_error(failure);
    }
}

void fetch_report_print(const Downloads *downloads, Format format)
{
    g_autoptr(json_t) list = json_array();
    for (guint i = 0; i < downloads->results->len; i++) {
        const Fetched *fetched = downloads->results->pdata[i];
        if (format == FORMAT_JSON)
            json_array_append_new(list, to_json(fetched, downloads->variants->pdata[i]));
        else
            print(fetched, downloads->variants->pdata[i]);
    }
    if (format == FORMAT_JSON)
        output_json(json_pack("{sO}", "sources", list));
}
