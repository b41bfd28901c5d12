#include "report/verify.h"

#include "report/finding.h"
#include "report/output.h"
#include "util/text.h"

#define MOST_SHOWN_PER_RULE 20

static void print_findings(const GPtrArray *findings)
{
    g_autoptr(GHashTable) counts = g_hash_table_new(g_str_hash, g_str_equal);
    guint hidden = 0;
    for (guint i = 0; i < findings->len; i++) {
        const Finding *finding = findings->pdata[i];
        guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, finding->rule)) + 1;
        g_hash_table_insert(counts, (gpointer)finding->rule, GUINT_TO_POINTER(count));
        if (count > MOST_SHOWN_PER_RULE) {
            hidden++;
            continue;
        }
        output_print("  ");
        finding_print(finding, finding->position.file, NULL);
    }
    if (hidden)
        output_print("  and %u more of the same kinds; --json lists them all\n", hidden);
}

static char *describe_size(guint64 bytes)
{
    static const char *const units[] = {"KiB", "MiB", "GiB"};
    if (bytes < 1024)
        return g_strdup_printf("%u bytes", (guint)bytes);
    double size = (double)bytes / 1024;
    gsize unit = 0;
    for (; size >= 1024 && unit + 1 < G_N_ELEMENTS(units); unit++)
        size /= 1024;
    return g_strdup_printf("%.1f %s", size, units[unit]);
}

static void print_package(const VerifiedPackage *package)
{
    g_autofree char *size = describe_size(package->size);
    g_autofree char *modules = strings_join(package->modules, ", ");
    output_print_coloured(COLOUR_BOLD, "%s-%s.%s", package->name, package->version, package->arch);
    output_print(": %s in %u file%s and %u link%s", size, package->files, plural(package->files),
                 package->links, plural(package->links));
    if (package->modules->len)
        output_print("; module%s %s", plural(package->modules->len), modules);
    if (package->previous)
        output_print("; compared with %s", package->previous);
    output_print("\n");
    for (guint i = 0; i < package->site_paths->len; i++)
        output_print("  loads only where there is %s\n", (char *)package->site_paths->pdata[i]);
    print_findings(package->findings);
}

void verification_print(const Verification *verification)
{
    guint count = verification->packages->len;
    for (guint i = 0; i < count; i++)
        print_package(verification->packages->pdata[i]);
    output_print("%u package%s: %u error%s, %u warning%s\n", count, plural(count),
                 verification->errors, plural(verification->errors), verification->warnings,
                 plural(verification->warnings));
}

static json_t *package_to_json(const VerifiedPackage *package)
{
    return json_pack(
        "{so so so so sI si si so so so}", "rpm", json_from_text(package->path), "name",
        json_from_text(package->name), "version", json_from_text(package->version), "arch",
        json_from_text(package->arch), "size", (json_int_t)package->size, "files", package->files,
        "links", package->links, "modules", json_from_strings(package->modules), "site_paths",
        json_from_strings(package->site_paths), "previous", json_from_text(package->previous));
}

json_t *verification_to_json(const Verification *verification)
{
    json_t *packages = json_array();
    json_t *findings = json_array();
    for (guint i = 0; i < verification->packages->len; i++) {
        const VerifiedPackage *package = verification->packages->pdata[i];
        json_array_append_new(packages, package_to_json(package));
        for (guint j = 0; j < package->findings->len; j++) {
            const Finding *finding = package->findings->pdata[j];
            json_t *json = finding_to_json(finding, package->name, finding->position.file);
            json_object_set_new(json, "rpm", json_from_text(package->path));
            json_array_append_new(findings, json);
        }
    }
    return json_pack("{so so}", "packages", packages, "findings", findings);
}

void verify_rules_print(Format format)
{
    g_autoptr(json_t) rules = json_array();
    for (const VerifyRule *rule = verify_rules; rule->name; rule++) {
        const char *severity = severity_name(rule->severity);
        if (format == FORMAT_TEXT)
            output_print("%-24s %-8s %s\n", rule->name, severity, rule->summary);
        json_array_append_new(rules, json_pack("{ss ss ss ss}", "rule", rule->name, "severity",
                                               severity, "summary", rule->summary, "explanation",
                                               rule->explanation));
    }
    if (format == FORMAT_JSON)
        output_json(json_pack("{sO}", "rules", rules));
}
