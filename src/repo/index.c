#include "repo/index.h"

#include <string.h>

#include "util/error.h"
#include "util/text.h"

#define MOST_MIRRORS 16

typedef struct {
    Index *index;
    MetadataFile *file; /* of the <data> that is open; NULL when that is of no use to us */
} Reader;

gboolean address_is_remote(const char *address)
{
    const char *scheme = g_uri_peek_scheme(address);
    return scheme && g_strv_contains((const char *const[]){"http", "https", "ftp", NULL}, scheme);
}

char *address_join(const char *address, const char *relative)
{
    if (!address_is_remote(address))
        return g_build_filename(address, relative, NULL);
    gsize length = strcspn(address, "?");
    g_autofree char *folder = g_strndup(address, length);
    g_autofree char *escaped =
        g_uri_escape_string(relative, G_URI_RESERVED_CHARS_ALLOWED_IN_PATH "%", FALSE);
    return g_strconcat(folder, g_str_has_suffix(folder, "/") ? "" : "/", escaped, address + length,
                       NULL);
}

char *address_to_path(const char *address)
{
    const char *scheme = g_uri_peek_scheme(address);
    if (g_strcmp0(scheme, "file") != 0 && g_strcmp0(scheme, "dir") != 0)
        return scheme && address[strlen(scheme) + 1] == '/' ? NULL : g_strdup(address);
    const char *path = address + strlen(scheme) + 1;
    if (g_str_has_prefix(path, "//localhost/"))
        path += strlen("//localhost");
    else if (g_str_has_prefix(path, "//"))
        path += strlen("//");
    char *unescaped = g_uri_unescape_string(path, NULL);
    return unescaped ? unescaped : g_strdup(path);
}

static void metadata_file_free(MetadataFile *file)
{
    if (!file)
        return;
    g_free(file->href);
    g_free(file->base);
    g_free(file->checksum_type);
    g_free(file->checksum);
    g_free(file->path);
    g_free(file);
}

void index_free(Index *index)
{
    metadata_file_free(index->primary);
    metadata_file_free(index->filelists);
    metadata_file_free(index->modules);
    g_free(index);
}

static const char *find_attribute(const char **names, const char **values, const char *name)
{
    for (int i = 0; names[i]; i++) {
        if (g_str_equal(names[i], name))
            return values[i];
    }
    return NULL;
}

static MetadataFile *open_file(Index *index, const char *type)
{
    MetadataFile **slot = !g_strcmp0(type, "primary")     ? &index->primary
                          : !g_strcmp0(type, "filelists") ? &index->filelists
                          : !g_strcmp0(type, "modules")   ? &index->modules
                                                          : NULL;
    return slot && !*slot ? (*slot = g_new0(MetadataFile, 1)) : NULL;
}

static void start_element(G_GNUC_UNUSED GMarkupParseContext *context, const char *element,
                          const char **names, const char **values, gpointer data,
                          G_GNUC_UNUSED GError **error)
{
    Reader *reader = data;
    MetadataFile *file = reader->file;
    if (g_str_equal(element, "data")) {
        reader->file = open_file(reader->index, find_attribute(names, values, "type"));
    } else if (file && !file->href && !file->base && g_str_equal(element, "location")) {
        file->href = g_strdup(find_attribute(names, values, "href"));
        file->base = g_strdup(find_attribute(names, values, "xml:base"));
    } else if (file && !file->checksum_type && g_str_equal(element, "checksum")) {
        const char *type = find_attribute(names, values, "type");
        /* Old repositories call SHA-1 "sha". */
        file->checksum_type = g_strdup(g_strcmp0(type, "sha") ? type : "sha1");
    }
}

static void read_text(GMarkupParseContext *context, const char *text, gsize size, gpointer data,
                      G_GNUC_UNUSED GError **error)
{
    MetadataFile *file = ((Reader *)data)->file;
    if (file && !file->checksum &&
        !g_strcmp0(g_markup_parse_context_get_element(context), "checksum"))
        file->checksum = g_strstrip(g_ascii_strdown(text, (gssize)size));
}

static gboolean parse_markup(const char *text, const GMarkupParser *parser, gpointer data,
                             GError **error)
{
    g_autoptr(GMarkupParseContext) context = g_markup_parse_context_new(parser, 0, data, NULL);
    return g_markup_parse_context_parse(context, text, -1, error) &&
           g_markup_parse_context_end_parse(context, error);
}

static char *read_document(const char *path, const char *name, GError **error)
{
    g_autoptr(GBytes) bytes = file_read(path, INDEX_LIMIT, error);
    if (!bytes)
        return NULL;
    g_autofree char *text =
        file_decode_text(name, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), NULL);
    if (!text)
        error_set(error, "'%s' is not text", name);
    else if (g_regex_match_simple("^\\s*<(!doctype\\s+)?html", text, G_REGEX_CASELESS, 0))
        error_set(error, "'%s' is a web page, not the file", name);
    else
        return g_steal_pointer(&text);
    return NULL;
}

static gboolean is_complete(const MetadataFile *file)
{
    return !file || (file->href && file->checksum_type && file->checksum && *file->checksum);
}

Index *index_load(const char *path, const char *name, GError **error)
{
    static const GMarkupParser parser = {.start_element = start_element, .text = read_text};
    g_autofree char *text = read_document(path, name, error);
    if (!text)
        return NULL;
    g_autoptr(Index) index = g_new0(Index, 1);
    g_autoptr(GError) fault = NULL;
    if (!parse_markup(text, &parser, &(Reader){index}, &fault))
        error_set(error, "'%s' is not XML: %s", name, fault->message);
    else if (!index->primary)
        error_set(error, "'%s' lists no primary metadata", name);
    else if (!is_complete(index->primary) || !is_complete(index->filelists) ||
             !is_complete(index->modules))
        error_set(error, "'%s' lists a file without its location or its checksum", name);
    else
        return g_steal_pointer(&index);
    return NULL;
}

static void add_mirror(GPtrArray *mirrors, const char *line, gssize size)
{
    g_autofree char *address = g_strstrip(size < 0 ? g_strdup(line) : g_strndup(line, size));
    if (g_str_has_suffix(address, INDEX_PATH))
        address[strlen(address) - strlen(INDEX_PATH)] = '\0';
    if (address_is_remote(address) && mirrors->len < MOST_MIRRORS)
        strings_add_once(mirrors, address);
}

gboolean checksum_type_from_name(const char *name, GChecksumType *type)
{
    static const char *const names[] = {
        [G_CHECKSUM_MD5] = "md5",       [G_CHECKSUM_SHA1] = "sha1",
        [G_CHECKSUM_SHA256] = "sha256", [G_CHECKSUM_SHA512] = "sha512",
        [G_CHECKSUM_SHA384] = "sha384",
    };
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        if (!g_strcmp0(names[i], name)) {
            *type = i;
            return TRUE;
        }
    }
    return FALSE;
}

typedef struct {
    MirrorList *list;
    gboolean keeps_hash; /* the <hash> that is open is of the strongest type so far */
} MetalinkReader;

static void start_metalink_element(G_GNUC_UNUSED GMarkupParseContext *context, const char *element,
                                   const char **names, const char **values, gpointer data,
                                   G_GNUC_UNUSED GError **error)
{
    MetalinkReader *reader = data;
    MirrorList *list = reader->list;
    GChecksumType type = G_CHECKSUM_MD5;
    reader->keeps_hash = g_str_equal(element, "hash") &&
                         checksum_type_from_name(find_attribute(names, values, "type"), &type) &&
                         type >= list->checksum_type;
    if (reader->keeps_hash && type > list->checksum_type) {
        list->checksum_type = type;
        g_ptr_array_set_size(list->checksums, 0);
    }
}

static void read_metalink_text(GMarkupParseContext *context, const char *text, gsize size,
                               gpointer data, G_GNUC_UNUSED GError **error)
{
    const MetalinkReader *reader = data;
    const char *element = g_markup_parse_context_get_element(context);
    if (!g_strcmp0(element, "url"))
        add_mirror(reader->list->addresses, text, (gssize)size);
    else if (!g_strcmp0(element, "hash") && reader->keeps_hash)
        g_ptr_array_add(reader->list->checksums, g_strstrip(g_ascii_strdown(text, (gssize)size)));
}

void mirror_list_free(MirrorList *list)
{
    g_ptr_array_unref(list->addresses);
    g_ptr_array_unref(list->checksums);
    g_free(list);
}

MirrorList *mirror_list_load(const char *path, const char *name, GError **error)
{
    static const GMarkupParser parser = {.start_element = start_metalink_element,
                                         .text = read_metalink_text};
    g_autofree char *text = read_document(path, name, error);
    if (!text)
        return NULL;
    MirrorList *list = g_new(MirrorList, 1);
    *list = (MirrorList){strings_new(), strings_new(), G_CHECKSUM_MD5};
    g_autoptr(GError) fault = NULL;
    if (*g_strchug(text) == '<') {
        parse_markup(text, &parser, &(MetalinkReader){list}, &fault);
    } else {
        g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
        for (char **line = lines; *line; line++)
            add_mirror(list->addresses, *line, -1);
    }
    if (fault)
        error_set(error, "'%s' is not XML: %s", name, fault->message);
    else if (!list->addresses->len)
        error_set(error, "'%s' lists no mirror", name);
    else
        return list;
    mirror_list_free(list);
    return NULL;
}

gboolean mirror_list_check_index(const MirrorList *list, const char *path, const char *name,
                                 GError **error)
{
    if (!list->checksums->len)
        return TRUE;
    g_autoptr(GBytes) bytes = file_read(path, INDEX_LIMIT, error);
    if (!bytes)
        return FALSE;
    g_autofree char *checksum = g_compute_checksum_for_bytes(list->checksum_type, bytes);
    return strings_contain(list->checksums, checksum) ||
           error_set(error, "'%s' does not have the checksum that the metalink gives", name);
}
