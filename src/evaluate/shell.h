/* The shell that a spec's %(...) runs. librpm, from 4.14 to 4.20, hands it straight to popen(),
 * with no hook and no macro for the shell. So this file takes the place of the C library's popen(),
 * and passes calls on unchanged until shell_take_over(). */
#pragma once

/* From now on commands run under bash: it is /bin/sh on every target, and specs rely on that, but
 * on Debian it is not. `announce` is called before each, so that a hang can name its command. */
void shell_take_over(void (*announce)(const char *command));
