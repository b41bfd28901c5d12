#include <gsl/gsl_sf_gamma.h>
#include <stdio.h>

int main(void)
{
    printf("GSL says gamma(6) = %g\n", gsl_sf_gamma(6));
    return 0;
}
