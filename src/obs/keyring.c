#include "obs/keyring.h"

#include <string.h>

#include "util/error.h"
#include "util/process.h"

static gboolean is_installed(const char *program)
{
    g_autofree char *path = g_find_program_in_path(program);
    return path != NULL;
}

/* The last line, which in a traceback of Python's is the cause. */
static const char *find_complaint(char *text)
{
    const char *last = strrchr(g_strstrip(text), '\n');
    return last ? last + 1 : text;
}

static char *ask(const char *const *argv, gboolean adds_newline, GError **error)
{
    g_autoptr(ProcessResult) result =
        process_run(argv, &(ProcessOptions){.may_prompt = TRUE}, error);
    if (!result)
        return NULL;
    /* For want of a password, osc's backend for the kernel gives an object that would ask. */
    if (result->status == 0 && !g_str_has_prefix(result->out, "<keyutils.")) {
        if (adds_newline && g_str_has_suffix(result->out, "\n"))
            result->out[strlen(result->out) - 1] = '\0';
        return g_steal_pointer(&result->out);
    }
    const char *complaint = find_complaint(result->err);
    if (*complaint)
        error_set(error, "the keyring cannot be read (%s)", complaint);
    else
        error_set(error, "the keyring has none");
    return NULL;
}

char *obs_keyring_read(const ObsAccount *account, GError **error)
{
    const char *backend = account->keyring_backend;
    const char *service = account->keyring_service;
    gboolean is_secret_service = !backend || strstr(backend, "SecretService");
    /* Only python-keyring knows which backend is its default. */
    if (is_secret_service && is_installed("secret-tool") && (backend || !is_installed("keyring")))
        return ask(
            ARGV("secret-tool", "lookup", "--", "service", service, "username", account->user),
            FALSE, error);
    if (!is_installed("keyring")) {
        error_set(error, "reading the keyring takes %s'keyring' (python3-keyring)",
                  is_secret_service ? "'secret-tool' or " : "");
        return NULL;
    }
    return ask(backend ? ARGV("keyring", "-b", backend, "get", "--", service, account->user)
                       : ARGV("keyring", "get", "--", service, account->user),
               TRUE, error);
}
