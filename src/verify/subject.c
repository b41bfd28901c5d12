#include "verify/subject.h"

#include <string.h>
#include <sys/stat.h>

#include "rpmtext/dependency.h"
#include "util/text.h"

/* As in Linux. */
#define MOST_LINKS_FOLLOWED 40

/* Another arch or another version of one package must not vouch for it. */
static gboolean goes_with(const Subject *a, const Subject *b)
{
    const RpmFile *one = a->payload->rpm;
    const RpmFile *other = b->payload->rpm;
    return a == b || (!g_str_equal(one->name, other->name) &&
                      (g_str_equal(one->arch, other->arch) || g_str_equal(one->arch, "noarch") ||
                       g_str_equal(other->arch, "noarch")));
}

static void index_add(GHashTable *index, const char *key, Subject *subject)
{
    GPtrArray *subjects = g_hash_table_lookup(index, key);
    if (!subjects)
        g_hash_table_insert(index, (gpointer)key, subjects = g_ptr_array_new());
    g_ptr_array_add(subjects, subject);
}

static void require(Subject *subject, const char *name, GPtrArray *queue)
{
    const GPtrArray *givers = g_hash_table_lookup(subject->providers, name);
    if (!givers && *name == '/')
        givers = g_hash_table_lookup(subject->holders, name);
    gboolean met = FALSE;
    for (guint i = 0; givers && i < givers->len; i++) {
        if (!goes_with(subject, givers->pdata[i]))
            continue;
        met = TRUE;
        if (g_hash_table_add(subject->required, givers->pdata[i]))
            g_ptr_array_add(queue, givers->pdata[i]);
    }
    if (!met)
        g_hash_table_add(subject->unmet, g_strdup(name));
}

static void follow_requires(Subject *subject)
{
    g_autoptr(GPtrArray) queue = g_ptr_array_new();
    g_ptr_array_add(queue, subject);
    g_hash_table_add(subject->required, subject);
    for (guint next = 0; next < queue->len; next++) {
        const GPtrArray *requires = ((Subject *)queue->pdata[next])->payload->rpm->requires;
        for (guint i = 0; i < requires->len; i++) {
            g_autoptr(GPtrArray) names = dependency_names(requires->pdata[i], TERMS_CERTAIN);
            for (guint j = 0; j < names->len; j++)
                require(subject, names->pdata[j], queue);
        }
    }
}

static GHashTable *index_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
}

void subjects_relate(GPtrArray *subjects)
{
    g_autoptr(GHashTable) holders = index_new();
    g_autoptr(GHashTable) providers = index_new();
    for (guint i = 0; i < subjects->len; i++) {
        Subject *subject = subjects->pdata[i];
        GHashTableIter paths;
        g_hash_table_iter_init(&paths, subject->payload->tree);
        for (gpointer path = NULL; g_hash_table_iter_next(&paths, &path, NULL);)
            index_add(holders, path, subject);
        const GPtrArray *provides = subject->payload->rpm->provides;
        for (guint j = 0; j < provides->len; j++)
            index_add(providers, provides->pdata[j], subject);
    }
    for (guint i = 0; i < subjects->len; i++) {
        Subject *subject = subjects->pdata[i];
        subject->holders = g_hash_table_ref(holders);
        subject->providers = g_hash_table_ref(providers);
        subject->others = g_ptr_array_new();
        subject->family = g_ptr_array_new();
        subject->required = g_hash_table_new(NULL, NULL);
        subject->unmet = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        for (guint j = 0; j < subjects->len; j++) {
            Subject *other = subjects->pdata[j];
            if (!goes_with(subject, other))
                continue;
            if (other != subject)
                g_ptr_array_add(subject->others, other);
            if (g_str_equal(other->payload->rpm->source_rpm, subject->payload->rpm->source_rpm))
                g_ptr_array_add(subject->family, other);
        }
        follow_requires(subject);
    }
}

void subject_free(Subject *subject)
{
    GHashTable *tables[] = {subject->holders, subject->providers, subject->required,
                            subject->unmet};
    for (gsize i = 0; i < G_N_ELEMENTS(tables); i++)
        g_clear_pointer(&tables[i], g_hash_table_unref);
    g_clear_pointer(&subject->others, g_ptr_array_unref);
    g_clear_pointer(&subject->family, g_ptr_array_unref);
    payload_free(subject->payload);
    g_free(subject);
}

void subject_report(Subject *subject, RuleId rule, const char *file, int line, const char *format,
                    ...)
{
    char **ignored = subject->options->ignored_rules;
    if (ignored && g_strv_contains((const char *const *)ignored, verify_rules[rule].name))
        return;
    va_list args;
    va_start(args, format);
    Finding *finding = finding_new_valist(verify_rules[rule].severity, verify_rules[rule].name,
                                          &(Position){file, line}, format, args);
    va_end(args);
    finding->package = g_strdup(subject->result->name);
    g_ptr_array_add(subject->result->findings, finding);
}

/* The subject itself if it can be, else an RPM that it requires, else any. */
static const Subject *find_holder(const Subject *subject, const char *path)
{
    if (g_hash_table_contains(subject->payload->tree, path))
        return subject;
    const GPtrArray *holders = g_hash_table_lookup(subject->holders, path);
    const Subject *found = NULL;
    for (guint i = 0; holders && i < holders->len; i++) {
        if (g_hash_table_contains(subject->required, holders->pdata[i]))
            return holders->pdata[i];
        if (!found && goes_with(subject, holders->pdata[i]))
            found = holders->pdata[i];
    }
    return found;
}

static void drop_last_name(GString *path)
{
    const char *slash = strrchr(path->str, '/');
    g_string_truncate(path, slash ? slash - path->str : 0);
}

Place subject_locate(const Subject *subject, const char *path)
{
    Place place = {PLACE_FOLDER};
    g_autoptr(GString) done = g_string_new(NULL);
    g_autoptr(GString) rest = g_string_new(path);
    for (int links = 0; rest->len && place.kind != PLACE_LOOP;) {
        gsize length = strcspn(rest->str, "/");
        g_autofree char *name = g_strndup(rest->str, length);
        g_string_erase(rest, 0, (gssize)MIN(length + 1, rest->len));
        if (!*name || g_str_equal(name, "."))
            continue;
        if (g_str_equal(name, "..") && place.kind == PLACE_FOLDER) {
            drop_last_name(done);
            place.entry = g_hash_table_lookup(subject->payload->tree, done->str);
            continue;
        }
        place.known = done->len;
        place.in_owned_folder = place.entry != NULL;
        g_string_append_printf(done, "/%s", name);
        const Subject *holder = place.kind == PLACE_FOLDER ? find_holder(subject, done->str) : NULL;
        if (!holder) {
            g_string_append_printf(done, "%s%s", rest->len ? "/" : "", rest->str);
            place.kind = PLACE_MISSING;
            break;
        }
        if (!g_hash_table_contains(subject->required, holder))
            place.unrequired = holder;
        place.entry = g_hash_table_lookup(holder->payload->tree, done->str);
        if (!place.closed && place.entry && !place.entry->link && !place.entry->is_ghost &&
            !(place.entry->mode & (S_ISDIR(place.entry->mode) ? 011 : 044)))
            place.closed = place.entry;
        if (place.entry && place.entry->link) {
            g_string_prepend(g_string_prepend(rest, rest->len ? "/" : ""), place.entry->link);
            g_string_truncate(done, *place.entry->link == '/' ? 0 : place.known);
            place.entry = g_hash_table_lookup(holder->payload->tree, done->str);
            place.through_link = TRUE;
            place.kind = ++links > MOST_LINKS_FOLLOWED ? PLACE_LOOP : PLACE_FOLDER;
        } else if (place.entry && !S_ISDIR(place.entry->mode)) {
            place.kind = PLACE_FILE;
        }
    }
    place.path = g_strdup(done->len ? done->str : "/");
    return place;
}

void place_clear(Place *place)
{
    g_free(place->path);
}
