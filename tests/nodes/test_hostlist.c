#include "nodes/hostlist.h"
#include "util/text.h"

static int compare(gconstpointer a, gconstpointer b)
{
    return host_compare(*(char *const *)a, *(char *const *)b);
}

static GPtrArray *expand_sorted(const char *list)
{
    GPtrArray *names = *list ? hostlist_expand(list, NULL) : strings_new();
    g_assert_nonnull(names);
    g_ptr_array_sort(names, compare);
    return names;
}

static void test_folding(void)
{
    static const char *const cases[][2] = {
        {"lean2,lean1", "lean[1-2]"},
        {"n10,n9,n1,login", "login,n[1,9-10]"},
        {"cn008,cn009,cn010,cn012", "cn[008-010,012]"},
        {"n9,n010,n09,n10", "n[9,09-10,010]"},
        {"n99,n100", "n[99-100]"},
        {"r1-n01,r1-n02,r2-n01,r2-n02,r3-n01", "r[1-2]-n[01-02],r3-n01"},
        {"c[1-2]r[1,3]n[1-4]", "c1r[1,3]n[1-4],c2r[1,3]n[1-4]"},
        {"n[1-2]-ib", "n1-ib,n2-ib"},
        {"n12345678901,n12345678902", "n12345678901,n12345678902"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GPtrArray) names = expand_sorted(cases[i][0]);
        g_autoptr(HostIndex) index = host_index_new(names);
        g_autoptr(GArray) none = g_array_new(FALSE, FALSE, sizeof(guint));
        g_autofree char *list = host_index_list_others(index, none);
        g_assert_cmpstr(list, ==, cases[i][1]);
    }
}

static void check_names(const char *list, const GPtrArray *expected)
{
    g_autoptr(GPtrArray) names = expand_sorted(list);
    g_autofree char *found = strings_join(names, " ");
    g_autofree char *wanted = strings_join(expected, " ");
    g_assert_cmpstr(found, ==, wanted);
}

static void test_any_subset_comes_back(void)
{
    g_autoptr(GPtrArray) names =
        expand_sorted("n[0-12,00-09,098-101],n,r[8-11,08-09]n[1-3],r[1-2]-ib,[1-3],a.b[1-2]");
    g_autoptr(HostIndex) index = host_index_new(names);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 2000; round++) {
        g_autoptr(GArray) members = g_array_new(FALSE, FALSE, sizeof(guint));
        g_autoptr(GPtrArray) inside = g_ptr_array_new();
        g_autoptr(GPtrArray) outside = g_ptr_array_new();
        for (guint i = 0; i < names->len; i++) {
            gboolean chosen = g_rand_int_range(random, 0, 10) < round % 11;
            g_ptr_array_add(chosen ? inside : outside, names->pdata[i]);
            g_array_append_vals(members, &i, chosen);
        }
        g_autofree char *list = host_index_list(index, members);
        g_autofree char *others = host_index_list_others(index, members);
        check_names(list, inside);
        check_names(others, outside);
    }
}

static void test_refusals(void)
{
    static const char *const lists[] = {"",     "n[", "n[]", "n[3-1]",  "n[1,]",
                                        "n[a]", "n]", "a;b", "n[1-[2]]"};
    for (gsize i = 0; i < G_N_ELEMENTS(lists); i++)
        g_assert_null(hostlist_expand(lists[i], NULL));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/hostlist/folding", test_folding);
    g_test_add_func("/hostlist/any-subset-comes-back", test_any_subset_comes_back);
    g_test_add_func("/hostlist/refusals", test_refusals);
    return g_test_run();
}
