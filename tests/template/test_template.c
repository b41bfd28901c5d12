#include "template/template.h"

static char *read_template(const char *name, gconstpointer main_text, G_GNUC_UNUSED GError **error)
{
    return g_strdup(g_str_equal(name, "main") ? main_text : "<{{word}}>\n");
}

/* The expansion, or the error's message. */
static void assert_gives(const char *text, const char *expected)
{
    g_autoptr(json_t) values = json_loads(
        "{\"word\": \"a>=b\", \"yes\": true, \"no\": false, \"none\": [], \"file\": \"other\","
        " \"list\": [\"x\", {\"verbatim\": \"%else\"}, \"y\"], \"map\": {\"number\": 7}}",
        0, NULL);
    g_autoptr(GError) error = NULL;
    g_autofree char *result =
        template_expand("main", values, read_template, text, NULL, NULL, &error);
    g_assert_cmpstr(result ? result : error->message, ==, expected);
}

static void test_values(void)
{
    assert_gives("{{word}} {{ map.number }}", "a>=b 7");
    assert_gives("%{{{word}}} ${#x} }}", "%{a>=b} ${#x} }}");
}

static void test_sections(void)
{
    assert_gives("{{#list}}\n- {{.}}\n{{/list}}\n", "- x\n%else\n- y\n");
    assert_gives("{{*list}}{{*yes}}{{.}} {{word}}\n{{*no}}never\nend",
                 "x a>=b\n%else\ny a>=b\nend");
    assert_gives("{{^none}}a{{/none}}{{^yes}}b{{/yes}}{{#map}}{{number}}{{/map}}", "a7");
}

static void test_sections_on_demand(void)
{
    assert_gives("{{?a}}%global a 1\n{{?b}}%global b 1\n%{?a} %bb", "%global a 1\n%{?a} %bb");
    assert_gives("{{?a}}%global a 1\n{{?b c}}%global b %a\n${c}",
                 "%global a 1\n%global b %a\n${c}");
    assert_gives("{{?a}}\n%global a %{?a}\n{{/a}}\nend", "end");
}

static void test_includes(void)
{
    assert_gives("{{! gone }}\n{{> other}}\n{{>*file}}\n", "<a>=b>\n<a>=b>\n");
}

static void test_mistakes(void)
{
    assert_gives("\n{{wrod}}",
                 "templates/main:2: error: unknown name 'wrod'; did you mean 'word'?");
    assert_gives("{{list}}", "templates/main:1: error: 'list' is not text");
    assert_gives("{{word\n}}", "templates/main:1: error: '{{' has no '}}' on its line");
    assert_gives("{{#yes}}\n\n", "templates/main:1: error: the section 'yes' has no '{{/yes}}'");
    assert_gives("{{*yes}}{{#no}}\n{{/no}}",
                 "templates/main:1: error: the section 'no' has no '{{/no}}'");
    assert_gives("{{*yes}}{{/yes}}", "templates/main:1: error: '{{/yes}}' ends no open section");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/template/values", test_values);
    g_test_add_func("/template/sections", test_sections);
    g_test_add_func("/template/sections-on-demand", test_sections_on_demand);
    g_test_add_func("/template/includes", test_includes);
    g_test_add_func("/template/mistakes", test_mistakes);
    return g_test_run();
}
