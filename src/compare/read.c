#include "compare/read.h"

#include <string.h>

#include "cells/answers.h"
#include "cells/messages.h"
#include "checkout/hand_written.h"
#include "compare/script.h"
#include "compare/tags.h"
#include "util/file.h"
#include "util/pattern.h"
#include "util/text.h"

#define SHOWN_DIGITS 16

static char *describe_content(Traits *traits, const char *path)
{
    g_autofree char *sum = file_sha512(path);
    if (!sum)
        g_ptr_array_add(traits->doubts,
                        g_strdup_printf("the file '%s' is not there", strrchr(path, '/') + 1));
    return sum ? g_strdup_printf("content %.*s", SHOWN_DIGITS, sum) : NULL;
}

/* From a generated spec's comment, or OpenHPC's list; NULL when neither has one. */
static char *find_checksum(const Cell *cell, const SpecFile *file)
{
    g_autoptr(GPtrArray) notes =
        pattern_find_all("(?m)^(?:# (?:sha256|Made by) .*\n)+Source\\d+:", cell->spec->text);
    g_autofree char *tag = g_strdup_printf("Source%d:", file->number);
    for (guint i = 0; i < notes->len; i++)
        if (g_str_has_suffix(notes->pdata[i], tag))
            return pattern_find("(?:sha256|commit) \\w+", notes->pdata[i]);
    g_autofree char *list_path = package_find_file(cell->variant->package, OHPC_CHECKSUMS);
    g_autofree char *list = file_read_text(list_path, MIB, NULL);
    g_autoptr(GPtrArray) lines = pattern_find_all(".+", list ?: "");
    for (guint i = 0; i < lines->len; i++)
        if (strstr(lines->pdata[i], spec_file_name(file)))
            return pattern_replace(".*?([0-9a-f]{32,}).*", lines->pdata[i], "checksum \\1");
    return NULL;
}

static void add_sources(Traits *traits, const Cell *cell, const GPtrArray *files)
{
    gboolean are_patches = files == cell->evaluation->patches;
    for (guint i = 0; i < files->len; i++) {
        const SpecFile *file = files->pdata[i];
        const char *name = spec_file_name(file);
        /* What it does is compared, wherever that shows. */
        if (g_str_equal(name, OHPC_MACROS))
            continue;
        /* A patch that lies beside the spec is used, whatever address it once came from. */
        g_autofree char *path = package_find_file(cell->variant->package, name);
        gboolean is_local =
            !spec_file_has_address(file) || (are_patches && g_file_test(path, G_FILE_TEST_EXISTS));
        g_autofree char *content =
            is_local ? describe_content(traits, path) : find_checksum(cell, file);
        if (!is_local)
            traits_add(traits, ASPECT_SOURCES, "%s from %s", name, file->location);
        if (content)
            traits_add(traits, ASPECT_SOURCES, "%s with %s", name, content);
    }
}

static void add_sections(Traits *traits, const Evaluation *evaluation)
{
    g_autoptr(GPtrArray) sections = shell_scripts_read(evaluation->text);
    gboolean has_install = FALSE;
    for (guint i = 0; i < sections->len; i++) {
        const ShellScript *section = sections->pdata[i];
        has_install |= section->section == SECTION_INSTALL;
        if (section->section == SECTION_FILES) {
            traits_read_files(traits, evaluation, section);
            continue;
        }
        g_autofree char *aspect = traits_open_section(traits, evaluation, section->heading);
        traits_read_script(traits, aspect, section);
    }
    const char *buildroot = macros_find(evaluation->macros, "buildroot");
    if (!has_install && (strstr(evaluation->text, "RPM_BUILD_ROOT") ||
                         (buildroot && strstr(evaluation->text, buildroot))))
        traits_append(traits, "%install",
                      "(no such section, so the build root keeps what %build put there)");
}

/* What the evaluation cannot show: OBS's directives, a macro that only the distro may define, and a
 * command whose answer hangs on the machine. It is read from the text, whatever the branch. */
static void add_unsettled(Traits *traits, const Cell *cell)
{
    const char *text = cell->spec->text;
    g_autoptr(GPtrArray) defined = pattern_find_all("%(?:define|global)\\s+(\\w+)", text);
    g_autoptr(GPtrArray) found = pattern_find_all(
        "(?m)^#!(?!Build(?:Ignore|Requires|Conflicts))\\w+:.*\\S|^#\\s*\\Kneeds\\w+forbuild|"
        "^\\s*(?:#|%(?:el)?if).*(*SKIP)(*FAIL)|%%(*SKIP)(*FAIL)|"
        "%\\{\\?(?!(?:dist|_isa|_smp_mflags|(?:OHPC|ohpc|__requires|__provides)_\\w+)\\b)\\w+|"
        "%\\(\\s*(?!(?:echo|tr|cut|sed|awk|printf|basename|dirname|expr)\\b)[^)\\n]*",
        text);
    for (guint i = 0; i < found->len; i++) {
        const char *item = found->pdata[i];
        gboolean is_macro = g_str_has_prefix(item, "%{?");
        if (!is_macro || !strings_contain(defined, item + strlen("%{?")))
            traits_add(traits, ASPECT_UNSETTLED, "%s%s", item,
                       is_macro       ? "}"
                       : *item == '%' ? ")"
                                      : "");
    }
}

static void name_folders(Traits *traits, const Evaluation *evaluation, const char *prefix)
{
    traits_replace(traits, macros_find(evaluation->macros, "buildroot"), "{{destdir}}");
    for (guint i = 0; i < traits->aspects->len; i++) {
        const Aspect *aspect = traits->aspects->pdata[i];
        /* A scriptlet has no such variable. */
        for (guint j = 0; section_after(aspect->name, SECTION_PREP) != SECTION_SCRIPTLET &&
                          j < aspect->lines->len;
             j++) {
            g_autofree char *line = aspect->lines->pdata[j];
            aspect->lines->pdata[j] = pattern_replace(BUILD_ROOT_VARIABLE, line, "{{destdir}}");
        }
    }
    traits_replace(traits, "{{destdir}}//", "{{destdir}}/");
    traits_replace(traits, g_strcmp0(prefix, "/usr") ? prefix : NULL, "{{prefix}}");
    traits_replace(traits, "{{destdir}}{{prefix}}", "{{staged}}");
    /* OBS and the distro set the dist tag. */
    const char *dist = macros_find(evaluation->macros, "dist") ?: "";
    g_autofree char *untagged = text_replace(evaluation->release, *dist ? dist : " ", "");
    g_autofree char *release = g_strdup(untagged + (*untagged == '.'));
    g_autofree char *evr = g_strconcat(evaluation->version, "-", release, NULL);
    g_autofree char *full_evr = g_strconcat(evaluation->version, "-", evaluation->release, NULL);
    traits_replace(traits, full_evr, evr);
    GPtrArray *releases = traits_get_aspect(traits, "Release")->lines;
    g_ptr_array_set_size(releases, 0);
    g_ptr_array_add(releases, g_steal_pointer(&release));
}

Traits *traits_read(const Cell *cell, const char *prefix)
{
    Traits *traits = traits_new();
    const Evaluation *evaluation = cell->evaluation;
    const Finding *error = evaluation->status == EVALUATION_BROKEN
                               ? evaluation_get_error(evaluation)
                               : evaluation_get_fatal_error(evaluation);
    if (error) {
        g_autofree char *message = cell_describe_message(cell, error);
        g_ptr_array_add(traits->doubts, g_strconcat("rpm refuses the spec: ", message, NULL));
    }
    if (evaluation->status != EVALUATION_OK)
        return traits;
    for (guint i = 0; cell->answers && i < cell->answers->len; i++) {
        const ProbeAnswer *answer = cell->answers->pdata[i];
        if (!answer->decided)
            g_ptr_array_add(
                traits->doubts,
                g_strdup_printf(
                    "installed(%s) is undecided without --env, so what depends on it may differ",
                    answer->probe->package));
    }
    traits_read_tags(traits, evaluation);
    /* So that reports have it before all that it changes. */
    traits_get_aspect(traits, "prefix");
    add_sources(traits, cell, evaluation->sources);
    add_sources(traits, cell, evaluation->patches);
    add_sections(traits, evaluation);
    add_unsettled(traits, cell);
    name_folders(traits, evaluation, prefix);
    if (prefix)
        traits_add(traits, "prefix", "%s", prefix);
    return traits;
}
