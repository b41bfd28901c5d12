/* The shell that a spec's %(...) runs. librpm has no hook for it, so this file takes the place of
 * the C library's popen(), to which it leaves all calls until shell_take_over(). */
#pragma once

/* From now on commands run under bash, which is /bin/sh on every target. One that only pipes an
 * echo through text filters runs once, and its output is kept in the folder `memory` for every
 * later process. Specs work out names that way, at each use, and it is most of what they cost.
 * `announce` is called before any other command. */
void shell_take_over(const char *memory, void (*announce)(const char *command));
