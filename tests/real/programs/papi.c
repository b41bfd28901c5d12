/* A virtual machine may have no counters, so this asks only for the clock. */
#include <papi.h>
#include <stdio.h>
#include <unistd.h>

int main(void)
{
    if (PAPI_library_init(PAPI_VER_CURRENT) != PAPI_VER_CURRENT)
        return 1;
    long long before = PAPI_get_real_usec();
    usleep(2000);
    printf("PAPI's clock %s\n", PAPI_get_real_usec() > before ? "runs" : "stands");
    return 0;
}
