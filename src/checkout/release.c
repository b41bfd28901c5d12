#include "checkout/release.h"

#include <string.h>

#include "document/ini.h"
#include "rpmtext/version.h"
#include "util/error.h"
#include "util/file.h"
#include "util/pattern.h"
#include "util/text.h"

#define DISTRO_SKIP_PREFIX "skip_on_distro_"

static const char *const level_keys[] = {"standalone", "compiler_dependent", "mpi_dependent"};

static const struct {
    const char *key;
    const char *arch;
} arch_skips[] = {{"skip_aarch", "aarch64"}, {"skip_x86", "x86_64"}};

struct OhpcRelease {
    char *version;
    Node *lists; /* by key, in lower case */
    GRegex *arch_patterns[G_N_ELEMENTS(arch_skips)];
};

/* Reads the Python string at `*at`, and moves past it. NULL when it does not end. */
static char *read_string(const char **at)
{
    char quote = *(*at)++;
    g_autoptr(GString) text = g_string_new(NULL);
    for (; **at != quote; (*at)++) {
        if (!**at || **at == '\n')
            return NULL;
        if (**at == '\\' && (*at)[1] && strchr("\\\"'", (*at)[1]))
            (*at)++;
        g_string_append_c(text, **at);
    }
    (*at)++;
    return g_string_free(g_steal_pointer(&text), FALSE);
}

static const char *skip_filler(const char *at)
{
    while (g_ascii_isspace(*at) || *at == '#')
        at += *at == '#' ? strcspn(at, "\n") : 1;
    return at;
}

/* A Python list of strings, as in ["a", 'b']. NULL for anything else. */
static Node *read_list(const IniEntry *entry)
{
    g_autoptr(Node) list = node_new(NODE_LIST, &entry->position);
    const char *at = skip_filler(entry->value);
    if (*at != '[')
        return NULL;
    for (at = skip_filler(at + 1); *at == '"' || *at == '\'';) {
        g_autofree char *text = read_string(&at);
        if (!text)
            return NULL;
        g_ptr_array_add(list->children, node_new_text(text, &entry->position));
        at = skip_filler(at);
        if (*at != ',')
            break;
        at = skip_filler(at + 1);
    }
    return *at == ']' && !*skip_filler(at + 1) ? g_steal_pointer(&list) : NULL;
}

static gboolean is_family_key(const char *key, const char *axis)
{
    g_autofree char *own = g_strconcat(axis, "_families", NULL);
    g_autofree char *override = g_strconcat("_", axis, NULL);
    return g_str_equal(key, own) || g_str_has_suffix(key, override);
}

static gboolean is_list_key(const char *key)
{
    for (gsize i = 0; i < G_N_ELEMENTS(level_keys); i++)
        if (g_str_equal(key, level_keys[i]))
            return TRUE;
    return g_str_has_prefix(key, "skip_") || is_family_key(key, "compiler") ||
           is_family_key(key, "mpi");
}

static GRegex *compile_patterns(const Node *list, Findings *findings)
{
    if (!node_count(list))
        return NULL;
    g_autoptr(GPtrArray) patterns = node_strings(list);
    g_autofree char *any = strings_join(patterns, "|");
    g_autoptr(GError) error = NULL;
    GRegex *regex = g_regex_new(any, 0, 0, &error);
    if (!regex)
        findings_add_mistake(findings, &list->position, "'%s' must hold regular expressions: %s",
                             list->key, error->message);
    return regex;
}

static OhpcRelease *release_new(const IniSection *section, Findings *findings)
{
    OhpcRelease *release = g_new0(OhpcRelease, 1);
    release->version = g_strdup(section->name);
    release->lists = node_new(NODE_MAP, &section->position);
    for (guint i = 0; i < section->entries->len; i++) {
        const IniEntry *entry = section->entries->pdata[i];
        Node *list = read_list(entry);
        if (list)
            node_set(release->lists, entry->key, list);
        else if (is_list_key(entry->key))
            findings_add_mistake(findings, &entry->position,
                                 "'%s' must be a list of quoted names, such as [\"a\", \"b\"]",
                                 entry->key);
    }
    for (gsize i = 0; i < G_N_ELEMENTS(arch_skips); i++)
        release->arch_patterns[i] =
            compile_patterns(node_get(release->lists, arch_skips[i].key), findings);
    return release;
}

void ohpc_release_free(OhpcRelease *release)
{
    if (!release)
        return;
    for (gsize i = 0; i < G_N_ELEMENTS(arch_skips); i++)
        g_clear_pointer(&release->arch_patterns[i], g_regex_unref);
    node_free(release->lists);
    g_free(release->version);
    g_free(release);
}

/* The sections of config, config.2.x and their like that are named after a version. */
static GPtrArray *load_sections(const char *root, GPtrArray *files, GError **error)
{
    g_autoptr(GPtrArray) releases = g_ptr_array_new();
    g_autofree char *folder = g_build_filename(root, "misc", "obs", NULL);
    g_autoptr(GPtrArray) names = file_list_dir(folder);
    for (guint i = 0; i < names->len; i++) {
        if (!g_regex_match_simple("^config(\\.\\d+\\.x)?$", names->pdata[i], 0, 0))
            continue;
        g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
        GPtrArray *sections = ini_load(path, error);
        if (!sections)
            return NULL;
        g_ptr_array_add(files, sections);
        for (guint j = 0; j < sections->len; j++) {
            IniSection *section = sections->pdata[j];
            if (g_ascii_isdigit(*section->name) && !strchr(section->name, '/'))
                g_ptr_array_add(releases, section);
        }
    }
    return g_steal_pointer(&releases);
}

static const IniSection *find_newest(const GPtrArray *sections, const char *prefix)
{
    const IniSection *newest = NULL;
    for (guint i = 0; i < sections->len; i++) {
        const IniSection *section = sections->pdata[i];
        if (g_str_has_prefix(section->name, prefix) &&
            (!newest || version_compare(section->name, newest->name) >= 0))
            newest = section;
    }
    return newest;
}

static const IniSection *find_wanted(const GPtrArray *sections, const char *wanted, GError **error)
{
    /* Releases are announced as v3.2, and their sections are called 3.2.0. */
    const char *version = wanted + (*wanted == 'v');
    g_autofree char *in_full = g_strconcat(version, ".0", NULL);
    const IniSection *section = ini_find_section(sections, version);
    if (section || (section = ini_find_section(sections, in_full)))
        return section;
    g_autoptr(GPtrArray) known = strings_new();
    for (guint i = 0; i < sections->len; i++)
        strings_add_once(known, ((const IniSection *)sections->pdata[i])->name);
    strings_sort(known);
    g_autofree char *choices = strings_join(known, ", ");
    error_set_code(error, ERROR_USAGE, "misc/obs/config* has no release '%s'; it has %s", wanted,
                   known->len ? choices : "none");
    return NULL;
}

gboolean ohpc_release_load(const char *root, const char *wanted, const char *series,
                           OhpcRelease **release, GError **error)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GPtrArray) sections = load_sections(root, files, error);
    if (!sections)
        return FALSE;
    g_autofree char *prefix = series ? g_strconcat(series, ".", NULL) : g_strdup("");
    const IniSection *section =
        wanted ? find_wanted(sections, wanted, error) : find_newest(sections, prefix);
    if (!section && !wanted)
        section = find_newest(sections, "");
    if (!section)
        return !wanted;
    g_autoptr(Findings) findings = findings_new();
    *release = release_new(section, findings);
    return findings_check(findings, error);
}

const char *ohpc_release_get_version(const OhpcRelease *release)
{
    return release->version;
}

const Node *ohpc_release_get_list(const OhpcRelease *release, const char *key)
{
    g_autofree char *lower = g_ascii_strdown(key, -1);
    return node_get(release->lists, lower);
}

GPtrArray *ohpc_release_family_lists(const OhpcRelease *release, const char *axis)
{
    GPtrArray *lists = g_ptr_array_new();
    for (guint i = 0; i < node_count(release->lists); i++)
        if (is_family_key(node_at(release->lists, i)->key, axis))
            g_ptr_array_add(lists, (gpointer)node_at(release->lists, i));
    return lists;
}

/* A name that starts with ! is switched off, and so never matches. */
const Node *ohpc_release_find_package(const OhpcRelease *release, const char *name, Level *level)
{
    for (*level = LEVEL_STANDALONE; *level <= LEVEL_MPI; (*level)++) {
        const Node *list = node_get(release->lists, level_keys[*level]);
        for (guint i = 0; i < node_count(list); i++)
            if (g_str_equal(node_at(list, i)->text, name))
                return node_at(list, i);
    }
    return NULL;
}

static gboolean holds_any(const char *text, const Node *parts)
{
    for (guint i = 0; i < node_count(parts); i++)
        if (strstr(text, node_at(parts, i)->text))
            return TRUE;
    return FALSE;
}

static void skip_distros(const Node *list, const Targets *targets, Condition **skipped)
{
    const char *repository = list->key + strlen(DISTRO_SKIP_PREFIX);
    g_autoptr(GPtrArray) typed = targets_match_distros(targets, repository, NULL);
    for (guint i = 0; i < targets->distros->len; i++) {
        const Distro *distro = targets->distros->pdata[i];
        if (g_ascii_strcasecmp(distro->obs_repository, repository) != 0 &&
            !(typed && g_ptr_array_find(typed, distro, NULL)))
            continue;
        g_autoptr(Condition) here = condition_new(CONDITION_DISTRO, NULL);
        here->distro_class = distro->classes->pdata[0];
        here->relation = RELATION_EQUAL;
        here->version = g_strdup(distro->version);
        condition_widen(skipped, here);
    }
}

/* Where the OBS package of this name is not built. */
static Condition *skipped_platforms(const OhpcRelease *release, const Targets *targets,
                                    const char *obs_name)
{
    Condition *skipped = condition_constant(FALSE);
    for (gsize i = 0; i < G_N_ELEMENTS(arch_skips); i++) {
        const GRegex *pattern = release->arch_patterns[i];
        if (!pattern || !g_regex_match(pattern, obs_name, 0, NULL))
            continue;
        g_autoptr(Condition) arch = condition_new(CONDITION_ARCH, arch_skips[i].arch);
        condition_widen(&skipped, arch);
    }
    for (guint i = 0; i < node_count(release->lists); i++) {
        const Node *list = node_at(release->lists, i);
        if (g_str_has_prefix(list->key, DISTRO_SKIP_PREFIX) && holds_any(obs_name, list))
            skip_distros(list, targets, &skipped);
    }
    return skipped;
}

/* The patterns are matched against names such as fftw-gnu14-mpich, so each family from `level` up
 * to `top` is tried in turn. */
static Condition *skipped_cells(const OhpcRelease *release, const Targets *targets,
                                const char *obs_name, Level level, Level top)
{
    if (level > top)
        return skipped_platforms(release, targets, obs_name);
    const GPtrArray *families = level == LEVEL_MPI ? targets->mpis : targets->compilers;
    Condition *skipped = condition_constant(FALSE);
    for (guint i = 0; i < families->len; i++) {
        const Family *family = families->pdata[i];
        g_autofree char *name = g_strconcat(obs_name, "-", family->name, NULL);
        g_autoptr(Condition) rest = skipped_cells(release, targets, name, level + 1, top);
        g_autoptr(Condition) chosen =
            condition_new(level == LEVEL_MPI ? CONDITION_MPI : CONDITION_COMPILER, family->name);
        condition_narrow(&chosen, rest);
        condition_widen(&skipped, chosen);
    }
    return skipped;
}

static void override_families(const OhpcRelease *release, const char *package, const char *axis,
                              const GPtrArray *defined, GPtrArray **families)
{
    g_autofree char *key = g_strconcat(package, "_", axis, NULL);
    const Node *list = ohpc_release_get_list(release, key);
    if (!list)
        return;
    g_clear_pointer(families, g_ptr_array_unref);
    *families = g_ptr_array_new();
    for (guint i = 0; i < node_count(list); i++) {
        const Family *family = family_find(defined, node_at(list, i)->text);
        if (family)
            g_ptr_array_add(*families, (gpointer)family);
    }
}

void ohpc_release_narrow(const OhpcRelease *release, const Targets *targets, Variant *variant)
{
    /* A description's variant may be a package of its own on OBS, as phdf5 is. */
    const char *name = variant->package->hand_written ? variant->package->name : variant->name;
    g_autoptr(Condition) skipped =
        skipped_cells(release, targets, name, LEVEL_COMPILER, variant->level);
    g_autoptr(Condition) built = condition_not(skipped);
    condition_narrow(&variant->only, built);
    override_families(release, name, "compiler", targets->compilers, &variant->compilers);
    override_families(release, name, "mpi", targets->mpis, &variant->mpis);
}

static void add_slip(GPtrArray *slips, const Node *list, const char *what, const char *typed,
                     const GPtrArray *known)
{
    const char *nearest = text_nearest(typed, known);
    g_autofree char *hint =
        nearest ? g_strdup_printf("; did you mean '%s'?", nearest) : g_strdup("");
    g_ptr_array_add(slips, finding_new(SEVERITY_WARNING, NULL, &list->position, "%s '%s'%s", what,
                                       typed, hint));
}

static GPtrArray *list_keys(const Targets *targets, const GPtrArray *packages)
{
    GPtrArray *keys = strings_new();
    for (gsize i = 0; i < G_N_ELEMENTS(level_keys); i++)
        strings_add_once(keys, level_keys[i]);
    for (gsize i = 0; i < G_N_ELEMENTS(arch_skips); i++)
        strings_add_once(keys, arch_skips[i].key);
    strings_add_once(keys, "compiler_families");
    strings_add_once(keys, "mpi_families");
    for (guint i = 0; i < packages->len; i++) {
        g_autofree char *name = g_ascii_strdown(packages->pdata[i], -1);
        g_ptr_array_add(keys, g_strconcat(name, "_compiler", NULL));
        g_ptr_array_add(keys, g_strconcat(name, "_mpi", NULL));
    }
    for (guint i = 0; i < targets->distros->len; i++) {
        g_autofree char *name =
            g_ascii_strdown(((const Distro *)targets->distros->pdata[i])->obs_repository, -1);
        g_ptr_array_add(keys, g_strconcat(DISTRO_SKIP_PREFIX, name, NULL));
    }
    return keys;
}

/* A skip is a pattern, and may be for a family. Only a plain word is compared. */
static gboolean names_no_package(const Node *list, const char *name, const GPtrArray *packages)
{
    if (!g_str_has_prefix(list->key, "skip_"))
        return !strings_contain(packages, name + (*name == '!'));
    g_autofree char *all = strings_join(packages, " ");
    return pattern_matches("^\\w+$", name) && !strstr(all, name) && text_nearest(name, packages);
}

GPtrArray *ohpc_release_find_slips(const OhpcRelease *release, const Targets *targets,
                                   const GPtrArray *packages)
{
    GPtrArray *slips = finding_list_new();
    g_autoptr(GPtrArray) keys = list_keys(targets, packages);
    for (guint i = 0; i < node_count(release->lists); i++) {
        const Node *list = node_at(release->lists, i);
        if (!strings_contain(keys, list->key) && !g_str_has_prefix(list->key, DISTRO_SKIP_PREFIX)) {
            add_slip(slips, list, "nothing reads the key", list->key, keys);
            continue;
        }
        gboolean has_families =
            is_family_key(list->key, "compiler") || is_family_key(list->key, "mpi");
        for (guint j = 0; !has_families && j < node_count(list); j++)
            if (names_no_package(list, node_at(list, j)->text, packages))
                add_slip(slips, list, "the checkout has no package", node_at(list, j)->text,
                         packages);
    }
    return slips;
}
