#include <mpi.h>
#include <stdio.h>

__attribute__((noinline)) int add_up(int value)
{
    int sum = 0;
    MPI_Allreduce(&value, &sum, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    return sum;
}

int main(int argc, char **argv)
{
    int provided = 0;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
    int threads = 0;
#pragma omp parallel reduction(+ : threads)
    threads++;
    int sum = 0;
    for (int i = 0; i < 3; i++)
        sum = add_up(threads);
    printf("%d threads in all\n", sum);
    return MPI_Finalize();
}
