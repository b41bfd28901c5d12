/* libxml2, opened at its first use. */
#pragma once

#include <libxml/parser.h>
#include <libxml/tree.h>

#include "util/late.h"

#define LIBXML (LIBXML_VERSION >= 21400 ? "libxml2.so.16" : "libxml2.so.2")
#define xmlAddChild LATE(LIBXML, xmlAddChild)
#define xmlAddPrevSibling LATE(LIBXML, xmlAddPrevSibling)
#define xmlBufferContent LATE(LIBXML, xmlBufferContent)
#define xmlBufferCreate LATE(LIBXML, xmlBufferCreate)
#define xmlBufferFree LATE(LIBXML, xmlBufferFree)
#define xmlChildElementCount LATE(LIBXML, xmlChildElementCount)
#define xmlCtxtReadMemory LATE(LIBXML, xmlCtxtReadMemory)
#define xmlDocGetRootElement LATE(LIBXML, xmlDocGetRootElement)
#define xmlDocSetRootElement LATE(LIBXML, xmlDocSetRootElement)
#define xmlFreeDoc LATE(LIBXML, xmlFreeDoc)
#define xmlFreeNode LATE(LIBXML, xmlFreeNode)
#define xmlFreeParserCtxt LATE(LIBXML, xmlFreeParserCtxt)
#define xmlHasProp LATE(LIBXML, xmlHasProp)
#define xmlNewChild LATE(LIBXML, xmlNewChild)
#define xmlNewDoc LATE(LIBXML, xmlNewDoc)
#define xmlNewDocText LATE(LIBXML, xmlNewDocText)
#define xmlNewNode LATE(LIBXML, xmlNewNode)
#define xmlNewParserCtxt LATE(LIBXML, xmlNewParserCtxt)
#define xmlNodeDump LATE(LIBXML, xmlNodeDump)
#define xmlNodeSetContent LATE(LIBXML, xmlNodeSetContent)
#define xmlSetProp LATE(LIBXML, xmlSetProp)
#define xmlStopParser LATE(LIBXML, xmlStopParser)
#define xmlStrEqual LATE(LIBXML, xmlStrEqual)
#define xmlUnlinkNode LATE(LIBXML, xmlUnlinkNode)
