#include "workspace/clashes.h"

#include "workspace/uses.h"

static GHashTable *claims_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

/* The first variant to have claimed the name with that ending, if that is another. A name that
 * holds only for some targets may be another build's on the rest. */
static const Variant *claim(GHashTable *claimed, const Variant *variant, NameKind kind,
                            const char *ending)
{
    g_autoptr(GPtrArray) names = stack_names(variant, kind);
    for (guint i = 0; i < names->len; i++) {
        const Name *name = names->pdata[i];
        g_autoptr(Condition) where = condition_and(variant->only, name->condition);
        if (condition_is(where, FALSE))
            continue;
        g_autofree char *test = condition_to_text(where);
        g_autofree char *whole = g_strjoin("-", name->text, ending, NULL);
        char *key = g_strdup_printf("%d %s %s", variant->level, test, whole);
        const Variant *earlier = g_hash_table_lookup(claimed, key);
        g_hash_table_insert(claimed, key, (gpointer)(earlier ?: variant));
        if (earlier)
            return earlier;
    }
    return NULL;
}

static GPtrArray *described_builds(const GPtrArray *variants)
{
    GPtrArray *builds = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < variants->len; i++) {
        Package *package = ((Variant *)variants->pdata[i])->package;
        if (!package->hand_written && g_hash_table_add(seen, package))
            g_ptr_array_extend(builds, package->variants, NULL, NULL);
    }
    return builds;
}

void variants_check_modules(const GPtrArray *variants, Findings *findings)
{
    g_autoptr(GPtrArray) builds = described_builds(variants);
    g_autoptr(GHashTable) defaults = claims_new();
    g_autoptr(GHashTable) files = claims_new();
    for (guint i = 0; i < builds->len; i++) {
        const Variant *variant = builds->pdata[i];
        if (!stack_has_module(variant))
            continue;
        const Description *own = &variant->description;
        const Variant *other =
            own->module.is_default.is_on ? claim(defaults, variant, NAME_MODULE, NULL) : NULL;
        if (other)
            findings_add_mistake(findings, &own->module.is_default.node->position,
                                 "'%s' and '%s' are both the default of one module", other->name,
                                 variant->name);
        g_autofree char *version = stack_module_version(variant);
        other = claim(files, variant, NAME_MODULE, version);
        if (other && variant->usual_version &&
            (other == variant->usual_version || other->usual_version == variant->usual_version))
            findings_add_mistake(findings, &variant->version_entry->key_position,
                                 "'%s' and '%s' would both be version %s of one module; give one "
                                 "its own 'names.module_version'",
                                 other->name, variant->name, version);
    }
}

void variants_warn_of_namesakes(const GPtrArray *variants)
{
    g_autoptr(GPtrArray) builds = described_builds(variants);
    g_autoptr(GHashTable) claimed = claims_new();
    for (guint i = 0; i < builds->len; i++) {
        const Variant *variant = builds->pdata[i];
        const Variant *other = claim(claimed, variant, NAME_RPM, variant->description.suffix.text);
        if (other)
            g_warning("'%s' and '%s' would be RPMs of one name; %s", other->name, variant->name,
                      NAMESAKE_ADVICE);
    }
}
