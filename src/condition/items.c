#include "condition/items.h"

#include "document/schema.h"

static void item_free(gpointer data)
{
    Item *item = data;
    g_clear_pointer(&item->condition, condition_unref);
    g_clear_pointer(&item->then, g_ptr_array_unref);
    g_clear_pointer(&item->otherwise, g_ptr_array_unref);
    g_free(item);
}

GPtrArray *items_parse(const Node *list, const ConditionScope *scope, Findings *findings)
{
    g_autoptr(Findings) unheard = findings ? NULL : findings_new();
    findings = findings ? findings : unheard;
    GPtrArray *items = g_ptr_array_new_with_free_func(item_free);
    for (guint i = 0; i < node_item_count(list); i++) {
        const Node *node = node_item(list, i);
        const Node *test = node_get(node, "if");
        Item *item = g_new0(Item, 1);
        item->source = test ? test : node;
        item->why = node_get_text(node, "why", NULL);
        if (schema_is_branch(node)) {
            item->condition =
                test ? condition_parse(test, scope, findings) : condition_constant(TRUE);
            item->then = items_parse(node_get(node, "then"), scope, findings);
            item->otherwise = items_parse(node_get(node, "else"), scope, findings);
            item->has_else = node_get(node, "else") != NULL;
        } else {
            item->value = node;
        }
        g_ptr_array_add(items, item);
    }
    return items;
}

static void choice_free(gpointer data)
{
    Choice *choice = data;
    condition_unref(choice->condition);
    g_free(choice);
}

static void flatten_into(GPtrArray *choices, const GPtrArray *items, Condition *context)
{
    for (guint i = 0; i < items->len && !condition_is(context, FALSE); i++) {
        const Item *item = items->pdata[i];
        if (item->value) {
            Choice choice = {item->value, condition_ref(context)};
            g_ptr_array_add(choices, g_memdup2(&choice, sizeof choice));
            continue;
        }
        g_autoptr(Condition) opposite = condition_not(item->condition);
        g_autoptr(Condition) inside = condition_and(context, item->condition);
        g_autoptr(Condition) outside = condition_and(context, opposite);
        flatten_into(choices, item->then, inside);
        flatten_into(choices, item->otherwise, outside);
    }
}

GPtrArray *items_flatten(const GPtrArray *items)
{
    GPtrArray *choices = g_ptr_array_new_with_free_func(choice_free);
    g_autoptr(Condition) always = condition_constant(TRUE);
    flatten_into(choices, items, always);
    return choices;
}

GPtrArray *items_select(const GPtrArray *items, const Target *target)
{
    g_autoptr(GPtrArray) choices = items_flatten(items);
    GPtrArray *values = g_ptr_array_new();
    for (guint i = 0; i < choices->len; i++) {
        const Choice *choice = choices->pdata[i];
        if (!target || condition_holds(choice->condition, target))
            g_ptr_array_add(values, (gpointer)choice->value);
    }
    return values;
}

static Condition *branch_coverage(const Item *item)
{
    g_autoptr(Condition) then = items_coverage(item->then);
    g_autoptr(Condition) otherwise =
        item->has_else ? items_coverage(item->otherwise) : condition_constant(FALSE);
    if (condition_is(then, TRUE))
        return condition_or(item->condition, otherwise);
    g_autoptr(Condition) opposite = condition_not(item->condition);
    condition_narrow(&then, item->condition);
    condition_narrow(&otherwise, opposite);
    return condition_or(then, otherwise);
}

Condition *items_coverage(const GPtrArray *items)
{
    Condition *covered = condition_constant(!items->len);
    for (guint i = 0; i < items->len; i++) {
        const Item *item = items->pdata[i];
        g_autoptr(Condition) here = item->value ? condition_constant(TRUE) : branch_coverage(item);
        condition_widen(&covered, here);
    }
    return covered;
}
