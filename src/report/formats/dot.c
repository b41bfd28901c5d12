#include "report/formats/dot.h"

#include "report/output.h"
#include "util/text.h"

static char *dot_name(const BuildStep *step)
{
    g_autofree char *doubled = text_replace(step->cell->variant->name, "\\", "\\\\");
    return text_replace(doubled, "\"", "\\\"");
}

/* An arrow leads from a package to one that is built after it. */
void dot_print_steps(const GPtrArray *steps)
{
    output_print("digraph order {\n  rankdir=LR;\n");
    for (guint i = 0; i < steps->len; i++) {
        const BuildStep *step = steps->pdata[i];
        g_autofree char *name = dot_name(step);
        output_print("  \"%s\"%s;\n", name, step->cycle ? " [color=red]" : "");
        for (guint j = 0; j < step->needs->len; j++) {
            gconstpointer need = step->needs->pdata[j];
            g_autofree char *first = dot_name(need);
            if (g_ptr_array_find((GPtrArray *)steps, need, NULL))
                output_print("  \"%s\" -> \"%s\"%s;\n", first, name,
                             g_ptr_array_find(step->direct, need, NULL) ? "" : " [style=dotted]");
        }
    }
    output_print("}\n");
}
