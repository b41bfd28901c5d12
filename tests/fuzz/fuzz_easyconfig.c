#include <string.h>

#include "document/document.h"
#include "import/easyconfig/constants.h"
#include "import/easyconfig/easyconfig.h"
#include "import/easyconfig/python.h"
#include "target.h"
#include "workspace/open.h"

static void try_text(const char *text)
{
    static Workspace *workspace;
    if (!workspace)
        workspace = workspace_open_catalogue(NULL);
    /* Reading the table takes far longer than most inputs get to run. */
    g_autoptr(json_t) constants = easyconfig_constants_new("x86_64");
    g_autoptr(PythonVariables) variables = python_read("a.eb", text, constants, NULL);
    if (!variables || !json_object_get(variables->values, "toolchain"))
        return;
    g_autoptr(GError) error = NULL;
    g_autoptr(Draft) draft = easyconfig_import_text(workspace, "/nowhere/a.eb", text, &error);
    g_assert_true(!draft != !error);
    /* Whatever the easyconfig holds, the result is YAML. */
    g_autofree char *yaml = draft ? draft_print(draft) : NULL;
    g_autoptr(Findings) findings = findings_new();
    g_autoptr(Node) tree = yaml ? document_parse("a.yaml", yaml, findings) : NULL;
    if (tree || (yaml && strlen(yaml) < 50000))
        findings_check(findings, &error);
    g_assert_true(!draft || !error);
}
