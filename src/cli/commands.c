#include "cli/cli.h"

#define X(name) extern const Command command_##name;
COMMANDS
#undef X

#define X(name) &command_##name,
const Command *const commands[] = {COMMANDS NULL};
