#include "obstext/macros.h"

#include <string.h>

#include "util/text.h"

#define MAX_DEPTH 64
/* For a whole config, so that many lines cannot add up to more. */
#define MAX_EXPANSIONS 1000000
#define MAX_EXPANDED_BYTES ((gsize)32 * 1024 * 1024)
#define BLANKS " \t\r\f\v"

struct ObsMacros {
    GHashTable *bodies;
    GHashTable *parametric;     /* the names that were defined with (options) */
    const GPtrArray *arguments; /* of the macro in hand, its own name first */
    guint depth;
    guint expansions;
    gsize bytes;
    gboolean overflowed;
};

/* One use of a macro. */
typedef struct {
    char *name;
    char *operand;   /* after the colon in %{name:operand}; may be NULL */
    char *arguments; /* after the blank in %{name arguments}; NULL without braces */
    gboolean tested; /* ? */
    gboolean negated;
} Call;

static const char *const predefined[] = {
    "nil",
    "_target_os linux",
    "ix86 i386 i486 i586 i686 pentium3 pentium4 athlon geode",
    "arm armv5tel armv5el armv6l armv6hl armv6el armv7l armv7hl armv7hnl armv7el armv8el",
    "arm64 aarch64",
    "power64 ppc64 ppc64p7 ppc64le",
    "sparc sparc sparcv8 sparcv9 sparcv9v sparc64 sparc64v",
    "mips mips mipsel mips64 mips64el",
};

static void expand_into(ObsMacros *macros, const char *text, GString *out);

ObsMacros *obs_macros_new(const char *arch)
{
    ObsMacros *macros = g_new0(ObsMacros, 1);
    macros->bodies = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    macros->parametric = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(predefined); i++)
        obs_macros_define(macros, predefined[i]);
    g_hash_table_insert(macros->bodies, g_strdup("_target_cpu"), g_strdup(arch));
    return macros;
}

void obs_macros_free(ObsMacros *macros)
{
    g_hash_table_unref(macros->bodies);
    g_hash_table_unref(macros->parametric);
    g_free(macros);
}

static char *expand(ObsMacros *macros, const char *text)
{
    GString *out = g_string_new(NULL);
    expand_into(macros, text, out);
    return g_string_free(out, FALSE);
}

/* strspn() would build a table of the characters at each call. */
static gsize name_length(const char *text)
{
    gsize length = 0;
    while (g_ascii_isalnum(text[length]) || text[length] == '_')
        length++;
    return length;
}

static void define(ObsMacros *macros, const char *definition, gboolean expand_now)
{
    definition += strspn(definition, " \t");
    gsize length = name_length(definition);
    char *name = g_strndup(definition, length);
    const char *body = definition + length;
    const char *options_end = *body == '(' ? strchr(body, ')') : NULL;
    if (options_end) {
        body = options_end + 1;
        g_hash_table_add(macros->parametric, g_strdup(name));
    } else {
        g_hash_table_remove(macros->parametric, name);
    }
    body += strspn(body, " \t");
    g_hash_table_insert(macros->bodies, name, expand_now ? expand(macros, body) : g_strdup(body));
}

void obs_macros_define(ObsMacros *macros, const char *definition)
{
    define(macros, definition, FALSE);
}

/* The bracket that closes the one at `open`, or NULL. */
static const char *find_closing(const char *open, char closing)
{
    guint depth = 0;
    for (const char *at = open; *at; at++) {
        if (*at == '\\' && at[1])
            at++;
        else if (*at == *open)
            depth++;
        else if (*at == closing && --depth == 0)
            return at;
    }
    return NULL;
}

static void call_clear(Call *call)
{
    g_free(call->name);
    g_free(call->operand);
    g_free(call->arguments);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Call, call_clear)

/* `text` follows a percent sign. Returns what follows the call, or NULL when there is none. */
static const char *parse_call(const char *text, Call *call)
{
    const char *brace = *text == '{' ? find_closing(text, '}') : NULL;
    const char *name = brace ? text + 1 : text;
    for (; *name == '?' || *name == '!'; name++) {
        call->tested |= *name == '?';
        call->negated |= *name == '!';
    }
    gsize length = name_length(name);
    if (!length && (*name == '*' || *name == '#'))
        length = 1;
    if (!length)
        return NULL;
    call->name = g_strndup(name, length);
    const char *rest = name + length;
    if (!brace)
        return rest;
    if (*rest == ':')
        call->operand = g_strndup(rest + 1, brace - rest - 1);
    else if (rest != brace && !g_ascii_isspace(*rest))
        return NULL;
    call->arguments = g_strndup(rest, call->operand ? 0 : brace - rest);
    return brace + 1;
}

/* Without braces, a macro's arguments are the rest of the line. */
static char *take_arguments(const Call *call, const char **rest)
{
    if (call->arguments)
        return g_strstrip(g_strdup(call->arguments));
    char *arguments = g_strstrip(g_strdup(*rest));
    *rest += strlen(*rest);
    return arguments;
}

static gboolean is_defined(const ObsMacros *macros, const char *prefix, const char *name)
{
    g_autofree char *whole = g_strconcat(prefix, name, NULL);
    return g_hash_table_contains(macros->bodies, whole);
}

static void append_expression(ObsMacros *macros, const char *expression, GString *out)
{
    g_autofree char *expanded = expand(macros, expression);
    gboolean is_true = FALSE;
    g_autofree char *value = obs_expression_evaluate(expanded, &is_true);
    g_string_append(out, value ? value : "");
}

/* %define and the others that take words. */
static gboolean run_directive(ObsMacros *macros, const Call *call, const char **rest, GString *out)
{
    static const char *const directives[] = {"define",        "global", "undefine", "defined",
                                             "undefined",     "with",   "without",  "bcond_with",
                                             "bcond_without", NULL};
    const char *name = call->name;
    if (!g_strv_contains(directives, name))
        return FALSE;
    g_autofree char *words = take_arguments(call, rest);
    if (g_str_equal(name, "define") || g_str_equal(name, "global")) {
        define(macros, words, g_str_equal(name, "global"));
    } else if (g_str_equal(name, "undefine")) {
        g_hash_table_remove(macros->bodies, words);
    } else if (g_str_has_prefix(name, "bcond")) {
        if (g_str_equal(name, "bcond_with") ? is_defined(macros, "_with_", words)
                                            : !is_defined(macros, "_without_", words))
            g_hash_table_insert(macros->bodies, g_strconcat("with_", words, NULL), g_strdup("1"));
    } else {
        gboolean found = is_defined(macros, g_str_has_prefix(name, "with") ? "with_" : "", words);
        gboolean wanted = g_str_equal(name, "defined") || g_str_equal(name, "with");
        g_string_append_c(out, found == wanted ? '1' : '0');
    }
    return TRUE;
}

/* A copy, since expanding it may define the macro anew. NULL when there is no such macro. */
static char *copy_body(const ObsMacros *macros, const char *name)
{
    const GPtrArray *arguments = macros->arguments;
    guint64 position = 0;
    if (arguments && g_str_equal(name, "*"))
        return strings_join(&(GPtrArray){arguments->pdata + 1, arguments->len - 1}, " ");
    if (arguments && g_str_equal(name, "#"))
        return g_strdup_printf("%u", arguments->len - 1);
    if (arguments && g_ascii_isdigit(*name) &&
        g_ascii_string_to_unsigned(name, 10, 0, arguments->len - 1, &position, NULL))
        return g_strdup(arguments->pdata[position]);
    return g_strdup(g_hash_table_lookup(macros->bodies, name));
}

static void run_parametric(ObsMacros *macros, const Call *call, const char *body, const char **rest,
                           GString *out)
{
    g_autofree char *words = take_arguments(call, rest);
    g_autoptr(GPtrArray) arguments = config_split_words(g_strdelimit(words, "\n", ' '));
    g_ptr_array_insert(arguments, 0, g_strdup(call->name));
    const GPtrArray *outer = macros->arguments;
    macros->arguments = arguments;
    expand_into(macros, body, out);
    macros->arguments = outer;
}

/* FALSE when the macro is unknown. */
static gboolean run_call(ObsMacros *macros, const Call *call, const char **rest, GString *out)
{
    if (run_directive(macros, call, rest, out))
        return TRUE;
    g_autofree char *body = copy_body(macros, call->name);
    if (call->operand && g_str_equal(call->name, "expand")) {
        g_autofree char *once = expand(macros, call->operand);
        expand_into(macros, once, out);
    } else if (call->operand && g_str_equal(call->name, "expr")) {
        append_expression(macros, call->operand, out);
    } else if (call->tested && (call->negated || call->operand || !body)) {
        if (call->operand && call->negated == !body)
            expand_into(macros, call->operand, out);
    } else if (!body) {
        return FALSE;
    } else if (g_hash_table_contains(macros->parametric, call->name)) {
        run_parametric(macros, call, body, rest, out);
    } else {
        expand_into(macros, body, out);
    }
    return TRUE;
}

/* `text` follows a percent sign. Returns where to go on. */
static const char *expand_percent(ObsMacros *macros, const char *text, GString *out)
{
    if (*text == '(') {
        g_string_append(out, "MACRO");
        return text + strlen(text);
    }
    const char *bracket = *text == '[' ? find_closing(text, ']') : NULL;
    if (bracket) {
        g_autofree char *expression = g_strndup(text + 1, bracket - text - 1);
        append_expression(macros, expression, out);
        return bracket + 1;
    }
    g_auto(Call) call = {0};
    const char *rest = parse_call(text, &call);
    if (!rest) {
        /* An unclosed bracket has been searched for to the end of the line. */
        macros->bytes += *text == '{' || *text == '[' ? strlen(text) : 0;
        g_string_append_c(out, '%');
        return *text == '%' ? text + 1 : text;
    }
    if (!run_call(macros, &call, &rest, out))
        g_string_append_len(out, text - 1, rest - text + 1);
    return rest;
}

static void expand_into(ObsMacros *macros, const char *text, GString *out)
{
    macros->bytes += strlen(text);
    macros->depth++;
    while (*text) {
        macros->overflowed |= macros->depth > MAX_DEPTH || ++macros->expansions > MAX_EXPANSIONS ||
                              macros->bytes > MAX_EXPANDED_BYTES;
        if (macros->overflowed)
            break;
        gsize plain = strcspn(text, "%");
        g_string_append_len(out, text, (gssize)plain);
        text += plain;
        if (*text)
            text = expand_percent(macros, text + 1, out);
    }
    macros->depth--;
}

char *obs_macros_expand(ObsMacros *macros, const char *line)
{
    g_autofree char *expanded = strchr(line, '%') ? expand(macros, line) : g_strdup(line);
    return macros->overflowed ? g_strdup("") : g_steal_pointer(&expanded);
}

gboolean obs_macros_overflowed(const ObsMacros *macros)
{
    return macros->overflowed;
}

GPtrArray *config_split_words(const char *text)
{
    GPtrArray *words = strings_new();
    while (*(text += strspn(text, BLANKS))) {
        gsize length = strcspn(text, BLANKS);
        g_ptr_array_add(words, g_strndup(text, length));
        text += length;
    }
    return words;
}

gboolean config_starts_with_word(const char *line, const char *word)
{
    for (; *word && *line == *word; word++)
        line++;
    return !*word && !name_length(line);
}

int config_count_open_brackets(const char *line, int open)
{
    for (const char *at = line; *at; at++) {
        if (at[1] && (*at == '\\' || (*at == '%' && at[1] == '%'))) {
            at++;
        } else if (*at == '%' && at[1] && strchr("{([", at[1])) {
            open++;
            at++;
        } else if (open && strchr("{([", *at)) {
            open++;
        } else if (open && strchr("})]", *at)) {
            open--;
        }
    }
    return open;
}
