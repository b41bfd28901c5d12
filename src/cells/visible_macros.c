#include "cells/visible_macros.h"

#include <string.h>

/* Could it use the macro `name`, perhaps by putting that name together? The family table does so,
 * as in %%{?needs_%{compiler_family}}, but only with beginnings of its own. */
static gboolean may_use(const char *text, const char *name)
{
    const char *const ways[] = {name, "{lua", "%include", "load:", "%load", "%dump"};
    for (gsize i = 0; i < G_N_ELEMENTS(ways); i++)
        if (strstr(text, ways[i]))
            return TRUE;
    for (const char *at = strstr(text, "expand"); at; at = strstr(at + 1, "expand"))
        if (!g_str_has_prefix(at, "expand:%%"))
            return TRUE;
    for (const char *at = strstr(text, "%%"); at; at = strstr(at + 1, "%%")) {
        const char *start = at + 2 + strspn(at + 2, "{?!");
        gsize length = strspn(start, "_" G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS);
        if (start[length] == '%' && strncmp(name, start, length) == 0)
            return TRUE;
    }
    return FALSE;
}

static gboolean bodies_may_use(const GPtrArray *macros, const char *name)
{
    for (guint i = 0; macros && i < macros->len; i++) {
        const char *body = strchr(macros->pdata[i], '%');
        if (body && may_use(body, name))
            return TRUE;
    }
    return FALSE;
}

static gboolean spec_may_use(const RenderedSpec *spec, const char *name)
{
    if (!g_hash_table_contains(spec->sees, name))
        g_hash_table_insert(spec->sees, (gpointer)name,
                            GINT_TO_POINTER(may_use(spec->spec->text, name)));
    return g_hash_table_lookup(spec->sees, name) != NULL;
}

static void drop_if_unseen(GPtrArray *macros, const char *name, const RenderedSpec *spec,
                           const GPtrArray *defines)
{
    if (!name || spec_may_use(spec, name) || bodies_may_use(macros, name) ||
        bodies_may_use(defines, name))
        return;
    for (guint i = macros->len; i-- > 0;)
        if (macro_get_body(macros->pdata[i], name))
            g_ptr_array_remove_index(macros, i);
}

static gboolean lists_equal(gconstpointer a, gconstpointer b)
{
    const GPtrArray *first = a;
    const GPtrArray *second = b;
    for (guint i = 0; first->len == second->len && i < first->len; i++)
        if (!g_str_equal(first->pdata[i], second->pdata[i]))
            return FALSE;
    return first->len == second->len;
}

static const GPtrArray *make_view(const CellSet *set, const CellGroup *group, const GPtrArray *all,
                                  const RenderedSpec *spec)
{
    g_autoptr(GPtrArray) macros = g_ptr_array_new();
    g_ptr_array_extend(macros, (GPtrArray *)all, NULL, NULL);
    for (guint i = 0; i < group->distro->classes->len; i++) {
        const DistroClass *class = group->distro->classes->pdata[i];
        drop_if_unseen(macros, class->macro, spec, set->options.defines);
        drop_if_unseen(macros, class->version_macro, spec, set->options.defines);
    }
    guint place = set->views->len;
    if (!g_ptr_array_find_with_equal_func(set->views, macros, lists_equal, &place))
        g_ptr_array_add(set->views, g_steal_pointer(&macros));
    return set->views->pdata[place];
}

static const GPtrArray *get_view(const CellSet *set, const Cell *cell, const GPtrArray *all,
                                 GHashTable *known)
{
    const Spec *spec = cell->spec;
    const GPtrArray *view = g_hash_table_lookup(known, spec);
    if (view)
        return view;
    /* rpm's own macros may test the distro, which shows in the scripts alone. */
    gboolean sees_all = cell->variant->package->hand_written || set->options.want_text;
    view = sees_all
               ? all
               : make_view(set, cell->group, all, g_hash_table_lookup(set->specs, cell->variant));
    g_hash_table_insert(known, (gpointer)spec, (gpointer)view);
    return view;
}

const GPtrArray *visible_macros(const CellSet *set, const Cell *cell)
{
    return get_view(set, cell, cell->group->macros, cell->group->views);
}

const GPtrArray *visible_config_macros(const CellSet *set, const Cell *cell)
{
    return get_view(set, cell, cell->group->pool->config->macros, cell->group->config_views);
}
