#include "report/outdated.h"

#include "report/formats/table.h"
#include "report/output.h"
#include "util/process.h"

static char *time_to_text(gint64 seconds)
{
    g_autoptr(GDateTime) time = seconds ? g_date_time_new_from_unix_utc(seconds) : NULL;
    return time ? g_date_time_format_iso8601(time) : NULL;
}

static void print_json(const GPtrArray *checks)
{
    json_t *list = json_array();
    for (guint i = 0; i < checks->len; i++) {
        const ReleaseCheck *check = checks->pdata[i];
        const Variant *variant = check->row->variant;
        json_array_append_new(list, json_pack("{so so so so ss so so so}", "package",
                                              json_from_text(variant->package->name), "variant",
                                              json_from_text(variant_get_label(variant)), "version",
                                              json_from_text(check->row->version), "newest",
                                              json_from_text(check->newest), "status",
                                              currency_name(check->status), "reason",
                                              json_from_text(check->reason), "address",
                                              json_from_text(check->address), "asked",
                                              json_take_text(time_to_text(check->time))));
    }
    output_json(json_pack("{so}", "packages", list));
}

static void print_table(const GPtrArray *checks, Format format)
{
    g_autoptr(GPtrArray) table = table_new(ARGV("name", "version", "newest", "status", "reason"));
    for (guint i = 0; i < checks->len; i++) {
        const ReleaseCheck *check = checks->pdata[i];
        table_add(table, ARGV(check->row->variant->name, check->row->version ?: "?", check->newest,
                              currency_name(check->status), check->reason));
    }
    table_print(table, format);
}

void outdated_report_print(const GPtrArray *checks, gboolean offline, Format format)
{
    if (format == FORMAT_JSON)
        print_json(checks);
    else
        print_table(checks, format);
    guint counts[CURRENCY_SKIPPED + 1] = {0};
    gint64 oldest = 0;
    for (guint i = 0; i < checks->len; i++) {
        const ReleaseCheck *check = checks->pdata[i];
        counts[check->status]++;
        oldest = MIN(oldest ?: check->time, check->time ?: oldest);
    }
    g_autofree char *since = time_to_text(oldest);
    if (offline && since)
        g_message("the cached answers go back to %s", since);
    output_aside("%u outdated, %u unknown, %u current, %u skipped\n", counts[CURRENCY_OUTDATED],
                 counts[CURRENCY_UNKNOWN], counts[CURRENCY_CURRENT], counts[CURRENCY_SKIPPED]);
}
