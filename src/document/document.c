#include "document/document.h"

#include "document/readers.h"

gboolean document_is_json(const char *name)
{
    g_autofree char *lower = g_ascii_strdown(name, -1);
    return g_str_has_suffix(lower, ".json") || g_str_has_suffix(lower, ".lock");
}

Node *document_parse(const char *name, const char *text, Findings *findings)
{
    const char *file = g_intern_string(name);
    if (document_is_json(name))
        return document_parse_json(file, text, findings);
    return document_parse_yaml(file, text, findings);
}

Node *document_load(const char *path, Findings *findings)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *text = file_read_text(path, DOCUMENT_MOST_BYTES, &error);
    if (!text) {
        findings_add_failure(findings, error);
        return NULL;
    }
    return document_parse(path, text, findings);
}
