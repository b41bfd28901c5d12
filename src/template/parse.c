#include "template/parse.h"

#include <string.h>

#include "finding/findings.h"

typedef struct {
    Position position;
    GPtrArray *root;
    GPtrArray *open; /* the sections that have not ended, innermost last */
} Parser;

typedef struct {
    const char *start;
    const char *end;
    char sign;  /* one of # ^ * ? / > ! or NUL */
    char *name; /* NULL if the tag is not closed */
} Tag;

static void part_free(gpointer data)
{
    Part *part = data;
    g_free(part->text);
    g_clear_pointer(&part->body, g_ptr_array_unref);
    g_free(part);
}

static Part *innermost(const Parser *parser)
{
    return parser->open->len ? parser->open->pdata[parser->open->len - 1] : NULL;
}

static Part *add_part(Parser *parser, PartKind kind, char *text)
{
    Part *part = g_new0(Part, 1);
    *part = (Part){kind, text, parser->position.line};
    g_ptr_array_add(parser->open->len ? innermost(parser)->body : parser->root, part);
    return part;
}

/* In "%{{{name}}}" the tag is the innermost pair of braces. */
static gboolean find_tag(const char *text, Tag *tag)
{
    tag->start = strstr(text, "{{");
    if (!tag->start)
        return FALSE;
    tag->start += strspn(tag->start, "{") - 2;
    const char *inside = tag->start + 2;
    const char *close = strstr(inside, "}}");
    tag->end = close ? close + 2 : inside;
    tag->sign = *inside;
    if (!strchr("#^*?/>!", tag->sign))
        tag->sign = '\0';
    inside += tag->sign != '\0';
    tag->name = close ? g_strstrip(g_strndup(inside, close - inside)) : NULL;
    return TRUE;
}

static gboolean add_tag(Parser *parser, const Tag *tag, guint floor, GError **error)
{
    if (!tag->name)
        return position_error(error, &parser->position, "'{{' has no '}}' on its line");
    if (tag->sign == '!')
        return TRUE;
    if (tag->sign == '/') {
        if (parser->open->len <= floor || !g_str_equal(innermost(parser)->text, tag->name))
            return position_error(error, &parser->position, "'{{/%s}}' ends no open section",
                                  tag->name);
        g_ptr_array_set_size(parser->open, (int)parser->open->len - 1);
        return TRUE;
    }
    PartKind kind = !tag->sign         ? PART_VALUE
                    : tag->sign == '>' ? PART_INCLUDE
                    : tag->sign == '^' ? PART_INVERTED
                    : tag->sign == '?' ? PART_IF_USED
                                       : PART_SECTION;
    Part *part = add_part(parser, kind, g_strdup(tag->name));
    if (kind == PART_VALUE || kind == PART_INCLUDE)
        return TRUE;
    part->body = g_ptr_array_new_with_free_func(part_free);
    g_ptr_array_add(parser->open, part);
    return parser->open->len <= TEMPLATE_MOST_DEPTH ||
           position_error(error, &parser->position, "sections are nested past the limit of %d",
                          TEMPLATE_MOST_DEPTH);
}

static gboolean report_unended(const Parser *parser, GError **error)
{
    const Part *section = innermost(parser);
    return position_error(error, &(Position){parser->position.file, section->line},
                          "the section '%s' has no '{{/%s}}'", section->text, section->text);
}

static gboolean parse_line(Parser *parser, const char *line, GError **error)
{
    guint line_sections = 0;
    guint floor = 0; /* how many sections were open after the last that ends with the line */
    const char *rest = line;
    for (Tag tag; find_tag(rest, &tag); rest = tag.end) {
        g_autofree char *name = tag.name;
        gboolean alone = name && tag.sign && tag.sign != '*' &&
                         tag.start == line + strspn(line, " \t") &&
                         !tag.end[strspn(tag.end, " \t\n")];
        if (alone)
            return add_tag(parser, &tag, 0, error);
        if (tag.start > rest)
            add_part(parser, PART_TEXT, g_strndup(rest, tag.start - rest));
        gboolean ends_with_line = tag.sign == '*' || tag.sign == '?';
        if (ends_with_line && line_sections && parser->open->len > floor)
            return report_unended(parser, error);
        if (!add_tag(parser, &tag, floor, error))
            return FALSE;
        line_sections += ends_with_line;
        floor = ends_with_line ? parser->open->len : floor;
    }
    add_part(parser, PART_TEXT, g_strdup(rest));
    if (line_sections && parser->open->len > floor)
        return report_unended(parser, error);
    g_ptr_array_set_size(parser->open, (int)(parser->open->len - line_sections));
    return TRUE;
}

GPtrArray *template_parse(const char *file, const char *text, GError **error)
{
    g_autoptr(GPtrArray) root = g_ptr_array_new_with_free_func(part_free);
    g_autoptr(GPtrArray) open = g_ptr_array_new();
    Parser parser = {{file}, root, open};
    while (*text) {
        gsize length = strcspn(text, "\n");
        g_autofree char *line = g_strndup(text, length + 1);
        text += length + (text[length] == '\n');
        parser.position.line++;
        if (!parse_line(&parser, line, error))
            return NULL;
    }
    return !open->len || report_unended(&parser, error) ? g_steal_pointer(&root) : NULL;
}
