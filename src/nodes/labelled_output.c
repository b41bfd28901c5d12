/* Sorts the output of srun -l, pdsh, clush and dshbak by node. */
#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "nodes/answer.h"
#include "nodes/hostlist.h"
#include "util/error.h"
#include "util/file.h"
#include "util/pattern.h"
#include "util/text.h"

#define LABEL_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-[],"

/* Each gives a host list, and what went wrong there. */
static const char *const complaints[] = {
    "^srun: error: ([^ :]+): tasks? [^ :]+: (.*)",
    "^srun: error: (?=Node failure on (\\S+))(Node failure)",
    "^srun: error: Task launch for .* failed on node ([^ :]+): (.*)",
    "^(?:clush|pdsh@[^ ]*): ([^ :]+)(?: \\(\\d+\\))?: (.*)",
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FILE, fclose)

typedef struct {
    char *label;
    Answer *answer;
} Speaker;

typedef struct {
    Cluster *cluster;
    Answer *unlabelled;
    GHashTable *by_label;
    GPtrArray *speakers; /* in the order of their first lines */
    char *block;         /* the label of the block in hand, as dshbak and clush -b write them */
    char *heading;
    gboolean after_rule;
    gboolean has_complaints;
} Input;

static void speaker_free(gpointer data)
{
    g_free(((Speaker *)data)->label);
    answer_free(((Speaker *)data)->answer);
    g_free(data);
}

static gboolean is_task_number(const char *label)
{
    return pattern_matches("^(P\\d+ +)?\\d+$", label);
}

static Answer *get_answer(Input *input, const char *label)
{
    Speaker *speaker = g_hash_table_lookup(input->by_label, label);
    if (!speaker) {
        GPtrArray *nodes = is_task_number(label) ? NULL : hostlist_expand(label, NULL);
        speaker = g_new(Speaker, 1);
        *speaker = (Speaker){g_strdup(label), answer_new(input->cluster, nodes)};
        g_hash_table_insert(input->by_label, speaker->label, speaker);
        g_ptr_array_add(input->speakers, speaker);
    }
    return speaker->answer;
}

/* What the tools themselves say, and what shells and ssh say, looks like a labelled line. */
static gboolean is_program(const char *label)
{
    static const char *const names[] = {
        "srun", "salloc", "sbatch", "slurmstepd", "clush", "pdsh",    "ssh",     "bash",    "-bash",
        "sh",   "zsh",    "error",  "ERROR",      "note",  "warning", "Warning", "WARNING", NULL,
    };
    return g_strv_contains(names, label);
}

static gboolean take_complaint(Input *input, const char *line)
{
    for (gsize i = 0; strchr("scp", *line) && i < G_N_ELEMENTS(complaints); i++) {
        g_auto(GStrv) parts = pattern_groups(complaints[i], line);
        if (!parts)
            continue;
        g_autoptr(GPtrArray) nodes = hostlist_expand(parts[1], NULL);
        for (guint j = 0; nodes && j < nodes->len; j++)
            cluster_fail(input->cluster, nodes->pdata[j], parts[2]);
        input->has_complaints |= nodes != NULL;
        return TRUE;
    }
    /* Once a step is cancelled, srun names no task that it ends. */
    if (*line != 's' || !pattern_matches("^srun: (Job step aborted|error: (Unable to|Timed out|"
                                         "timeout|Application launch))",
                                         line))
        return FALSE;
    g_autofree char *what = pattern_find("(?:: error)?: ([^:]*)", line);
    g_autofree char *failure = g_strconcat("some nodes: srun says '", what, "'", NULL);
    strings_add_once(input->cluster->unnamed, failure);
    input->has_complaints = TRUE;
    return TRUE;
}

/* dshbak takes pdsh's own label for a node's. */
static gboolean is_pdsh(const char *label)
{
    return label && g_str_has_prefix(label, "pdsh@");
}

/* The parts of a heterogeneous job may number their tasks apart, as in "P1 0: ". */
static gsize measure_label(const char *line)
{
    g_autofree char *task = *line == 'P' ? pattern_find("^P\\d+ +\\d+", line) : NULL;
    return task ? strlen(task) : strspn(line, LABEL_CHARACTERS);
}

/* A block starts with a rule, a host list that a count may follow, and another rule. */
static gboolean take_heading(Input *input, const char *line)
{
    gboolean is_rule = strlen(line) >= 8 && !line[strspn(line, "-")];
    g_autofree char *heading = g_steal_pointer(&input->heading);
    gsize length = is_pdsh(line) ? strlen(line) : strspn(line, LABEL_CHARACTERS);
    if (is_rule && heading) {
        g_free(input->block);
        input->block = g_steal_pointer(&heading);
        if (!is_pdsh(input->block))
            get_answer(input, input->block);
        return TRUE;
    }
    if (input->after_rule && !is_rule && length &&
        (!line[length] || g_str_has_prefix(line + length, " (")))
        input->heading = g_strndup(line, length);
    input->after_rule = is_rule;
    return is_rule || input->heading;
}

static void add_line(Input *input, char *text)
{
    char *line = g_strstrip(g_str_has_prefix(text, "\xef\xbb\xbf") ? text + 3 : text);
    if (!*line || take_complaint(input, line) || take_heading(input, line))
        return;
    if (is_pdsh(input->block)) {
        g_autofree char *whole = g_strconcat(input->block, ": ", line, NULL);
        take_complaint(input, whole);
        return;
    }
    gsize length = measure_label(line);
    g_autofree char *label = length && line[length] == ':' && strchr(" \t", line[length + 1])
                                 ? g_strndup(line, length)
                                 : NULL;
    if (input->block)
        answer_add_line(get_answer(input, input->block), line);
    else if (label && !is_program(label))
        answer_add_line(get_answer(input, label), g_strchug(line + length + 1));
    else if (!label || !answer_is_in_inventory(input->unlabelled))
        answer_add_line(input->unlabelled, line);
}

static gboolean read_lines(Input *input, FILE *file, const char *name, GError **error)
{
    g_autoptr(GString) line = g_string_new(NULL);
    for (int byte = 0; byte != EOF;) {
        byte = getc_unlocked(file);
        if (!byte)
            return error_set(error, "'%s' is not UTF-8 text", name);
        if (line->len > ANSWER_SIZE_LIMIT)
            return error_set(error, "'%s' has a line that is longer than the limit of %zu MiB",
                             name, ANSWER_SIZE_LIMIT / MIB);
        /* clush ends its count of finished nodes with a carriage return. */
        if (byte != '\n' && byte != '\r' && byte != EOF) {
            g_string_append_c(line, (char)byte);
            continue;
        }
        add_line(input, line->str);
        g_string_truncate(line, 0);
    }
    return !ferror(file) || error_set(error, "cannot read '%s': %s", name, g_strerror(errno));
}

/* lean1.txt, but also lean1.example.org. */
static char *node_named_by(const char *path)
{
    g_autofree char *name = g_path_get_basename(path);
    char *dot = strrchr(name, '.');
    const char *const endings[] = {".txt", ".json", ".out", ".log", ".list", ".avail", NULL};
    if (dot && g_strv_contains(endings, dot))
        *dot = '\0';
    gboolean is_file =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) && !g_str_has_prefix(path, "/dev/");
    return is_file && host_name_is_valid(name) ? g_steal_pointer(&name) : NULL;
}

static void finish_speaker(const Speaker *speaker)
{
    g_autofree char *origin =
        g_strconcat(is_task_number(speaker->label) ? "task " : "", speaker->label, NULL);
    answer_finish(speaker->answer, NULL, origin);
}

static void finish(Input *input, const char *path, const char *name)
{
    gboolean is_labelled = FALSE;
    for (guint i = 0; i < input->speakers->len; i++)
        is_labelled |= answer_has_substance(((Speaker *)input->speakers->pdata[i])->answer);
    /* Beside one node's own answer, "Tip: ..." is chatter and not a node. */
    gboolean is_plain = answer_has_substance(input->unlabelled);
    if (is_labelled || !is_plain)
        for (guint i = 0; i < input->speakers->len; i++)
            finish_speaker(input->speakers->pdata[i]);
    g_autofree char *node = is_labelled ? NULL : node_named_by(path);
    if (is_plain || (!input->speakers->len && !input->has_complaints))
        answer_finish(input->unlabelled, node, name);
}

gboolean cluster_read(Cluster *cluster, const char *path, GError **error)
{
    gboolean is_stdin = g_str_equal(path, "-");
    const char *name = is_stdin ? "standard input" : path;
    g_autoptr(FILE) file = is_stdin ? NULL : fopen(path, "rbe");
    if (!is_stdin && !file)
        return error_set(error, "cannot read '%s': %s", path, g_strerror(errno));
    g_autoptr(GHashTable) by_label = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) speakers = g_ptr_array_new_with_free_func(speaker_free);
    Input input = {cluster, answer_new(cluster, NULL), by_label, speakers};
    gboolean read = read_lines(&input, is_stdin ? stdin : file, name, error);
    if (read)
        finish(&input, path, name);
    answer_free(input.unlabelled);
    g_free(input.block);
    g_free(input.heading);
    return read;
}
