#include "util/interrupt.h"

#include <signal.h>

#include "util/error.h"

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
