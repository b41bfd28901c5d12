/* What only the driver can ask of a Resolver: the workspace's packages, and the queries. */
#include "repo/prepare.h"
#include "resolve/reach.h"
#include "util/process.h"
#include "util/scratch.h"
#include "util/text.h"

static const char published[] =
    "lib 1-1; provides lib = 1-1; provides libx.so.1; provides pkgconfig(x) = 1; provides old\n"
    "app 1-1; provides app = 1-1; requires libx.so.1; requires /bin/sh\n"
    "pinned 1-1; provides pinned = 1-1; requires lib = 1-1\n"
    "bash 4-1; provides bash = 4-1; file /bin/sh\n"
    "bash 5-1; provides bash = 5-1; file /bin/sh; file /bin/bash\n"
    "other 1-1; provides other = 1-1; provides bash = 9\n"
    "unrelated 1-1; provides unrelated = 1-1\n";

typedef struct {
    Scratch *scratch;
    GPtrArray *repositories;
    Resolver *resolver;
} Fixture;

static void set_up(Fixture *fixture, gconstpointer uses_solver)
{
    g_autoptr(GError) error = NULL;
    fixture->scratch = scratch_new(NULL, &error);
    G_GNUC_UNUSED g_autoptr(ProcessResult) made =
        process_check(ARGV("tests/lib/make-rpmmd", fixture->scratch->path),
                      &(ProcessOptions){.input = published}, &error);
    g_assert_no_error(error);
    Repository *repository = repository_new("oss", NULL);
    fixture->repositories = g_ptr_array_new_with_free_func((GDestroyNotify)repository_free);
    g_ptr_array_add(fixture->repositories, repository);
    repository_add_address(repository, fixture->scratch->path, "/", &error);
    repositories_prepare(fixture->repositories, &(RepositoryOptions){TRUE, TRUE, 1}, &error);
    g_assert_no_error(error);
    ResolverOptions options = {"x86_64", fixture->repositories, GPOINTER_TO_INT(uses_solver)};
    fixture->resolver = resolver_new(&options);
}

static void tear_down(Fixture *fixture, G_GNUC_UNUSED gconstpointer data)
{
    resolver_free(fixture->resolver);
    g_ptr_array_unref(fixture->repositories);
    scratch_free(fixture->scratch);
}

static GPtrArray *split(const char *text)
{
    g_auto(GStrv) words = g_strsplit(text, ",", -1);
    GPtrArray *list = strings_new();
    for (char **word = words; *word; word++)
        g_ptr_array_add(list, g_strdup(*word));
    return list;
}

static const Binary *put(Fixture *fixture, const char *name, const char *evr, const char *needs)
{
    g_autoptr(GPtrArray) list = split(needs);
    LocalPackage package = {name, evr, "x86_64", .requires = list, .owner = fixture};
    return resolver_put_package(fixture->resolver, &package);
}

static Resolution *build(Fixture *fixture, const char *needs)
{
    g_autoptr(GPtrArray) list = split(needs);
    return resolver_build_root(fixture->resolver, &(BuildRequest){list}, NULL);
}

static Resolution *install(Fixture *fixture, const Binary *binary)
{
    g_autoptr(GPtrArray) list = g_ptr_array_new();
    g_ptr_array_add(list, (gpointer)binary);
    return resolver_install(fixture->resolver, list, NULL);
}

static void assert_explains(const Resolution *resolution, guint index, const char *expected)
{
    g_assert_cmpuint(resolution->findings->len, >, index);
    const Finding *finding = resolution->findings->pdata[index];
    g_autofree char *text =
        g_strdelimit(g_strjoin("|fix: ", finding->message, finding->fix, NULL), "\n", '|');
    g_assert_cmpstr(text, ==, expected);
}

/* Takes `binaries`. */
static void assert_lists(GPtrArray *binaries, const char *expected)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < binaries->len; i++) {
        const Binary *binary = binaries->pdata[i];
        g_string_append_printf(text, "%s-%s ", binary->name, binary->evr);
    }
    g_ptr_array_unref(binaries);
    g_assert_cmpstr(g_strchomp(text->str), ==, expected);
}

static void test_replacing(Fixture *fixture, G_GNUC_UNUSED gconstpointer data)
{
    const Binary *first = put(fixture, "mine", "1-1", "gone");
    g_autoptr(Resolution) broken = build(fixture, "mine");
    g_assert_false(broken->ok);

    const Binary *second = put(fixture, "mine", "2-1", "bash");
    g_autoptr(Resolution) mended = build(fixture, "mine >= 2,bash < 9");
    g_assert_true(mended->ok);
    g_assert_true(resolution_find_provider(mended, "mine") == second);
    g_assert_true(second->owner == fixture);
    g_assert_cmpstr(resolution_find_provider(mended, "bash")->evr, ==, "5-1");
    g_assert_null(resolution_find_provider(mended, "bash >= 6"));
    g_assert_cmpstr(first->evr, ==, "1-1");

    resolver_remove_package(fixture->resolver, "mine");
    g_autoptr(Resolution) removed = build(fixture, "mine");
    g_assert_false(removed->ok);
}

static void test_hiding(Fixture *fixture, G_GNUC_UNUSED gconstpointer data)
{
    g_autoptr(Resolution) before = build(fixture, "pinned,old");
    g_assert_true(before->ok);
    put(fixture, "lib", "2-1", "");
    g_autoptr(Resolution) after = build(fixture, "pinned");
    assert_explains(after, 0,
                    "needs pinned|which needs lib = 1-1|but the workspace builds 2-1,|"
                    "which replaces 1-1 in 'oss'|fix: build pinned in the workspace too");
    g_autoptr(Resolution) dropped = build(fixture, "old");
    g_assert_false(dropped->ok);
}

static void test_sonames(Fixture *fixture, G_GNUC_UNUSED gconstpointer data)
{
    const Binary *lib = put(fixture, "lib", "2-1", "");
    g_autoptr(Resolution) root = build(fixture, "app,pkgconfig(x) >= 2");
    g_assert_true(root->ok);
    g_assert_true(resolution_find(root, "lib")->binary == lib);
    g_assert_cmpuint(root->findings->len, ==, 2);
    assert_explains(root, 1,
                    "needs app|which needs libx.so.1|"
                    "but only a build can show whether the workspace's lib provides it");
    g_autoptr(Resolution) unheard_of = build(fixture, "libx.so.2");
    g_assert_false(unheard_of->ok);
}

static void test_installing(Fixture *fixture, G_GNUC_UNUSED gconstpointer data)
{
    g_autoptr(Resolution) fine =
        install(fixture, put(fixture, "a", "1-1", "/bin/bash,rpmlib(X) <= 1,(app if bash)"));
    g_assert_true(fine->ok);
    g_assert_nonnull(resolution_find(fine, "lib"));
    g_autoptr(Resolution) lacking = install(fixture, put(fixture, "b", "1-1", "gone,/opt/x"));
    assert_explains(lacking, 0, "needs gone|but nothing in the workspace or 'oss' provides it");
    g_assert_cmpuint(lacking->findings->len, ==, 2);

    g_autoptr(GPtrArray) files = split("/opt/x");
    resolver_put_package(fixture->resolver, &(LocalPackage){"gone", "1", "noarch", .files = files});
    g_autoptr(Resolution) supplied = install(fixture, put(fixture, "b", "1-1", "gone,/opt/x"));
    g_assert_true(supplied->ok);
}

static void test_queries(Fixture *fixture, gconstpointer uses_solver)
{
    assert_lists(resolver_find_providers(fixture->resolver, "bash"),
                 uses_solver ? "bash-5-1 bash-4-1 other-1-1" : "bash-5-1 other-1-1");
    assert_lists(resolver_find_requirers(fixture->resolver, "libx.so.1"), "app-1-1");

    put(fixture, "mine", "1-1", "app");
    g_autoptr(GPtrArray) wanted = split("gone");
    g_autoptr(Reach) reach = resolver_reach(fixture->resolver, wanted, NULL);
    GPtrArray *binaries = g_ptr_array_new();
    for (guint i = 0; i < reach->packages->len; i++)
        g_ptr_array_add(binaries, (gpointer)((ReachedPackage *)reach->packages->pdata[i])->binary);
    assert_lists(binaries, "lib-1-1 app-1-1 bash-4-1 bash-5-1 other-1-1");
    g_assert_true(strings_contain(reach->names, "gone"));
    g_assert_false(strings_contain(reach->names, "unrelated"));
    g_autofree char *files =
        strings_join(((ReachedPackage *)reach->packages->pdata[3])->files, ",");
    g_assert_cmpstr(files, ==, "/bin/sh");
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*run)(Fixture *, gconstpointer);
    } tests[] = {{"replacing", test_replacing},
                 {"hiding", test_hiding},
                 {"sonames", test_sonames},
                 {"installing", test_installing},
                 {"queries", test_queries}};
    g_test_init(&argc, &argv, NULL);
    for (int uses_solver = 0; uses_solver <= 1; uses_solver++) {
        for (gsize i = 0; i < G_N_ELEMENTS(tests); i++) {
            g_autofree char *path =
                g_strdup_printf("/resolver/%s/%s", uses_solver ? "solver" : "obs", tests[i].name);
            g_test_add(path, Fixture, GINT_TO_POINTER(uses_solver), set_up, tests[i].run,
                       tear_down);
        }
    }
    return g_test_run();
}
