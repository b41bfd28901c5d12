#include "obs/xml.h"

#include "util/error.h"
#include "util/text.h"

static void refuse_doctype(void *parser, G_GNUC_UNUSED const xmlChar *name,
                           G_GNUC_UNUSED const xmlChar *public_id,
                           G_GNUC_UNUSED const xmlChar *system_id)
{
    xmlStopParser(parser);
}

xmlDoc *xml_parse(GBytes *bytes, const char *root, const char *origin, GError **error)
{
    xmlParserCtxt *parser = xmlNewParserCtxt();
    parser->sax->internalSubset = refuse_doctype;
    g_autoptr(xmlDoc) document = xmlCtxtReadMemory(
        parser, g_bytes_get_data(bytes, NULL), (int)g_bytes_get_size(bytes), NULL, NULL,
        XML_PARSE_NONET | XML_PARSE_NOBLANKS | XML_PARSE_NOCDATA | XML_PARSE_NOERROR |
            XML_PARSE_NOWARNING);
    xmlFreeParserCtxt(parser);
    const xmlNode *found = document ? xml_root(document) : NULL;
    if (found && (!root || xmlStrEqual(found->name, BAD_CAST root)))
        return g_steal_pointer(&document);
    error_set(error, "the reply from %s is not OBS's <%s> document; is that the API's address?",
              origin, root ? root : "*");
    return NULL;
}

xmlDoc *xml_new(const char *root)
{
    xmlDoc *document = xmlNewDoc(NULL);
    xmlDocSetRootElement(document, xmlNewNode(NULL, BAD_CAST root));
    return document;
}

xmlNode *xml_root(const xmlDoc *document)
{
    return xmlDocGetRootElement(document);
}

char *xml_to_text(const xmlDoc *document)
{
    return xml_node_to_text(xml_root(document));
}

char *xml_node_to_text(xmlNode *node)
{
    xmlBuffer *buffer = xmlBufferCreate();
    xmlNodeDump(buffer, node->doc, node, 0, 1);
    char *text = g_strconcat((const char *)xmlBufferContent(buffer), "\n", NULL);
    xmlBufferFree(buffer);
    return text;
}

static xmlNode *find_from(xmlNode *node, const xmlChar *name)
{
    while (node && (node->type != XML_ELEMENT_NODE || !xmlStrEqual(node->name, name)))
        node = node->next;
    return node;
}

xmlNode *xml_child(const xmlNode *parent, const char *name)
{
    return parent ? find_from(parent->children, BAD_CAST name) : NULL;
}

xmlNode *xml_next(const xmlNode *node)
{
    return find_from(node->next, node->name);
}

/* With no entities and no CDATA, the parser leaves each run of text in one node. */
static const char *text_of(const xmlNode *first)
{
    return first && first->type == XML_TEXT_NODE ? (const char *)first->content : "";
}

const char *xml_attribute(const xmlNode *node, const char *name, const char *fallback)
{
    const xmlAttr *attribute = node ? xmlHasProp(node, BAD_CAST name) : NULL;
    return attribute ? text_of(attribute->children) : fallback;
}

const char *xml_text(const xmlNode *node)
{
    return text_of(node ? node->children : NULL);
}

xmlNode *xml_add(xmlNode *parent, const char *name, const char *text)
{
    xmlNode *node = xmlNewChild(parent, NULL, BAD_CAST name, NULL);
    if (text)
        xml_set_text(node, text);
    return node;
}

void xml_set_attribute(xmlNode *node, const char *name, const char *value)
{
    xmlSetProp(node, BAD_CAST name, BAD_CAST value);
}

void xml_set_text(xmlNode *node, const char *text)
{
    g_autofree char *printable = text_printable(text);
    g_autofree char *partly = text_replace(printable, "\xef\xbf\xbe", "\\ufffe");
    g_autofree char *carried = text_replace(partly, "\xef\xbf\xbf", "\\uffff");
    xmlNodeSetContent(node, NULL);
    if (*carried)
        xmlAddChild(node, xmlNewDocText(node->doc, BAD_CAST carried));
}

void xml_remove(xmlNode *node)
{
    xmlUnlinkNode(node);
    xmlFreeNode(node);
}
