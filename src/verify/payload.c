#include "verify/payload.h"

#include <string.h>
#include <sys/stat.h>

#include "util/error.h"
#include "util/pattern.h"
#include "util/text.h"
#include "verify/elf.h"

#define LIBRARY_SIZE_LIMIT (128 * MIB)
#define KEPT_TEXT_LIMIT (64 * MIB)
#define BUILD_FILE_LIMIT (256 * KIB)
#define FIRST_LINE_LIMIT 256
#define EXCERPT_REACH 100

/* The state of the pass over the contents. */
typedef struct {
    Payload *payload;
    GHashTable *by_inode; /* to a GPtrArray of the RpmEntry that share it */
    gsize overlap;        /* a match may straddle two blocks by this much */
    gsize kept_text;

    /* Of the file in hand. */
    const GPtrArray *names;
    gsize room; /* how much of it is wanted in `kept` */
    GString *kept;
    GString *window;
    int lines_before_window;
    gboolean is_binary;
    PayloadLeak leak;
} Scan;

gboolean path_is_within(const char *path, const char *folder)
{
    gsize length = strlen(folder);
    return strncmp(path, folder, length) == 0 && (!path[length] || path[length] == '/');
}

const char *path_get_base(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

gboolean path_is_in_build_folder(const char *path)
{
    return *path == '/' && pattern_matches("/BUILD(?:/|$)", path);
}

gboolean payload_path_is_debug(const char *path)
{
    return path_is_within(path, "/usr/lib/debug") || path_is_within(path, "/usr/src/debug") ||
           path_is_within(path, "/usr/lib/.build-id");
}

gboolean payload_names_build_root(const Payload *payload, const char *text)
{
    for (guint i = 0; i < payload->build_roots->len; i++)
        if (strstr(text, payload->build_roots->pdata[i]))
            return TRUE;
    return FALSE;
}

/* rpm records no build root, but names it after the source package: one way up to 4.19, and
 * another since. */
static GPtrArray *build_roots_of(const RpmFile *rpm, const char *given)
{
    GPtrArray *marks = strings_new();
    const char *release = strrchr(rpm->source_rpm, '-');
    if (release) {
        int length = (int)(release - rpm->source_rpm);
        g_ptr_array_add(marks, g_strdup_printf("/BUILDROOT/%.*s-", length, rpm->source_rpm));
        g_ptr_array_add(marks, g_strdup_printf("/%.*s-build/BUILDROOT", length, rpm->source_rpm));
    }
    if (given)
        g_ptr_array_add(marks, g_canonicalize_filename(given, NULL));
    return marks;
}

static gboolean may_be_module(const RpmEntry *entry)
{
    const char *base = path_get_base(entry->path);
    g_autofree char *folder = g_ascii_strdown(entry->path, base - entry->path);
    return strstr(folder, "module") && !entry->is_doc && modulefile_name_is_possible(base);
}

static gboolean may_be_library(const RpmEntry *entry)
{
    const char *base = path_get_base(entry->path);
    return g_str_has_prefix(base, "lib") && (g_str_has_suffix(base, ".so") || strstr(base, ".so."));
}

static gboolean may_be_program(const RpmEntry *entry)
{
    return entry->mode & 0111 && !entry->is_doc;
}

static gboolean may_be_build_file(const RpmEntry *entry)
{
    return !entry->is_doc && entry->size <= BUILD_FILE_LIMIT &&
           pattern_matches("/pkgconfig/[^/]+\\.pc$|\\.la$|/bin/[^/]+[-_]config$|"
                           "(?i:config|targets)[^/]*\\.cmake$",
                           entry->path);
}

static gboolean configures_loader(const RpmEntry *entry)
{
    return path_is_within(entry->path, "/etc/ld.so.conf.d") &&
           g_str_has_suffix(entry->path, ".conf");
}

/* What follows a folder that is known to be on MODULEPATH; NULL when there is none in `path`. */
static const char *below_module_folder(const char *path)
{
    const char *found = g_strrstr(path, "/moduledeps/");
    if (found && (found = strchr(found + strlen("/moduledeps/"), '/')))
        return found + 1;
    found = g_strrstr(path, "/modulefiles/");
    return found ? found + strlen("/modulefiles/") : NULL;
}

gboolean payload_path_names_module(const char *path)
{
    return below_module_folder(path) && modulefile_name_is_possible(path_get_base(path));
}

static char *module_name_of(const char *path)
{
    const char *name = below_module_folder(path);
    if (!name)
        for (name = path_get_base(path) - 1; name > path && name[-1] != '/';)
            name--;
    return g_strndup(name, strlen(name) - (g_str_has_suffix(name, ".lua") ? strlen(".lua") : 0));
}

/* In a module folder, a Tcl file that lacks its mark is taken too, so that it can be reported. */
static gboolean is_module(const RpmEntry *entry, const char *text)
{
    gboolean in_folder = below_module_folder(entry->path) != NULL;
    if (modulefile_syntax_of(entry->path) == MODULEFILE_LUA)
        return in_folder || strstr(text, "\nprepend_path(") || strstr(text, "\nwhatis(");
    return g_str_has_prefix(text, MODULEFILE_TCL_MARK) ||
           (in_folder && (strstr(text, MODULEFILE_TCL_MARK) || strstr(text, "prepend-path") ||
                          strstr(text, "setenv") || strstr(text, "depends-on")));
}

/* Takes `text`, which may be NULL. */
static void keep_text(Scan *scan, GPtrArray *texts, const RpmEntry *entry, char *text)
{
    if (!text)
        return;
    PayloadText kept = {entry, text};
    g_ptr_array_add(texts, g_memdup2(&kept, sizeof kept));
    scan->kept_text += strlen(text);
}

static void keep_named_paths(Scan *scan, const RpmEntry *entry)
{
    Payload *payload = scan->payload;
    const GString *kept = scan->kept;
    if (may_be_program(entry) && g_str_has_prefix(kept->str, "#!"))
        keep_text(scan, payload->scripts, entry,
                  g_strndup(kept->str + 2, MIN(strcspn(kept->str + 2, "\n"), FIRST_LINE_LIMIT)));
    if (may_be_program(entry) || may_be_library(entry))
        keep_text(scan, payload->run_paths, entry,
                  elf_read_run_path((const guint8 *)kept->str, kept->len));
    if (may_be_build_file(entry) && !scan->is_binary)
        keep_text(scan, payload->build_files, entry, g_strdup(kept->str));
}

static void keep_findings(Scan *scan, const RpmEntry *entry)
{
    Payload *payload = scan->payload;
    const GString *kept = scan->kept;
    if (scan->leak.excerpt) {
        PayloadLeak leak = {entry, scan->leak.line, g_strdup(scan->leak.excerpt)};
        g_ptr_array_add(payload->leaks, g_memdup2(&leak, sizeof leak));
    }
    keep_named_paths(scan, entry);
    if (may_be_library(entry) && g_str_has_prefix(kept->str, "\177ELF")) {
        PayloadLibrary library = {entry, elf_read_soname((const guint8 *)kept->str, kept->len)};
        g_ptr_array_add(payload->libraries, g_memdup2(&library, sizeof library));
    } else if (configures_loader(entry)) {
        g_auto(GStrv) lines = g_strsplit(kept->str, "\n", -1);
        for (char **line = lines; *line; line++)
            if (*g_strstrip(*line) == '/')
                g_ptr_array_add(payload->loader_folders, g_canonicalize_filename(*line, "/"));
        scan->kept_text += kept->len;
    } else if (may_be_module(entry) && is_module(entry, kept->str)) {
        PayloadModule module = {entry, module_name_of(entry->path),
                                entry->size > MODULEFILE_SIZE_LIMIT ? NULL : g_strdup(kept->str)};
        g_ptr_array_add(payload->modules, g_memdup2(&module, sizeof module));
        scan->kept_text += kept->len;
    }
}

static int count_lines(const char *text, gsize size)
{
    gsize lines = 0;
    for (const char *end = text + size; (text = memchr(text, '\n', end - text)); text++)
        lines++;
    return (int)lines;
}

static gboolean is_path_character(char character)
{
    return g_ascii_isalnum(character) || (character && strchr("/._+-~^@", character));
}

static char *path_around(const GString *window, gsize at)
{
    gsize start = at;
    gsize end = at;
    while (start && at - start < EXCERPT_REACH && is_path_character(window->str[start - 1]))
        start--;
    while (end - at < (gsize)2 * EXCERPT_REACH && is_path_character(window->str[end]))
        end++;
    return g_strndup(window->str + start, end - start);
}

static void look_for_leak(Scan *scan, const char *block, gsize size)
{
    GString *window = scan->window;
    g_string_append_len(window, block, (gssize)size);
    scan->is_binary = scan->is_binary || memchr(block, '\0', size);
    for (guint i = 0; i < scan->payload->build_roots->len; i++) {
        const char *mark = scan->payload->build_roots->pdata[i];
        const char *found = memmem(window->str, window->len, mark, strlen(mark));
        if (!found)
            continue;
        gsize at = found - window->str;
        scan->leak.excerpt = path_around(window, at);
        if (!scan->is_binary)
            scan->leak.line = scan->lines_before_window + count_lines(window->str, at) + 1;
        return;
    }
    gsize done = window->len - MIN(window->len, scan->overlap);
    /* Lines are not counted in a file so long that they might not fit. */
    scan->is_binary |= scan->lines_before_window > G_MAXINT / 2;
    if (!scan->is_binary)
        scan->lines_before_window += count_lines(window->str, done);
    g_string_erase(window, 0, (gssize)done);
}

static void start_file(Scan *scan, const RpmEntry *entry)
{
    scan->names = g_hash_table_lookup(scan->by_inode, GUINT_TO_POINTER(entry->inode));
    scan->room = 0;
    for (guint i = 0; i < scan->names->len; i++) {
        const RpmEntry *name = scan->names->pdata[i];
        if (may_be_library(name) || may_be_program(name) || may_be_build_file(name))
            scan->room = MAX(scan->room, entry->size > LIBRARY_SIZE_LIMIT ? KIB : entry->size);
        if (may_be_module(name) || configures_loader(name))
            scan->room = MAX(scan->room, MODULEFILE_SIZE_LIMIT);
    }
    g_string_truncate(scan->kept, 0);
    g_string_truncate(scan->window, 0);
    scan->lines_before_window = 0;
    scan->is_binary = FALSE;
    g_free(scan->leak.excerpt);
    scan->leak = (PayloadLeak){0};
}

static gboolean scan_block(const RpmEntry *entry, const char *block, gsize size, gpointer data,
                           GError **error)
{
    Scan *scan = data;
    if (entry->is_ghost || payload_path_is_debug(entry->path))
        return TRUE;
    if (!scan->names)
        start_file(scan, entry);
    g_string_append_len(scan->kept, block, (gssize)MIN(size, scan->room - scan->kept->len));
    if (size && !scan->leak.excerpt)
        look_for_leak(scan, block, size);
    if (size)
        return TRUE;
    const GPtrArray *names = g_steal_pointer(&scan->names);
    for (guint i = 0; i < names->len; i++) {
        keep_findings(scan, names->pdata[i]);
        if (scan->kept_text > KEPT_TEXT_LIMIT)
            return error_set(error,
                             "'%s' holds more than the limit of %zu MiB of modulefiles and "
                             "other text to judge",
                             scan->payload->rpm->path, KEPT_TEXT_LIMIT / MIB);
    }
    return TRUE;
}

static void add_to_tree(Payload *payload, const RpmEntry *entry)
{
    g_autofree char *path = g_strdup(entry->path);
    g_hash_table_insert(payload->tree, g_strdup(path), (gpointer)entry);
    for (char *slash = NULL; (slash = strrchr(path, '/')) && slash > path;) {
        *slash = '\0';
        if (g_hash_table_contains(payload->tree, path))
            break;
        g_hash_table_insert(payload->tree, g_strdup(path), NULL);
    }
}

static void add_entry(Scan *scan, const RpmEntry *entry)
{
    Payload *payload = scan->payload;
    add_to_tree(payload, entry);
    if (entry->is_ghost || S_ISDIR(entry->mode))
        return;
    gpointer inode = GUINT_TO_POINTER(entry->inode);
    GPtrArray *names = g_hash_table_lookup(scan->by_inode, inode);
    if (!names)
        g_hash_table_insert(scan->by_inode, inode, names = g_ptr_array_new());
    if (!names->len)
        payload->size += MIN(entry->size, G_MAXUINT64 - payload->size);
    g_ptr_array_add(names, (gpointer)entry);
}

static void module_free(gpointer data)
{
    PayloadModule *module = data;
    g_free(module->name);
    g_free(module->text);
    g_clear_pointer(&module->read, modulefile_free);
    g_free(module);
}

static void library_free(gpointer data)
{
    g_free(((PayloadLibrary *)data)->soname);
    g_free(data);
}

static void leak_free(gpointer data)
{
    g_free(((PayloadLeak *)data)->excerpt);
    g_free(data);
}

static void text_free(gpointer data)
{
    g_free(((PayloadText *)data)->text);
    g_free(data);
}

Payload *payload_read(RpmFile *rpm, const VerifyOptions *options, GError **error)
{
    g_autoptr(Payload) payload = g_new(Payload, 1);
    *payload = (Payload){
        .rpm = rpm,
        .tree = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .build_roots = build_roots_of(rpm, options->build_root),
        .modules = g_ptr_array_new_with_free_func(module_free),
        .libraries = g_ptr_array_new_with_free_func(library_free),
        .leaks = g_ptr_array_new_with_free_func(leak_free),
        .loader_folders = strings_new(),
        .build_files = g_ptr_array_new_with_free_func(text_free),
        .scripts = g_ptr_array_new_with_free_func(text_free),
        .run_paths = g_ptr_array_new_with_free_func(text_free),
    };
    g_autoptr(GHashTable) by_inode =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GString) kept = g_string_new(NULL);
    g_autoptr(GString) window = g_string_new(NULL);
    Scan scan = {payload, by_inode, .kept = kept, .window = window};
    for (guint i = 0; i < payload->build_roots->len; i++)
        scan.overlap = MAX(scan.overlap, strlen(payload->build_roots->pdata[i]) + EXCERPT_REACH);
    for (guint i = 0; i < rpm->entries->len; i++)
        add_entry(&scan, rpm->entries->pdata[i]);

    guint64 limit = options->unpack_limit ? options->unpack_limit : VERIFY_UNPACK_LIMIT;
    if (payload->size > limit) {
        error_set(error, "'%s' unpacks to more than the limit of %" G_GUINT64_FORMAT " MiB",
                  rpm->path, limit / MIB);
        return NULL;
    }
    gboolean scanned = rpm_file_read_contents(rpm, scan_block, &scan, error);
    g_free(scan.leak.excerpt);
    return scanned ? g_steal_pointer(&payload) : NULL;
}

void payload_free(Payload *payload)
{
    rpm_file_free(payload->rpm);
    g_hash_table_unref(payload->tree);
    g_ptr_array_unref(payload->build_roots);
    g_ptr_array_unref(payload->modules);
    g_ptr_array_unref(payload->libraries);
    g_ptr_array_unref(payload->leaks);
    g_ptr_array_unref(payload->loader_folders);
    g_ptr_array_unref(payload->build_files);
    g_ptr_array_unref(payload->scripts);
    g_ptr_array_unref(payload->run_paths);
    g_free(payload);
}
