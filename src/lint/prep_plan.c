#include "lint/prep_plan.h"

#include <string.h>

#include "lint/start_files.h"
#include "util/pattern.h"
#include "util/text.h"

#define TOP "/usr/src/packages/BUILD"
#define GLOB_MARKS "*?[{"
#define PATCH_OPTION                                                                               \
    " (-[sfbERlNtuZ]*([pF] ?\\d+)?|--(fuzz|strip)=\\d+|(--suffix|-z|-d|-i) \\S+|"                  \
    "--(no-backup-if-mismatch|binary|verbose|quiet|silent|reverse|ignore-whitespace|forward))"

typedef struct {
    PrepPlan *plan;
    const Evaluation *evaluation;
    const ShellScript *script;
    const ShellCommand *command;
    GPtrArray *words;     /* the command's, without quotes */
    const char *piped;    /* the file that the commands before it send down the pipe */
    const char *folder;   /* the current one, from the top; interned, as the next two are */
    const char *pushed;   /* where popd leads */
    const char *setup;    /* where the later sections start */
    gboolean knows_names; /* nothing that was passed over has made or removed a file */
    gboolean knows_texts; /* nor changed one */
    gboolean may_fail;
} Planner;

static PrepStep *add_step(const Planner *planner, PrepAction action, const char *path)
{
    StepOrigin *origin = g_new(StepOrigin, 1);
    *origin = (StepOrigin){
        planner->script, planner->script ? planner->command->line : 0, g_strdup(path),
        planner->knows_names && (action != PREP_PATCH || planner->knows_texts), planner->may_fail};
    g_ptr_array_add(planner->plan->origins, origin);
    return prep_steps_add(planner->plan->steps, action, path);
}

/* The name of the source or patch that has this path, or NULL. */
static const char *declared_name(const Planner *planner, const char *path)
{
    const SpecFile *file = path && *path == '/'
                               ? evaluation_find_file(planner->evaluation, strrchr(path, '/') + 1)
                               : NULL;
    return file ? spec_file_name(file) : NULL;
}

/* The one that the command names, or is sent. */
static const char *find_input(const Planner *planner)
{
    for (guint i = 1; i < planner->words->len; i++)
        if (declared_name(planner, planner->words->pdata[i]))
            return declared_name(planner, planner->words->pdata[i]);
    g_autofree char *input =
        planner->command->input ? shell_word_value(planner->command->input) : NULL;
    return planner->command->input ? declared_name(planner, input) : planner->piped;
}

/* `path` is below the current folder, or starts at the top with a slash. */
static gboolean enter(Planner *planner, const char *path)
{
    add_step(planner, PREP_ENTER, path);
    g_autofree char *whole = g_canonicalize_filename(path, planner->folder);
    planner->folder = g_intern_string(whole);
    return TRUE;
}

static gboolean change_folder(Planner *planner)
{
    const char *program = planner->command->program;
    const char *path = planner->words->len == 2 ? planner->words->pdata[1] : "-";
    const char *pushed = planner->pushed;
    if (!g_str_equal(program, "cd"))
        planner->pushed = g_str_equal(program, "pushd") ? planner->folder : NULL;
    if (g_str_equal(program, "popd"))
        return pushed && enter(planner, pushed);
    /* rpm 4.20 has one folder more on the way. */
    g_autofree char *below_top = pattern_find("^" TOP "(?:/[^/]+-build)?(/.*|$)", path);
    if (below_top)
        return enter(planner, *below_top ? below_top : "/");
    return !strchr("/-+", *path) && !strpbrk(path, GLOB_MARKS) && enter(planner, path);
}

static GPtrArray *list_operands(const Planner *planner)
{
    return shell_command_operands(&(ShellCommand){.words = planner->words});
}

static gboolean make_or_remove(Planner *planner, const char *line)
{
    g_autoptr(GPtrArray) operands = list_operands(planner);
    gboolean removes = g_str_equal(planner->command->program, "rm");
    for (guint i = 0; i < operands->len; i++) {
        const char *path = operands->pdata[i];
        if (*path == '/')
            continue;
        if (removes && !pattern_matches(" -\\S*f", line))
            add_step(planner, PREP_EXPECT, path);
        if (strpbrk(path, GLOB_MARKS))
            planner->knows_names = FALSE;
        else
            add_step(planner,
                     !removes                              ? PREP_MAKE_FOLDER
                     : pattern_matches(" -\\S*[rR]", line) ? PREP_REMOVE_TREE
                                                           : PREP_REMOVE,
                     path);
    }
    return TRUE;
}

static gboolean copy_or_move(const Planner *planner, const char *line)
{
    g_autoptr(GPtrArray) operands = list_operands(planner);
    if (operands->len < 2 || strpbrk(line, GLOB_MARKS) ||
        pattern_matches(" -(?![aprRfv]+( |$))", line))
        return FALSE;
    const char *target = operands->pdata[operands->len - 1];
    for (guint i = 0; i < operands->len; i++)
        if (*(char *)operands->pdata[i] == '/' &&
            (i + 1 == operands->len || !declared_name(planner, operands->pdata[i])))
            return FALSE;
    for (guint i = 0; i + 1 < operands->len; i++) {
        const char *source = declared_name(planner, operands->pdata[i]);
        PrepAction action = source                              ? PREP_ADD
                            : *planner->command->program == 'c' ? PREP_COPY
                                                                : PREP_MOVE;
        GPtrArray *options =
            add_step(planner, action, source ? source : operands->pdata[i])->options;
        g_ptr_array_add(options, g_strdup(target));
        const char *slash = strrchr(operands->pdata[i], '/');
        g_ptr_array_add(options, g_strdup(slash ? slash + 1 : operands->pdata[i]));
    }
    return TRUE;
}

/* Of options that come twice, the first -p counts and the last fuzz. */
static gboolean add_patch(Planner *planner, const char *file, const char *line)
{
    g_autofree char *strip = pattern_find("\\s(?:-[a-zA-Z]*?p|--strip=)\\s*(\\d+)", line);
    g_autofree char *fuzz = pattern_find(".*\\s(?:-F|--fuzz=)\\s*(\\d+)", line);
    g_autofree char *folder = pattern_find("\\s-d\\s*(\\S+)", line);
    const char *back = planner->folder;
    if (!file || (folder && (*folder == '/' || !enter(planner, folder))))
        return FALSE;
    GPtrArray *options = add_step(planner, PREP_PATCH, file)->options;
    if (strip)
        g_ptr_array_add(options, g_strconcat("-p", strip, NULL));
    if (fuzz)
        g_ptr_array_add(options, g_strconcat("--fuzz=", fuzz, NULL));
    if (pattern_matches("\\s(-[a-zA-Z]*R|--reverse)", line))
        g_ptr_array_add(options, g_strdup("-R"));
    g_ptr_array_extend_and_steal(
        options, pattern_find_all("\\s(-[lE]|--binary|--ignore-whitespace)(?=\\s|$)", line));
    return !folder || enter(planner, back);
}

static const char *find_numbered(const GPtrArray *files, const char *number)
{
    for (guint i = 0; i < files->len; i++) {
        const SpecFile *file = files->pdata[i];
        if (file->number == g_ascii_strtoll(number, NULL, 10))
            return spec_file_name(file);
    }
    return NULL;
}

static gboolean unpack(const Planner *planner, const char *file)
{
    return file && add_step(planner, PREP_UNPACK, file);
}

static gboolean unpack_numbered(const Planner *planner, const char *pattern, const char *line)
{
    g_autoptr(GPtrArray) numbers = pattern_find_all(pattern, line);
    for (guint i = 0; i < numbers->len; i++)
        if (!unpack(planner, find_numbered(planner->evaluation->sources, numbers->pdata[i])))
            return FALSE;
    return TRUE;
}

/* Before 4.18, rpm leaves %setup and %patch in the text as they are written. */
static gboolean follow_setup(Planner *planner, const char *line)
{
    const Evaluation *evaluation = planner->evaluation;
    g_autofree char *named = pattern_find("\\s-[a-zA-Z]*?n\\s*(\\S+)", line);
    g_autofree char *folder =
        named ? g_strdup(named) : g_strdup_printf("%s-%s", evaluation->name, evaluation->version);
    gboolean creates = pattern_matches("\\s-[qDT]*c", line);
    enter(planner, "/");
    if (!pattern_matches("\\s-[qcT]*D", line))
        add_step(planner, PREP_REMOVE_TREE, folder);
    if (creates) {
        add_step(planner, PREP_MAKE_FOLDER, folder);
        enter(planner, folder);
    }
    gboolean is_followed = (pattern_matches("\\s-[qcD]*T", line) ||
                            unpack(planner, find_numbered(evaluation->sources, "0"))) &&
                           unpack_numbered(planner, "\\s-[qcDT]*b\\s*(\\d+)", line) &&
                           (creates || enter(planner, folder)) &&
                           unpack_numbered(planner, "\\s-[qcDT]*a\\s*(\\d+)", line);
    planner->setup = planner->folder;
    return is_followed;
}

static gboolean follow_patch_macro(Planner *planner, const char *line)
{
    g_autofree char *number = pattern_find("(?:^%patch\\s*|\\s-P\\s*)(\\d+)", line);
    g_autofree char *with_defaults =
        g_strconcat("patch --fuzz=0", line + strcspn(line, " "), " -p0", NULL);
    return add_patch(planner, find_numbered(planner->evaluation->patches, number ? number : "0"),
                     with_defaults);
}

static gboolean follow(Planner *planner)
{
    const char *program = planner->command->program;
    g_autofree char *line = strings_join(planner->words, " ");
    const char *input = find_input(planner);
    planner->piped = NULL;
    if (pattern_matches("^(cd|pushd|popd)$", program))
        return change_folder(planner);
    if (pattern_matches("^(mkdir|rm)$", program))
        return make_or_remove(planner, line);
    if (pattern_matches("^(cp|mv)$", program))
        return copy_or_move(planner, line);
    if (g_str_equal(program, "%setup"))
        return follow_setup(planner, line);
    if (g_str_has_prefix(program, "%patch"))
        return follow_patch_macro(planner, line);
    if (g_str_equal(program, "patch"))
        return pattern_matches("^\\S+(" PATCH_OPTION ")*$", line) &&
               add_patch(planner, input, line);
    if (pattern_matches("^\\S*(rpmuncompress -x( -v)? \\S+|tar -?[a-zA-Z]*x[a-zA-Z]* (-f "
                        ")?\\S+|unzip( -q+)? \\S+)$",
                        line))
        return unpack(planner, input);
    if (pattern_matches("^\\S*git (apply|am)( (--index|--reject|-q|-p\\d+|-|/\\S+))*$", line)) {
        g_autofree char *as_patch = g_strconcat(line, " -p1 --fuzz=0", NULL);
        return add_patch(planner, input, as_patch);
    }
    planner->piped = input;
    return input && !planner->command->outputs->len &&
           pattern_matches("^(rpmuncompress|cat|gzip|bzip2|xz|zstd|[a-z]+cat)$", program);
}

static gboolean changes_no_file(const ShellCommand *command)
{
    const char *first = command->words->len > 1 ? command->words->pdata[1] : "";
    if (command->outputs->len)
        return FALSE;
    if (g_str_equal(command->program, "git"))
        return pattern_matches("^(init|config|add|commit|checkout|branch)$", first);
    if (g_str_equal(command->program, ".") || g_str_equal(command->program, "source"))
        return strstr(first, "/OHPC_setup_") != NULL;
    return pattern_matches("^(|echo|printf|chmod|\\[.*|test|export|unset|true|:|ls|pwd|set|umask|"
                           "module|ml|for|grep)$",
                           command->program) ||
           (command->is_conditional && g_str_equal(command->program, "exit"));
}

/* FALSE for a command that may move the sources about, or change the current folder. */
static gboolean pass_over(Planner *planner)
{
    const ShellCommand *command = planner->command;
    const char *last = planner->words ? planner->words->pdata[planner->words->len - 1] : "/";
    if (g_str_equal(command->program, "sed") && !command->is_nested && *last != '/' &&
        !command->outputs->len &&
        pattern_matches("^-i", planner->words->pdata[planner->words->len > 1]) &&
        !strchr(last, ' '))
        add_step(planner, PREP_EXPECT, last);
    planner->knows_texts = FALSE;
    if (pattern_matches("^(sed|perl|dos2unix|pathfix.py|%py3_shebang_fix)$", command->program) &&
        !command->outputs->len)
        return TRUE;
    planner->knows_names = FALSE;
    return pattern_matches("^(touch|rm|find|iconv|echo)$", command->program);
}

/* NULL when the shell would put something in. */
static GPtrArray *read_words(const ShellCommand *command)
{
    g_autoptr(GPtrArray) words = strings_new();
    for (guint i = 0; i < command->words->len; i++) {
        const char *word = command->words->pdata[i];
        g_ptr_array_add(words, i ? shell_word_value(word) : g_strdup(word));
        if (!words->pdata[i])
            return NULL;
    }
    return words->len ? g_steal_pointer(&words) : NULL;
}

static gboolean may_fail(const ShellScript *script, guint index)
{
    const ShellCommand *command = script->commands->pdata[index];
    gboolean exits = FALSE;
    for (guint i = index + 1; i < script->commands->len && !exits; i++) {
        const ShellCommand *next = script->commands->pdata[i];
        if (!next->is_conditional)
            break;
        exits = g_str_equal(next->program, "exit");
    }
    return command->is_tested && !command->is_piped && !exits;
}

/* A step that fails ends the trial, so what follows it after && is sure to run. Returns whether all
 * of the script was followed. */
static gboolean follow_script(Planner *planner, const ShellScript *script)
{
    planner->script = script;
    gboolean ignores_failures = pattern_matches("(?m)^\\s*set \\+e", script->text);
    guint after_followed = G_MAXUINT;
    for (guint i = 0; i < script->commands->len; i++) {
        const ShellCommand *command = planner->command = script->commands->pdata[i];
        /* %setup ends with this. */
        if (g_str_equal(command->program, "chmod") &&
            strings_contain(command->words, "a+rX,u+w,g-w,o-w"))
            planner->setup = planner->folder;
        if (changes_no_file(command))
            continue;
        planner->may_fail = ignores_failures || may_fail(script, i);
        gboolean runs = !command->is_nested || (command->follows_success && i == after_followed);
        g_autofree char *start_file = runs ? command_start_file(command) : NULL;
        if (start_file)
            add_step(planner, PREP_EXPECT, start_file);
        g_autoptr(GPtrArray) words = planner->words = read_words(command);
        if (words && runs && follow(planner))
            after_followed = i + 1;
        else if (!pass_over(planner))
            return FALSE;
    }
    return TRUE;
}

static void expect_documents(Planner *planner, const GPtrArray *scripts)
{
    planner->script = NULL;
    planner->may_fail = FALSE;
    const GPtrArray *binaries = planner->evaluation->packages;
    for (guint i = 0; i < binaries->len; i++) {
        const GPtrArray *documents = ((const BinaryPackage *)binaries->pdata[i])->documents;
        for (guint j = 0; j < documents->len; j++)
            if (!document_may_be_made(documents->pdata[j], scripts))
                add_step(planner, PREP_LOOK_FOR, documents->pdata[j]);
    }
}

static const ShellScript *find_script(const GPtrArray *scripts, const char *name)
{
    for (guint i = 0; i < scripts->len; i++)
        if (g_str_equal(((const ShellScript *)scripts->pdata[i])->name, name))
            return scripts->pdata[i];
    return NULL;
}

static void origin_free(gpointer data)
{
    g_free(((StepOrigin *)data)->name);
    g_free(data);
}

PrepPlan *prep_plan_new(const GPtrArray *scripts, const Evaluation *evaluation)
{
    const ShellScript *prep = find_script(scripts, "%prep");
    if (!prep || !pattern_matches("rpmuncompress|%setup|tar |unzip ", prep->text))
        return NULL;
    PrepPlan *plan = g_new(PrepPlan, 1);
    *plan = (PrepPlan){prep_steps_new(), g_ptr_array_new_with_free_func(origin_free)};
    Planner planner = {plan,         evaluation,          .folder = "/",
                       .setup = "/", .knows_names = TRUE, .knows_texts = TRUE};
    plan->is_whole = follow_script(&planner, prep);
    if (!plan->is_whole || !prep->commands->len)
        return plan;
    enter(&planner, planner.setup);
    expect_documents(&planner, scripts);
    const ShellScript *build = find_script(scripts, "%conf") ?: find_script(scripts, "%build");
    if (build)
        follow_script(&planner, build);
    return plan;
}

void prep_plan_free(PrepPlan *plan)
{
    g_ptr_array_unref(plan->steps);
    g_ptr_array_unref(plan->origins);
    g_free(plan);
}

char *prep_plan_describe(const PrepPlan *plan)
{
    GString *text = g_string_new(plan->is_whole ? "whole" : "");
    for (guint i = 0; i < plan->steps->len; i++) {
        const PrepStep *step = plan->steps->pdata[i];
        const StepOrigin *origin = plan->origins->pdata[i];
        g_autofree char *options = strings_join(step->options, " ");
        g_string_append_printf(text, "\n%d %d %d %s %s", step->action, origin->is_sure,
                               origin->may_fail, step->path, options);
    }
    return g_string_free(text, FALSE);
}
