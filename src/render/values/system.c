/* What a package under /usr has besides its files, and the changelog. */
#include "render/values/values.h"

#include "render/quote.h"
#include "util/text.h"

static void emit_user(Writer *writer, json_t *lines, const Node *record,
                      G_GNUC_UNUSED gconstpointer data)
{
    const UserItem user = user_item(record);
    g_autofree char *quoted = g_shell_quote(user.description.text ?: user.name.text);
    json_array_append_new(lines, json_pack("{ss so so}", "user", user.name.text, "home",
                                           json_take_text(writer_fill(writer, user.home.text)),
                                           "purpose", json_take_text(quote_prose(quoted))));
}

static void emit_folder(Writer *writer, json_t *lines, const Node *record,
                        G_GNUC_UNUSED gconstpointer data)
{
    const FolderItem folder = folder_item(record);
    json_array_append_new(lines, json_pack("{so ss ss}", "path",
                                           json_take_text(writer_fill(writer, folder.path.text)),
                                           "mode", folder.mode.text, "owner", folder.owner.text));
}

void values_add_system(Writer *writer, json_t *values)
{
    const Description *own = writer->description;
    g_autoptr(GPtrArray) services = node_strings(own->services);
    json_object_set_new(
        values, "system",
        description_is_system(own)
            ? json_pack("{sb so so so sb}", "devel", own->devel.is_on, "units",
                        services->len ? json_take_text(strings_join(services, " ")) : json_false(),
                        "users", writer_list(writer, own->users, emit_user, NULL), "folders",
                        writer_list(writer, own->folders, emit_folder, NULL), "has_users",
                        node_count(own->users) > 0)
            : json_false());
}

static int compare_dates(gconstpointer a, gconstpointer b)
{
    return g_strcmp0(changelog_item(*(const Node *const *)b).date.text,
                     changelog_item(*(const Node *const *)a).date.text);
}

/* rpm wants English names, whatever the locale. */
static json_t *changelog_date(const char *text)
{
    g_autoptr(GDateTime) day = changelog_date_parse(text);
    return json_sprintf(
        "%.3s %.3s %02d %d",
        &"MonTueWedThuFriSatSun"[(gsize)(g_date_time_get_day_of_week(day) - 1) * 3],
        &"JanFebMarAprMayJunJulAugSepOctNovDec"[(gsize)(g_date_time_get_month(day) - 1) * 3],
        g_date_time_get_day_of_month(day), g_date_time_get_year(day));
}

void values_add_changelog(Writer *writer, json_t *values)
{
    const Node *changelog = writer->description->changelog;
    g_autoptr(GPtrArray) newest_first = g_ptr_array_new();
    if (changelog)
        g_ptr_array_extend(newest_first, changelog->children, NULL, NULL);
    g_ptr_array_sort(newest_first, compare_dates);
    json_t *entries = json_array();
    for (guint i = 0; i < newest_first->len; i++) {
        const ChangelogItem item = changelog_item(newest_first->pdata[i]);
        g_autofree char *heading = g_strjoin(" - ", item.author.text, item.version.text, NULL);
        json_t *changes = json_array();
        for (guint j = 0; j < node_count(item.changes); j++)
            json_array_append_new(changes,
                                  json_take_text(quote_prose(node_at(item.changes, j)->text)));
        json_array_append_new(
            entries, json_pack("{so so so}", "date", changelog_date(item.date.text), "heading",
                               json_take_text(quote_prose(heading)), "changes", changes));
    }
    json_object_update_new(
        values, json_pack("{sb so}", "has_changelog", newest_first->len > 0, "changelog", entries));
}
