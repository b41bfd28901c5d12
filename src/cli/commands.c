#include "cli/cli.h"

#define X(name) extern const Command command_##name;
COMMANDS
#undef X

#define X(name) &command_##name,
const Command *const commands[] = {COMMANDS NULL};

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
