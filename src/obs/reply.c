#include "obs/reply.h"

#include <string.h>

static xmlDoc *parse(const HttpReply *reply, const char *root)
{
    g_autoptr(GBytes) body = g_bytes_new_static(reply->body->str, reply->body->len);
    return xml_parse(body, root, "", NULL);
}

xmlDoc *obs_reply_parse_refusal(const HttpReply *reply)
{
    return reply->status >= 400 ? parse(reply, "status") : NULL;
}

/* The front end and the backend differ in which of these they answer a write with. */
static gboolean is_receipt(const HttpReply *reply)
{
    g_autoptr(xmlDoc) document = parse(reply, NULL);
    const xmlNode *root = document ? xml_root(document) : NULL;
    if (root && xmlStrEqual(root->name, BAD_CAST "status"))
        return g_str_equal(xml_attribute(root, "code", ""), "ok");
    return root && g_strv_contains((const char *[]){"revision", "project", "package", NULL},
                                   (const char *)root->name);
}

static gboolean is_web_page(const HttpReply *reply)
{
    g_autoptr(GPtrArray) types = http_reply_headers(reply, "Content-Type");
    return types->len && strstr(types->pdata[0], "html");
}

gboolean obs_reply_is_expected(const ObsRequest *request, const HttpReply *reply, xmlDoc **document)
{
    if (request->root)
        return (*document = parse(reply, request->root)) != NULL;
    if (request->method)
        return is_receipt(reply);
    if (request->start)
        return g_str_has_prefix(reply->body->str, request->start);
    if (request->size && request->size != reply->body->len)
        return FALSE;
    if (!request->md5)
        return !is_web_page(reply);
    g_autofree char *md5 =
        g_compute_checksum_for_data(G_CHECKSUM_MD5, (guchar *)reply->body->str, reply->body->len);
    return g_str_equal(md5, request->md5);
}

char *obs_reply_describe_expected(const ObsRequest *request)
{
    if (request->root)
        return g_strdup_printf("OBS's <%s> document", request->root);
    return g_strdup(request->md5 ? "the file that OBS lists" : "OBS's");
}
