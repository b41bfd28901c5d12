#include "lint/prep_plan.h"

#include <string.h>

#include "source/archive.h"
#include "util/pattern.h"
#include "util/text.h"

#define BUILD_FOLDER "^/usr/src/packages/BUILD(?:/[^/]+-build)?(/.*|$)"

typedef struct {
    PrepPlan *plan;
    const Evaluation *evaluation;
    const ShellCommand *command;
    GPtrArray *words; /* the command's, without quotes */
    char *piped;      /* the file that the commands before it send down the pipe */
    char *folder;     /* the current one, from the top */
} Planner;

static PrepStep *add_step(const Planner *planner, PrepAction action, const char *path)
{
    PrepPlan *plan = planner->plan;
    g_ptr_array_add(plan->files, g_strdup(path));
    StepOrigin origin = {planner->command->line, plan->files->pdata[plan->files->len - 1],
                         plan->is_sure};
    g_array_append_val(plan->origins, origin);
    return prep_steps_add(plan->steps, action, path);
}

static const char *base_name(const char *path)
{
    return strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
}

/* The name of the source or patch that has this path. */
static const char *declared_name(const Planner *planner, const char *path)
{
    const GPtrArray *lists[] = {planner->evaluation->sources, planner->evaluation->patches};
    for (gsize i = 0; *path == '/' && i < G_N_ELEMENTS(lists); i++)
        for (guint j = 0; j < lists[i]->len; j++)
            if (g_str_equal(base_name(((const SpecFile *)lists[i]->pdata[j])->location),
                            base_name(path)))
                return base_name(path);
    return NULL;
}

/* The one that the command names, or is sent. */
static char *find_input(const Planner *planner)
{
    for (guint i = 1; i < planner->words->len; i++)
        if (declared_name(planner, planner->words->pdata[i]))
            return g_strdup(base_name(planner->words->pdata[i]));
    g_autofree char *input =
        planner->command->input ? shell_word_value(planner->command->input) : NULL;
    return g_strdup(input ? declared_name(planner, input) : planner->piped);
}

static gboolean enter(Planner *planner, const char *path)
{
    g_autofree char *from_top = pattern_find(BUILD_FOLDER, path);
    if (*path == '/' && !from_top)
        return FALSE;
    g_autofree char *target = from_top ? g_strconcat("/", from_top, NULL) : g_strdup(path);
    add_step(planner, PREP_ENTER, target);
    g_autofree char *before = planner->folder;
    planner->folder = g_canonicalize_filename(target, before);
    return TRUE;
}

static gboolean add_each(const Planner *planner, PrepAction action)
{
    for (guint i = 1; i < planner->words->len; i++) {
        const char *word = planner->words->pdata[i];
        if (strpbrk(word, "*?[{"))
            return FALSE;
        if (*word != '-' && *word != '/')
            add_step(planner, action, word);
    }
    return TRUE;
}

static gboolean add_patch(Planner *planner, const char *file, const char *line)
{
    g_autofree char *strip = pattern_find("\\s(?:-[a-zA-Z]*?p|--strip=?)\\s*(\\d+)", line);
    g_autofree char *fuzz = pattern_find(".*\\s(?:-F|--fuzz=?)\\s*(\\d+)", line);
    g_autofree char *folder = pattern_find("\\s-d\\s*(\\S+)", line);
    g_autofree char *back = g_strdup_printf("/usr/src/packages/BUILD%s", planner->folder);
    if (!file || (folder && !enter(planner, folder)))
        return FALSE;
    GPtrArray *options = add_step(planner, PREP_PATCH, file)->options;
    if (strip)
        g_ptr_array_add(options, g_strconcat("-p", strip, NULL));
    if (fuzz)
        g_ptr_array_add(options, g_strconcat("--fuzz=", fuzz, NULL));
    g_ptr_array_extend_and_steal(
        options,
        pattern_find_all("\\s(-[RlE]|--binary|--reverse|--ignore-whitespace)(?=\\s|$)", line));
    return !folder || enter(planner, back);
}

static const char *find_numbered(const GPtrArray *files, const char *number)
{
    for (guint i = 0; i < files->len; i++) {
        const SpecFile *file = files->pdata[i];
        if (file->number == g_ascii_strtoll(number, NULL, 10))
            return base_name(file->location);
    }
    return NULL;
}

static gboolean unpack(const Planner *planner, const char *file)
{
    if (!file || !archive_suffix_length(file))
        return FALSE;
    add_step(planner, PREP_UNPACK, file);
    return TRUE;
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
    enter(planner, "/usr/src/packages/BUILD");
    if (!pattern_matches("\\s-[qcT]*D", line))
        add_step(planner, PREP_REMOVE, folder);
    if (creates) {
        add_step(planner, PREP_MAKE_FOLDER, folder);
        enter(planner, folder);
    }
    return (pattern_matches("\\s-[qcD]*T", line) ||
            unpack(planner, find_numbered(evaluation->sources, "0"))) &&
           unpack_numbered(planner, "\\s-[qcDT]*b\\s*(\\d+)", line) &&
           (creates || enter(planner, folder)) &&
           unpack_numbered(planner, "\\s-[qcDT]*a\\s*(\\d+)", line);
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
    g_autofree char *input = find_input(planner);
    g_clear_pointer(&planner->piped, g_free);
    if (g_str_equal(program, "cd"))
        return planner->words->len == 2 && !strpbrk(line, "*?") &&
               !g_str_equal(planner->words->pdata[1], "-") &&
               enter(planner, planner->words->pdata[1]);
    if (g_str_equal(program, "mkdir") || g_str_equal(program, "rm"))
        return add_each(planner, *program == 'm' ? PREP_MAKE_FOLDER : PREP_REMOVE);
    if (g_str_equal(program, "%setup"))
        return follow_setup(planner, line);
    if (g_str_has_prefix(program, "%patch"))
        return follow_patch_macro(planner, line);
    if (g_str_equal(program, "patch"))
        return add_patch(planner, input, line);
    if (pattern_matches("^\\S*(rpmuncompress -x( -v)? \\S+|tar -?[a-zA-Z]*x[a-zA-Z]* (-f "
                        ")?\\S+|unzip( -q+)? \\S+)$",
                        line))
        return unpack(planner, input);
    if (pattern_matches("^\\S*git (apply|am)\\s", line)) {
        /* git is not patch: it takes renames and binary changes. */
        g_autofree char *as_patch = g_strconcat(line, " -p1 --fuzz=0", NULL);
        planner->plan->is_sure = FALSE;
        return add_patch(planner, input, as_patch);
    }
    if (!input || !pattern_matches("^(rpmuncompress|cat|gzip|bzip2|xz|zstd|[a-z]+cat)$", program) ||
        planner->command->outputs->len)
        return FALSE;
    planner->piped = g_steal_pointer(&input);
    return TRUE;
}

gboolean command_changes_no_file(const ShellCommand *command)
{
    const char *first = command->words->len > 1 ? command->words->pdata[1] : "";
    if (command->outputs->len)
        return FALSE;
    if (g_str_equal(command->program, "git"))
        return pattern_matches("^(init|config|add|commit|checkout|branch)$", first);
    if (g_str_equal(command->program, ".") || g_str_equal(command->program, "source"))
        return strstr(first, "/OHPC_setup_") != NULL;
    return pattern_matches(
               "^(|echo|printf|chmod|\\[.*|test|export|unset|true|:|ls|pwd|set|umask|module|ml)$",
               command->program) ||
           (command->is_conditional && g_str_equal(command->program, "exit"));
}

static gboolean only_edits_files(const ShellCommand *command)
{
    return pattern_matches(
               "^(sed|perl|dos2unix|iconv|touch|rm|grep|find|for|pathfix.py|%py3_shebang_fix)$",
               command->program) &&
           !command->outputs->len;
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
    return g_steal_pointer(&words);
}

PrepPlan *prep_plan_new(const ShellScript *prep, const Evaluation *evaluation)
{
    PrepPlan *plan = g_new(PrepPlan, 1);
    *plan = (PrepPlan){prep_steps_new(), g_array_new(FALSE, FALSE, sizeof(StepOrigin)),
                       strings_new(), NULL, TRUE};
    Planner planner = {plan, evaluation, .folder = g_strdup("/")};
    g_autofree char *setup_folder = NULL;
    guint done = 0;
    for (; done < prep->commands->len; done++) {
        const ShellCommand *command = planner.command = prep->commands->pdata[done];
        /* %setup ends with this, in the folder where the later sections start. */
        if (g_str_equal(command->program, "chmod") &&
            strings_contain(command->words, "a+rX,u+w,g-w,o-w")) {
            g_free(setup_folder);
            setup_folder = g_strdup(planner.folder);
        }
        if (command_changes_no_file(command))
            continue;
        g_autoptr(GPtrArray) words = planner.words = read_words(command);
        gboolean may_fail =
            command->is_tested && !command->is_piped && g_str_equal(command->program, "patch");
        if (!words || command->is_nested || may_fail || !follow(&planner)) {
            plan->is_sure = FALSE;
            if (!only_edits_files(command))
                break;
        } else if (g_str_equal(command->program, "%setup")) {
            g_free(setup_folder);
            setup_folder = g_strdup(planner.folder);
        }
    }
    plan->folder = done == prep->commands->len ? g_steal_pointer(&setup_folder) : NULL;
    g_free(planner.folder);
    g_free(planner.piped);
    return plan;
}

void prep_plan_free(PrepPlan *plan)
{
    g_ptr_array_unref(plan->steps);
    g_array_unref(plan->origins);
    g_ptr_array_unref(plan->files);
    g_free(plan->folder);
    g_free(plan);
}
