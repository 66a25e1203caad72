set(histograms
  histogram_ladder/global_atomics.cu histogram_ladder/private_copies.cu
  histogram_ladder/wide_loads.cu histogram_ladder/lane_columns.cu
  histogram_ladder/tickets.cu histogram_ladder/chunks.cuh
  histogram_ladder/rungs.hpp)
set(scatters
  sort_ladder/eight_bits.cu sort_ladder/staged.cu sort_ladder/scatters.cuh
  sort_ladder/three_kernels.cuh sort_ladder/tile.cuh sort_ladder/sums.cuh
  sort_ladder/rungs.hpp data.cuh)

warpbook_example(histogram_ladder
  SOURCES histogram_ladder/main.cu histogram_ladder/peer.cu ${histograms}
          data.cuh
  BENCH_RUNS "small: --size=65536" "awkward: --size=1000003"
             "medium: --size=33554432" "large: --size=1073741824"
             "skewed: --skewed --size=268435456"
  VARIES speed_up)
warpbook_example(histogram_profile SOURCES histogram_profile.cu ${histograms}
  PROFILE
  RUNS "private: --rung=private_copies" "columns: --rung=lane_columns")
warpbook_example(unstable_sort SOURCES unstable_sort.cu data.cuh
  VARIES out_of_order)
warpbook_example(sort_ladder
  SOURCES sort_ladder/main.cu sort_ladder/peer.cu sort_ladder/one_bit.cu
          ${scatters} sort_ladder/one_sweep.cu sort_ladder/big_tiles.cu
          sort_ladder/sweep.cuh
  BENCH_RUNS "small: --size=4096" "modest: --size=65536"
             "awkward: --size=1000003" "medium: --size=16777216"
             "large: --size=268435456" "skewed: --skewed --size=67108864"
  VARIES speed_up)
warpbook_example(sort_profile SOURCES sort_profile.cu ${scatters} PROFILE
  RUNS "staged: --staged")
