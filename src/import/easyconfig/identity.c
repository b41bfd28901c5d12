/* Names, prose and the licence. */
#include "import/easyconfig/parts.h"

#include <string.h>

#include "document/schema.h"
#include "import/easyconfig/templates.h"
#include "util/pattern.h"
#include "util/text.h"

#define WIDTH 78

static void append_paragraph(GString *out, const char *paragraph)
{
    g_autoptr(GPtrArray) words = pattern_find_all("[^ \\t\\n\\r]+", paragraph);
    glong column = 0;
    for (guint i = 0; i < words->len; i++) {
        const char *word = words->pdata[i];
        glong length = g_utf8_strlen(word, -1);
        /* rpm acts on these at the start of a line. */
        gboolean breaks = i && column + 1 + length > WIDTH && !strchr("#%", *word);
        g_string_append_printf(out, "%s%s", breaks ? "\n" : i ? " " : "", word);
        column = breaks || !i ? length : column + 1 + length;
    }
    g_string_append_c(out, '\n');
}

/* Easyconfigs indent and break their prose to suit Python. Lists and headings keep their lines. */
static char *tidy_prose(const char *text)
{
    g_autofree char *bare =
        g_strstrip(pattern_replace("(?m)^[ \\t#]+|(?<![ \\t\\r])[ \\t\\r]++$", text, ""));
    g_autofree char *spaced = pattern_replace("\\n{3,}", bare, "\n\n");
    g_auto(GStrv) lines = g_strsplit(spaced, "\n", -1);
    GString *out = g_string_new(NULL);
    g_autoptr(GString) paragraph = g_string_new(NULL);
    for (char **line = lines; *line; line++) {
        g_string_append_printf(paragraph, " %s", *line);
        gboolean is_heading = line == lines && line[1] && strlen(*line) < 60 &&
                              g_ascii_isupper(*line[1]) &&
                              !pattern_matches("\\b(is|are|an?|the|of|for|and)$| is |,$", *line);
        if (is_heading || !line[1] || !**line || pattern_matches("^($|[-*] |\\d\\. )", line[1])) {
            append_paragraph(out, paragraph->str);
            g_string_truncate(paragraph, 0);
        }
    }
    return g_string_free(out, FALSE);
}

/* The first sentence. A long one loses its "NAME is a", then its later clauses, then words. */
static char *summarise(const char *prose)
{
    g_autofree char *start = g_utf8_substring(prose, 0, MIN(g_utf8_strlen(prose, -1), 400));
    g_autofree char *block = pattern_replace("(?s)^([^\\n]{1,59})\\n.*|\\n[-*\\n].*", start, "\\1");
    g_autofree char *sentence = g_strstrip(
        pattern_replace("(?s)(?<!e\\.g|i\\.e| al)[.:!]+(\\s+[A-Z(].*|\\s*)$", block, ""));
    g_strdelimit(sentence, "\n", ' ');
    if (g_utf8_strlen(sentence, -1) <= WIDTH)
        return g_steal_pointer(&sentence);
    g_autofree char *gist = pattern_replace(
        "^(?:The )?(?:\\S+ ){1,3}(?:\\([^)]*\\) )?is (?:an?|the) (.)", sentence, "\\u\\1");
    if (g_utf8_strlen(gist, -1) <= WIDTH)
        return g_steal_pointer(&gist);
    char *clause =
        pattern_find("^([^(]{30,78}?)(?:,? (?:which|that|with|using|by) |; | \\()", gist);
    g_autofree char *fitting = g_utf8_substring(gist, 0, WIDTH - 2);
    return clause ?: pattern_replace("[ ,]+\\S*$", fitting, "...");
}

static void carry_prose(Recipe *recipe)
{
    const char *given = recipe_expand(recipe, recipe_take_text(recipe, "description"), AS_TEXT);
    g_autofree char *prose = tidy_prose(given);
    g_autofree char *summary = summarise(prose);
    draft_set_text(recipe->draft, "summary", *summary ? summary : "FIXME");
    if (!*summary)
        draft_fixme(recipe->draft, "summary", "the easyconfig has no description");
    else if (strlen(prose) > strlen(summary) + strlen(".\n"))
        draft_set_text(recipe->draft, "description", prose);
}

static void carry_license(Recipe *recipe)
{
    static const char *const known[][2] = {
        {"LicenseGPLv2", "GPL-2.0"}, {"LicenseGPLv3", "GPL-3.0"}, {"LicenseLibpng", "Libpng"}};
    const char *given = recipe_take_text(recipe, "software_license");
    for (gsize i = 0; i < G_N_ELEMENTS(known); i++) {
        if (g_str_equal(given, known[i][0])) {
            draft_set_text(recipe->draft, "license", known[i][1]);
            return;
        }
    }
    draft_set_text(recipe->draft, "license", "FIXME");
    if (*given)
        draft_fixme(recipe->draft, "license", "the licence is given only as %.80s", given);
    else
        draft_fixme(recipe->draft, "license", "the easyconfig names no licence");
}

static void carry_homepage(Recipe *recipe)
{
    const char *given = recipe_expand(recipe, recipe_take_text(recipe, "homepage"), AS_TEXT);
    g_autofree char *url = g_strstrip(g_strdup(given));
    gboolean is_address = pattern_matches(schema_type_pattern(VALUE_URL), url);
    draft_set_text(recipe->draft, "url", is_address ? url : "https://FIXME.invalid/");
    if (!is_address)
        draft_fixme(recipe->draft, "url", "the homepage '%.200s' is not an address", url);
}

static void carry_family(Recipe *recipe, const char *name, const char *version)
{
    const char *class = node_get_text(recipe_software(recipe, name), "supplies_mpi", NULL);
    if (!class)
        return;
    const Node *families = node_get(recipe->workspace->settings, "mpis");
    const char *numbered =
        recipe_printf(recipe, "%s%.*s", class, (int)strcspn(version, "."), version);
    const char *family = node_get(families, numbered) ? numbered : class;
    if (node_get(families, family))
        draft_set_text(recipe->draft, "supplies_mpi", family);
    else
        draft_fixme(recipe->draft, "supplies_mpi", "the workspace has no MPI family '%s'",
                    numbered);
}

void recipe_carry_identity(Recipe *recipe)
{
    Draft *draft = recipe->draft;
    const char *name = recipe_take_text(recipe, "name");
    const char *version = recipe_take_text(recipe, "version");
    g_autoptr(GPtrArray) parts = pattern_find_all("[A-Za-z0-9]+", version);
    gboolean fits = pattern_matches("^[A-Za-z0-9]+(?:[._+~-][A-Za-z0-9]+)*\\z", version);
    draft_set(draft, "version",
              fits ? json_string(version) : json_take_text(strings_join(parts, ".")));
    if (!fits)
        draft_fixme(draft, "version", "a description cannot spell the version '%s'", version);
    recipe_define_templates(recipe);
    draft_set_text(draft, "name", recipe_package_name(recipe, name));
    const char *suffix = recipe_expand(recipe, recipe_take_text(recipe, "versionsuffix"), AS_TEXT);
    draft_set_text(draft, "suffix", recipe_package_suffix(recipe, suffix));
    carry_prose(recipe);
    carry_license(recipe);
    carry_homepage(recipe);
    carry_family(recipe, name, version);

    const char *class =
        json_string_value(recipe_take(recipe, "moduleclass", JSON_STRING)) ?: "base";
    const char *group = node_get_text(node_get(recipe->table, "groups"), class, NULL);
    draft_set_text(draft, "group", group ?: "FIXME");
    if (!group)
        draft_fixme(draft, "group", "easybuild.groups has no group for the class '%.80s'", class);
}
