// matrix_product [SIZE]: multiplies two square matrices with cuBLAS, and checks the product.
#include <cstdio>
#include <cstdlib>
#include <cublas_v2.h>
#include <vector>

#define CHECK(call) check((call), #call)

static void check(cudaError_t status, const char *call)
{
    if (status != cudaSuccess) {
        std::fprintf(stderr, "%s: %s\n", call, cudaGetErrorString(status));
        std::exit(1);
    }
}

// The matrix is stored column by column, as cuBLAS wants it.
static std::vector<double> times(const float *matrix, const std::vector<double> &vector)
{
    const size_t size = vector.size();
    std::vector<double> product(size);
    for (size_t column = 0; column < size; ++column)
        for (size_t row = 0; row < size; ++row)
            product[row] += matrix[column * size + row] * vector[column];
    return product;
}

int main(int argc, char *argv[])
{
    const int size = argc > 1 ? std::atoi(argv[1]) : 2048;
    const size_t cells = size_t(size) * size;
    float *a, *b, *c;
    CHECK(cudaMallocManaged(&a, cells * sizeof(float)));
    CHECK(cudaMallocManaged(&b, cells * sizeof(float)));
    CHECK(cudaMallocManaged(&c, cells * sizeof(float)));
    // Small whole numbers, so that nothing is rounded and the check can be exact.
    for (size_t i = 0; i < cells; ++i) {
        a[i] = std::rand() % 7 - 3;
        b[i] = std::rand() % 7 - 3;
    }

    const float one = 1, zero = 0;
    cublasHandle_t cublas;
    cublasStatus_t status = cublasCreate(&cublas);
    if (status == CUBLAS_STATUS_SUCCESS)
        status = cublasSgemm(cublas, CUBLAS_OP_N, CUBLAS_OP_N, size, size, size, &one, a, size, b, size, &zero, c, size);
    if (status != CUBLAS_STATUS_SUCCESS) {
        std::fprintf(stderr, "cuBLAS failed with status %d\n", int(status));
        return 1;
    }
    CHECK(cudaDeviceSynchronize());

    // If C is AB, then Cx is A(Bx) for any x, and that is far cheaper to work out.
    std::vector<double> x(size);
    for (double &value : x)
        value = std::rand() % 1000 + 1;
    const bool isRight = times(c, x) == times(a, times(b, x));
    std::printf("The product of two %d x %d matrices is %s\n", size, size, isRight ? "right" : "WRONG");
    return !isRight;
}
