// cublasXt gives what cuBLAS does, wherever its matrices lie.
// Devices: 2
#include <cublasXt.h>

#include <cmath>
#include <vector>

#include "api/expect.cuh"

constexpr int n = 5;
constexpr int bytes = n * n * sizeof(double);
constexpr auto plain = CUBLAS_OP_N;
constexpr auto left = CUBLAS_SIDE_LEFT;
constexpr auto lower = CUBLAS_FILL_MODE_LOWER;
constexpr auto unit = CUBLAS_DIAG_UNIT;
const double two = 2;
const double three = 3;

// The same small whole numbers in ordinary, device and pinned memory.
struct Matrix {
  explicit Matrix(int seed) : host(n * n) {
    for (int i = 0; i < n * n; ++i) host[i] = (i * seed + 1) % 7 - 3;
    OK(cudaMalloc(&device, bytes));
    OK(cudaMallocHost(&pinned, bytes));
    for (double* to : {device, pinned})
      OK(cudaMemcpy(to, host.data(), bytes, cudaMemcpyDefault));
  }
  ~Matrix() {
    OK(cudaFree(device));
    OK(cudaFreeHost(pinned));
  }
  bool agrees() const {
    std::vector<double> copy(n * n);
    OK(cudaMemcpy(copy.data(), device, bytes, cudaMemcpyDefault));
    return copy == host && copy != std::vector<double>(pinned, pinned + n * n);
  }

  std::vector<double> host;
  double* device = nullptr;
  double* pinned = nullptr;
};

// cublasXt gets A in pinned, B in device and C in ordinary memory.
#define SAME(routine, ...)                                 \
  {                                                        \
    Matrix result(5);                                      \
    double* a = first.pinned;                              \
    double* c = result.host.data();                        \
    OK(cublasXtD##routine(xt, __VA_ARGS__));               \
    a = first.device;                                      \
    c = result.device;                                     \
    OK(cublasD##routine(blas, __VA_ARGS__));               \
    expect(result.agrees(), #routine " agrees", __LINE__); \
  }

#define STATUS(...) \
  std::printf("%s: %s\n", #__VA_ARGS__, cublasGetStatusName(__VA_ARGS__))

// A handle has one try at choosing its devices, but an empty list is no try.
void choices() {
  int first = 0;
  int absent = 99;
  double x = 1;
  cublasXtHandle_t xt = nullptr;
  OK(cublasXtCreate(&xt));
  STATUS(cublasXtDgemm(xt, plain, plain, 1, 1, 1, &x, &x, 1, &x, 1, &x, &x, 1));
  STATUS(cublasXtDeviceSelect(xt, 0, &first));
  STATUS(cublasXtDeviceSelect(xt, 1, &first));
  STATUS(cublasXtDeviceSelect(xt, 1, &first));
  OK(cublasXtDestroy(xt));
  OK(cublasXtCreate(&xt));
  STATUS(cublasXtDeviceSelect(xt, 1, &absent));
  STATUS(cublasXtDeviceSelect(xt, 1, &first));
  OK(cublasXtDestroy(xt));
}

int main() {
  choices();
  cublasXtHandle_t xt = nullptr;
  cublasHandle_t blas = nullptr;
  OK(cublasXtCreate(&xt));
  OK(cublasCreate(&blas));
  int count = 0;
  OK(cudaGetDeviceCount(&count));
  int devices[] = {0, 1};
  OK(cublasXtDeviceSelect(xt, count > 1 ? 2 : 1, devices));

  int side = 0;
  EXPECT(cublasXtSetBlockDim(xt, 0) == CUBLAS_STATUS_INVALID_VALUE);
  OK(cublasXtSetBlockDim(xt, 64));
  EXPECT(cublasXtGetBlockDim(xt, &side) == 0 && side == 64);
  cublasXtPinnedMemMode_t mode = CUBLASXT_PINNING_DISABLED;
  OK(cublasXtSetPinningMemMode(xt, CUBLASXT_PINNING_ENABLED));
  EXPECT(cublasXtGetPinningMemMode(xt, &mode) == 0 &&
         mode == CUBLASXT_PINNING_ENABLED);
  OK(cublasXtSetPinningMemMode(xt, CUBLASXT_PINNING_DISABLED));

  const float row[] = {1, 2, 3};
  const float column[] = {4, 5, 6};
  const float one = 1;
  const float zero = 0;
  float product = NAN;
  OK(cublasXtSgemm(xt, plain, plain, 1, 1, 3, &one, row, 1, column, 3, &zero,
                   &product, 1));
  EXPECT(product == 32);

  const Matrix first(2);
  const Matrix second(3);
  const double* const b = second.device;
  SAME(gemm, CUBLAS_OP_T, plain, n, 4, 3, &two, a, n, b, n, &three, c, n)
  SAME(symm, left, lower, n, n, &two, a, n, b, n, &three, c, n)
  SAME(syrk, lower, plain, n, 3, &two, a, n, &three, c, n)
  SAME(syr2k, lower, plain, n, 3, &two, a, n, b, n, &three, c, n)
  SAME(syrkx, lower, plain, n, 3, &two, a, n, a, n, &three, c, n)
  SAME(trsm, left, lower, plain, unit, n, n, &two, a, n, c, n)
  SAME(trmm, left, lower, plain, unit, n, n, &two, a, n, b, n, c, n)
  OK(cublasXtDestroy(xt));
  OK(cublasDestroy(blas));
  return failures;
}
