/* An easyconfig's parameters on one architecture, while they are carried over to a draft. Whatever
 * nobody takes becomes a FIXME. All the text that these functions return belongs to the Recipe. */
#pragma once

#include "import/draft.h"
#include "import/easyconfig/python.h"
#include "workspace/workspace.h"

typedef struct {
    const Workspace *workspace;
    const Node *table; /* the `easybuild` setting */
    const char *path, *arch;
    PythonVariables *variables;
    json_t *taken;     /* has a key for each parameter that is dealt with */
    json_t *templates; /* the values of %(name)s and the like */
    json_t *roots;     /* what stands for $EBROOTZLIB and the like */
    json_t *mentioned; /* has a key for each variable that the build's shell reads */
    GPtrArray *texts;
    Draft *draft;
    Level level;
    const char *easyblock; /* the generic one whose steps are followed; "" for none */
    gboolean has_own_easyblock;
    const char *source_dir; /* without placeholders */
} Recipe;

/* Takes `variables`. */
Recipe *recipe_new(const Workspace *workspace, const Node *table, const char *path,
                   const char *arch, PythonVariables *variables);
void recipe_free(Recipe *recipe);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Recipe, recipe_free)

/* Takes `text`. */
const char *recipe_keep(Recipe *recipe, char *text);
const char *recipe_printf(Recipe *recipe, const char *format, ...) G_GNUC_PRINTF(2, 3);
const char *recipe_lower(Recipe *recipe, const char *text);

json_t *recipe_peek(const Recipe *recipe, const char *name);
/* These give NULL, or "" for text, and leave the parameter, when it is of another type or has
 * too many items. */
json_t *recipe_take(Recipe *recipe, const char *name, json_type type);
const char *recipe_take_text(Recipe *recipe, const char *name);
gboolean recipe_is_a(const Recipe *recipe, const char *easyblock);
/* Is this the draft's build.system so far? */
gboolean recipe_has_system(const Recipe *recipe, const char *system);
/* Its entry among the table's `software`, or NULL. */
const Node *recipe_software(const Recipe *recipe, const char *name);

/* A FIXME for `value`, which is the parameter `name` or a part of it. */
void recipe_leave(Recipe *recipe, const char *key, const char *name, json_t *value);
/* The same for every parameter that changes the package and was not taken. */
void recipe_leave_the_rest(Recipe *recipe);

/* A string's text, and "" for anything else. */
const char *text_or_empty(const json_t *value);
/* A new reference to an array, or to one around any other value; an empty one for NULL. */
json_t *as_list(json_t *value);

/* What a description calls the software that EasyBuild calls `name`. */
const char *recipe_package_name(Recipe *recipe, const char *name);
/* A versionsuffix as a `suffix`; NULL for none. */
const char *recipe_package_suffix(Recipe *recipe, const char *versionsuffix);
/* Adds to a list of the draft, unless the item is there. Takes `item`. */
void recipe_add_once(Recipe *recipe, const char *path, json_t *item);
