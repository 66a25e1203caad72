// A program with NVTX ranges runs as any other does when no tool is watching.
#include <warpbook/warpbook.hpp>

#include <cstdio>

#include "batches.cuh"

void run_both_ways(int n) {
  Batches batches(n, 4);
  batches.run_plainly();
  batches.check();
  batches.run_ahead();
  batches.check();
}

int main(int argc, char** argv) {
  const int n =
      warpbook::start(argc, argv, "Runs a job whose steps are NVTX ranges.",
                      warpbook::array_length(20'011, 8 * sizeof(unsigned)));
  for (const int size : warpbook::awkward_sizes) run_both_ways(size);
  run_both_ways(n);
  std::printf("%d batches of %d elements are right, in both orders.\n",
              Batches::count, n);
}
