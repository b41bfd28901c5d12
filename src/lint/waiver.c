#include "lint/waiver.h"

#include <string.h>

#include "util/pattern.h"
#include "util/text.h"

/* What findings in the workspace file give as their package. */
#define NO_PACKAGE ""

typedef struct {
    const Rule *rule;
    char *owner;   /* the package in whose file it stands */
    char *package; /* the one that it is for; NULL for all */
    char *about;   /* may be NULL */
    char *reason;
    Position position;
    gboolean is_used;
} Waiver;

struct Waivers {
    GPtrArray *all;
    Findings *findings;
};

static void waiver_free(gpointer data)
{
    Waiver *waiver = data;
    g_free(waiver->owner);
    g_free(waiver->package);
    g_free(waiver->about);
    g_free(waiver->reason);
    g_free(waiver);
}

static void refuse(Waivers *waivers, const char *owner, const Position *position, const char *why)
{
    lint_add_finding(waivers->findings, owner, RULE_BAD_WAIVER, SEVERITY_ERROR, position, why);
}

/* Copies what `draft` borrows. */
static void add_waiver(Waivers *waivers, const char *rule_name, const Waiver *draft)
{
    g_autoptr(GError) error = NULL;
    const Rule *rule = rule_find(rule_name, &error);
    g_autofree char *reason = g_strstrip(pattern_replace("\\s+", draft->reason, " "));
    if (!rule || !*reason) {
        refuse(waivers, draft->owner, &draft->position,
               rule ? "a waiver needs a reason" : error->message);
        return;
    }
    Waiver *waiver = g_new(Waiver, 1);
    *waiver = (Waiver){rule,
                       g_strdup(draft->owner),
                       g_strdup(draft->package),
                       g_strdup(draft->about),
                       g_steal_pointer(&reason),
                       draft->position};
    g_ptr_array_add(waivers->all, waiver);
}

/* `owner` is NULL for the workspace file. */
static void read_list(Waivers *waivers, const Node *list, const char *owner)
{
    for (guint i = 0; i < node_item_count(list); i++) {
        const WaiverItem item = waiver_item(node_item(list, i));
        const Node *packages = item.package;
        Waiver draft = {.owner = (char *)(owner ? owner : NO_PACKAGE),
                        .package = (char *)owner,
                        .about = (char *)item.about.text,
                        .reason = (char *)item.reason.text,
                        .position = item.node->position};
        if (owner && packages) {
            refuse(waivers, owner, &packages->position, "'package' is for waivers in ohpcgen.yaml");
            continue;
        }
        for (guint j = 0; j < MAX(1, node_item_count(packages)); j++) {
            if (node_item_count(packages))
                draft.package = node_item(packages, j)->text;
            add_waiver(waivers, item.rule.text, &draft);
        }
    }
}

Waivers *waivers_new(const Workspace *workspace, Findings *findings)
{
    Waivers *waivers = g_new(Waivers, 1);
    *waivers = (Waivers){g_ptr_array_new_with_free_func(waiver_free), findings};
    read_list(waivers, node_get(workspace->settings, "waive"), NULL);
    return waivers;
}

void waivers_free(Waivers *waivers)
{
    g_ptr_array_unref(waivers->all);
    g_free(waivers);
}

static void read_comment(Waivers *waivers, const SpecLine *line, const char *owner)
{
    g_auto(GStrv) parts = pattern_groups(
        "^#+\\s*ohpcgen:\\s*waive\\s+([\\w-]+)(?:\\s+\"([^\"]+)\")?\\s*(?::(.*))?$", line->text);
    if (!parts) {
        refuse(waivers, owner, &line->position, "expected '# ohpcgen: waive RULE: REASON'");
        return;
    }
    Waiver draft = {NULL,     (char *)owner, (char *)owner, *parts[2] ? parts[2] : NULL,
                    parts[3], line->position};
    add_waiver(waivers, parts[1], &draft);
}

void waivers_read(Waivers *waivers, const LintSubject *subject)
{
    read_list(waivers, subject->variant->description.waive, subject->package->name);
    for (guint i = 0; subject->package->hand_written && i < subject->lines->len; i++) {
        const SpecLine *line = subject->lines->pdata[i];
        if (line->kind != LINE_COMMENT ||
            !pattern_matches("^#+\\s*ohpcgen:(?!\\s*upstream\\b)", line->text))
            continue;
        g_autofree char *owner = subject_owner_of(subject, line->position.file);
        read_comment(waivers, line, owner);
    }
}

static gboolean covers(const Waiver *waiver, const Finding *finding)
{
    return g_str_equal(waiver->rule->name, finding->rule) &&
           (!waiver->package || g_str_equal(waiver->package, finding->package)) &&
           (!waiver->about || strstr(finding->message, waiver->about));
}

void waivers_apply(Waivers *waivers)
{
    for (guint i = 0; i < waivers->all->len; i++) {
        Waiver *waiver = waivers->all->pdata[i];
        for (guint j = 0; j < waivers->findings->all->len; j++) {
            Finding *finding = waivers->findings->all->pdata[j];
            if (!covers(waiver, finding))
                continue;
            waiver->is_used = TRUE;
            if (!finding->waiver_reason)
                finding->waiver_reason = g_strdup(waiver->reason);
        }
    }
}

void waivers_report_unused(Waivers *waivers, const Coverage *coverage)
{
    for (guint i = 0; i < waivers->all->len; i++) {
        const Waiver *waiver = waivers->all->pdata[i];
        gboolean is_seen =
            coverage->is_workspace
                ? !waiver->package || !strings_contain(coverage->unsure, waiver->package)
                : waiver->package && strings_contain(coverage->packages, waiver->package);
        if (waiver->is_used || !is_seen ||
            !g_ptr_array_find((GPtrArray *)coverage->rules, waiver->rule, NULL) ||
            g_str_equal(waiver->rule->name, RULE_UNUSED_WAIVER))
            continue;
        g_autofree char *message = g_strdup_printf(
            "%s has no %s finding for this waiver to cover",
            waiver->package ? waiver->package : "the workspace", waiver->rule->name);
        lint_add_finding(waivers->findings, waiver->owner, RULE_UNUSED_WAIVER, SEVERITY_WARNING,
                         &waiver->position, message);
    }
}

const Rule waiver_rules[] = {
    {RULE_BAD_WAIVER, SEVERITY_ERROR, NULL, NULL, "A waiver names no rule, or gives no reason",
     "A waiver counts only with the name of a rule and a reason. In a spec, write '# ohpcgen: "
     "waive RULE: REASON'."},
    {RULE_UNUSED_WAIVER, SEVERITY_WARNING, NULL, NULL, "A waiver covers no finding",
     "The finding has gone, so remove the waiver before it hides a new one. This is checked only "
     "when every cell that the waiver could cover was linted."},
    {NULL},
};
