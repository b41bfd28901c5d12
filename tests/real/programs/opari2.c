/* OPARI2 puts calls to those in pomp2.c around this parallel region. */
#include <stdio.h>

extern int threads_seen;

int main(void)
{
    int threads = 0;
#pragma omp parallel num_threads(3) reduction(+ : threads)
    threads++;
    printf("OPARI2 saw %d of %d threads\n", threads_seen, threads);
    return 0;
}
