#include "report/output.h"

#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "util/error.h"
#include "util/progress.h"
#include "util/text.h"
#include "util/url.h"

#define JSON_FORMAT 1

static gboolean progress_is_showing;
static FILE *results_file;

static FILE *results(void)
{
    return results_file ? results_file : stdout;
}

static gboolean is_capable_terminal(FILE *stream)
{
    return isatty(fileno(stream)) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

static gboolean wants_colour(FILE *stream)
{
    const char *refusal = g_getenv("NO_COLOR");
    return !(refusal && *refusal) && is_capable_terminal(stream);
}

static void erase_progress(void)
{
    if (progress_is_showing)
        fputs("\r\033[K", stderr);
    progress_is_showing = FALSE;
}

static void write_text(FILE *stream, Colour colour, const char *text)
{
    static const char *const codes[] = {
        [COLOUR_BOLD] = "1",   [COLOUR_DIM] = "2",     [COLOUR_RED] = "31",
        [COLOUR_GREEN] = "32", [COLOUR_YELLOW] = "33",
    };
    erase_progress();
    /* Keeps the order of the two streams when they go to one file. */
    if (stream == stderr)
        fflush(stdout);
    g_autofree char *printable = text_printable(text);
    if (stream == stderr)
        urls_hide_logins(printable);
    if (colour != COLOUR_NONE && wants_colour(stream))
        fprintf(stream, "\033[%sm%s\033[0m", codes[colour], printable);
    else
        fputs(printable, stream);
}

G_GNUC_PRINTF(3, 0)
static void write_formatted(FILE *stream, Colour colour, const char *format, va_list args)
{
    g_autofree char *text = g_strdup_vprintf(format, args);
    write_text(stream, colour, text);
}

static void show_progress(const char *line)
{
    struct winsize size = {0};
    glong room = ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col - 1 : 79;
    g_autofree char *printable = g_strdelimit(text_printable(line), "\n\t", ' ');
    g_autofree char *cut = g_utf8_substring(printable, 0, MIN(room, g_utf8_strlen(printable, -1)));
    write_text(stderr, COLOUR_NONE, cut);
    progress_is_showing = *cut != '\0';
}

static void show_log(const char *domain, GLogLevelFlags level, const char *message,
                     gpointer verbose)
{
    if (level & (G_LOG_LEVEL_ERROR | G_LOG_LEVEL_CRITICAL))
        write_text(stderr, COLOUR_RED, "internal error: ");
    else if (level & G_LOG_LEVEL_WARNING)
        write_text(stderr, COLOUR_YELLOW, "warning: ");
    else if (level & G_LOG_LEVEL_MESSAGE)
        write_text(stderr, COLOUR_BOLD, "note: ");
    else if (!verbose || domain)
        return;
    output_aside("%s\n", message);
}

void output_init(gboolean verbose)
{
    g_log_set_default_handler(show_log, GINT_TO_POINTER(verbose));
    if (is_capable_terminal(stderr))
        progress_set_handler(show_progress);
}

void output_to_file(FILE *file)
{
    results_file = file;
}

void output_print(const char *format, ...)
{
    va_list args;
    va_start(args, format);
    write_formatted(results(), COLOUR_NONE, format, args);
    va_end(args);
}

void output_print_coloured(Colour colour, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    write_formatted(results(), colour, format, args);
    va_end(args);
}

void output_json(json_t *members)
{
    erase_progress();
    g_autoptr(json_t) document = json_pack("{si}", "format", JSON_FORMAT);
    json_object_update(document, members);
    json_decref(members);
    /* Jansson lets the C1 controls through unless it escapes all that is not ASCII. */
    json_dumpf(document, results(), JSON_INDENT(1) | JSON_ENSURE_ASCII);
    fputc('\n', results());
}

void output_aside(const char *format, ...)
{
    va_list args;
    va_start(args, format);
    write_formatted(stderr, COLOUR_NONE, format, args);
    va_end(args);
}

void output_error(const GError *error)
{
    if (!g_error_matches(error, OHPCGEN_ERROR, ERROR_LOCATED))
        write_text(stderr, COLOUR_RED, "error: ");
    output_aside("%s\n", error->message);
}
