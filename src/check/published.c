/* What becomes of published packages when a cell's own replace some of them. */
#include <string.h>

#include "check/check.h"
#include "check/steps.h"
#include "rpmtext/dependency.h"
#include "rpmtext/version.h"
#include "util/text.h"

#define MOST_NAMED 8

GHashTable *published_find_replaced(const PackagePool *pool, const GPtrArray *cells)
{
    GHashTable *replaced = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < cells->len; i++) {
        const GPtrArray *packages = ((Cell *)cells->pdata[i])->evaluation->packages;
        for (guint j = 0; j < packages->len; j++) {
            const Binary *old =
                package_pool_find_published(pool, ((BinaryPackage *)packages->pdata[j])->name);
            if (old)
                g_hash_table_insert(replaced, old->name, (gpointer)old);
        }
    }
    return replaced;
}

/* OBS sets the release, so only the epoch and the version count. */
static int compare_versions(const char *a, const char *b)
{
    g_autofree char *without_release = g_strndup(a, strcspn(a, "-"));
    return evr_compare(without_release, b);
}

/* The resolver presumes that a package keeps the sonames of the one that it replaces. */
static gboolean is_surely_met(const PackagePool *pool, const char *dependency, const Binary *old,
                              gboolean is_presumed)
{
    g_autoptr(GPtrArray) providers = resolver_find_providers(pool->resolver, dependency);
    for (guint i = 0; i < providers->len; i++)
        if (!is_presumed || !g_str_equal(((Binary *)providers->pdata[i])->name, old->name))
            return TRUE;
    return FALSE;
}

static gboolean declares(const BinaryPackage *package, const char *name)
{
    for (guint i = 0; i < package->provides->len; i++) {
        g_autofree char *provided = dependency_name(package->provides->pdata[i]);
        if (g_str_equal(provided, name))
            return TRUE;
    }
    return FALSE;
}

static gboolean obsoletes(const BinaryPackage *package, const Binary *published)
{
    for (guint i = 0; i < package->obsoletes->len; i++) {
        g_auto(Dependency) obsolete = dependency_parse(package->obsoletes->pdata[i]);
        if (g_str_equal(obsolete.name, published->name) &&
            dependency_admits(&obsolete, published->evr))
            return TRUE;
    }
    return FALSE;
}

/* Will the update take it off users' systems? */
static gboolean is_obsoleted(const CellGroup *group, const Binary *published)
{
    for (guint i = 0; i < group->cells->len; i++) {
        const Cell *cell = group->cells->pdata[i];
        for (guint j = 0; cell_is_built(cell) && j < cell->evaluation->packages->len; j++)
            if (obsoletes(cell->evaluation->packages->pdata[j], published))
                return TRUE;
    }
    return FALSE;
}

static void add_victims(const PackagePool *pool, const Cell *cell, const Binary *old,
                        const char *name, gboolean is_presumed, GPtrArray *victims)
{
    g_autoptr(GPtrArray) requirers = resolver_find_requirers(pool->resolver, name);
    for (guint i = 0; i < requirers->len; i++) {
        const Binary *requirer = requirers->pdata[i];
        g_autoptr(GPtrArray) requires = resolver_get_requires(pool->resolver, requirer);
        for (guint j = 0; j < requires->len; j++) {
            g_autofree char *required = dependency_name(requires->pdata[j]);
            if (!g_str_equal(required, name) ||
                is_surely_met(pool, requires->pdata[j], old, is_presumed) ||
                is_obsoleted(cell->group, requirer))
                continue;
            g_autofree char *victim =
                g_strdup_printf("%s, which needs %s", requirer->name, (char *) requires->pdata[j]);
            strings_add_once(victims, victim);
        }
    }
}

static void report_victims(Cell *cell, const Binary *old, const BinaryPackage *package,
                           GPtrArray *victims, gboolean is_certain)
{
    if (!victims->len)
        return;
    strings_sort(victims);
    json_t *details = json_pack("{so}", "published", json_from_strings(victims));
    guint count = victims->len;
    if (count > MOST_NAMED) {
        g_ptr_array_set_size(victims, MOST_NAMED);
        g_ptr_array_add(victims, g_strdup_printf("and %u more", count - MOST_NAMED));
    }
    g_autofree char *list = strings_join(victims, "\n  ");
    Finding *finding = cell_report(
        cell, CELL_OK, TRUE, is_certain ? "breaks-published" : "known-after-build", old->name,
        "%s %s replaces %s of '%s',\n%s\n  %s", old->name, package->evr, old->evr, old->repository,
        is_certain ? "which breaks these published packages:"
                   : "and only its build can tell whether these published packages still install:",
        list);
    finding->fix = g_strdup("rebuild them with it");
    finding->details = details;
}

static void report_package(const PackagePool *pool, Cell *cell, const Binary *old,
                           const BinaryPackage *package)
{
    int order = compare_versions(package->evr, old->evr);
    if (order < 0)
        cell_report(cell, CELL_OK, TRUE, "downgrade", old->name,
                    "%s %s is older than %s in '%s',\nso no system that has that will update to it",
                    old->name, package->evr, old->evr, old->repository);

    g_autoptr(GPtrArray) broken = strings_new();
    g_autoptr(GPtrArray) at_risk = strings_new();
    g_autoptr(GPtrArray) provides = resolver_get_provides(pool->resolver, old);
    for (guint i = 0; i < provides->len; i++) {
        g_autofree char *name = dependency_name(provides->pdata[i]);
        gboolean is_presumed = name_is_found_by_build(name) && !declares(package, name);
        /* The same sources give the same sonames. */
        if (order != 0 || !is_presumed)
            add_victims(pool, cell, old, name, is_presumed, is_presumed ? at_risk : broken);
    }
    report_victims(cell, old, package, broken, TRUE);
    report_victims(cell, old, package, at_risk, FALSE);
}

/* A bundled library that is provided under its plain soname competes with the distro's. */
static void report_rivals(const PackagePool *pool, Cell *cell, const BinaryPackage *package)
{
    for (guint i = 0; i < package->provides->len; i++) {
        g_autofree char *name = dependency_name(package->provides->pdata[i]);
        if (!name_is_found_by_build(name) || !strstr(name, ".so") || strstr(name, "(ohpc)"))
            continue;
        g_autoptr(GPtrArray) providers = resolver_find_providers(pool->resolver, name);
        for (guint j = 0; j < providers->len; j++) {
            const Binary *rival = providers->pdata[j];
            if (rival->owner || is_obsoleted(cell->group, rival))
                continue;
            cell_report(cell, CELL_OK, TRUE, "private-soname", name,
                        "provides %s, as %s of '%s' does,\nso OBS has a choice for whatever needs "
                        "it, and dnf or zypper may take the wrong one",
                        name, rival->name, rival->repository)
                ->fix = g_strdup("drop that Provides, or give it a name of its own");
            break;
        }
    }
}

void published_report(const PackagePool *pool, GHashTable *replaced, Cell *cell)
{
    const GPtrArray *packages = cell->evaluation->packages;
    for (guint i = 0; cell_is_built(cell) && i < packages->len; i++) {
        const BinaryPackage *package = packages->pdata[i];
        const Binary *old = g_hash_table_lookup(replaced, package->name);
        report_rivals(pool, cell, package);
        if (old)
            report_package(pool, cell, old, package);
    }
}
