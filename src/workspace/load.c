#include "workspace/load.h"

#include "description/check.h"
#include "description/read.h"
#include "document/document.h"
#include "util/paths.h"
#include "workspace/package_file.h"
#include "workspace/templates.h"
#include "workspace/uses.h"

void workspace_check_description(const Workspace *workspace, const Package *package,
                                 Findings *findings)
{
    g_autoptr(GPtrArray) build_systems = template_build_systems(workspace);
    description_check(package, build_systems, findings);
    for (guint i = 0; i < package->variants->len; i++) {
        const Variant *variant = package->variants->pdata[i];
        g_autoptr(GPtrArray) uses = variant_select(variant, variant->description.uses, NULL);
        for (guint j = 0; j < uses->len; j++) {
            G_GNUC_UNUSED g_autoptr(Use) use =
                use_resolve(workspace, variant, uses->pdata[j], findings);
        }
    }
}

Package *workspace_parse_description(const Workspace *workspace, const char *path, const char *text,
                                     GError **error)
{
    g_autoptr(Findings) findings = findings_new();
    g_autofree char *shown = paths_shorten(path);
    const ConditionScope scope = workspace_scope(workspace, LEVEL_MPI);
    const BaseFinder finder = workspace_base_finder(workspace);
    g_autoptr(Package) package =
        description_read(path, document_parse(shown, text, findings), &finder, &scope, findings);
    if (package)
        workspace_check_description(workspace, package, findings);
    return findings_check(findings, error) ? g_steal_pointer(&package) : NULL;
}

Package *workspace_load_description(const Workspace *workspace, const char *path, GError **error)
{
    g_autofree char *text = file_read_text(path, DOCUMENT_MOST_BYTES, error);
    return text ? workspace_parse_description(workspace, path, text, error) : NULL;
}
