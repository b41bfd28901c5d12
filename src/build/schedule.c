#include "build/schedule.h"

#include "util/interrupt.h"
#include "util/progress.h"
#include "util/text.h"

#define PAUSE (20 * G_TIME_SPAN_MILLISECOND)

typedef struct {
    BuiltCell *cell;
    GPtrArray *commands;
    guint next;
} Turn;

typedef struct {
    const BuildStage *stage;
    GPtrArray *waiting;   /* of BuiltCell */
    GPtrArray *turns;     /* those under way */
    GHashTable *finished; /* of BuiltCell */
} Schedule;

static void turn_free(gpointer data)
{
    g_ptr_array_unref(((Turn *)data)->commands);
    g_free(data);
}

static BuiltCell *take_ready_cell(const Schedule *schedule)
{
    for (guint i = 0; i < schedule->waiting->len; i++) {
        const GPtrArray *needs = ((BuiltCell *)schedule->waiting->pdata[i])->needs;
        gboolean is_ready = TRUE;
        for (guint j = 0; schedule->stage->waits_for_needs && j < needs->len; j++)
            is_ready &= g_hash_table_contains(schedule->finished, needs->pdata[j]);
        if (is_ready)
            return g_ptr_array_steal_index(schedule->waiting, i);
    }
    return NULL;
}

static gboolean start_next_command(const Schedule *schedule, Turn *turn, GError **error)
{
    if (turn->next < turn->commands->len)
        return logged_command_start(turn->commands->pdata[turn->next++], turn->cell->log, error);
    progress_clear();
    const BuildStage *stage = schedule->stage;
    gboolean ended = stage->end(stage->data, turn->cell, turn->commands, error);
    g_hash_table_add(schedule->finished, turn->cell);
    g_ptr_array_remove(schedule->turns, turn);
    return ended;
}

static gboolean begin_turn(const Schedule *schedule, BuiltCell *cell, GError **error)
{
    Turn *turn = g_new(Turn, 1);
    *turn = (Turn){cell, g_ptr_array_new_with_free_func((GDestroyNotify)logged_command_free)};
    g_ptr_array_add(schedule->turns, turn);
    return schedule->stage->begin(schedule->stage->data, cell, turn->commands, error) &&
           start_next_command(schedule, turn, error);
}

static void show_progress(const Schedule *schedule)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < schedule->turns->len; i++)
        g_ptr_array_add(names, ((Turn *)schedule->turns->pdata[i])->cell->name);
    g_autofree char *list = words_list(names, 3);
    guint done = g_hash_table_size(schedule->finished);
    progress_show("%s %s (%u of %u done)", schedule->stage->doing, list, done,
                  done + names->len + schedule->waiting->len);
}

static gboolean await_a_command(const Schedule *schedule, GError **error)
{
    show_progress(schedule);
    for (; interrupt_check(error); g_usleep(PAUSE)) {
        for (guint i = 0; i < schedule->turns->len; i++) {
            Turn *turn = schedule->turns->pdata[i];
            LoggedCommand *command = turn->commands->pdata[turn->next - 1];
            if (!process_is_over(command->process))
                continue;
            if (!logged_command_wait(command, error))
                return FALSE;
            if (command->run.status != 0 && !command->test)
                g_ptr_array_set_size(turn->commands, (int)turn->next);
            return start_next_command(schedule, turn, error);
        }
    }
    return FALSE;
}

gboolean build_stage_run(const BuildStage *stage, const GPtrArray *cells, guint at_once,
                         GError **error)
{
    g_autoptr(GPtrArray) waiting = g_ptr_array_new();
    g_ptr_array_extend(waiting, (GPtrArray *)cells, NULL, NULL);
    g_autoptr(GPtrArray) turns = g_ptr_array_new_with_free_func(turn_free);
    g_autoptr(GHashTable) finished = g_hash_table_new(NULL, NULL);
    const Schedule schedule = {stage, waiting, turns, finished};
    gboolean ok = TRUE;
    while (ok && (waiting->len || turns->len)) {
        BuiltCell *cell = turns->len < at_once ? take_ready_cell(&schedule) : NULL;
        ok = cell ? begin_turn(&schedule, cell, error) : await_a_command(&schedule, error);
    }
    progress_clear();
    return ok;
}
