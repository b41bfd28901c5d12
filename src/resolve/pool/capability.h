/* Dependencies as libsolv holds them. Only this folder includes it. */
#pragma once

#include <glib.h>
#include <solv/pool.h>
#include <solv/repo.h>

#define CAPABILITY_MAX_BYTES 4096

/* Text that does not parse gives a dependency that is_malformed, and that prints as that text. */
Id capability_parse(Pool *pool, const char *text);
gboolean capability_is_malformed(const Pool *pool, Id dependency);
char *capability_to_text(Pool *pool, Id dependency);

/* Its first name, with no version. */
Id capability_name(const Pool *pool, Id dependency);
/* Appends every name in it. */
void capability_list_names(const Pool *pool, Id dependency, Queue *names);
/* Does it have "and", "if" or "unless", so that no single list of providers can express it? */
gboolean capability_is_complex(const Pool *pool, Id dependency);
/* NULL unless it joins two dependencies with a word such as "or" or "with". */
const Reldep *capability_as_rich(const Pool *pool, Id dependency);

static inline gboolean name_is_path(const Pool *pool, Id name)
{
    return *pool_id2str(pool, name) == '/';
}

/* rpm itself provides these. */
static inline gboolean name_is_rpmlib(const Pool *pool, Id name)
{
    const char *text = pool_id2str(pool, name);
    return *text == 'r' && g_str_has_prefix(text, "rpmlib(");
}

/* One of a package's lists, such as `solvable->requires`, ended by 0. */
static inline const Id *capability_list(const Solvable *solvable, Offset list)
{
    static const Id none = 0;
    return list ? solvable->repo->idarraydata + list : &none;
}

/* libsolv separates the parts of a list with these. */
static inline gboolean capability_is_marker(Id dependency)
{
    return dependency == SOLVABLE_PREREQMARKER || dependency == SOLVABLE_FILEMARKER;
}

/* Of char *. */
GPtrArray *capability_list_to_texts(Pool *pool, const Id *list);
