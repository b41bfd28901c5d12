/* Sources and patches. All are declared in every cell, so that one source package serves them all;
 * only what %prep does with them has conditions. */
#include "render/values/values.h"

#include <string.h>

#include "description/placeholder.h"
#include "description/sources.h"
#include "render/quote.h"
#include "util/text.h"

/* OHPC_macros is Source42. */
#define TAKEN_SOURCE_NUMBER 42

typedef struct {
    GPtrArray *sources;
    GPtrArray *main_choices; /* the Nodes of the first item, one of which is unpacked first */
} Unpacking;

static json_int_t source_number(guint index)
{
    return index + (index >= TAKEN_SOURCE_NUMBER);
}

static json_t *source_value(const Writer *writer, const Source *source, guint index)
{
    g_autofree char *served_as = source_url_file_name(source->url ? source->url : "");
    g_autofree char *location = !source->url ? g_strdup(source->file)
                                : g_str_equal(served_as, source->file)
                                    ? g_strdup(source->url)
                                    : g_strconcat(source->url, "#/", source->file, NULL);
    g_autofree char *quoted = quote_prose(location);
    /* Where the description has {{version}}, a reader expects the macro. */
    g_autofree char *macro = placeholders_fill("{{version}}", writer->variant, PLACEHOLDERS_SPEC);
    const char *version = writer->description->version.text;
    const char *written = source_item(source->node).url.text ?: source->node->text;
    gboolean follows = written && strstr(written, "{{version}}") && strchr(version, '.');
    return json_pack(
        "{sIsoss?ss?}", "number", source_number(index), "location",
        json_take_text(follows ? text_replace(quoted, version, macro) : g_strdup(quoted)), "sha256",
        source->sha256, "commit", source->git ? source->commit : NULL);
}

static void emit_unpack(G_GNUC_UNUSED Writer *writer, json_t *lines, const Node *value,
                        gconstpointer data)
{
    const Unpacking *unpacking = data;
    gboolean is_main = g_ptr_array_find(unpacking->main_choices, value, NULL);
    for (guint i = 0; i < unpacking->sources->len; i++) {
        gboolean wanted = source_is_unpacked(value, is_main);
        if (((Source *)unpacking->sources->pdata[i])->node == value && (wanted || is_main))
            json_array_append_new(lines,
                                  json_pack("{sIsbsbsb}", "number", source_number(i), "is_first",
                                            i == 0, "is_main", is_main, "unpack", wanted));
    }
}

static void emit_patch(G_GNUC_UNUSED Writer *writer, json_t *lines, const Node *value,
                       gconstpointer data)
{
    const GPtrArray *patches = data;
    for (guint i = 0; i < patches->len; i++) {
        const Patch *patch = patches->pdata[i];
        if (patch->node == value)
            json_array_append_new(lines, json_pack("{sisi}", "number", i, "strip", patch->strip));
    }
}

static void add_patches(Writer *writer, json_t *values)
{
    g_autoptr(GPtrArray) patches = description_patches(writer->variant);
    json_t *declared = json_array();
    for (guint i = 0; i < patches->len; i++) {
        const Patch *patch = patches->pdata[i];
        json_t *value = json_pack("{siss}", "number", i, "file", patch->file);
        json_array_append_new(declared, writer_trace(writer, patch->node, value));
    }
    json_object_set_new(values, "patches", declared);
    json_object_set_new(values, "applied_patches",
                        writer_list(writer, writer->description->patches, emit_patch, patches));
}

void values_add_sources(Writer *writer, json_t *values)
{
    g_autoptr(GPtrArray) sources = description_sources(writer->variant);
    json_t *declared = json_array();
    for (guint i = 0; i < sources->len; i++)
        json_array_append_new(declared, writer_trace(writer, ((Source *)sources->pdata[i])->node,
                                                     source_value(writer, sources->pdata[i], i)));
    g_autoptr(GPtrArray) main_choices =
        variant_select(writer->variant, description_main_source(writer->variant).node, NULL);
    Unpacking unpacking = {sources, main_choices};
    g_autofree char *folder = description_source_dir(writer->variant);
    gboolean has_no_folder = g_str_equal(folder, ".");
    json_object_update_new(
        values,
        json_pack("{sosososb}", "sources", declared, "unpacked_sources",
                  writer_list(writer, writer->description->sources, emit_unpack, &unpacking),
                  "source_dir",
                  json_take_text(writer_fill(writer, has_no_folder ? "%{name}" : folder)),
                  "has_no_folder", has_no_folder));
    writer_trace(writer, writer->description->source_dir.node,
                 json_object_get(values, "source_dir"));
    add_patches(writer, values);
}
