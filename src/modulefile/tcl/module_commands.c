/* The commands that Lmod and Environment Modules add to Tcl. */
#include <string.h>

#include "modulefile/tcl/tcl.h"

static gboolean is_option(TclCall call, guint index)
{
    return tcl_word(call, index) && *tcl_word(call, index) == '-';
}

static Value read_path(Tcl *tcl, TclCall call)
{
    ModuleActionKind kind =
        tcl_word_is(call, 0, "append-path") ? MODULE_APPEND_PATH : MODULE_PREPEND_PATH;
    const char *separator = ":";
    guint at = 1;
    for (; is_option(call, at); at++) {
        const char *option = tcl_word(call, at);
        if (g_str_has_prefix(option, "--delim="))
            separator = option + strlen("--delim=");
        else if (g_strv_contains((const char *[]){"-d", "-delim", "--delim", NULL}, option))
            separator = tcl_word(call, ++at);
    }
    if (at + 2 > call.count) {
        tcl_fail(tcl, "a path command lacks its value");
        return UNDECIDED;
    }
    const char *name = tcl_word(call, at);
    reader_add_paths(tcl->reader, kind, name, tcl_word(call, at + 1), separator);
    /* A further word is a priority to Lmod, and one more entry to Environment Modules. */
    Branch branch = reader_enter(tcl->reader, TRUTH_UNDECIDED, UNDECIDED);
    for (at += 2; at < call.count; at++)
        if (!tcl_word(call, at) || !g_ascii_isdigit(*tcl_word(call, at)))
            reader_add_paths(tcl->reader, kind, name, tcl_word(call, at), separator);
    reader_leave(tcl->reader, branch);
    return UNDECIDED;
}

static Value read_setenv(Tcl *tcl, TclCall call)
{
    guint at = is_option(call, 1) && call.count > 3 ? 2 : 1;
    if (call.count > at + 2)
        tcl_fail_perhaps(tcl, "Environment Modules takes one value after 'setenv'");
    reader_setenv(tcl->reader, tcl_word(call, at), call.words[at + 1].value);
    return UNDECIDED;
}

static Value read_removal(Tcl *tcl, TclCall call)
{
    reader_forget_env(tcl->reader, is_option(call, 1) ? NULL : tcl_word(call, 1));
    return UNDECIDED;
}

static void add_modules(Tcl *tcl, TclCall call, guint first, ModuleActionKind kind,
                        gboolean any_will_do)
{
    for (; is_option(call, first); first++) {
        if (tcl_word_is(call, first, "--optional"))
            kind = MODULE_TRY_LOAD;
        first += tcl_word_is(call, first, "--tag");
    }
    for (guint i = first; i < call.count; i++)
        reader_add_module(tcl->reader, kind, tcl_word(call, i),
                          any_will_do && call.count > first + 1);
}

static Value read_need(Tcl *tcl, TclCall call)
{
    const char *name = tcl_word(call, 0);
    ModuleActionKind kind = g_str_has_prefix(name, "prereq") ? MODULE_PREREQ : MODULE_DEPENDS_ON;
    add_modules(tcl, call, 1, g_str_equal(name, "always-load") ? MODULE_LOAD : kind,
                g_str_equal(name, "prereq") || g_str_has_suffix(name, "-any"));
    return UNDECIDED;
}

static void read_use(Tcl *tcl, TclCall call)
{
    ModuleActionKind kind = MODULE_PREPEND_PATH;
    for (guint i = 2; i < call.count; i++) {
        if (is_option(call, i))
            kind = strchr(tcl_word(call, i), 'a') ? MODULE_APPEND_PATH : MODULE_PREPEND_PATH;
        else
            reader_add_paths(tcl->reader, kind, "MODULEPATH", tcl_word(call, i), ":");
    }
}

static gboolean verb_is_among(TclCall call, const char *const *verbs)
{
    return tcl_word(call, 1) && g_strv_contains(verbs, tcl_word(call, 1));
}

static Value read_module(Tcl *tcl, TclCall call)
{
    if (verb_is_among(call, (const char *[]){"load", "add", "load-any", "add-any", NULL}))
        add_modules(tcl, call, 2, MODULE_LOAD, g_str_has_suffix(tcl_word(call, 1), "-any"));
    else if (verb_is_among(call, (const char *[]){"try-load", "try-add", NULL}))
        add_modules(tcl, call, 2, MODULE_TRY_LOAD, FALSE);
    else if (verb_is_among(call, (const char *[]){"swap", "switch", NULL}))
        add_modules(tcl, call, MAX(call.count - 1, 2), MODULE_LOAD, FALSE);
    else if (tcl_word_is(call, 1, "use"))
        read_use(tcl, call);
    else if (verb_is_among(call, (const char *[]){"unload", "del", "rm", "unuse", "purge", NULL}))
        reader_forget_env(tcl->reader, NULL);
    else
        return tcl_not_followed(tcl, call);
    return UNDECIDED;
}

static Value read_family(Tcl *tcl, TclCall call)
{
    reader_add(tcl->reader, MODULE_FAMILY, NULL, tcl_word(call, 1));
    return UNDECIDED;
}

static Value read_module_info(Tcl *tcl, TclCall call)
{
    if (tcl_word_is(call, 1, "name"))
        return reader_text(tcl->reader, tcl->reader->surroundings.full_name);
    if (tcl_word_is(call, 1, "mode") && call.count == 2)
        return (Value){VALUE_TEXT, "load"};
    if (tcl_word_is(call, 1, "mode") && tcl_word(call, 2))
        return tcl_value_of(tcl_word_is(call, 2, "load") ? TRUTH_YES : TRUTH_NO);
    return UNDECIDED;
}

static Value read_is_loaded(G_GNUC_UNUSED Tcl *tcl, TclCall call)
{
    return call.count == 2 && tcl_word(call, 1) ? (Value){VALUE_IF_LOADED, tcl_word(call, 1)}
                                                : UNDECIDED;
}

static Value read_report_error(Tcl *tcl, TclCall call)
{
    reader_refuse(tcl->reader, tcl_word(call, 1));
    return UNDECIDED;
}

static Value pass_over(G_GNUC_UNUSED Tcl *tcl, G_GNUC_UNUSED TclCall call)
{
    return UNDECIDED;
}

const TclCommand tcl_module_commands[] = {
    {"prepend-path", 1, read_path},    {"append-path", 1, read_path},
    {"setenv", 3, read_setenv},        {"pushenv", 3, read_setenv},
    {"module-whatis", 1, pass_over},   {"depends-on", 2, read_need},
    {"depends-on-any", 2, read_need},  {"always-load", 2, read_need},
    {"prereq", 2, read_need},          {"prereq-all", 2, read_need},
    {"prereq-any", 2, read_need},      {"module", 2, read_module},
    {"family", 2, read_family},        {"module-info", 2, read_module_info},
    {"is-loaded", 1, read_is_loaded},  {"remove-path", 3, read_removal},
    {"unsetenv", 2, read_removal},     {"reportError", 2, read_report_error},
    {"add-property", 1, pass_over},    {"complete", 1, pass_over},
    {"conflict", 1, pass_over},        {"extensions", 1, pass_over},
    {"getenv", 1, pass_over},          {"is-avail", 1, pass_over},
    {"remove-property", 1, pass_over}, {"require-fullname", 1, pass_over},
    {"set-alias", 1, pass_over},       {"set-function", 1, pass_over},
    {"system", 1, pass_over},          {"uname", 1, pass_over},
    {"unset-alias", 1, pass_over},     {"unset-function", 1, pass_over},
    {"versioncmp", 1, pass_over},      {NULL},
};
