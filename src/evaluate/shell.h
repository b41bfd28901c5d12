/* The shell that a spec's %(...) runs. librpm, from 4.14 to 4.20, hands it straight to popen(),
 * with no hook and no macro for the shell. So this file takes the place of the C library's popen()
 * and pclose(), and passes calls on unchanged until shell_take_over(). */
#pragma once

typedef struct {
    void (*before)(const char *command);
    void (*not_started)(int error_number);
    void (*killed)(int signal_number); /* rpm takes no notice, and uses what was printed so far */
} ShellWatcher;

/* From now on commands run under bash: it is /bin/sh on every target, and specs rely on that, but
 * on Debian it is not. */
void shell_take_over(const ShellWatcher *watcher);
