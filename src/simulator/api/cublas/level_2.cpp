// Routines on a matrix and vectors.
#include "simulator/api/cublas/call.hpp"
#include "simulator/api/cublas/numbers.hpp"

namespace warpbook::api::cublas {
namespace {

// OpenBLAS refuses an increment of zero, so it gets a vector of copies.
void run_gemv(cudaDataType type, Shape shape, Index incx, Index incy,
              Addresses at) {
  enum : std::uint8_t { x_at = 6, incx_at = 7, y_at = 9 };
  std::int32_t one = 1;
  const auto spread = [&](std::size_t place, Index length) {
    std::vector<double> room(static_cast<std::size_t>(length));
    for (Index i = 0; i < length; ++i)
      Numbers{type, room.data()}.set(i, Numbers{type, at[place]}[0]);
    at[place] = room.data();
    at[place + 1] = &one;
    return room;
  };
  const Numbers y = {type, at[y_at]};
  std::vector<double> xs;
  std::vector<double> ys;
  if (incx == 0 && at[x_at] != nullptr) xs = spread(x_at, shape.columns);
  if (incx == 0) at[incx_at] = &one;
  if (incy == 0) ys = spread(y_at, shape.rows);
  call_open_blas("gemv", type, at);
  // On the card the rows race for the one element.
  if (incy == 0) y.set(0, Numbers{type, ys.data()}[0]);
}

// The card refuses less here than its manual says, and prints nothing.
void gemv(const Call& call, Operation op, Index m, Index n, In alpha, Array a,
          Index lda, Array x, Index incx, In beta, Array y, Index incy,
          Index batch = 1) {
  if (m <= 0 || n <= 0 || batch == 0) return;
  Call::require(holds("lda", lda, m), CUBLAS_STATUS_INVALID_VALUE);
  Call::require(counts("batchCount", batch), CUBLAS_STATUS_EXECUTION_FAILED);
  if (op == CUBLAS_OP_CONJG) op = CUBLAS_OP_N;
  if (!known(op)) {
    // It transposes A, but keeps the lengths of x and y.
    std::swap(m, n);
    if (!holds("lda", lda, m))
      stop_unsupported("gemv with an unknown operation");
  }
  const Shape shape(op, m, n);
  call.run(
      {op, m, n, call.scalar("alpha", alpha),
       call.matrix("A", a, m, n, lda).scaled(), lda,
       call.vector("x", x, shape.columns, incx).scaled(), incx,
       call.scalar("beta", beta),
       call.vector("y", y, shape.rows, incy).as(Use::blended), incy},
      [=, type = call.type](const Addresses& at) {
        run_gemv(type, shape, incx, incy, at);
      },
      batch);
}

void strided_gemv(const Call& call, Operation op, Index m, Index n, In alpha,
                  In a, Index lda, Index stride_a, In x, Index incx,
                  Index stride_x, In beta, Out y, Index incy, Index stride_y,
                  Index batch) {
  gemv(call, op, m, n, alpha, {a, stride_a}, lda, {x, stride_x}, incx, beta,
       {y, stride_y}, incy, batch);
}

void gbmv(const Call& call, Operation op, Index m, Index n, Index below,
          Index above, In alpha, In a, Index lda, In x, Index incx, In beta,
          Out y, Index incy) {
  call.check("?GBMV ", {{1, known(op)},
                        {2, counts("m", m)},
                        {3, counts("n", n)},
                        {4, counts("kl", below)},
                        {5, counts("ku", above)},
                        {8, holds("lda", lda, below + above + 1)},
                        {10, steps("incx", incx)},
                        {13, steps("incy", incy)}});
  if (m == 0 || n == 0) return;
  const Shape shape(op, m, n);
  call.run("gbmv",
           {op, m, n, below, above, call.scalar("alpha", alpha),
            call.band("A", a, m, n, below, above, lda), lda,
            call.vector("x", x, shape.columns, incx), incx,
            call.scalar("beta", beta),
            call.vector("y", y, shape.rows, incy).as(Use::blended), incy});
}

void symv(const Call& call, Fill fill, Index n, In alpha, In a, Index lda, In x,
          Index incx, In beta, Out y, Index incy) {
  call.check("", {{1, known(fill)},
                  {2, counts("n", n)},
                  {5, holds("lda", lda, n)},
                  {7, steps("incx", incx)},
                  {10, steps("incy", incy)}});
  if (n == 0) return;
  call.run("symv",
           {fill, n, call.scalar("alpha", alpha),
            call.matrix("A", a, n, n, lda).triangle(fill), lda,
            call.vector("x", x, n, incx), incx, call.scalar("beta", beta),
            call.vector("y", y, n, incy).as(Use::blended), incy});
}

void sbmv(const Call& call, Fill fill, Index n, Index k, In alpha, In a,
          Index lda, In x, Index incx, In beta, Out y, Index incy) {
  call.check("?SBMV ", {{1, known(fill)},
                        {2, counts("n", n)},
                        {3, counts("k", k)},
                        {6, holds("lda", lda, k + 1)},
                        {8, steps("incx", incx)},
                        {11, steps("incy", incy)}});
  if (n == 0) return;
  call.run("sbmv",
           {fill, n, k, call.scalar("alpha", alpha),
            call.band("A", a, fill, CUBLAS_DIAG_NON_UNIT, n, k, lda), lda,
            call.vector("x", x, n, incx), incx, call.scalar("beta", beta),
            call.vector("y", y, n, incy).as(Use::blended), incy});
}

void spmv(const Call& call, Fill fill, Index n, In alpha, In a, In x,
          Index incx, In beta, Out y, Index incy) {
  call.check("?SPMV ", {{1, known(fill)},
                        {2, counts("n", n)},
                        {6, steps("incx", incx)},
                        {9, steps("incy", incy)}});
  if (n == 0) return;
  call.run("spmv",
           {fill, n, call.scalar("alpha", alpha), call.packed("AP", a, n, fill),
            call.vector("x", x, n, incx), incx, call.scalar("beta", beta),
            call.vector("y", y, n, incy).as(Use::blended), incy});
}

void ger(const Call& call, Index m, Index n, In alpha, In x, Index incx, In y,
         Index incy, Out a, Index lda) {
  call.check("?GER  ", {{1, counts("m", m)},
                        {2, counts("n", n)},
                        {5, steps("incx", incx)},
                        {7, steps("incy", incy)},
                        {9, holds("lda", lda, m)}});
  if (m == 0 || n == 0) return;
  call.run("ger",
           {m, n, call.scalar("alpha", alpha), call.vector("x", x, m, incx),
            incx, call.vector("y", y, n, incy), incy,
            call.matrix("A", a, m, n, lda).as(Use::updated), lda});
}

void syr(const Call& call, Fill fill, Index n, In alpha, In x, Index incx,
         Out a, Index lda) {
  call.check("?SYR  ", {{1, known(fill)},
                        {2, counts("n", n)},
                        {5, steps("incx", incx)},
                        {7, holds("lda", lda, n)}});
  if (n == 0) return;
  call.run(
      "syr",
      {fill, n, call.scalar("alpha", alpha), call.vector("x", x, n, incx), incx,
       call.matrix("A", a, n, n, lda).triangle(fill).as(Use::updated), lda});
}

void spr(const Call& call, Fill fill, Index n, In alpha, In x, Index incx,
         Out a) {
  call.check("?SPR  ",
             {{1, known(fill)}, {2, counts("n", n)}, {5, steps("incx", incx)}});
  if (n == 0) return;
  call.run("spr",
           {fill, n, call.scalar("alpha", alpha), call.vector("x", x, n, incx),
            incx, call.packed("AP", a, n, fill).as(Use::updated)});
}

void syr2(const Call& call, Fill fill, Index n, In alpha, In x, Index incx,
          In y, Index incy, Out a, Index lda) {
  call.check("?SYR2  ", {{1, known(fill)},
                         {2, counts("n", n)},
                         {5, steps("incx", incx)},
                         {7, steps("incy", incy)},
                         {9, holds("lda", lda, n)}});
  if (n == 0) return;
  call.run(
      "syr2",
      {fill, n, call.scalar("alpha", alpha), call.vector("x", x, n, incx), incx,
       call.vector("y", y, n, incy), incy,
       call.matrix("A", a, n, n, lda).triangle(fill).as(Use::updated), lda});
}

void spr2(const Call& call, Fill fill, Index n, In alpha, In x, Index incx,
          In y, Index incy, Out a) {
  call.check("?SPR2  ", {{1, known(fill)},
                         {2, counts("n", n)},
                         {5, steps("incx", incx)},
                         {7, steps("incy", incy)}});
  if (n == 0) return;
  call.run("spr2",
           {fill, n, call.scalar("alpha", alpha), call.vector("x", x, n, incx),
            incx, call.vector("y", y, n, incy), incy,
            call.packed("AP", a, n, fill).as(Use::updated)});
}

// A triangular matrix multiplies x or is solved for it, with the same
// arguments.
template <bool solves>
void triangular(const Call& call, Fill fill, Operation op, Diagonal unit,
                Index n, In a, Index lda, Out x, Index incx) {
  call.check(solves ? "?TRSV " : "?TRMV ", {{1, known(fill)},
                                            {2, known(op)},
                                            {3, known(unit)},
                                            {4, counts("n", n)},
                                            {6, holds("lda", lda, n)},
                                            {8, steps("incx", incx)}});
  if (n == 0) return;
  call.run(
      solves ? "trsv" : "trmv",
      {fill, op, unit, n, call.matrix("A", a, n, n, lda).triangle(fill, unit),
       lda, call.vector("x", x, n, incx).as(Use::updated), incx});
}

template <bool solves>
void banded(const Call& call, Fill fill, Operation op, Diagonal unit, Index n,
            Index k, In a, Index lda, Out x, Index incx) {
  call.check(solves ? "?TBSV " : "?TBMV ", {{1, known(fill)},
                                            {2, known(op)},
                                            {3, known(unit)},
                                            {4, counts("n", n)},
                                            {5, counts("k", k)},
                                            {7, holds("lda", lda, k + 1)},
                                            {9, steps("incx", incx)}});
  if (n == 0) return;
  call.run(solves ? "tbsv" : "tbmv",
           {fill, op, unit, n, k, call.band("A", a, fill, unit, n, k, lda), lda,
            call.vector("x", x, n, incx).as(Use::updated), incx});
}

template <bool solves>
void packed(const Call& call, Fill fill, Operation op, Diagonal unit, Index n,
            In a, Out x, Index incx) {
  call.check(solves ? "?TPSV " : "?TPMV ", {{1, known(fill)},
                                            {2, known(op)},
                                            {3, known(unit)},
                                            {4, counts("n", n)},
                                            {7, steps("incx", incx)}});
  if (n == 0) return;
  call.run(solves ? "tpsv" : "tpmv",
           {fill, op, unit, n, call.packed("AP", a, n, fill, unit),
            call.vector("x", x, n, incx).as(Use::updated), incx});
}

}  // namespace

WARPBOOK_CUBLAS_REAL(gemv, gemv)
WARPBOOK_CUBLAS_REAL(gemvBatched, gemv)
WARPBOOK_CUBLAS_REAL(gemvStridedBatched, strided_gemv)
WARPBOOK_CUBLAS_REAL(gbmv, gbmv)
WARPBOOK_CUBLAS_REAL(symv, symv)
WARPBOOK_CUBLAS_REAL(sbmv, sbmv)
WARPBOOK_CUBLAS_REAL(spmv, spmv)
WARPBOOK_CUBLAS_REAL(ger, ger)
WARPBOOK_CUBLAS_REAL(syr, syr)
WARPBOOK_CUBLAS_REAL(spr, spr)
WARPBOOK_CUBLAS_REAL(syr2, syr2)
WARPBOOK_CUBLAS_REAL(spr2, spr2)
WARPBOOK_CUBLAS_REAL(trmv, triangular<false>)
WARPBOOK_CUBLAS_REAL(trsv, triangular<true>)
WARPBOOK_CUBLAS_REAL(tbmv, banded<false>)
WARPBOOK_CUBLAS_REAL(tbsv, banded<true>)
WARPBOOK_CUBLAS_REAL(tpmv, packed<false>)
WARPBOOK_CUBLAS_REAL(tpsv, packed<true>)

}  // namespace warpbook::api::cublas
