#include "description/sources.h"

static void test_for_rpm(void)
{
    static const char *const cases[][2] = {
        {"8.10", "8.10"},           {"1.5.0rc1", "1.5.0~rc1"},     {"1.5.0-rc1", "1.5.0~rc1"},
        {"2.0.RC2", "2.0~RC2"},     {"3.1_beta.2", "3.1~beta.2"},  {"4.0b2", "4.0~b2"},
        {"1.0.dev0", "1.0~dev0"},   {"1.5.0~rc1", "1.5.0~rc1"},    {"1.7.7l", "1.7.7l"},
        {"1.0.2a", "1.0.2a"},       {"2.3.7-1", "2.3.7.1"},        {"1.2p1", "1.2p1"},
        {"1.0.post1", "1.0.post1"}, {"2.0preview", "2.0~preview"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *version = version_for_rpm(cases[i][0]);
        g_assert_cmpstr(version, ==, cases[i][1]);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/version/for-rpm", test_for_rpm);
    return g_test_run();
}
