#include "report/list.h"

#include "report/formats/table.h"
#include "report/output.h"
#include "util/process.h"
#include "util/text.h"

static json_t *axis_to_json(const PackageRow *row, Axis axis)
{
    g_autoptr(GPtrArray) values = package_row_values_on(row, axis);
    return json_from_strings(values);
}

static json_t *row_to_json(const PackageRow *row)
{
    const Variant *variant = row->variant;
    return json_pack(
        "{so so so so so so ss so so so so so sb so}", "package",
        json_from_text(variant->package->name), "variant",
        json_from_text(variant_get_label(variant)), "version", json_from_text(row->version),
        "summary", json_from_text(row->summary), "license", json_from_text(row->license), "url",
        json_from_text(row->url), "level", level_names[variant->level], "compilers",
        axis_to_json(row, AXIS_COMPILER), "mpis", axis_to_json(row, AXIS_MPI), "distros",
        axis_to_json(row, AXIS_DISTRO), "arches", axis_to_json(row, AXIS_ARCH), "file",
        json_from_text(variant->package->path), "hand_written", variant->package->hand_written,
        "problem", json_from_text(row->problem));
}

static char *axis_to_text(const PackageRow *row, Axis axis)
{
    g_autoptr(GPtrArray) values = package_row_values_on(row, axis);
    return strings_join(values, " ");
}

static void add_row(GPtrArray *table, const PackageRow *row)
{
    g_autofree char *compilers = axis_to_text(row, AXIS_COMPILER);
    g_autofree char *mpis = axis_to_text(row, AXIS_MPI);
    g_autofree char *distros = axis_to_text(row, AXIS_DISTRO);
    g_autofree char *arches = axis_to_text(row, AXIS_ARCH);
    table_add(table,
              ARGV(row->variant->name, row->version ?: "?", row->summary, row->license, row->url,
                   level_names[row->variant->level], compilers, mpis, distros, arches));
}

void list_report_print(const PackageTable *packages, Format format)
{
    g_autoptr(json_t) json = json_array();
    g_autoptr(GPtrArray) table = table_new(ARGV("name", "version", "summary", "license", "url",
                                                "level", "compilers", "mpis", "distros", "arches"));
    for (guint i = 0; i < packages->rows->len; i++) {
        const PackageRow *row = packages->rows->pdata[i];
        if (row->problem)
            g_warning("%s: %s", row->variant->name, row->problem);
        if (format == FORMAT_JSON)
            json_array_append_new(json, row_to_json(row));
        else
            add_row(table, row);
    }
    if (format == FORMAT_JSON)
        output_json(json_pack("{sO}", "packages", json));
    else
        table_print(table, format);
}
