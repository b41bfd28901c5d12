#include "util/late.h"

#include <dlfcn.h>
#include <glib.h>
#include <stdio.h>
#include <stdlib.h>

void *late_find(const char *soname, const char *name)
{
    static GHashTable *found; /* names are literals */
    if (!found)
        found = g_hash_table_new(NULL, NULL);
    void *address = g_hash_table_lookup(found, name);
    if (address)
        return address;
    void *library = dlopen(soname, RTLD_LAZY);
    address = library ? dlsym(library, name) : NULL;
    if (!address) {
        fprintf(stderr, "error: this command needs %s: %s\n", soname, dlerror());
        exit(2);
    }
    g_hash_table_insert(found, (gpointer)name, address);
    return address;
}
