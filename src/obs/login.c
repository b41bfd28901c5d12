#include "obs/login.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "obs/keyring.h"
#include "util/error.h"
#include "util/file.h"
#include "util/interrupt.h"
#include "util/process.h"
#include "util/progress.h"
#include "util/scratch.h"
#include "util/text.h"

/* The first group of `pattern` in `text`, or NULL. */
static char *capture(const char *pattern, const char *text)
{
    g_autoptr(GRegex) regex =
        g_regex_new(pattern, G_REGEX_CASELESS | G_REGEX_DOTALL | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, text, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

static gboolean on_terminal(void)
{
    return isatty(STDIN_FILENO) && isatty(STDERR_FILENO);
}

/* The keyring is left alone until a password is needed, since it may ask to be unlocked. */
static gboolean find_password(ObsAccount *account)
{
    if (!account->password && account->keyring_service && !account->keyring_failure)
        account->password = obs_keyring_read(account, &account->keyring_failure);
    return account->password != NULL;
}

gboolean obs_login_is_ready(ObsAccount *account)
{
    return account->user && (account->ssh_key || on_terminal() || find_password(account));
}

static char *ask_user(const char *api)
{
    char line[256];
    fprintf(stderr, "User at %s: ", api);
    return fgets(line, sizeof line, stdin) && *g_strstrip(line) ? g_strdup(line) : NULL;
}

static char *ask_password(const ObsAccount *account)
{
    g_autofree char *question =
        g_strdup_printf("Password for %s at %s: ", account->user, account->api);
    /* So that Ctrl-C lets getpass() turn the echo back on. */
    interrupt_defer();
    char *password = g_strdup(getpass(question));
    interrupt_resume();
    return password;
}

static char *answer_basic(ObsAccount *account, GError **error)
{
    if (!account->password && on_terminal()) {
        if (account->keyring_failure)
            g_message("a password is needed, and %s", account->keyring_failure->message);
        account->password = ask_password(account);
    }
    if (!account->password) {
        error_set(error,
                  "%s wants a password for user '%s' (Basic), and %s; set OSC_PASSWORD, put 'pass' "
                  "in %s, or run on a terminal to be asked",
                  account->api, account->user,
                  account->keyring_failure ? account->keyring_failure->message
                                           : "none is configured",
                  account->config_path);
        return NULL;
    }
    g_autofree char *pair = g_strconcat(account->user, ":", account->password, NULL);
    g_autofree char *encoded = g_base64_encode((guchar *)pair, strlen(pair));
    return g_strconcat("Basic ", encoded, NULL);
}

/* "TYPE BASE64 COMMENT" gives what `ssh-add -l` shows. */
static char *fingerprint_of(const char *public_key)
{
    g_autofree char *encoded = capture("^\\S+ (\\S+)", public_key);
    gsize size = 0;
    g_autofree guchar *key = g_base64_decode(encoded ? encoded : "", &size);
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(checksum, key, (gssize)size);
    guint8 digest[32];
    size = sizeof digest;
    g_checksum_get_digest(checksum, digest, &size);
    g_autofree char *text = g_base64_encode(digest, size);
    return g_strdup_printf("SHA256:%.43s", text);
}

/* As osc chooses: by fingerprint, then by the comment obs=HOST, then the first. */
static const char *choose_agent_key(const ObsAccount *account, char *const *keys)
{
    for (char *const *key = keys; account->ssh_key && *key; key++) {
        g_autofree char *fingerprint = fingerprint_of(*key);
        if (g_str_equal(fingerprint, account->ssh_key))
            return *key;
    }
    g_autofree char *origin = url_get_origin(account->api);
    g_autofree char *host = capture("://(.*):", origin);
    g_autofree char *comment = g_strconcat("obs=", host, NULL);
    for (char *const *key = keys; *key; key++) {
        g_auto(GStrv) words = g_strsplit(*key, " ", -1);
        if (g_strv_contains((const char *const *)words, comment))
            return *key;
    }
    return keys[0];
}

/* ssh-keygen signs through the agent when it is given the public key, as a file. */
static char *save_agent_key(const ObsAccount *account, const char *folder)
{
    g_autoptr(ProcessResult) listing = process_check(ARGV("ssh-add", "-L"), NULL, NULL);
    g_auto(GStrv) keys = g_strsplit(listing ? g_strstrip(listing->out) : "", "\n", -1);
    const char *key = choose_agent_key(account, keys);
    g_autofree char *path = g_build_filename(folder, "key.pub", NULL);
    return key && file_write(path, key, -1, NULL) ? g_steal_pointer(&path) : NULL;
}

static char *find_key(const ObsAccount *account, const char *scratch)
{
    if (account->ssh_key && !g_str_has_prefix(account->ssh_key, "SHA256:"))
        return g_strdup(account->ssh_key);
    char *from_agent = save_agent_key(account, scratch);
    if (from_agent)
        return from_agent;
    static const char *const usual[] = {"id_ed25519", "id_ed25519_sk", "id_rsa", "id_ecdsa",
                                        "id_ecdsa_sk"};
    for (gsize i = 0; i < G_N_ELEMENTS(usual); i++) {
        g_autofree char *path = g_build_filename(g_get_home_dir(), ".ssh", usual[i], NULL);
        if (g_file_test(path, G_FILE_TEST_EXISTS))
            return g_steal_pointer(&path);
    }
    return NULL;
}

static char *answer_signature(const ObsAccount *account, const char *realm, GError **error)
{
    g_autoptr(Scratch) scratch = scratch_new(NULL, error);
    if (!scratch)
        return NULL;
    g_autofree char *key = find_key(account, scratch->path);
    if (!key) {
        error_set(error,
                  "%s wants an ssh key for user '%s' (Signature), and none was found; put 'sshkey' "
                  "in %s, or add the key to ssh-agent",
                  account->api, account->user, account->config_path);
        return NULL;
    }
    long now = (long)time(NULL);
    g_autofree char *text = g_strdup_printf("(created): %ld", now);
    /* With the text on its standard input, it would ask for a passphrase in a window. */
    const char *const *env = on_terminal() ? ARGV("SSH_ASKPASS_REQUIRE=never") : NULL;
    g_autoptr(ProcessResult) result =
        process_check(ARGV("ssh-keygen", "-q", "-Y", "sign", "-f", key, "-n", realm),
                      &(ProcessOptions){.env = env, .input = text, .may_prompt = TRUE}, error);
    if (!result) {
        g_prefix_error(error, "cannot sign in to %s as '%s': ", account->api, account->user);
        return NULL;
    }
    g_autofree char *armoured = capture("SIGNATURE-----([^-]*)-----END", result->out);
    g_autofree char *signature = text_replace(armoured ? armoured : "", "\n", "");
    return g_strdup_printf("Signature keyId=\"%s\",algorithm=\"ssh\",headers=\"(created)\","
                           "created=%ld,signature=\"%s\"",
                           account->user, now, signature);
}

static gboolean find_user(ObsAccount *account, GError **error)
{
    if (!obs_account_may_send_secrets(account))
        return error_set(error,
                         "%s wants a login, which plain http would expose; use https, or put "
                         "'allow_http = 1' under [%s] in %s",
                         account->api, account->api, account->config_path);
    progress_clear();
    if (!account->user && on_terminal())
        account->user = ask_user(account->api);
    if (!account->user)
        return error_set(error,
                         "%s wants a login, and no user is configured; set OSC_USERNAME and "
                         "OSC_PASSWORD, or put 'user' and 'pass' under [%s] in %s",
                         account->api, account->api, account->config_path);
    if (strpbrk(account->user, "\r\n\":"))
        return error_set(error, "the user for %s is not a valid name", account->api);
    return TRUE;
}

char *obs_login_answer(ObsAccount *account, const HttpReply *challenge, GError **error)
{
    g_autoptr(GPtrArray) headers = http_reply_headers(challenge, "WWW-Authenticate");
    g_autofree char *offer = strings_join(headers, ", ");
    g_autofree char *basic = *offer ? capture("(?:^|,)\\s*(basic)\\b", offer) : g_strdup("");
    g_autofree char *realm = capture("(?:^|,)\\s*signature\\b.*?realm=\"([^\"]*)\"", offer);
    if (!basic && !realm) {
        error_set(error, "%s offers only '%s'; ohpcgen logs in by Basic or Signature", account->api,
                  offer);
        return NULL;
    }
    if (!find_user(account, error))
        return NULL;
    if (basic && (find_password(account) || !realm))
        return answer_basic(account, error);
    gboolean key_is_a_guess = basic && !account->ssh_key;
    char *signature = answer_signature(account, realm, key_is_a_guess ? NULL : error);
    return signature || !key_is_a_guess ? signature : answer_basic(account, error);
}
