/* The modulefile. */
#include "render/values/values.h"

#include <string.h>

#include "description/placeholder.h"
#include "render/quote.h"
#include "workspace/templates.h"

static json_t *assignment(const char *variable, const char *value, Language language)
{
    return json_pack("{ssso}", "variable", variable, "value",
                     json_take_text(quote_module_value(value, language)));
}

static void emit_variable(Writer *writer, json_t *lines, const Node *node, gconstpointer language)
{
    g_autofree char *text = writer_fill(writer, node->text);
    g_auto(GStrv) parts = g_strsplit(text, "=", 2);
    json_array_append_new(lines, assignment(parts[0], parts[1], *(const Language *)language));
}

static char *search_folder(Writer *writer, const Node *node)
{
    g_autofree char *folder = writer_fill(writer, strchr(node->text, '=') + 1);
    gboolean is_relative = *folder != '/' && *folder != '%';
    return g_strconcat(is_relative ? "%{install_path}/" : "", folder, NULL);
}

static void emit_search_path(Writer *writer, json_t *lines, const Node *node,
                             gconstpointer language)
{
    g_autofree char *variable = g_strndup(node->text, strcspn(node->text, "="));
    g_autofree char *folder = search_folder(writer, node);
    json_array_append_new(lines, assignment(variable, folder, *(const Language *)language));
}

static void emit_own_folder(Writer *writer, json_t *lines, const Node *node,
                            G_GNUC_UNUSED gconstpointer data)
{
    g_autofree char *folder = search_folder(writer, node);
    g_autofree char *staged = g_strconcat("%{buildroot}", folder, NULL);
    if (g_str_has_prefix(folder, "%{install_path}"))
        json_array_append_new(lines, json_take_text(quote_argument(staged)));
}

static json_t *prose(const char *text, Language language)
{
    return json_take_text(quote_module_prose(text, language));
}

/* A workspace's modulefile of format 1 lists every folder, for the spec to prune. Its
 * spec/module.spec of that format expects such a one as `template`. */
static void add_templates(const Workspace *workspace, json_t *module, const char *format)
{
    g_autofree char *modulefile = g_strconcat("module/modulefile.", format, NULL);
    gboolean lists_folders = template_is_format_1(workspace, modulefile);
    json_object_update_new(
        module,
        json_pack("{ss so so sb}", "head_template", modulefile, "settings_template",
                  json_sprintf("module/settings.%s", format), "template",
                  json_sprintf("%s/modulefile.%s", lists_folders ? "module" : "format1", format),
                  "lists_every_folder", lists_folders));
}

void values_add_module(Writer *writer, json_t *values)
{
    if (!stack_has_module(writer->variant)) {
        json_object_set_new(values, "module", json_null());
        return;
    }
    const Module *module = &writer->description->module;
    const char *format =
        module->format.text ?: node_get_text(writer->workspace->settings, "module_format", "tcl");
    Language language = g_str_equal(format, "lua") ? LANGUAGE_LUA : LANGUAGE_TCL;
    g_autofree char *url =
        placeholders_fill(writer->description->url.text, writer->variant, PLACEHOLDERS_PLAIN);
    const char *comment = writer->comment;
    writer->comment = NULL;
    json_t *own_folders = writer_list(writer, module->prepend, emit_own_folder, NULL);
    writer->comment = language == LANGUAGE_LUA ? "-- " : "# ";
    json_t *env = writer_list(writer, module->env, emit_variable, &language);
    json_t *prepend = writer_list(writer, module->prepend, emit_search_path, &language);
    json_t *lines = writer_texts(writer, module->lines);
    json_t *own =
        json_pack("{sb so so so ss? so so so sb so}", "is_lua", language == LANGUAGE_LUA, "summary",
                  prose(writer->description->summary.text, language), "help",
                  prose(module->help.text, language), "url", prose(url, language), "family",
                  module->family.text, "depends_on", values_used_modules(writer, MODULES_FOR_USERS),
                  "env", env, "prepend", prepend, "has_settings",
                  json_array_size(env) || json_array_size(prepend) || json_array_size(lines),
                  "own_folders", own_folders);
    json_object_set_new(own, "is_default", json_boolean(module->is_default.is_on));
    json_object_set_new(own, "lines", lines);
    writer->comment = comment;
    writer_trace(writer, module->help.node, json_object_get(own, "help"));
    add_templates(writer->workspace, own, format);
    json_object_set_new(values, "module", own);
}
