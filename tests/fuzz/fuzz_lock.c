/* A lock has every key of a workspace file, and on a server it is a stranger's. */
#include "obs/multibuild.h"
#include "render/render.h"
#include "target.h"
#include "workspace/load.h"
#include "workspace/open.h"

static const char description[] =
    "{name: a, version: 1.0, summary: a, license: a, url: 'http://a', group: a, level: mpi,"
    " build: {system: bundle}, uses: b, requires: [{if: el, then: c}, c > 1]}";

static void try_text(const char *text)
{
    g_autoptr(Workspace) workspace = workspace_open_locked("lock.yaml", text, NULL);
    g_autoptr(Package) package =
        workspace ? workspace_parse_description(workspace, "a.yaml", description, NULL) : NULL;
    if (!package)
        return;
    g_autoptr(Spec) spec =
        spec_render(workspace, package->variants->pdata[0], SPEC_STYLE_PLAIN, NULL);
    g_free(obs_multibuild_spec(workspace, package->variants->pdata[0], spec ? spec->text : ""));
    g_free(obs_multibuild_text(workspace, package->variants->pdata[0]));
}
