/* Each rank writes one number into a shared netCDF-4 file, which HDF5 holds. */
#include <mpi.h>
#include <netcdf.h>
#include <netcdf_par.h>

int main(int argc, char **argv)
{
    int rank = 0, file = 0, dimension = 0, variable = 0;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    const size_t index = rank;
    const int value = 10 + rank;
    int failed = nc_create_par("sample.nc", NC_NETCDF4, MPI_COMM_WORLD, MPI_INFO_NULL, &file) ||
                 nc_def_dim(file, "ranks", 2, &dimension) ||
                 nc_def_var(file, "rank", NC_INT, 1, &dimension, &variable) || nc_enddef(file) ||
                 nc_put_var1_int(file, variable, &index, &value) || nc_close(file);
    MPI_Finalize();
    return failed;
}
