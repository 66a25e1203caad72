// What a further context costs, in time and in the card's memory.
#include <warpbook/compare.hpp>
#include <warpbook/options.hpp>
#include <warpbook/table.hpp>
#include <warpbook/timer.hpp>

#include <vector>

#include "contexts.hpp"

static double free_megabytes() {
  std::size_t free = 0;
  std::size_t total = 0;
  DRIVER_CHECK(cuMemGetInfo(&free, &total));
  return static_cast<double>(free) / 1e6;
}

int main(int argc, char** argv) {
  warpbook::Options("Measures what an empty context costs.").parse(argc, argv);
  const PrimaryContext primary;
  const ContextScope scope(primary.context);

  std::vector<double> create_ms;
  std::vector<double> destroy_ms;
  std::vector<double> megabytes;
  for (int sample = 0; sample < 5; ++sample) {
    const double free_before = free_megabytes();
    CUcontext child = nullptr;
    const warpbook::CpuTimer creating;
    DRIVER_CHECK(cuCtxCreate(&child, CU_CTX_SCHED_AUTO, primary.device));
    create_ms.push_back(creating.elapsed_ms());
    warpbook::expect(child != primary.context && current_context() == child,
                     "a new context has become current");
    megabytes.push_back(free_before - free_megabytes());

    const warpbook::CpuTimer destroying;
    DRIVER_CHECK(cuCtxDestroy(child));
    destroy_ms.push_back(destroying.elapsed_ms());
    warpbook::expect(current_context() == primary.context,
                     "the primary context is current again");
  }

  warpbook::Table table("context_cost",
                        {"create_ms", "destroy_ms", "megabytes"});
  table.add({warpbook::median(create_ms), warpbook::median(destroy_ms),
             warpbook::median(megabytes)});
  table.print();
}
