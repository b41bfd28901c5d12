#include "util/interrupt.h"

#include <errno.h>
#include <signal.h>

#include "util/error.h"
#include "util/file.h"

static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
static struct sigaction earlier[G_N_ELEMENTS(signals)];
static volatile sig_atomic_t pending;
static int depth;

static void note_signal(int number)
{
    pending = number;
}

void interrupt_defer(void)
{
    if (depth++)
        return;
    /* No SA_RESTART: a wait must return, so that its loop can look. */
    const struct sigaction action = {.sa_handler = note_signal};
    for (gsize i = 0; i < G_N_ELEMENTS(signals); i++) {
        sigaction(signals[i], NULL, &earlier[i]);
        if (earlier[i].sa_handler != SIG_IGN)
            sigaction(signals[i], &action, NULL);
    }
}

void interrupt_resume(void)
{
    if (--depth)
        return;
    for (gsize i = 0; i < G_N_ELEMENTS(signals); i++)
        sigaction(signals[i], &earlier[i], NULL);
    if (pending)
        raise(pending);
}

gboolean interrupt_check(GError **error)
{
    return !pending || error_set(error, "interrupted");
}

Scratch *scratch_new(const char *parent, GError **error)
{
    if (parent && !file_make_dir(parent, error))
        return NULL;
    const char *folder = parent ? parent : g_get_tmp_dir();
    g_autofree char *path = g_build_filename(folder, "ohpcgen-XXXXXX", NULL);
    interrupt_defer();
    if (!g_mkdtemp(path)) {
        error_set(error, "cannot make a temporary folder in '%s': %s", folder, g_strerror(errno));
        interrupt_resume();
        return NULL;
    }
    Scratch *scratch = g_new(Scratch, 1);
    scratch->path = g_steal_pointer(&path);
    return scratch;
}

void scratch_free(Scratch *scratch)
{
    file_remove_tree(scratch->path);
    g_free(scratch->path);
    g_free(scratch);
    interrupt_resume();
}
