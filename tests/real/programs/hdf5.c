/* Reads, over MPI-IO, the file that netcdf.c wrote. */
#include <hdf5.h>
#include <stdio.h>

int main(int argc, char **argv)
{
    int values[2] = {0};
    MPI_Init(&argc, &argv);
    hid_t access = H5Pcreate(H5P_FILE_ACCESS);
    H5Pset_fapl_mpio(access, MPI_COMM_WORLD, MPI_INFO_NULL);
    hid_t file = H5Fopen("sample.nc", H5F_ACC_RDONLY, access);
    hid_t data = H5Dopen2(file, "rank", H5P_DEFAULT);
    int failed = H5Dread(data, H5T_NATIVE_INT, H5S_ALL, H5S_ALL, H5P_DEFAULT, values) < 0;
    printf("HDF5 reads %d and %d\n", values[0], values[1]);
    H5Dclose(data);
    H5Fclose(file);
    MPI_Finalize();
    return failed;
}
