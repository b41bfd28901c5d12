#include "verify/elf.h"

#include <elf.h>
#include <limits.h>
#include <stddef.h>
#include <string.h>

typedef struct {
    const guint8 *data;
    gsize size;
    gboolean is_wide;
    gboolean is_big_endian;
} Elf;

/* 0 when it lies outside the file. */
static guint64 read_number(const Elf *elf, guint64 base, gsize offset, gsize width)
{
    if (base > elf->size || offset + width > elf->size - base)
        return 0;
    guint64 number = 0;
    for (gsize i = 0; i < width; i++)
        number = number << 8 | elf->data[base + offset + (elf->is_big_endian ? i : width - 1 - i)];
    return number;
}

#define READ_AS(elf, base, type, member)                                                           \
    read_number(elf, base, offsetof(type, member), sizeof(((type *)0)->member))
#define READ(elf, base, type, member)                                                              \
    ((elf)->is_wide ? READ_AS(elf, base, Elf64_##type, member)                                     \
                    : READ_AS(elf, base, Elf32_##type, member))

/* Where in the file a segment of this type starts, or with PT_LOAD where `address` lies. */
static guint64 find_segment(const Elf *elf, guint type, guint64 address)
{
    for (guint64 i = 0; i < READ(elf, 0, Ehdr, e_phnum); i++) {
        guint64 at = READ(elf, 0, Ehdr, e_phoff) + i * READ(elf, 0, Ehdr, e_phentsize);
        guint64 within = type == PT_LOAD ? address - READ(elf, at, Phdr, p_vaddr) : 0;
        if (READ(elf, at, Phdr, p_type) == type && within < READ(elf, at, Phdr, p_filesz))
            return READ(elf, at, Phdr, p_offset) + within;
    }
    return 0;
}

static guint64 find_dynamic(const Elf *elf, guint64 tag)
{
    gsize step = elf->is_wide ? sizeof(Elf64_Dyn) : sizeof(Elf32_Dyn);
    for (guint64 at = find_segment(elf, PT_DYNAMIC, 0); at && READ(elf, at, Dyn, d_tag); at += step)
        if (READ(elf, at, Dyn, d_tag) == tag)
            return READ(elf, at, Dyn, d_un);
    return 0;
}

static char *read_dynamic_text(const guint8 *data, gsize size, guint64 tag, gsize limit)
{
    if (size < EI_NIDENT || memcmp(data, ELFMAG, SELFMAG) != 0)
        return NULL;
    Elf elf = {data, size, data[EI_CLASS] == ELFCLASS64, data[EI_DATA] == ELFDATA2MSB};
    guint64 strings = find_segment(&elf, PT_LOAD, find_dynamic(&elf, DT_STRTAB));
    guint64 name = find_dynamic(&elf, tag);
    if (!strings || !name || strings >= size || name >= size - strings)
        return NULL;
    return g_strndup((const char *)data + strings + name, MIN(size - strings - name, limit));
}

char *elf_read_soname(const guint8 *data, gsize size)
{
    return read_dynamic_text(data, size, DT_SONAME, NAME_MAX);
}

char *elf_read_run_path(const guint8 *data, gsize size)
{
    return read_dynamic_text(data, size, DT_RUNPATH, PATH_MAX)
               ?: read_dynamic_text(data, size, DT_RPATH, PATH_MAX);
}
