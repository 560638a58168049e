/* laplace [MESH]: solves Laplace's equation on a square by Jacobi's method. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* Replaces each inner point by the mean of its neighbours, and returns the largest change. */
static double sweep(const double *restrict from, double *restrict to, int mesh)
{
    double largest = 0;
#pragma acc parallel loop collapse(2) reduction(max : largest) present(from[0 : mesh * mesh], to[0 : mesh * mesh])
    for (int row = 1; row < mesh - 1; ++row) {
        for (int column = 1; column < mesh - 1; ++column) {
            const int at = row * mesh + column;
            to[at] = (from[at - 1] + from[at + 1] + from[at - mesh] + from[at + mesh]) / 4;
            const double change = fabs(to[at] - from[at]);
            largest = change > largest ? change : largest;
        }
    }
    return largest;
}

int main(int argc, char *argv[])
{
    const int mesh = argc > 1 ? atoi(argv[1]) : 1024;
    double *even = calloc((size_t)mesh * mesh, sizeof(double));
    double *odd = calloc((size_t)mesh * mesh, sizeof(double));
    if (mesh < 3 || !even || !odd) {
        fprintf(stderr, "The mesh must be at least 3, and fit in memory.\n");
        return 1;
    }
    for (int column = 0; column < mesh; ++column)
        even[column] = odd[column] = 1;

    puts("sweep, change");
#pragma acc data copy(even[0 : mesh * mesh], odd[0 : mesh * mesh])
    for (int number = 0; number < 1000; ++number) {
        const double change = number % 2 ? sweep(odd, even, mesh) : sweep(even, odd, mesh);
        if (number % 100 == 0) {
            printf("%d, %.6f\n", number, change);
            fflush(stdout);
        }
    }
    free(even);
    free(odd);
    return 0;
}
