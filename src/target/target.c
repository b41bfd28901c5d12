#include "target/target.h"

#include <string.h>

#include "util/text.h"

#define WORD_CHARACTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_"

const char *const level_names[] = {"standalone", "compiler", "mpi", NULL};

Level level_from_name(const char *name)
{
    for (Level level = LEVEL_COMPILER; level <= LEVEL_MPI; level++)
        if (!g_strcmp0(name, level_names[level]))
            return level;
    return LEVEL_STANDALONE;
}

/* These names go into macros, flavors and paths as they are. */
static gboolean check_key(const Node *entry, const char *characters, Findings *findings)
{
    if (g_ascii_islower(*entry->key) && !entry->key[strspn(entry->key, characters)])
        return TRUE;
    findings_add_mistake(
        findings, &entry->key_position,
        "'%s' cannot name a target: start with a lower-case letter, and go on with "
        "letters, digits and _",
        entry->key);
    return FALSE;
}

static void distro_class_free(gpointer data)
{
    DistroClass *class = data;
    g_array_unref(class->version_weights);
    g_free(class);
}

static void add_distro_class(Targets *targets, const Node *node, Findings *findings)
{
    if (!node_get(node, "macro"))
        findings_add_mistake(findings, &node->key_position, "'macro' is missing");
    if (!check_key(node, WORD_CHARACTERS, findings) || !node_get(node, "macro"))
        return;
    DistroClass *class = g_new0(DistroClass, 1);
    class->name = node->key;
    class->macro = node_get_text(node, "macro", NULL);
    class->version_macro = node_get_text(node, "version_macro", class->macro);
    class->version_weights = g_array_new(FALSE, FALSE, sizeof(guint));
    const Node *weights = node_get(node, "version_weights");
    for (guint i = 0; i < MAX(1, node_count(weights)); i++) {
        guint weight =
            node_count(weights) ? (guint)g_ascii_strtoull(node_at(weights, i)->text, NULL, 10) : 1;
        g_array_append_val(class->version_weights, weight);
    }
    g_ptr_array_add(targets->distro_classes, class);
}

const DistroClass *targets_find_class(const Targets *targets, const char *name)
{
    for (guint i = 0; i < targets->distro_classes->len; i++) {
        const DistroClass *class = targets->distro_classes->pdata[i];
        if (g_str_equal(class->name, name))
            return class;
    }
    return NULL;
}

VersionRange distro_class_range(const DistroClass *class, const char *version)
{
    g_auto(GStrv) parts = g_strsplit(version, ".", -1);
    VersionRange range = {0, 0};
    for (guint i = 0; parts[i] && i < class->version_weights->len; i++) {
        guint weight = g_array_index(class->version_weights, guint, i);
        range.first += g_ascii_strtoull(parts[i], NULL, 10) * weight;
        range.beyond = range.first + weight;
    }
    return range;
}

static void distro_free(gpointer data)
{
    Distro *distro = data;
    g_ptr_array_unref(distro->classes);
    g_ptr_array_unref(distro->macros);
    g_ptr_array_unref(distro->root_macros);
    g_free(distro);
}

static void add_root_macros(Distro *distro, const Targets *targets, const char *name)
{
    g_ptr_array_extend_and_steal(
        distro->root_macros,
        node_strings(node_get(node_get(targets->settings, "build_root_macros"), name)));
}

static void join_class(Distro *distro, const Targets *targets, const Node *name, Findings *findings)
{
    const Node *classes = node_get(targets->settings, "distro_classes");
    const DistroClass *class = targets_find_class(targets, name->text);
    if (!class) {
        g_autoptr(GPtrArray) known = node_keys(classes);
        g_autofree char *hint = text_suggest(name->text, known);
        findings_add_mistake(findings, &name->position, "unknown distro class '%s'%s", name->text,
                             hint);
        return;
    }
    g_ptr_array_add(distro->classes, (gpointer) class);
    add_root_macros(distro, targets, class->name);
    g_autofree char *version = g_strdup_printf("%s %" G_GUINT64_FORMAT, class->version_macro,
                                               distro_class_range(class, distro->version).first);
    strings_add_once(distro->macros, version);
    g_ptr_array_extend_and_steal(distro->macros,
                                 node_strings(node_get(node_get(classes, class->name), "macros")));
}

static void add_distro(Targets *targets, const Node *node, Findings *findings)
{
    gboolean complete = check_key(node, WORD_CHARACTERS ".", findings);
    for (const char *const *key = (const char *[]){"version", "classes", "rpm", NULL}; *key;
         key++) {
        if (node_item_count(node_get(node, *key)))
            continue;
        findings_add_mistake(findings, &node->key_position, "'%s' is missing", *key);
        complete = FALSE;
    }
    if (!complete)
        return;
    Distro *distro = g_new0(Distro, 1);
    *distro = (Distro){.name = node->key,
                       .version = node_get_text(node, "version", NULL),
                       .classes = g_ptr_array_new(),
                       .root_macros = strings_new(),
                       .rpm_version = node_get_text(node, "rpm", NULL),
                       .obs_repository = node_get_text(node, "obs_repository", node->key),
                       .macros = strings_new(),
                       .node = node};
    const Node *classes = node_get(node, "classes");
    for (guint i = 0; i < node_item_count(classes); i++)
        join_class(distro, targets, node_item(classes, i), findings);
    g_ptr_array_extend_and_steal(distro->macros, node_strings(node_get(node, "macros")));
    add_root_macros(distro, targets, distro->name);
    g_ptr_array_add(targets->distros, distro);
}

static char *family_needs(const Node *family, const char *usual_ending)
{
    const Node *given = node_get(family, "requires");
    g_autoptr(GPtrArray) requires = node_strings(given);
    return given ? strings_join(requires, " ")
                 : g_strconcat(family->key, usual_ending, "%{PROJ_DELIM}", NULL);
}

static char *family_filter(const Node *family)
{
    g_autoptr(GPtrArray) patterns = node_strings(node_get(family, "requires_exclude"));
    g_autofree char *pattern = strings_join(patterns, "|");
    return macro_body_for_pattern(pattern);
}

static void family_free(gpointer data)
{
    Family *family = data;
    g_free(family->needs);
    g_free(family->filter);
    g_free(family);
}

static GPtrArray *read_families(const Node *table, const char *usual_ending, Findings *findings)
{
    GPtrArray *families = g_ptr_array_new_with_free_func(family_free);
    for (guint i = 0; i < node_count(table); i++) {
        const Node *node = node_at(table, i);
        if (!check_key(node, WORD_CHARACTERS, findings))
            continue;
        gsize letters = strlen(node->key);
        while (g_ascii_isdigit(node->key[letters - 1]))
            letters--;
        g_autofree char *stem = g_strndup(node->key, letters);
        Family *family = g_new(Family, 1);
        *family = (Family){.name = node->key,
                           .class = node_get_text(node, "class", g_intern_string(stem)),
                           .generation = (guint)g_ascii_strtoull(node->key + letters, NULL, 10),
                           .needs = family_needs(node, usual_ending),
                           .filter = family_filter(node),
                           .in_specs = node_get_flag(node, "in_specs", FALSE),
                           .node = node};
        g_ptr_array_add(families, family);
    }
    return families;
}

Targets *targets_new(const Node *settings, Findings *findings)
{
    Targets *targets = g_new0(Targets, 1);
    targets->settings = settings;
    targets->distro_classes = g_ptr_array_new_with_free_func(distro_class_free);
    const Node *classes = node_get(settings, "distro_classes");
    for (guint i = 0; i < node_count(classes); i++)
        add_distro_class(targets, node_at(classes, i), findings);
    targets->distros = g_ptr_array_new_with_free_func(distro_free);
    const Node *distros = node_get(settings, "distros");
    for (guint i = 0; i < node_count(distros); i++)
        add_distro(targets, node_at(distros, i), findings);
    targets->arches = g_ptr_array_new();
    const Node *arches = node_get(settings, "arches");
    for (guint i = 0; i < node_count(arches); i++)
        if (check_key(node_at(arches, i), WORD_CHARACTERS, findings))
            g_ptr_array_add(targets->arches, node_at(arches, i)->key);
    targets->compilers = read_families(node_get(settings, "compilers"), "-compilers", findings);
    targets->mpis = read_families(node_get(settings, "mpis"), "-%{compiler_family}", findings);
    return targets;
}

void targets_free(Targets *targets)
{
    g_ptr_array_unref(targets->distro_classes);
    g_ptr_array_unref(targets->distros);
    g_ptr_array_unref(targets->arches);
    g_ptr_array_unref(targets->compilers);
    g_ptr_array_unref(targets->mpis);
    g_free(targets);
}

const Family *family_find(const GPtrArray *families, const char *name)
{
    for (guint i = 0; i < families->len; i++) {
        const Family *family = families->pdata[i];
        if (g_str_equal(family->name, name))
            return family;
    }
    return NULL;
}

char *target_flavor(const Target *target)
{
    return target->compiler ? g_strjoin("-", target->compiler->name,
                                        target->mpi ? target->mpi->name : NULL, NULL)
                            : NULL;
}
