#include "nodes/answer.h"

#include <string.h>

#include "nodes/hostlist.h"
#include "util/pattern.h"
#include "util/text.h"

struct Answer {
    Cluster *cluster;
    GPtrArray *nodes;

    GString *json; /* NULL between inventories */
    int json_depth;
    gboolean in_string;
    gboolean escaped;
    guint inventories;

    GPtrArray *modules;  /* ClusterModule */
    GHashTable *folders; /* the headings of a listing; NULL before the first */
    char *first_name;    /* a bare word before it: the output of `hostname`, or a module */
    gboolean has_version;

    char *chatter; /* the last line that was none of these */
    char *failure;
};

Answer *answer_new(Cluster *cluster, GPtrArray *nodes)
{
    Answer answer = {cluster, nodes, .modules = g_ptr_array_new()};
    return g_memdup2(&answer, sizeof answer);
}

void answer_free(Answer *answer)
{
    g_clear_pointer(&answer->nodes, g_ptr_array_unref);
    if (answer->json)
        g_string_free(answer->json, TRUE);
    g_ptr_array_unref(answer->modules);
    g_clear_pointer(&answer->folders, g_hash_table_unref);
    g_free(answer->first_name);
    g_free(answer->chatter);
    g_free(answer->failure);
    g_free(answer);
}

static void fail(Answer *answer, const char *why)
{
    if (!answer->failure)
        answer->failure = g_strdup(why);
}

static void end_inventory(Answer *answer)
{
    g_autofree char *text = g_string_free(g_steal_pointer(&answer->json), FALSE);
    g_autoptr(GError) error = NULL;
    for (guint i = 0; answer->nodes && i < answer->nodes->len; i++)
        cluster_add_inventory(answer->cluster, answer->nodes->pdata[i], text, NULL);
    if (!answer->nodes && !cluster_add_inventory(answer->cluster, NULL, text, &error))
        fail(answer, error->message);
    answer->inventories++;
    answer->json_depth = 0;
    answer->in_string = answer->escaped = FALSE;
}

/* srun cuts a long line into several, anywhere, and jq spreads one over many. */
static void add_json(Answer *answer, const char *line)
{
    while (answer->json || *line == '{') {
        if (!answer->json)
            answer->json = g_string_new(NULL);
        const char *at = line;
        for (; *at && (at == line || answer->json_depth); at++) {
            if (*at == '"' && !answer->escaped)
                answer->in_string = !answer->in_string;
            else if (!answer->in_string)
                answer->json_depth += (*at == '{') - (*at == '}');
            answer->escaped = *at == '\\' && !answer->escaped;
        }
        g_string_append_len(answer->json, line, at - line);
        if (answer->json_depth && answer->json->len <= ANSWER_SIZE_LIMIT)
            return;
        end_inventory(answer);
        line = at + strspn(at, " \t");
    }
}

static void add_folder(Answer *answer, const char *line)
{
    if (!answer->folders) {
        answer->folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        g_ptr_array_set_size(answer->modules, 0);
    }
    if (!g_hash_table_add(answer->folders, g_strdup(line)) && !answer->nodes)
        fail(answer, "it holds several listings, and no labels to tell them apart");
}

/* A name may be followed by marks: "foo/1.0(default)", "foo/1.0 <L>". */
static gboolean add_module(Answer *answer, const char *line)
{
    gsize length = strcspn(line, "(<{ \t");
    const char *marks = line + length + strspn(line + length, " \t");
    if (!length || strchr("/-", *line) || line[length - 1] == ':' ||
        (*marks && (!strchr("(<{", *marks) || !strchr(")>}", marks[strlen(marks) - 1]))))
        return FALSE;
    g_autofree char *name = g_strndup(line, length);
    /* Lmod lists folders too, and both systems list aliases, and modules that are forbidden. */
    if (g_str_has_suffix(name, "/") || g_str_has_suffix(name, "/default") || strstr(marks, "(@") ||
        (*marks && pattern_matches("<(.*:)?F[:>]", marks)))
        return TRUE;
    if (!answer->folders && host_name_is_valid(line)) {
        g_free(answer->first_name);
        answer->first_name = g_strdup(line);
    }
    answer->has_version |= strchr(name, '/') != NULL;
    g_ptr_array_add(answer->modules, cluster_get_module(answer->cluster, NULL, name));
    return TRUE;
}

void answer_add_line(Answer *answer, const char *line)
{
    if (answer->json && strncmp(line, "{\"format\":", strlen("{\"format\":")) == 0)
        end_inventory(answer);
    if (answer->json || *line == '{') {
        add_json(answer, line);
    } else if (*line == '/' && g_str_has_suffix(line, ":")) {
        add_folder(answer, line);
    } else if (*line == '-' && strstr(line, "- /")) {
        fail(answer, "its listing is in columns; use 'module -t avail'");
    } else if (*line && !add_module(answer, line)) {
        g_free(answer->chatter);
        answer->chatter = g_strndup(line, 200);
    }
}

gboolean answer_is_in_inventory(const Answer *answer)
{
    return answer->json != NULL;
}

/* Without headings, only a list of modules and nothing else is taken for a listing. */
static gboolean is_listing(const Answer *answer)
{
    return answer->folders || (answer->has_version && !answer->chatter);
}

gboolean answer_has_substance(const Answer *answer)
{
    return answer->inventories || answer->json || is_listing(answer);
}

static void record(Answer *answer, const char *node)
{
    if (answer->failure)
        cluster_fail(answer->cluster, node, answer->failure);
    else if (!answer->inventories)
        cluster_add_listing(answer->cluster, node, answer->modules);
}

void answer_finish(Answer *answer, const char *fallback, const char *origin)
{
    if (answer->json)
        end_inventory(answer);
    if (!answer_has_substance(answer))
        fail(answer, answer->chatter ? answer->chatter : "it gave no inventory or listing");
    for (guint i = 0; answer->nodes && i < answer->nodes->len; i++)
        record(answer, answer->nodes->pdata[i]);
    if (answer->nodes)
        return;

    const char *node = answer->inventories > 1 ? NULL : fallback;
    /* In a listing without headings, a bare word may as well be a module. */
    if (!node && !answer->inventories && (answer->folders || !is_listing(answer)))
        node = answer->first_name;
    if (!node && !answer->inventories)
        fail(answer, "its listing names no node; have it print its host name first");
    if (node)
        record(answer, node);
    else if (answer->failure)
        g_ptr_array_add(answer->cluster->unnamed,
                        g_strdup_printf("%s: %s", origin, answer->failure));
}
