#include "document/ini.h"
#include "net/settings.h"
#include "obs/client.h"
#include "obs/config_block.h"
#include "util/text.h"

static void test_ini(void)
{
    g_autoptr(GPtrArray) sections =
        ini_parse_text("f",
                       "[https://api.obs.a-rather-long-host-name.hpc.example.org:8443]\n"
                       "Pass: a ;b=#c\n# no\nurls =\n  one\n\ttwo\n[b]\n  x=1\n  x=2\n",
                       NULL);
    const IniSection *server =
        ini_find_section(sections, "https://api.obs.a-rather-long-host-name.hpc.example.org:8443");
    g_assert_cmpstr(ini_get(server, "pass", NULL), ==, "a ;b=#c");
    g_assert_cmpstr(ini_get(server, "urls", NULL), ==, "one\ntwo");
    g_assert_cmpstr(ini_get(ini_find_section(sections, "b"), "x", NULL), ==, "2");
}

static void test_addresses(void)
{
    g_autofree char *shown = url_for_display("https://user1:p@ss@example.org/a@b");
    g_assert_cmpstr(shown, ==, "https://example.org/a@b");
    g_assert_true(url_same_origin("https://Example.org", "https://example.org:443/x"));
    g_assert_false(url_same_origin("https://example.org", "http://example.org"));
    g_assert_false(url_same_origin("https://example.org", "https://example.org@example.net"));
    g_autofree char *route = obs_route("/source/%s/%s?c=%s", "a:b", "c++ ?/", "x&y");
    g_assert_cmpstr(route, ==, "/source/a:b/c%2B%2B%20%3F%2F?c=x%26y");
}

static void test_config_block(void)
{
    g_autoptr(GString) config = g_string_new("# BEGIN ohpcgen A\nPrefer: theirs");
    g_assert_true(obs_config_set_block(config, "A", "Prefer: a"));
    g_assert_true(obs_config_set_block(config, "AB", "Prefer: b"));
    g_autofree char *first = g_strdup(config->str);
    g_assert_true(obs_config_set_block(config, "A", "Prefer: a\n"));
    g_assert_cmpstr(config->str, ==, first);
    g_string_replace(config, "Prefer: b", "Prefer: edited", 0);
    g_assert_false(obs_config_set_block(config, "AB", ""));
    g_assert_true(obs_config_set_block(config, "A", ""));
    g_assert_cmpstr(config->str, ==, "# BEGIN ohpcgen A\nPrefer: theirs\n");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/obs/ini", test_ini);
    g_test_add_func("/obs/addresses", test_addresses);
    g_test_add_func("/obs/config-block", test_config_block);
    return g_test_run();
}
