#include "push/steps.h"

#include "util/diff.h"
#include "util/error.h"
#include "util/file.h"
#include "util/text.h"
#include "util/url.h"

#define LARGEST_COMPARED MIB

static void change_free(gpointer data)
{
    PushChange *change = data;
    g_free(change->file);
    g_free(change->diff);
    g_free(change->stored);
    g_free(change->text);
    g_free(change);
}

PushStep *push_step_new(const char *name)
{
    PushStep *step = g_new(PushStep, 1);
    *step = (PushStep){g_strdup(name), PUSH_UNCHANGED, g_ptr_array_new_with_free_func(change_free),
                       .release = strings_new()};
    return step;
}

void push_step_free(gpointer data)
{
    PushStep *step = data;
    g_free(step->name);
    g_ptr_array_unref(step->changes);
    g_free(step->revision);
    g_free(step->problem);
    g_clear_pointer(&step->meta, obs_meta_change_free);
    g_ptr_array_unref(step->release);
    g_clear_pointer(&step->listing, obs_listing_free);
    g_clear_pointer(&step->recorded, g_ptr_array_unref);
    g_clear_pointer(&step->files, g_ptr_array_unref);
    g_free(step);
}

PushChange *push_step_add_change(PushStep *step, const char *file, PushAction action)
{
    PushChange *change = g_new(PushChange, 1);
    *change = (PushChange){g_strdup(file), action};
    g_ptr_array_add(step->changes, change);
    if (step->action == PUSH_UNCHANGED && action != PUSH_STALE)
        step->action = PUSH_UPDATE;
    return change;
}

static char *label(const char *side, const char *folder, const char *file, const char *text)
{
    return text ? g_strjoin("/", side, folder, file, NULL) : g_strdup("/dev/null");
}

gboolean push_change_set_diff(PushChange *change, const char *folder, const char *before,
                              const char *after, GError **error)
{
    g_autofree char *old_label = label("server", folder, change->file, before);
    g_autofree char *new_label = label("workspace", folder, change->file, after);
    change->diff = diff_texts(old_label, before, new_label, after, error);
    return change->diff && urls_hide_logins(change->diff);
}

/* NULL when it is not text. */
static char *text_of(GBytes *bytes)
{
    gsize size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    return !size || !memchr(data, '\0', size) ? obs_body_to_text(bytes) : NULL;
}

gboolean push_change_compare_files(PushChange *change, const PushOptions *options,
                                   const char *package, const char *revision, const ObsFile *theirs,
                                   const ObsFile *ours, GError **error)
{
    if ((theirs && theirs->size > LARGEST_COMPARED) ||
        (ours && (ours->source || ours->size > LARGEST_COMPARED)))
        return TRUE;
    g_autofree char *before = NULL;
    g_autofree char *after = ours ? g_strdup(ours->text) : NULL;
    if (theirs) {
        g_autoptr(GBytes) bytes =
            obs_read_file(&options->project, package, theirs, revision, error);
        if (!bytes || !(before = text_of(bytes)))
            return bytes != NULL;
    }
    if (ours && ours->path) {
        g_autoptr(GBytes) bytes = file_read(ours->path, LARGEST_COMPARED, error);
        if (!bytes || !(after = text_of(bytes)))
            return bytes != NULL;
    }
    return push_change_set_diff(change, package, before, after, error);
}
