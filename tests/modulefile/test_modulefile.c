/* The modulefile reader: what it leaves undecided, its limits, and its agreement with Lmod and
 * Environment Modules. $OHPCGEN_MODULEFILES names another folder of *.tcl and *.lua to compare. */
#include <string.h>

#include "modulefile/read.h"
#include "util/scratch.h"
#include "util/text.h"

#define LMOD "/usr/share/lmod/lmod/libexec/lmod"

/* One line an action; "?" is undecided, and a leading "~" conditional. */
static char *describe(const char *text, ModulefileSyntax syntax)
{
    static const char *const kinds[] = {"prepend", "append", "setenv", "depends", "load", "try",
                                        "prereq",  "family", "test",   "refuse",  "skip"};
    g_autoptr(Modulefile) read = modulefile_read(text, syntax, NULL);
    g_autoptr(GPtrArray) lines = strings_new();
    for (guint i = 0; i < read->actions->len; i++) {
        const ModuleAction *action = read->actions->pdata[i];
        g_ptr_array_add(lines,
                        g_strdup_printf("%s%d %s %s", action->conditional ? "~" : "", action->line,
                                        kinds[action->kind], action->value ? action->value : "?"));
    }
    if (read->syntax_error)
        g_ptr_array_add(lines, g_strdup_printf("%d error", read->syntax_error_line));
    return strings_join(lines, "; ");
}

static void check_cases(const char *const cases[][2], ModulefileSyntax syntax)
{
    for (; cases[0][0]; cases++) {
        g_autofree char *found = describe(cases[0][0], syntax);
        g_test_message("%s", cases[0][0]);
        g_assert_cmpstr(found, ==, cases[0][1]);
    }
}

static void test_tcl(void)
{
    static const char *const cases[][2] = {
        {"setenv A $env(HOME)/x\r\nsetenv B \\\r\n b\r\n", "1 setenv ?; 2 setenv b"},
        {"set a 1\nif {$env(U)} {\nset a 2\nsetenv A $a\n}\nsetenv B $a",
         "~4 setenv 2; 6 setenv ?"},
        {"set a 1; source x; setenv A $a", "1 skip source; 1 setenv ?"},
        {"set a 1; proc p {} {setenv N 1}; setenv A $a; p; setenv B $a",
         "1 setenv 1; 1 skip p; 1 setenv ?"},
        {"set a 1; regsub x $env(U) y a; setenv A $a", "1 setenv ?"},
        {"set a 1; set b 2; while {$env(U)} {setenv A $a$b; setenv B $b; set a 3}",
         "~1 setenv ?; ~1 setenv 2"},
        {"foreach a {x y} {setenv A $a; break}; setenv B b", "~1 setenv ?; 1 setenv b"},
        {"if {$env(U)} continue; setenv A a", "~1 setenv a"},
        {"return; setenv A a", "~1 refuse Environment Modules takes 'return' for an error"},
        {"if {$env(U)} {error no}; setenv A a", "~1 refuse no; 1 setenv a"},
        {"if {1} {}\nelse {}", "2 error"},
        {"puts stderr why; break; setenv A a", "1 refuse why"},
        {"catch {error no}; setenv A a", "1 setenv a"},
        {"if {1.0 == 1} {setenv A a}", "~1 setenv a"},
        {"if {![is-loaded a]} {module load a b}", "1 load a; ~1 load b"},
        {"if {![is-loaded a] && $env(U)} {module load a}", "~1 load a"},
        {"prereq a b; prereq c; depends-on --optional d",
         "~1 prereq a; ~1 prereq b; 1 prereq c; 1 try d"},
        {"setenv A a; module load b; setenv C $env(A)", "1 setenv a; 1 load b; 1 setenv ?"},
        {"setenv A a\nsetenv B {b", "1 setenv a; 2 error"},
        {"setenv A \"a\"b", "1 error"},
        {"set a 1\nmodule-whatis \"$a $version\"", "2 error"},
        {"if {[info exists a] && $a} {setenv A $a}", "~1 setenv ?"},
        {"source x; setenv A $a$tcl_version", "1 skip source; 1 setenv ?"},
        {"if {0} {setenv B \"b}", ""},
        {NULL},
    };
    check_cases(cases, MODULEFILE_TCL);
}

static void test_lua(void)
{
    static const char *const cases[][2] = {
        {"setenv('A', os.getenv('HOME') or 'x')", "1 setenv ?"},
        {"local a = '1'\nif u then\na = '2'\nsetenv('A', a)\nend\nsetenv('B', a)",
         "~4 setenv 2; 6 setenv ?"},
        {"local a = '1' local function f() a = '2' end f() setenv('A', a)",
         "1 skip a function of its own; 1 setenv ?"},
        {"local a = '1' site_hook() setenv('A', a)", "1 skip site_hook; 1 setenv 1"},
        {"local t = {'a'} local u = t u[1] = 'b' setenv('A', t[1])", "1 setenv ?"},
        {"local t = {} table.insert(t, 'a') for _, v in ipairs(t) do load(v) end", "~1 load ?"},
        {"local a = '1' for i = 1, 2 do setenv('A', a) a = '2' end", "~1 setenv ?"},
        {"for _, v in ipairs{'a', 'b'} do load(v) break end load('c')", "~1 load ?; 1 load c"},
        {"local setenv = print setenv('A', 'a')", ""},
        {"if u then return end load('a')", "~1 load a"},
        {"local x; setenv('A', x .. '/a')", "1 refuse nil is joined to text"},
        {"whatis(nil)", "1 refuse whatis is given nil"},
        {"if not isDir('/x') then LmodError('no ', '/x') end", "1 test /x; ~1 refuse no /x"},
        {"if mode() == 'load' and not isloaded('a') then load('a') end", "1 load a"},
        {"whatis('v' .. v) setenv('A', a)",
         "1 skip 'v', which it never sets,; 1 skip 'a', which it never sets,; 1 setenv ?"},
        {"load(atleast('a', '1'))", "1 load ?"},
        {"if false then\nsetenv('A' 'a')\nend", "2 error"},
        {"setenv('A', 1.2.3)", "1 error"},
        {"setenv('A', '\\$')", "1 error"},
        {NULL},
    };
    check_cases(cases, MODULEFILE_LUA);
}

static void test_limits(void)
{
    static const struct {
        ModulefileSyntax syntax;
        const char *start;
        const char *repeated;
    } cases[] = {
        {MODULEFILE_TCL, "", "["},           {MODULEFILE_TCL, "set a xx\n", "set a $a$a\n"},
        {MODULEFILE_LUA, "a = ", "("},       {MODULEFILE_LUA, "a = 'xx' ", "a = a .. a "},
        {MODULEFILE_LUA, "", "while a do "},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GString) text = g_string_new(cases[i].start);
        while (text->len < MODULEFILE_SIZE_LIMIT)
            g_string_append(text, cases[i].repeated);
        g_autofree char *found = describe(text->str, cases[i].syntax);
        g_assert_nonnull(strstr(found, "skip code that is"));
    }
}

static Truth test_path(const char *path, G_GNUC_UNUSED PathTest test, G_GNUC_UNUSED gpointer data)
{
    return g_file_test(path, G_FILE_TEST_EXISTS) ? TRUTH_YES : TRUTH_NO;
}

static void write_module(const char *folder, const char *name, const char *text)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_assert_true(file_write(path, text, -1, NULL));
}

/* The environment after loading. It also makes the modules that this one needs. */
static GHashTable *predict(const Modulefile *read, const char *folder)
{
    GHashTable *values = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    g_autoptr(GPtrArray) loaded = strings_new();
    g_hash_table_insert(values, "PATH", g_strdup("/usr/bin"));
    g_hash_table_insert(values, "MODULEPATH", g_strdup(folder));
    for (guint i = 0; i < read->actions->len; i++) {
        const ModuleAction *action = read->actions->pdata[i];
        g_assert_nonnull(action->value);
        g_assert_cmpint(action->kind, <, MODULE_REFUSE);
        if (module_action_needs_module(action)) {
            write_module(folder, action->value, MODULEFILE_TCL_MARK);
            strings_add_once(loaded, action->value);
        }
        const char *old = action->name ? g_hash_table_lookup(values, action->name) : NULL;
        if (action->name && (action->kind == MODULE_SETENV || !old))
            g_hash_table_insert(values, action->name, g_strdup(action->value));
        else if (action->name)
            g_hash_table_insert(values, action->name,
                                action->kind == MODULE_APPEND_PATH
                                    ? g_strconcat(old, ":", action->value, NULL)
                                    : g_strconcat(action->value, ":", old, NULL));
    }
    g_ptr_array_add(loaded, g_strdup("sample/1"));
    g_hash_table_insert(values, "LOADEDMODULES", strings_join(loaded, ":"));
    return values;
}

/* Which entries a search path has is compared, not their order or separator. */
static char *sorted_entries(const char *value)
{
    g_auto(GStrv) parts = g_strsplit_set(value, ":,", -1);
    g_autoptr(GPtrArray) entries = strings_new();
    for (char **part = parts; *part; part++)
        if (**part)
            strings_add_once(entries, *part);
    strings_sort(entries);
    return strings_join(entries, ":");
}

static void compare_with(const char *command, const char *folder, GHashTable *predicted)
{
    g_autofree char *module_path = g_strconcat("MODULEPATH=", folder, NULL);
    g_autofree char *home = g_strconcat("HOME=", folder, NULL);
    const char *environment[] = {"PATH=/usr/bin", module_path, home, "LMOD_IGNORE_CACHE=1", NULL};
    const char *argv[] = {"/bin/bash", "--norc",
                          "-c",        "eval \"$(\"$0\" bash load sample/1)\"; /usr/bin/env",
                          command,     NULL};
    g_autofree char *output = NULL;
    g_assert_true(g_spawn_sync(NULL, (char **)argv, (char **)environment, 0, NULL, NULL, &output,
                               NULL, NULL, NULL));
    g_auto(GStrv) real = g_strsplit(g_strchomp(output), "\n", -1);
    guint compared = 0;
    for (char **line = real; *line; line++) {
        g_autofree char *name = g_strndup(*line, strcspn(*line, "="));
        const char *expected = g_hash_table_lookup(predicted, name);
        if (!expected && g_regex_match_simple("^(_|LMOD_|MODULES_|HOME$|PWD$|SHLVL$)", name, 0, 0))
            continue;
        g_test_message("%s: %s", command, *line);
        g_assert_nonnull(expected);
        g_autofree char *ours = sorted_entries(expected);
        g_autofree char *theirs = sorted_entries(*line + strlen(name) + 1);
        g_assert_cmpstr(ours, ==, theirs);
        compared++;
    }
    g_assert_cmpuint(compared, ==, g_hash_table_size(predicted));
}

static void test_against_module_systems(gconstpointer path)
{
    g_autofree char *text = file_read_text(path, MODULEFILE_SIZE_LIMIT, NULL);
    ModulefileSyntax syntax = modulefile_syntax_of(path);
    g_autoptr(Modulefile) read =
        modulefile_read(text, syntax, &(ModuleSurroundings){NULL, "sample/1", test_path});
    g_assert_cmpstr(read->syntax_error, ==, NULL);

    g_autoptr(Scratch) scratch = scratch_new(NULL, NULL);
    write_module(scratch->path, syntax == MODULEFILE_LUA ? "sample/1.lua" : "sample/1", text);
    g_autoptr(GHashTable) predicted = predict(read, scratch->path);
    compare_with(LMOD, scratch->path, predicted);
    if (syntax == MODULEFILE_LUA)
        return;
    g_autofree char *command = NULL;
    g_assert_true(
        g_spawn_command_line_sync("tests/lib/environment-modules", &command, NULL, NULL, NULL));
    compare_with(g_strchomp(command), scratch->path, predicted);
}

/* Any damage to a sound file is read to some end. The sanitizers are the judge. */
static void test_damaged(gconstpointer path)
{
    g_autofree char *text = file_read_text(path, MODULEFILE_SIZE_LIMIT, NULL);
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    int length = (int)strlen(text);
    for (int round = 0; round < 300; round++) {
        g_autofree char *damaged = g_strndup(text, g_rand_int_range(random, 1, 2 * length));
        int kept = (int)strlen(damaged);
        for (int i = 0; i < round % 8; i++)
            damaged[g_rand_int_range(random, 0, kept)] = text[g_rand_int_range(random, 0, length)];
        g_autoptr(Modulefile) read = modulefile_read(damaged, modulefile_syntax_of(path), NULL);
        for (guint i = 0; i < read->actions->len; i++)
            g_assert_cmpint(((ModuleAction *)read->actions->pdata[i])->line, >, 0);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/modulefile/tcl", test_tcl);
    g_test_add_func("/modulefile/lua", test_lua);
    g_test_add_func("/modulefile/limits", test_limits);
    const char *folder = g_getenv("OHPCGEN_MODULEFILES");
    folder = folder ? folder : "tests/data/modulefiles";
    g_autoptr(GPtrArray) names = file_list_dir(folder);
    g_assert_cmpuint(names->len, >, 0);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *real = g_strconcat("/modulefile/real/", names->pdata[i], NULL);
        g_autofree char *damaged = g_strconcat("/modulefile/damaged/", names->pdata[i], NULL);
        char *path = g_build_filename(folder, names->pdata[i], NULL);
        g_test_add_data_func(real, path, test_against_module_systems);
        g_test_add_data_func_full(damaged, path, test_damaged, g_free);
    }
    return g_test_run();
}
