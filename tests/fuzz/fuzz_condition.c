#include "render/rpm_condition.h"
#include "target.h"
#include "workspace/load.h"
#include "workspace/open.h"

static const char description[] =
    "{name: a, version: 1.0, summary: a, license: a, url: 'http://a', group: a, level: mpi,"
    " build: {system: script}, switches: {cuda: true}, conditions: {named: suse or with(cuda)},"
    " variants: {b: {}}}";

static Condition *parse(const char *text, const ConditionScope *scope, Findings *findings)
{
    g_autoptr(Node) node = node_new_text(text, &(Position){"input", 1, 1});
    node->end_line = 1;
    return condition_parse(node, scope, findings);
}

static void try_text(const char *text)
{
    static Workspace *workspace;
    static Package *package;
    if (!workspace) {
        workspace = workspace_open_locked(NULL, NULL, NULL);
        package = workspace_parse_description(workspace, "a.yaml", description, NULL);
    }
    ConditionScope scope = ((Variant *)package->variants->pdata[0])->scope;
    g_autoptr(Findings) findings = findings_new();
    g_autoptr(Condition) condition = parse(text, &scope, findings);
    g_free(expression_directive(condition));

    /* A lock holds conditions as text, so the text must mean the same. */
    g_autofree char *written = condition_to_text(condition);
    g_autoptr(Condition) again = parse(written, &scope, findings);
    const Matrix *matrix = &workspace->matrix;
    Target target = {matrix->distros->pdata[0], "x86_64", matrix->compilers->pdata[0],
                     matrix->mpis->pdata[0]};
    g_assert_true(findings->mistakes ||
                  condition_holds(condition, &target) == condition_holds(again, &target));
}
