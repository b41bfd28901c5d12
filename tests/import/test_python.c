#include <string.h>

#include "import/easyconfig/constants.h"
#include "import/easyconfig/python.h"
#include "util/file.h"
#include "util/paths.h"

static gboolean agree(json_t *ours, json_t *real)
{
    json_t *set = json_object_size(real) == 1 ? json_object_get(real, "") : NULL;
    if (set && json_is_array(ours)) {
        gsize found = 0;
        for (gsize i = 0; i < json_array_size(ours); i++)
            for (gsize j = 0; j < json_array_size(set); j++)
                found += json_equal(json_array_get(ours, i), json_array_get(set, j));
        return found == json_array_size(ours) && found == json_array_size(set);
    }
    if (json_typeof(ours) != json_typeof(real) || json_array_size(ours) != json_array_size(real) ||
        json_object_size(ours) != json_object_size(real))
        return FALSE;
    for (gsize i = 0; i < json_array_size(ours); i++)
        if (!agree(json_array_get(ours, i), json_array_get(real, i)))
            return FALSE;
    for (void *at = json_object_iter(ours); at; at = json_object_iter_next(ours, at)) {
        json_t *other = json_object_get(real, json_object_iter_key(at));
        if (!other || !agree(json_object_iter_value(at), other))
            return FALSE;
    }
    return json_is_array(ours) || json_is_object(ours) || json_equal(ours, real);
}

/* Returns the share of those that Python reads which we read too. */
static double compare_with_python(const char *folder, const char *arch)
{
    g_autofree char *tool =
        g_build_filename(paths_get_data_dir(), "tests/import/real-python", NULL);
    g_autofree char *output = NULL;
    int status = 0;
    g_assert_true(g_spawn_sync(NULL, (char *[]){tool, (char *)folder, (char *)arch, NULL}, NULL, 0,
                               NULL, NULL, &output, NULL, &status, NULL));
    g_assert_cmpint(status, ==, 0);
    g_autoptr(json_t) constants = easyconfig_constants_new(arch);
    guint all = 0, read = 0;
    for (char *rest = output, *line = NULL; *(line = strsep(&rest, "\n"));) {
        g_autoptr(json_t) real = json_loads(line, 0, NULL);
        json_t *values = json_object_get(real, "values");
        const char *path = json_string_value(json_object_get(real, "path"));
        g_autofree char *text = file_read_text(path, MIB, NULL);
        g_autoptr(GError) error = NULL;
        g_autoptr(PythonVariables) ours = python_read(path, text, constants, &error);
        all += values != NULL;
        read += ours != NULL;
        if (ours && !(values && agree(ours->values, values)))
            g_test_message("not as Python has it: %s", path), g_test_fail();
        else if (!ours && values)
            g_test_message("%s", error->message);
    }
    g_test_message("%s: %u read, of %u that Python reads", arch, read, all);
    g_assert_cmpuint(all, >, 0);
    return (double)read / all;
}

static void test_samples(void)
{
    g_autofree char *folder =
        g_build_filename(paths_get_data_dir(), "tests/data/easyconfigs", NULL);
    g_assert_cmpfloat(compare_with_python(folder, "x86_64"), ==, 1);
    g_assert_cmpfloat(compare_with_python(folder, "aarch64"), ==, 1);
}

static void test_upstream(void)
{
    if (!g_getenv("EASYCONFIGS") || !g_getenv("EASYBUILD_FRAMEWORK")) {
        g_test_skip("EASYCONFIGS and EASYBUILD_FRAMEWORK do not name checkouts");
        return;
    }
    g_assert_cmpfloat(compare_with_python(g_getenv("EASYCONFIGS"), "x86_64"), >=, 0.97);
    g_assert_cmpfloat(compare_with_python(g_getenv("EASYCONFIGS"), "aarch64"), >=, 0.97);
}

static void assert_refused(const char *text, const char *message)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PythonVariables) variables = python_read("a.eb", text, NULL, &error);
    g_assert_null(variables);
    if (!strstr(error->message, message))
        g_error("for %.200s\nexpected: %s\ngot: %s", text, message, error->message);
}

static void test_refusals(void)
{
    static const char *const cases[][2] = {
        {"a = 1\nimport os", "a.eb:2: error: 'import' is outside the part of Python"},
        {"a = '''\n\n'''\ndef f(): pass", "a.eb:4: error: 'def' is outside"},
        {"a = [\n1,\nopen('f')]", "a.eb:3: error: this call of open() is outside"},
        {"a = ''.__class__", "an attribute is outside"},
        {"a = 'x'.title()", "this call of title() on a string is outside"},
        {"a = 1 / 2", "'/' is outside"},
        {"a = 'ab'[::-1]", "a slice with a step is outside"},
        {"a = f'{1:3}'", "a format or a conversion in an f-string is outside"},
        {"a = '%5s' % 1", "a format other than"},
        {"a = '%s' % [1]", "making text of a list is outside"},
        {"a = '%s%s' % 1", "'%' has no value for '%s'"},
        {"a = '%(name)s %s' % 'x'", "'%' has no value for '%(name)s'"},
        {"a = '%s' % (1, 2)", "more values than"},
        {"a = 1 < 2 < 3", "expected the end of the line before '<'"},
        {"\na = [1,\n2\n", "a.eb:2: error: this '[' is not closed"},
        {"a = 'x\nb = 1", "a.eb:1: error: this string is not closed"},
        {"a = '\\0'", "no character that text can hold"},
        {"a = 1\n b = 2", "a.eb:2: error: this line's indentation"},
        {"if 1:\n\ta = 1", "a.eb:2: error: indenting with a tab"},
        {"if 1:\na = 1", "expected an indented line"},
        {"a = 1\nb = OS_NAME", "a.eb:2: error: 'OS_NAME' is not defined"},
        {"a = 'x' + 1", "'+' cannot stand between a string and an int"},
        {"a = {'x': 1}['y']", "there is no key 'y'"},
        {"a, b = [1]", "2 names cannot take 1 values"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_refused(cases[i][0], cases[i][1]);
}

static void test_limits(void)
{
    static const char *const cases[][2] = {
        {"a = 'x' * 999999999999", "past the limit of 1000000 steps or 32 MiB"},
        {"a = 'x'\nfor i in 'y' * 99: a += a", "past the limit of 1000000 steps"},
        {"a = [1]\nfor i in a: a.append(i)", "a.eb:2: error: past the limit of 1000000 steps"},
        {"a = 'x' * 9999\nb = a.replace('x', a)", "past the limit of 1000000 steps"},
        {"a = []\na.append(a)", "a.eb:1: error: past the limit of 64 levels"},
        {"a = []\na.append(a)\nb = a == a", "past the limit of 500 levels"},
        {"a = []\nfor i in 'y' * 40: a = [a, a]", "past the limit of 50000 values"},
        {"a = ['x' * 9999] * 999", "past the limit of 50000 values or 2 MiB"},
        {"a = 'x' * 70000", "a string is past the limit of 64 KiB"},
        {"a = 999999999999999 * 999999999999999", "a number beyond 64 bits"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_refused(cases[i][0], cases[i][1]);
    static const char *const chains[][3] = {
        {"(", "1", ")"}, {"1 + ", "1", ""}, {"1 if 0 else ", "1", ""}, {"", "'a'", "[0]"}};
    for (gsize i = 0; i < G_N_ELEMENTS(chains); i++) {
        g_autoptr(GString) text = g_string_new(chains[i][1]);
        for (int n = 0; n < 20000; n++)
            g_string_append(g_string_prepend(text, chains[i][0]), chains[i][2]);
        assert_refused(text->str, "levels of nesting");
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/python/samples", test_samples);
    g_test_add_func("/python/upstream", test_upstream);
    g_test_add_func("/python/refusals", test_refusals);
    g_test_add_func("/python/limits", test_limits);
    return g_test_run();
}
