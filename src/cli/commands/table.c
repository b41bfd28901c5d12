#include "cli/cli.h"

extern const Command command_init, command_new, command_spec, command_check, command_lint,
    command_query, command_check_repos, command_resolve, command_drift, command_snapshot,
    command_order, command_push, command_status, command_log, command_service, command_fetch,
    command_bump, command_build, command_verify, command_publish, command_check_modules,
    command_schema, command_complete, command_compare, command_list, command_outdated,
    command_import;

#define COMMANDS(...) ((const Command *const[]){__VA_ARGS__, NULL})

const CommandGroup command_groups[] = {
    {"Write descriptions and specs",
     COMMANDS(&command_init, &command_new, &command_import, &command_spec, &command_compare)},
    {"Check before building",
     COMMANDS(&command_check, &command_lint, &command_check_repos, &command_query, &command_resolve,
              &command_order, &command_snapshot, &command_drift)},
    {"Keep up with upstream",
     COMMANDS(&command_list, &command_outdated, &command_bump, &command_fetch)},
    {"Build on OBS", COMMANDS(&command_push, &command_status, &command_log, &command_service)},
    {"Build and install without OBS",
     COMMANDS(&command_build, &command_verify, &command_publish, &command_check_modules)},
    {"Serve editors and shells", COMMANDS(&command_schema, &command_complete)},
    {NULL},
};

const Command *commands_find(const char *name)
{
    for (const CommandGroup *group = command_groups; group->job; group++)
        for (const Command *const *command = group->commands; *command; command++)
            if (g_str_equal((*command)->name, name))
                return *command;
    return NULL;
}

GPtrArray *commands_names(void)
{
    GPtrArray *names = g_ptr_array_new();
    for (const CommandGroup *group = command_groups; group->job; group++)
        for (const Command *const *command = group->commands; *command; command++)
            g_ptr_array_add(names, (gpointer)(*command)->name);
    return names;
}
