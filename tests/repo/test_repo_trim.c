#include <string.h>

#include "repo/trim.h"

static char *trim(const char *text, gsize size)
{
    /* With no NUL after it, so that a sanitizer sees any read past the end. */
    g_autofree char *piece = g_memdup2(text, size);
    return size ? g_strndup(piece, metadata_trim(piece, size)) : g_strdup("");
}

static void test_cases(void)
{
    static const char *const cases[][2] = {
        {"<a><summary lang=\"en\">x &lt; y > z</summary><b/>", "<a><b/>"},
        {"<description>one\ntwo\n</description>\n<a/>", "\n\n\n<a/>"},
        {"<time file=\"1\"/> <url/><size a=\"1\"></size><name>url</name>", " <name>url</name>"},
        {"<url></url>", " "},
        {"<time file=\"a/>b\"/><a/>", NULL},
        {"<description><![CDATA[</description>]]></description>", NULL},
        {"<urls>x</urls><rpm:vendor>v</rpm:vendor><rpm:entry name=\"url\"/><a/>", NULL},
        {"<url>x</name><a/>", NULL},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *result = trim(cases[i][0], strlen(cases[i][0]));
        g_assert_cmpstr(result, ==, cases[i][1] ? cases[i][1] : cases[i][0]);
    }
}

static void test_any_cut(void)
{
    const char *text = "<a>1</a><url>u</url><b c=\"d\"/><time t=\"1\"/><e>2</e>";
    for (gsize cut = 0; cut <= strlen(text); cut++) {
        g_autofree char *first = trim(text, cut);
        g_autofree char *second = trim(text + cut, strlen(text) - cut);
        g_autofree char *joined = g_strconcat(first, second, NULL);
        g_autofree char *result = trim(joined, strlen(joined));
        g_assert_cmpstr(result, ==, "<a>1</a><b c=\"d\"/><e>2</e>");
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/repo-trim/cases", test_cases);
    g_test_add_func("/repo-trim/any-cut", test_any_cut);
    return g_test_run();
}
