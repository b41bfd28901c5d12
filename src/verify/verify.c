#include "verify/verify.h"

#include <sys/stat.h>

#include "util/error.h"
#include "util/progress.h"
#include "util/text.h"
#include "verify/subject.h"

static void verified_package_free(gpointer data)
{
    VerifiedPackage *package = data;
    g_free(package->path);
    g_free(package->name);
    g_free(package->version);
    g_free(package->arch);
    g_free(package->previous);
    g_ptr_array_unref(package->modules);
    g_ptr_array_unref(package->site_paths);
    g_ptr_array_unref(package->findings);
    g_free(package);
}

static VerifiedPackage *verified_package_new(const Payload *payload)
{
    const RpmFile *rpm = payload->rpm;
    VerifiedPackage *package = g_new(VerifiedPackage, 1);
    *package = (VerifiedPackage){
        .path = g_strdup(rpm->path),
        .name = g_strdup(rpm->name),
        .version = g_strdup(rpm->version),
        .arch = g_strdup(rpm->arch),
        .size = payload->size,
        .modules = strings_new(),
        .site_paths = strings_new(),
        .findings = finding_list_new(),
    };
    for (guint i = 0; i < rpm->entries->len; i++) {
        const RpmEntry *entry = rpm->entries->pdata[i];
        package->files += S_ISREG(entry->mode) && !entry->is_ghost;
        package->links += entry->link && !entry->is_ghost;
    }
    for (guint i = 0; i < payload->modules->len; i++)
        strings_add_once(package->modules, ((PayloadModule *)payload->modules->pdata[i])->name);
    return package;
}

static gboolean add_subject(GPtrArray *subjects, const char *path, const VerifyOptions *options,
                            GError **error)
{
    g_autoptr(RpmFile) rpm = rpm_file_read(path, error);
    if (!rpm || !rpm->source_rpm)
        return rpm != NULL;
    progress_show("reading %s", path_get_base(path));
    Subject subject = {payload_read(g_steal_pointer(&rpm), options, error), options};
    progress_clear();
    if (subject.payload)
        g_ptr_array_add(subjects, g_memdup2(&subject, sizeof subject));
    return subject.payload != NULL;
}

static int compare_findings(gconstpointer left, gconstpointer right)
{
    int order =
        (int)(*(Finding *const *)right)->severity - (int)(*(Finding *const *)left)->severity;
    return order ? order : finding_compare_places(left, right);
}

static void judge(Subject *subject, Verification *verification)
{
    check_paths(subject);
    check_empty_prefix(subject);
    check_dependencies(subject);
    check_libraries(subject);
    check_access(subject);
    check_conflicts(subject);
    check_python(subject);
    check_scriptlets(subject);
    check_folders(subject);
    check_build_files(subject);
    check_interpreters(subject);
    check_losses(subject);
    GPtrArray *findings = subject->result->findings;
    g_ptr_array_sort(findings, compare_findings);
    verification->errors += finding_list_count(findings, SEVERITY_ERROR);
    verification->warnings += finding_list_count(findings, SEVERITY_WARNING);
}

static const char *arch_of(const Subject *subject)
{
    return subject->payload->rpm->arch;
}

static gboolean open_published(const GPtrArray *subjects, const char *arch, GPtrArray *opened,
                               GError **error)
{
    g_autoptr(GPtrArray) group = g_ptr_array_new();
    g_autoptr(GPtrArray) rpms = g_ptr_array_new();
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < subjects->len; i++) {
        Subject *subject = subjects->pdata[i];
        if (!g_str_equal(arch_of(subject), arch) && !g_str_equal(arch_of(subject), "noarch"))
            continue;
        g_ptr_array_add(group, subject);
        g_ptr_array_add(rpms, subject->payload->rpm);
        interpreters_list_names(subject->payload, names);
        GHashTableIter paths;
        g_hash_table_iter_init(&paths, subject->payload->tree);
        for (gpointer path = NULL; g_hash_table_iter_next(&paths, &path, NULL);)
            g_hash_table_add(names, g_strdup(path_get_base(path)));
    }
    Published *published =
        published_open(((Subject *)group->pdata[0])->options, arch, rpms, names, error);
    if (!published)
        return FALSE;
    g_ptr_array_add(opened, published);
    for (guint i = 0; i < group->len; i++)
        ((Subject *)group->pdata[i])->published = published;
    return TRUE;
}

/* Each arch has repositories of its own. A noarch RPM is judged with the last one's. */
static gboolean open_all_published(const GPtrArray *subjects, const VerifyOptions *options,
                                   GPtrArray *opened, GError **error)
{
    if (!subjects->len || (!options->previous && !options->environment))
        return TRUE;
    g_autoptr(GPtrArray) arches = strings_new();
    for (guint i = 0; i < subjects->len; i++)
        if (!g_str_equal(arch_of(subjects->pdata[i]), "noarch"))
            strings_add_once(arches, arch_of(subjects->pdata[i]));
    if (!arches->len)
        strings_add_once(arches, options->arch ?: "noarch");
    for (guint i = 0; i < arches->len; i++)
        if (!open_published(subjects, arches->pdata[i], opened, error))
            return FALSE;
    return TRUE;
}

Verification *verify_rpms(const GPtrArray *paths, const VerifyOptions *options, GError **error)
{
    static const VerifyOptions defaults;
    if (!options)
        options = &defaults;
    if (!verify_check_rule_names(options->ignored_rules, error))
        return NULL;
    g_autoptr(GPtrArray) subjects = g_ptr_array_new_with_free_func((GDestroyNotify)subject_free);
    for (guint i = 0; i < paths->len; i++)
        if (!add_subject(subjects, paths->pdata[i], options, error))
            return NULL;
    subjects_relate(subjects);
    g_autoptr(GPtrArray) opened = g_ptr_array_new_with_free_func((GDestroyNotify)published_free);
    if (!open_all_published(subjects, options, opened, error))
        return NULL;

    Verification *verification = g_new0(Verification, 1);
    verification->packages = g_ptr_array_new_with_free_func(verified_package_free);
    for (guint i = 0; i < subjects->len; i++) {
        Subject *subject = subjects->pdata[i];
        subject->result = verified_package_new(subject->payload);
        g_ptr_array_add(verification->packages, subject->result);
        check_modules_load(subject);
    }
    for (guint i = 0; i < subjects->len; i++)
        judge(subjects->pdata[i], verification);
    return verification;
}

void verification_free(Verification *verification)
{
    g_ptr_array_unref(verification->packages);
    g_free(verification);
}
