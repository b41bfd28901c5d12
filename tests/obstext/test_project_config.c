#include "obstext/project_config.h"
#include "util/file.h"
#include "util/process.h"
#include "util/text.h"

#define SHIPPED_CONFIGS "/usr/lib/obs-build/configs"

static void assert_list(const GPtrArray *list, const char *expected)
{
    g_autofree char *text = strings_join(list, "|");
    g_assert_cmpstr(text, ==, expected);
}

static void test_conditions(void)
{
    static const struct {
        const char *expression;
        gboolean holds;
    } cases[] = {
        {"0%{?suse_version} >= 1500", TRUE},
        {"0%{?rhel}", FALSE},
        {"!0%{?rhel} && %suse_version < 1600", TRUE},
        {"1 || 0 && 0", FALSE},
        {"010 == 10", TRUE},
        {"2 + 3 * 4 == 14", TRUE},
        {"\"%_target_cpu\" == \"aarch64\"", TRUE},
        {"\"%{?unset}\"", FALSE},
        {"v\"1.10\" > v\"1.9\"", TRUE},
        {"%[1 ? 0 : 1]", FALSE},
        {"%{with a} && %{without b} && %{undefined c}", TRUE},
        {"%{twice 2} == 4", TRUE},
        {"0%{!?unset:%{?suse_version:1}}", TRUE},
    };
    g_autoptr(GPtrArray) macros = g_ptr_array_new();
    g_ptr_array_add(macros, "suse_version 1500");
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = g_strconcat("%bcond_without a\n%define twice() (%1 * 2)\n%if ",
                                            cases[i].expression, "\nKeep: x\n%endif\n", NULL);
        g_autoptr(ProjectConfig) config = project_config_parse("c", text, "aarch64", macros, NULL);
        g_test_message("%s", cases[i].expression);
        g_assert_cmpuint(config->keep->len, ==, cases[i].holds);
    }
}

static void test_macros(void)
{
    g_autoptr(ProjectConfig) config = project_config_parse(
        "c",
        "%define private 1\nMacros:\n%dropped 1\n:Macros\nmacros: \n!\n%a %{b} 1\n# %no 1\n"
        "%two first \\\n  second\n%lua %{lua:\nprint(1)\n}\n%empty\n:Macros\n"
        "%if 0\nMacros:\n%skipped 1\n:Macros\n%endif\nPrefer: x\nMacros:\n%last(n) 2\n",
        "x86_64", NULL, NULL);
    assert_list(config->macros, "a %{b} 1|two first \\\nsecond|lua %{lua:\nprint(1)\n}|last(n) 2");
    assert_list(config->prefer, "x");
}

/* A user cannot mend the configs of the projects on the path. */
static void test_joined(void)
{
    g_autoptr(ProjectConfig) config = project_config_parse(
        "c",
        "%define _project P\n\n### from A\n%define _repository r\nPrefer: a b\n%endif\n"
        "### from P\n%if \"%_repository\" == \"r\"\nPrefer: !a c\n",
        "x86_64", NULL, NULL);
    assert_list(config->prefer, "b|c");
}

static void append_mapping(GString *text, GHashTable *mapping)
{
    g_autoptr(GList) keys = g_list_sort(g_hash_table_get_keys(mapping), (GCompareFunc)g_strcmp0);
    for (const GList *key = keys; key; key = key->next) {
        g_autofree char *values = strings_join(g_hash_table_lookup(mapping, key->data), " ");
        g_string_append_printf(text, "%s: %s\n", (const char *)key->data, values);
    }
}

static void test_as_obs_build(gconstpointer name)
{
    static const char script[] =
        "$c = Build::read_config('x86_64', shift);"
        "print qq(@{$c->{$_}}\\n) for qw(prefer ignore conflict expandflags);"
        "delete $c->{substitute}{'system-packages:repo-creation'};"
        "for $m (@$c{qw(substitute fileprovides)}) { print qq($_: @{$m->{$_}}\\n) for sort keys "
        "%$m }";
    g_autoptr(GError) error = NULL;
    g_autofree char *path = g_build_filename(SHIPPED_CONFIGS, name, NULL);
    g_autoptr(ProcessResult) theirs = process_check(
        ARGV("perl", "-I/usr/lib/obs-build", "-MBuild=:rpm", "-e", script, path), NULL, &error);
    g_assert_no_error(error);
    g_autofree char *text = file_read_text(path, PROJECT_CONFIG_MAX_BYTES, &error);
    g_autoptr(ProjectConfig) config = project_config_parse(path, text, "x86_64", NULL, &error);
    g_assert_no_error(error);

    g_autoptr(GString) ours = g_string_new(NULL);
    const GPtrArray *lists[] = {config->prefer, config->ignore, config->conflict,
                                config->expand_flags};
    for (gsize i = 0; i < G_N_ELEMENTS(lists); i++) {
        g_autofree char *words = strings_join(lists[i], " ");
        g_string_append_printf(ours, "%s\n", words);
    }
    g_hash_table_remove(config->substitutes, "system-packages:repo-creation");
    append_mapping(ours, config->substitutes);
    append_mapping(ours, config->file_provides);
    g_assert_cmpuint(config->prefer->len, >, 100);
    g_assert_cmpstr(ours->str, ==, theirs->out);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/project-config/conditions", test_conditions);
    g_test_add_func("/project-config/macros", test_macros);
    g_test_add_func("/project-config/joined", test_joined);
    g_test_add_data_func("/project-config/leap", "sl15.5.conf", test_as_obs_build);
    g_test_add_data_func("/project-config/sle", "sle15.3.conf", test_as_obs_build);
    g_test_add_data_func("/project-config/tumbleweed", "sl13.3.conf", test_as_obs_build);
    return g_test_run();
}
