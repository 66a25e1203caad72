#include <cublas_v2.h>

// cublasSgeam scales two matrices and adds them, but is slow on one long
// column. So the samples are cut into columns of 4096, and one for the rest.
void cross_fade(const float* a, const float* b, float* mix, int n,
                float weight) {
  static cublasHandle_t handle = nullptr;
  if (handle == nullptr) cublasCreate(&handle);
  const auto fade = [&](int first, int rows, int columns) {
    const float kept = 1 - weight;
    if (rows == 0 || columns == 0) return;
    cublasSgeam(handle, CUBLAS_OP_N, CUBLAS_OP_N, rows, columns, &kept,
                a + first, rows, &weight, b + first, rows, mix + first, rows);
  };
  const int rest = n % 4096;
  fade(0, 4096, n / 4096);
  fade(n - rest, rest, 1);
}
