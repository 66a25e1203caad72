// Checks each rung of the matrix product, then times it against cublasSgemm.
#include <warpbook/ladder.hpp>
#include <warpbook/warpbook.hpp>

#include "../../06-cublas/handle.hpp"
#include "../trial.hpp"
#include "rungs.hpp"

// cuBLAS stores by columns, so it is asked for the transpose of c. A new handle
// keeps to single precision, and does not round the inputs to TF32.
void multiply_with_cublas(const Product& p, cublasHandle_t handle) {
  const float one = 1, zero = 0;
  CUBLAS_CHECK(cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, p.n, p.m, p.k,
                           &one, p.b, p.n, p.a, p.k, &zero, p.c, p.n));
}

// Between them these have whole and ragged tiles, rows that are and are not
// made of quads, and fewer and more slices than there are buffers.
constexpr Shape shapes[] = {
    {1, 1, 1},    {15, 33, 7},   {33, 4, 100},   {132, 136, 36}, {130, 33, 50},
    {3, 259, 17}, {128, 256, 8}, {128, 256, 80}, {256, 256, 16}, {250, 251, 9}};

void check_awkward_shapes() {
  for (const Shape& shape : shapes) {
    Trial trial(shape);
    for (const Rung& rung : rungs) trial.check(rung.name, rung.multiply);
  }
  Trial misaligned({128, 256, 16}, 1);
  for (const Rung& rung : rungs) misaligned.check(rung.name, rung.multiply);

  // The last rung splits only large products, so here we choose for it. The
  // split tiles begin in the middle of the second row.
  Trial({384, 512, 24}).check("split_tail", [](const Product& p) {
    multiply_with_split(p, {3, 16});
  });
}

int main(int argc, char** argv) {
  const int n =
      warpbook::start(argc, argv, "Times ten kernels against cublasSgemm.",
                      warpbook::matrix_side(24, 3 * sizeof(float)));
  const BlasHandle handle;
  const auto peer = [&](const Product& p) { multiply_with_cublas(p, handle); };

  check_awkward_shapes();
  {
    Trial trial({n, n, n});
    trial.check("cublasSgemm", peer);
    for (const Rung& rung : rungs) trial.check(rung.name, rung.multiply);
  }

  // Whole numbers are mostly zero bits, which may flatter a card.
  const warpbook::DeviceBuffer<float> a(warpbook::random_floats(n * n, 1));
  const warpbook::DeviceBuffer<float> b(warpbook::random_floats(n * n, 2));
  warpbook::DeviceBuffer<float> c(n * n);
  const Product p{a.data(), b.data(), c.data(), n, n, n};
  const warpbook::Work work{3.0 * c.bytes(), "tflop_per_s", 2e-12 * n * n * n};
  warpbook::Ladder ladder("sgemm", n, work, "cublasSgemm",
                          warpbook::median_ms([&] { peer(p); }));
  for (const Rung& rung : rungs)
    ladder.add(rung.name, warpbook::median_ms([&] { rung.multiply(p); }));
  ladder.print();
}
