#include "cli/cli.h"

extern const Command command_init, command_new, command_spec, command_check, command_lint,
    command_query, command_check_repos, command_resolve, command_drift, command_snapshot,
    command_order, command_push, command_status, command_log, command_service, command_fetch,
    command_bump, command_build, command_verify, command_publish, command_check_modules,
    command_schema, command_complete, command_compare, command_list, command_outdated,
    command_import;

/* In the order of --help: describe, check, build on OBS, build here, and helpers. */
const Command *const commands[] = {
    &command_init,          &command_new,         &command_import,   &command_spec,
    &command_check,         &command_lint,        &command_list,     &command_query,
    &command_compare,       &command_check_repos, &command_resolve,  &command_drift,
    &command_snapshot,      &command_order,       &command_push,     &command_status,
    &command_log,           &command_service,     &command_fetch,    &command_outdated,
    &command_bump,          &command_build,       &command_verify,   &command_publish,
    &command_check_modules, &command_schema,      &command_complete, NULL,
};

const Command *commands_find(const char *name)
{
    for (const Command *const *command = commands; *command; command++)
        if (g_str_equal((*command)->name, name))
            return *command;
    return NULL;
}

GPtrArray *commands_names(void)
{
    GPtrArray *names = g_ptr_array_new();
    for (const Command *const *command = commands; *command; command++)
        g_ptr_array_add(names, (gpointer)(*command)->name);
    return names;
}
