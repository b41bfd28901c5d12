#include "rpmtext/names.h"

#include <string.h>

#include "util/text.h"

char *names_of_one(const char *dependency)
{
    return *dependency == '(' ? g_strdup(dependency)
                              : g_strndup(dependency, strcspn(dependency, " "));
}

/* A name has brackets of its own, as in "perl(Foo)", but they are balanced. */
static char *without_brackets(const char *word)
{
    word += strspn(word, "(");
    gsize length = 0;
    for (int depth = 0; word[length] && (depth || word[length] != ')'); length++)
        depth += (word[length] == '(') - (word[length] == ')');
    return g_strndup(word, length);
}

GPtrArray *names_wanted(const char *dependency)
{
    static const char *const joining[] = {"and", "or", "with", "else", "", NULL};
    static const char *const skipping[] = {
        "if", "unless", "without", "<", "<=", "=", ">=", ">", NULL};
    GPtrArray *names = strings_new();
    if (*dependency != '(') {
        g_ptr_array_add(names, names_of_one(dependency));
        return names;
    }
    g_auto(GStrv) words = g_strsplit(dependency, " ", -1);
    for (char **word = words; *word; word++) {
        if (g_strv_contains(skipping, *word) && word[1])
            word++;
        else if (!g_strv_contains(joining, *word))
            g_ptr_array_add(names, without_brackets(*word));
    }
    return names;
}

char *names_version(const char *evr)
{
    const char *start = strchr(evr, ':') ? strchr(evr, ':') + 1 : evr;
    return g_strndup(start, strcspn(start, "-"));
}
