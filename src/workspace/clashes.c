#include "workspace/clashes.h"

#include "workspace/uses.h"

/* The first variant to have claimed the name, if that is another. A name that holds only for some
 * targets may be another build's on the rest, and is left to the check of each cell. */
static const Variant *claim(GHashTable *claimed, const Variant *variant, NameKind kind)
{
    g_autoptr(GPtrArray) names = stack_names(variant, kind);
    const char *suffix = kind == NAME_RPM ? variant->description.suffix.text : NULL;
    for (guint i = 0; i < names->len; i++) {
        const Name *name = names->pdata[i];
        g_autoptr(Condition) where = condition_and(variant->only, name->condition);
        if (condition_is(where, FALSE))
            continue;
        g_autofree char *test = condition_to_text(where);
        char *key = g_strdup_printf("%d %d %s %s%s%s", kind, variant->level, test, name->text,
                                    suffix ? "-" : "", suffix ?: "");
        const Variant *earlier = g_hash_table_lookup(claimed, key);
        g_hash_table_insert(claimed, key, (gpointer)(earlier ?: variant));
        if (earlier)
            return earlier;
    }
    return NULL;
}

void variants_check_clashes(const GPtrArray *variants, Findings *findings)
{
    g_autoptr(GHashTable) claimed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < variants->len; i++) {
        Package *package = ((Variant *)variants->pdata[i])->package;
        if (package->hand_written || !g_hash_table_add(seen, package))
            continue;
        for (guint j = 0; j < package->variants->len; j++) {
            const Variant *variant = package->variants->pdata[j];
            const Description *own = &variant->description;
            const Variant *namesake = claim(claimed, variant, NAME_RPM);
            const Variant *other_default =
                own->module.is_default.is_on ? claim(claimed, variant, NAME_MODULE) : NULL;
            if (namesake)
                findings_add_mistake(
                    findings, &own->name.node->position,
                    "'%s' and '%s' would be RPMs of one name; list a second version "
                    "under 'versions', or give one a 'suffix' or 'names.rpm'",
                    namesake->name, variant->name);
            if (other_default)
                findings_add_mistake(findings, &own->module.is_default.node->position,
                                     "'%s' and '%s' are both the default of one module",
                                     other_default->name, variant->name);
        }
    }
}
