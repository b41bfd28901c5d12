#include "util/url.h"

static void test_logins(void)
{
    static const struct {
        const char *url;
        const char *shown;
        gboolean is_clear;
    } cases[] = {
        {"http://me:pw@example.org/r", "http://example.org/r", TRUE},
        {"http://token@obs/r", "http://obs/r", TRUE},
        {"http://me@example.org:p@w@obs:82/r", "http://obs:82/r", TRUE},
        {"http://me:pw@example.org/tool@1.0/x", "http://example.org/tool@1.0/x", TRUE},
        {"http://127.0.0.1:82/a@b/r", "http://127.0.0.1:82/a@b/r", TRUE},
        {"http://[::1]:82/r?by=me@example.org", "http://[::1]:82/r?by=me@example.org", TRUE},
        {"https://mirror/@scope/x", "https://mirror/@scope/x", TRUE},
        {"file:///srv/a:b@c", "file:///srv/a:b@c", TRUE},
        {"http://me:p/w@example.org/r", "http://example.org/r", FALSE},
        {"http://me:/pw@example.org/a@b", "http://example.org/a@b", FALSE},
        {"http://me:12/34@example.org/r", "http://example.org/r", FALSE},
        {"http://me:p@s/s@w/d@example.org/r", "http://example.org/r", FALSE},
        {"http://jane.doe:p?w#d@obs/r", "http://obs/r", FALSE},
        {"me:p/w@example.org/r", "example.org/r", FALSE},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *shown = url_for_display(cases[i].url);
        g_assert_cmpstr(shown, ==, cases[i].shown);
        g_assert_cmpint(url_login_is_clear(cases[i].url), ==, cases[i].is_clear);
    }
}

static void test_messages(void)
{
    char text[] = "'http://a:1/x','ftp://me:p/w@b/y' or http://c:2/ by me@example.org";
    g_assert_cmpstr(urls_hide_logins(text), ==,
                    "'http://a:1/x','ftp://b/y' or http://c:2/ by me@example.org");
}

static void test_tokens(void)
{
    char text[] =
        "http://me:pw@a/x?ref=1&private_token=abcdef&sig=a#/x.tgz, 'http://b/?auth=abcd': "
        "http://c/r?0123456789012345678901234567890123456789012345678901234567890123: no";
    const char *shown = "http://a/x?ref=1&private_token=***&sig=*#/x.tgz, 'http://b/?auth=***': "
                        "http://c/r?***: no";
    g_assert_cmpstr(urls_hide_logins(text), ==, shown);
    g_assert_cmpstr(urls_hide_logins(text), ==, shown);
}

static void test_secrets(void)
{
    g_assert_true(url_holds_secret("https://token@example.org/x"));
    g_assert_true(url_holds_secret("ftp://me:pw@example.org/x"));
    g_assert_true(url_holds_secret("https://example.org/x?access_token=abcd"));
    g_assert_false(url_holds_secret("https://example.org/x@1.0?p=x.git;a=snapshot&author=me"));
    g_assert_false(url_holds_secret("ftp://anonymous:me@example.org/x"));
    g_assert_false(url_holds_secret("ssh://git@example.org/x"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/url/logins", test_logins);
    g_test_add_func("/url/messages", test_messages);
    g_test_add_func("/url/tokens", test_tokens);
    g_test_add_func("/url/secrets", test_secrets);
    return g_test_run();
}
