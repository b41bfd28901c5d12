#include "repo/trim.h"

#include <string.h>

#define NAME(text)                                                                                 \
    {                                                                                              \
        text, sizeof(text) - 1                                                                     \
    }

typedef struct {
    const char *text;
    gsize length;
} Name;

static const Name unused[] = {
    NAME("summary"),       NAME("description"),   NAME("packager"),         NAME("url"),
    NAME("time"),          NAME("size"),          NAME("rpm:license"),      NAME("rpm:group"),
    NAME("rpm:buildhost"), NAME("rpm:sourcerpm"), NAME("rpm:header-range"),
};

static const Name *find_unused(const char *tag, const char *end)
{
    /* The fifth letter tells most names apart, rpm:entry above all. */
    for (const Name *name = unused; name < unused + G_N_ELEMENTS(unused); name++) {
        gsize telling = MIN(4, name->length - 1);
        if (tag + name->length + 1 < end && tag[1 + telling] == name->text[telling] &&
            memcmp(tag + 1, name->text, name->length) == 0 && strchr(" />", tag[name->length + 1]))
            return name;
    }
    return NULL;
}

/* Just past the element that starts at `tag`, if it can go; else NULL. `next` is the next tag. */
static const char *find_end(const char *tag, const char *next, const char *end)
{
    const Name *name = find_unused(tag, next);
    const char *bracket = name ? memchr(tag, '>', next - tag) : NULL;
    if (!bracket)
        return NULL;
    if (bracket[-1] == '/') {
        /* With a second bracket, the first may be in an attribute's value. */
        return memchr(bracket + 1, '>', next - bracket - 1) ? NULL : bracket + 1;
    }
    gboolean closes = next + name->length + 2 < end && next[1] == '/' &&
                      memcmp(next + 2, name->text, name->length) == 0 &&
                      next[name->length + 2] == '>';
    return closes ? next + name->length + 3 : NULL;
}

gsize metadata_trim(char *piece, gsize size)
{
    const char *end = piece + size;
    const char *kept = piece; /* from here on, nothing has been moved to `out` yet */
    char *out = piece;
    const char *next = NULL;
    for (const char *tag = memchr(piece, '<', size); tag; tag = next) {
        next = memchr(tag + 1, '<', end - tag - 1);
        const char *after = next ? find_end(tag, next, end) : NULL;
        if (!after)
            continue;
        out = (char *)memmove(out, kept, tag - kept) + (tag - kept);
        for (const char *at = tag; (at = memchr(at, '\n', after - at)); at++)
            *out++ = '\n';
        kept = after;
        next = memchr(after, '<', end - after);
    }
    memmove(out, kept, end - kept);
    gsize left = (out - piece) + (end - kept);
    if (size && !left)
        piece[left++] = ' ';
    return left;
}
