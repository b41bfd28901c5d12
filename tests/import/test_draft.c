#include "document/document.h"
#include "import/draft.h"

static void test_style(void)
{
    g_autoptr(Draft) draft = draft_new();
    draft_add_text(draft, "tests", "a\n\n  b \n");
    draft_set(draft, "variants", json_pack("{s{ssss}s{}}", "b", "level", "mpi", "name", "c", "a"));
    draft_add_text(draft, "build.args", "--with-x={{prefix}}");
    draft_add(draft, "build.args", json_pack("{s[ss]ss}", "then", "-a", "-b", "if", "suse"));
    draft_add(draft, "build.args", json_pack("{sssss[]}", "then", "%{x}", "why", "So.", "else"));
    draft_set_text(draft, "build.system", "cmake");
    draft_add(draft, "sources", json_pack("{ssss}", "sha256", "00", "url", "https://e.org/a.tgz"));
    draft_set(draft, "requires", json_pack("[ss]", "a", "b"));
    draft_set(draft, "uses", json_array());
    draft_set_text(draft, "name", "greet");
    draft_set_text(draft, "suffix", NULL);
    draft_fixme(draft, "uses", "one\ntwo");
    draft_fixme(draft, NULL, "all");
    draft_fixme(draft, NULL, "all");
    g_autofree char *text = draft_print(draft);
    g_assert_cmpstr(text, ==,
                    "# FIXME: all\n"
                    "name: greet\n"
                    "sources:\n"
                    "  - url: https://e.org/a.tgz\n"
                    "    sha256: 00\n"
                    "# FIXME: one\n"
                    "#   two\n"
                    "requires: [a, b]\n"
                    "build:\n"
                    "  system: cmake\n"
                    "  args:\n"
                    "    - --with-x={{prefix}}\n"
                    "    - {if: suse, then: [-a, -b]}\n"
                    "    - why: So.\n"
                    "      then: \"%{x}\"\n"
                    "tests: |\n"
                    "  a\n"
                    "\n"
                    "    b\n"
                    "variants:\n"
                    "  b: {name: c, level: mpi}\n"
                    "  a: {}\n");
}

static void assert_comes_back(const char *text)
{
    g_autoptr(Draft) draft = draft_new();
    draft_set(draft, "build",
              json_pack("{sss[ss]s[{ss}{s[ss]}]}", "dir", text, "args", text, text, "env", "then",
                        text, "then", text, text));
    draft_set_text(draft, "summary", text);
    draft_fixme(draft, "build", "%s", text);
    g_autofree char *yaml = draft_print(draft);
    g_autoptr(Findings) findings = findings_new();
    g_autoptr(Node) tree = document_parse("draft.yaml", yaml, findings);
    g_autoptr(json_t) read = tree ? node_to_json(tree) : NULL;
    if (!findings_check(findings, NULL) || !json_equal(read, draft->keys))
        g_error("not read back as it was written:\n%s", yaml);
}

static void test_text_stays_text(void)
{
    static const char *const pieces[] = {
        "",  "a", " ", "-", "?", ":", "#", ",",  "[",  "]",  "{",    "}", "&",        "*",
        "!", "|", ">", "'", "%", "@", "`", "\"", "\\", "\t", "\x01", "é", "\xc2\x85", "\u2028"};
    const gsize count = G_N_ELEMENTS(pieces);
    for (gsize i = 0; i < count * count * count; i++) {
        g_autofree char *text = g_strconcat(pieces[i % count], pieces[i / count % count],
                                            pieces[i / count / count], NULL);
        assert_comes_back(text);
    }
    static const char *const longer[] = {"a\n",    " a\nb\n", "\ta\n", "\n a\n", "a\n# b\n---\n",
                                         "a\\ \n", "a\r\nb",  "\n",    "---",    "a\n\n\tb\n"};
    for (gsize i = 0; i < G_N_ELEMENTS(longer); i++)
        assert_comes_back(longer[i]);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/draft/style", test_style);
    g_test_add_func("/draft/text-stays-text", test_text_stays_text);
    return g_test_run();
}
