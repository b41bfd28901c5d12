#include "verify/rpm_file.h"

#include <errno.h>
#include <limits.h>
#include <rpm/rpmkeyring.h>
#include <rpm/rpmlib.h>
#include <rpm/rpmlog.h>
#include <rpm/rpmpgp.h>
#include <rpm/rpmts.h>
#include <string.h>
#include <sys/stat.h>

/* It needs the types above. */
#include <rpm/rpmarchive.h>

#include "util/error.h"
#include "util/file.h"
#include "util/text.h"

#define BLOCK_SIZE (256 * KIB)

typedef struct {
    FD_t stream; /* at the start of the payload */
    Header header;
    rpmfiles files;
    rpmfi archive;
} OpenRpm;

static void open_rpm_clear(OpenRpm *rpm)
{
    if (rpm->archive)
        rpmfiArchiveClose(rpm->archive);
    rpmfiFree(rpm->archive);
    rpmfilesFree(rpm->files);
    headerFree(rpm->header);
    if (rpm->stream)
        Fclose(rpm->stream);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(OpenRpm, open_rpm_clear)

static rpmRC read_header_quietly(OpenRpm *rpm, const char *path)
{
    int mask = rpmlogSetMask(RPMLOG_MASK(RPMLOG_EMERG));
    rpmts transaction = rpmtsCreate();
    rpmKeyring no_keys = rpmKeyringNew();
    rpmtsSetKeyring(transaction, no_keys);
    rpmtsSetVSFlags(transaction, _RPMVSF_NOSIGNATURES);
    rpmRC result = rpmReadPackageFile(transaction, rpm->stream, path, &rpm->header);
    rpmKeyringFree(no_keys);
    rpmtsFree(transaction);
    rpmlogSetMask(mask);
    return result;
}

static gboolean open_rpm(OpenRpm *rpm, const char *path, GError **error)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return error_set(error, "cannot read '%s': %s", path, g_strerror(errno));
    if (!S_ISREG(status.st_mode))
        return error_set(error, "'%s' is not a file; name the RPMs themselves", path);
    /* Unlike rpm's default, fdio never takes a name for a URL. */
    rpm->stream = Fopen(path, "r.fdio");
    if (!rpm->stream)
        return error_set(error, "cannot read '%s': %s", path, g_strerror(errno));
    rpmInitCrypto();
    rpmRC result = read_header_quietly(rpm, path);
    if (result == RPMRC_NOTFOUND)
        return error_set(error, "'%s' is not an RPM", path);
    if (result != RPMRC_OK || !rpm->header)
        return error_set(error, "'%s' is not an RPM, or its header is damaged", path);
    rpm->files = rpmfilesNew(NULL, rpm->header, RPMTAG_BASENAMES, RPMFI_KEEPHEADER);
    if (!rpm->files)
        return error_set(error, "the list of files in '%s' is damaged", path);
    return TRUE;
}

static void entry_free(gpointer data)
{
    RpmEntry *entry = data;
    g_free(entry->path);
    g_free(entry->link);
    g_free(entry->digest);
    g_free(entry);
}

static gboolean read_entries(RpmFile *file, rpmfiles files, GError **error)
{
    if (rpmfilesFC(files) > RPM_FILE_ENTRY_LIMIT)
        return error_set(error, "'%s' holds more than the limit of %d files", file->path,
                         RPM_FILE_ENTRY_LIMIT);
    for (int i = 0; i < (int)rpmfilesFC(files); i++) {
        RpmEntry *entry = g_new0(RpmEntry, 1);
        g_ptr_array_add(file->entries, entry);
        entry->path =
            g_strconcat(rpmfilesDN(files, rpmfilesDI(files, i)), rpmfilesBN(files, i), NULL);
        entry->mode = rpmfilesFMode(files, i);
        entry->user = g_intern_string(rpmfilesFUser(files, i));
        entry->group = g_intern_string(rpmfilesFGroup(files, i));
        entry->link = S_ISLNK(entry->mode) ? g_strdup(rpmfilesFLink(files, i)) : NULL;
        size_t length = 0;
        const unsigned char *digest = rpmfilesFDigest(files, i, NULL, &length);
        entry->digest = S_ISREG(entry->mode) && digest ? g_base64_encode(digest, length) : NULL;
        entry->size = rpmfilesFSize(files, i);
        entry->inode = rpmfilesFInode(files, i);
        entry->is_ghost = (rpmfilesFFlags(files, i) & RPMFILE_GHOST) != 0;
        entry->is_doc = (rpmfilesFFlags(files, i) & RPMFILE_DOC) != 0;
        if (!entry->path || strlen(entry->path) > PATH_MAX ||
            (entry->link && strlen(entry->link) > PATH_MAX))
            return error_set(error, "'%s' holds a path of more than %d bytes", file->path,
                             PATH_MAX);
    }
    return TRUE;
}

static GPtrArray *read_dependencies(Header header, rpmTagVal tag)
{
    const rpmsenseFlags passing = RPMSENSE_SCRIPT_PRE | RPMSENSE_SCRIPT_POST | RPMSENSE_PRETRANS |
                                  RPMSENSE_POSTTRANS | RPMSENSE_RPMLIB;
    GPtrArray *names = strings_new();
    rpmds set = rpmdsNew(header, tag, 0);
    while (rpmdsNext(set) >= 0)
        if (!(rpmdsFlags(set) & passing))
            g_ptr_array_add(names, g_strdup(rpmdsN(set)));
    rpmdsFree(set);
    return names;
}

static GPtrArray *read_versioned_dependencies(Header header, rpmTagVal tag)
{
    GPtrArray *texts = strings_new();
    rpmds set = rpmdsNew(header, tag, 0);
    while (rpmdsNext(set) >= 0)
        if (!(rpmdsFlags(set) & RPMSENSE_RPMLIB))
            g_ptr_array_add(texts, g_strdup(rpmdsDNEVR(set) + strlen("R ")));
    rpmdsFree(set);
    return texts;
}

static gboolean tag_is_content(rpmTagVal tag)
{
    /* Digests and sizes of the packed payload, by number since librpm 4.14 knows only the first. */
    static const rpmTagVal payload[] = {5092, 5093, 5097, 5112, 5113, 5121, 5122, 5123, 5124};
    static const rpmTagVal circumstances[] = {
        RPMTAG_BUILDTIME,   RPMTAG_BUILDHOST,  RPMTAG_COOKIE,       RPMTAG_FILEMTIMES,
        RPMTAG_FILEDEVICES, RPMTAG_FILEINODES, RPMTAG_SOURCEPKGID,  RPMTAG_ARCHIVESIZE,
        RPMTAG_RPMVERSION,  RPMTAG_OPTFLAGS,   RPMTAG_PLATFORM,     RPMTAG_PAYLOADCOMPRESSOR,
        RPMTAG_DISTURL,     RPMTAG_FILECLASS,  RPMTAG_PAYLOADFLAGS, RPMTAG_CLASSDICT};
    for (gsize i = 0; i < G_N_ELEMENTS(payload); i++)
        if (tag == payload[i])
            return FALSE;
    for (gsize i = 0; i < G_N_ELEMENTS(circumstances); i++)
        if (tag == circumstances[i])
            return FALSE;
    /* The signatures' tags come before it. */
    return tag >= RPMTAG_NAME;
}

static void digest_text(GChecksum *digest, const char *text)
{
    g_checksum_update(digest, (const guchar *)text, (gssize)strlen(text) + 1);
}

static void digest_tag(GChecksum *digest, rpmtd values)
{
    char number[48];
    g_snprintf(number, sizeof number, "%d*%u", rpmtdTag(values), rpmtdCount(values));
    digest_text(digest, number);
    if (rpmtdType(values) == RPM_BIN_TYPE) {
        g_checksum_update(digest, values->data, values->count);
        return;
    }
    while (rpmtdNext(values) >= 0) {
        g_snprintf(number, sizeof number, "%" G_GUINT64_FORMAT, (guint64)rpmtdGetNumber(values));
        digest_text(digest, rpmtdGetString(values) ?: number);
    }
}

static char *digest_content(Header header)
{
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    HeaderIterator tags = headerInitIterator(header);
    rpmtd values = rpmtdNew();
    for (; headerNext(tags, values); rpmtdFreeData(values))
        if (tag_is_content(rpmtdTag(values)))
            digest_tag(digest, values);
    rpmtdFree(values);
    headerFreeIterator(tags);
    return g_strdup(g_checksum_get_string(digest));
}

static GPtrArray *read_scriptlets(Header header)
{
    static const rpmTagVal tags[] = {RPMTAG_PRETRANS,
                                     RPMTAG_PREIN,
                                     RPMTAG_POSTIN,
                                     RPMTAG_PREUN,
                                     RPMTAG_POSTUN,
                                     RPMTAG_POSTTRANS,
                                     RPMTAG_TRIGGERSCRIPTS,
                                     RPMTAG_FILETRIGGERSCRIPTS,
                                     RPMTAG_TRANSFILETRIGGERSCRIPTS,
                                     RPMTAG_VERIFYSCRIPT};
    GPtrArray *scripts = strings_new();
    rpmtd values = rpmtdNew();
    for (gsize i = 0; i < G_N_ELEMENTS(tags); i++) {
        headerGet(header, tags[i], values, HEADERGET_MINMEM);
        for (const char *script = NULL; (script = rpmtdNextString(values));)
            g_ptr_array_add(scripts, g_utf8_make_valid(script, -1));
        rpmtdFreeData(values);
    }
    rpmtdFree(values);
    return scripts;
}

static char *read_text(Header header, rpmTagVal tag)
{
    char *text = headerGetAsString(header, tag);
    char *copy = g_strdup(text ? text : "");
    free(text);
    return copy;
}

RpmFile *rpm_file_read(const char *path, GError **error)
{
    g_auto(OpenRpm) rpm = {0};
    if (!open_rpm(&rpm, path, error))
        return NULL;
    g_autoptr(RpmFile) file = g_new(RpmFile, 1);
    *file = (RpmFile){
        .path = g_strdup(path),
        .name = read_text(rpm.header, RPMTAG_NAME),
        .version = read_text(rpm.header, RPMTAG_EVR),
        .arch = read_text(rpm.header, RPMTAG_ARCH),
        .source_rpm = headerIsSource(rpm.header) ? NULL : read_text(rpm.header, RPMTAG_SOURCERPM),
        .entries = g_ptr_array_new_with_free_func(entry_free),
        .requires = read_dependencies(rpm.header, RPMTAG_REQUIRENAME),
        .provides = read_dependencies(rpm.header, RPMTAG_PROVIDENAME),
        .needs = read_versioned_dependencies(rpm.header, RPMTAG_REQUIRENAME),
        .offers = read_versioned_dependencies(rpm.header, RPMTAG_PROVIDENAME),
        .content = digest_content(rpm.header),
        .rules_out = read_versioned_dependencies(rpm.header, RPMTAG_CONFLICTNAME),
        .scriptlets = read_scriptlets(rpm.header),
    };
    g_ptr_array_extend_and_steal(file->rules_out,
                                 read_versioned_dependencies(rpm.header, RPMTAG_OBSOLETENAME));
    return read_entries(file, rpm.files, error) ? g_steal_pointer(&file) : NULL;
}

void rpm_file_free(RpmFile *file)
{
    g_free(file->path);
    g_free(file->name);
    g_free(file->version);
    g_free(file->arch);
    g_free(file->source_rpm);
    g_ptr_array_unref(file->entries);
    g_ptr_array_unref(file->requires);
    g_ptr_array_unref(file->provides);
    g_ptr_array_unref(file->needs);
    g_ptr_array_unref(file->offers);
    g_free(file->content);
    g_ptr_array_unref(file->rules_out);
    g_ptr_array_unref(file->scriptlets);
    g_free(file);
}

gboolean rpm_entries_conflict(const RpmEntry *a, const RpmEntry *b)
{
    if (a->is_ghost || b->is_ghost)
        return FALSE;
    return a->mode != b->mode || a->user != b->user || a->group != b->group ||
           g_strcmp0(a->link, b->link) != 0 || g_strcmp0(a->digest, b->digest) != 0;
}

static gboolean open_archive(OpenRpm *rpm, const char *path, GError **error)
{
    const char *compressor = headerGetString(rpm->header, RPMTAG_PAYLOADCOMPRESSOR);
    if (!compressor)
        compressor = "gzip";
    /* The name goes into rpm's mode string, where other words would mean other things. */
    const char *const known[] = {"gzip", "bzip2", "xz", "lzma", "zstd", NULL};
    g_autofree char *mode = g_strconcat("r.", compressor, NULL);
    if (g_strv_contains(known, compressor) && Fdopen(rpm->stream, mode))
        rpm->archive = rpmfiNewArchiveReader(rpm->stream, rpm->files, RPMFI_ITER_READ_ARCHIVE);
    if (!rpm->archive)
        return error_set(error, "cannot unpack '%s', which is compressed with %s", path,
                         compressor);
    return TRUE;
}

static gboolean digest_agrees(rpmfi archive, DIGEST_CTX context)
{
    size_t expected_size = 0;
    const unsigned char *expected = rpmfiFDigest(archive, NULL, &expected_size);
    void *digest = NULL;
    size_t size = 0;
    rpmDigestFinal(context, &digest, &size, 0);
    gboolean agrees =
        !expected || !digest || (size == expected_size && memcmp(digest, expected, size) == 0);
    free(digest);
    return agrees;
}

static gboolean read_content(const RpmFile *file, rpmfi archive, const RpmEntry *entry, char *block,
                             RpmContentHandler handler, gpointer data, GError **error)
{
    DIGEST_CTX context = rpmDigestInit(rpmfiDigestAlgo(archive), RPMDIGEST_NONE);
    guint64 left = entry->size;
    gboolean handled = TRUE;
    while (left && handled) {
        gssize size = (gssize)rpmfiArchiveRead(archive, block, MIN(left, BLOCK_SIZE));
        if (size <= 0)
            break;
        rpmDigestUpdate(context, block, size);
        left -= size;
        handled = handler(entry, block, size, data, error);
    }
    if ((!digest_agrees(archive, context) || left) && handled)
        return error_set(error, "'%s' is damaged or cut short, at %s", file->path, entry->path);
    return handled && handler(entry, "", 0, data, error);
}

gboolean rpm_file_read_contents(const RpmFile *file, RpmContentHandler handler, gpointer data,
                                GError **error)
{
    g_auto(OpenRpm) rpm = {0};
    if (!open_rpm(&rpm, file->path, error) || !open_archive(&rpm, file->path, error))
        return FALSE;
    g_autofree char *block = g_malloc(BLOCK_SIZE);
    g_autofree gboolean *seen = g_new0(gboolean, file->entries->len + 1);
    int index = 0;
    while ((index = rpmfiNext(rpm.archive)) >= 0 && (guint)index < file->entries->len &&
           !seen[index]) {
        const RpmEntry *entry = file->entries->pdata[index];
        seen[index] = TRUE;
        if (S_ISREG(entry->mode) && rpmfiArchiveHasContent(rpm.archive) &&
            !read_content(file, rpm.archive, entry, block, handler, data, error))
            return FALSE;
    }
    if (index != RPMERR_ITER_END)
        return error_set(error, "'%s' is damaged or cut short", file->path);
    for (guint i = 0; i < file->entries->len; i++) {
        const RpmEntry *entry = file->entries->pdata[i];
        if (!seen[i] && !entry->is_ghost)
            return error_set(error, "'%s' is damaged: it lacks %s", file->path, entry->path);
    }
    return TRUE;
}
