#include "fix/same.h"

#include <string.h>

#include "fix/lines.h"
#include "util/text.h"

static void add_list(GString *facts, const GPtrArray *list)
{
    g_autofree char *text = strings_join(list, ",");
    g_string_append_printf(facts, "%s\n", text);
}

/* A source's number is left out, since that is what one fix changes. */
static char *list_facts(const Evaluation *evaluation)
{
    GString *facts = g_string_new(NULL);
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    for (guint i = 0; i < evaluation->sources->len; i++)
        g_ptr_array_add(files, ((SpecFile *)evaluation->sources->pdata[i])->location);
    strings_sort(files);
    add_list(facts, files);
    add_list(facts, evaluation->build_requires);
    add_list(facts, evaluation->build_conflicts);
    add_list(facts, evaluation->build_ignores);
    add_list(facts, evaluation->obs_requires);
    for (guint i = 0; i < evaluation->packages->len; i++) {
        const BinaryPackage *package = evaluation->packages->pdata[i];
        add_list(facts, package->provides);
        add_list(facts, package->requires);
        add_list(facts, package->files);
    }
    return g_string_free(facts, FALSE);
}

static gboolean is_same_line(const char *before, const char *after)
{
    if (g_str_equal(before, after))
        return TRUE;
    g_autofree char *fixed = fix_line_anyhow(before);
    return g_str_equal(fixed, after);
}

/* rpm leaves out a %setup or %patch that it refused, so mending one adds lines. */
static gboolean is_same_text(const char *before, const char *after, gboolean may_grow)
{
    g_auto(GStrv) old_lines = g_strsplit(before, "\n", -1);
    g_auto(GStrv) new_lines = g_strsplit(after, "\n", -1);
    char **old = old_lines;
    for (char **line = new_lines; *line; line++) {
        while (*old && !**old)
            old++;
        if (*old && is_same_line(*old, *line))
            old++;
        else if (**line && !may_grow)
            return FALSE;
    }
    while (*old && !**old)
        old++;
    return !*old;
}

gboolean evaluation_is_kept(const Evaluation *before, const Evaluation *after)
{
    if (before->status != EVALUATION_OK)
        return before->status == EVALUATION_BROKEN || after->status == before->status;
    gboolean was_refused = evaluation_get_fatal_error(before) != NULL;
    if (after->status != EVALUATION_OK || (!was_refused && evaluation_get_fatal_error(after)))
        return FALSE;
    g_autofree char *old_facts = list_facts(before);
    g_autofree char *new_facts = list_facts(after);
    return g_str_equal(old_facts, new_facts) &&
           is_same_text(before->text, after->text, was_refused);
}
