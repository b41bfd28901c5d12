/* Each rank writes one event into a shared trace. */
#include <mpi.h>
#include <otf2/OTF2_MPI_Collectives.h>
#include <otf2/otf2.h>

static OTF2_FlushType always_flush(void *data, OTF2_FileType type, OTF2_LocationRef location,
                                   void *caller, bool final)
{
    return OTF2_FLUSH;
}

static void define(OTF2_Archive *archive, int ranks)
{
    OTF2_GlobalDefWriter *writer = OTF2_Archive_GetGlobalDefWriter(archive);
    OTF2_GlobalDefWriter_WriteClockProperties(writer, 1, 0, 2, OTF2_UNDEFINED_TIMESTAMP);
    OTF2_GlobalDefWriter_WriteString(writer, 0, "sample");
    OTF2_GlobalDefWriter_WriteRegion(writer, 0, 0, 0, 0, OTF2_REGION_ROLE_FUNCTION,
                                     OTF2_PARADIGM_USER, OTF2_REGION_FLAG_NONE, 0, 0, 0);
    for (int rank = 0; rank < ranks; rank++)
        OTF2_GlobalDefWriter_WriteLocation(writer, rank, 0, OTF2_LOCATION_TYPE_CPU_THREAD, 1,
                                           OTF2_UNDEFINED_LOCATION_GROUP);
}

int main(int argc, char **argv)
{
    int rank = 0, ranks = 0;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    static OTF2_FlushCallbacks flush = {always_flush};
    OTF2_Archive *archive = OTF2_Archive_Open("trace", "sample", OTF2_FILEMODE_WRITE, 1 << 20,
                                              1 << 22, OTF2_SUBSTRATE_POSIX, OTF2_COMPRESSION_NONE);
    OTF2_Archive_SetFlushCallbacks(archive, &flush, NULL);
    OTF2_MPI_Archive_SetCollectiveCallbacks(archive, MPI_COMM_WORLD, MPI_COMM_NULL);
    OTF2_Archive_OpenEvtFiles(archive);
    OTF2_EvtWriter *events = OTF2_Archive_GetEvtWriter(archive, rank);
    OTF2_EvtWriter_Enter(events, NULL, 1, 0);
    OTF2_Archive_CloseEvtWriter(archive, events);
    OTF2_Archive_CloseEvtFiles(archive);
    if (rank == 0)
        define(archive, ranks);
    int failed = OTF2_Archive_Close(archive) != OTF2_SUCCESS;
    MPI_Finalize();
    return failed;
}
