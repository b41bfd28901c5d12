/* The little of libxml2 that OBS's documents need. Only this folder includes it. */
#pragma once

#include <glib.h>
#include <libxml/parser.h>
#include <libxml/tree.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(xmlDoc, xmlFreeDoc)

/* A reply whose root must be `root`, unless that is NULL. A DOCTYPE is refused, so no entity is
 * ever expanded or fetched. `origin` is for messages. */
xmlDoc *xml_parse(GBytes *bytes, const char *root, const char *origin, GError **error);
xmlDoc *xml_new(const char *root);
xmlNode *xml_root(const xmlDoc *document);
/* Indented, in UTF-8 and with no declaration. */
char *xml_to_text(const xmlDoc *document);
char *xml_node_to_text(xmlNode *node);

/* The first element of that name among the children of `parent`, or NULL. It takes NULL. */
xmlNode *xml_child(const xmlNode *parent, const char *name);
/* The next one of the same name as `node`. */
xmlNode *xml_next(const xmlNode *node);
#define XML_FOR_EACH(node, parent, name)                                                           \
    for (xmlNode * (node) = xml_child(parent, name); (node); (node) = xml_next(node))

/* These lend their results, and give `fallback` or "" for what is absent. They take NULL. */
const char *xml_attribute(const xmlNode *node, const char *name, const char *fallback);
const char *xml_text(const xmlNode *node);

/* `text` may be NULL. Characters that XML cannot carry are spelled out. */
xmlNode *xml_add(xmlNode *parent, const char *name, const char *text);
void xml_set_attribute(xmlNode *node, const char *name, const char *value);
void xml_set_text(xmlNode *node, const char *text);
void xml_remove(xmlNode *node);
