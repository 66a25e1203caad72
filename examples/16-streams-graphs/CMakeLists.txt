set(stages stages.cuh owners.hpp)
set(large_job "large: --size=32000000 --rounds=1200")
set(long_rod "large: --size=4194304")

warpbook_example(overlap_copies SOURCES overlap_copies.cu ${stages}
  BENCH_RUNS "${large_job}")
warpbook_example(stream_events SOURCES stream_events.cu ${stages}
  FAULTY RUNS "bug: --bug" VARIES "* slots, wrong results: *"
  BENCH_RUNS "slow: --bug --rounds=30000"
  FINDS "bug: error race at cudaMemcpyAsync(device, host"
        "bug: error race at values[i] = scrambled(")
warpbook_example(early_refill SOURCES early_refill.cu ${stages}
  FAULTY RUNS "bug: --bug" VARIES "* elements, wrong results: *"
  FINDS "bug: error missing-sync at pinned.data()[i] =")
warpbook_example(stream_timeline SOURCES stream_timeline.cu ${stages}
  VARIES "|*| uploads" "|*| kernels" "|*| downloads"
  BENCH_RUNS "${large_job}")
warpbook_example(ordered_allocation SOURCES ordered_allocation.cu owners.hpp
  BENCH_RUNS "large: --size=16000000")
warpbook_example(graph_capture SOURCES graph_capture.cu rod.cuh owners.hpp
  BENCH_RUNS "${long_rod}")
warpbook_example(spoilt_captures SOURCES spoilt_captures.cu owners.hpp FAULTY
  FINDS ": warning api at cudaStreamSynchronize(" ": warning api at cudaMalloc("
        ": warning launch at do_nothing<<<1, 1>>>"
        ": warning api at cudaStreamEndCapture(")
warpbook_example(graph_by_hand SOURCES graph_by_hand.cu owners.hpp)
warpbook_example(grid_barrier SOURCES grid_barrier.cu rod.cuh
  BENCH_RUNS "${long_rod}")
