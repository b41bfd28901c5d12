#include "render/render.h"
#include "render/scram.h"
#include "target.h"
#include "workspace/load.h"
#include "workspace/open.h"

static void try_text(const char *text)
{
    static Workspace *workspace;
    if (!workspace)
        workspace = workspace_open_locked(NULL, NULL, NULL);
    g_autoptr(Package) package = workspace_parse_description(
        workspace, g_str_has_prefix(text, "{\"") ? "a.json" : "a.yaml", text, NULL);
    for (guint i = 0; package && i < package->variants->len; i++) {
        /* Whatever passes the checks must render. */
        g_autoptr(GError) error = NULL;
        G_GNUC_UNUSED g_autoptr(Spec) spec =
            spec_render(workspace, package->variants->pdata[i], SPEC_STYLE_PLAIN, &error);
        g_assert_no_error(error);
        g_free(render_scram(workspace, package->variants->pdata[i], &error));
        g_assert_no_error(error);
    }
}
