set(pieces block_sum.cuh grids.hpp last_block.cuh scratch.hpp tiles.cuh)
set(sums sum_ladder/rungs.hpp sum_ladder/atomics.cu sum_ladder/tree.cu
         sum_ladder/shuffles.cu sum_ladder/many_each.cu sum_ladder/tiles.cu
         sum_ladder/two_launches.cu sum_ladder/one_pass.cu
         sum_ladder/clear_once.cu)
set(sizes "small: --size=1000" "awkward: --size=1000003"
          "cached: --size=4194304" "medium: --size=16777216"
          "large: --size=268435456")

# <cuda/atomic> does not compile for cards older than sm_60.
warpbook_example(sum_ladder NEEDS sm_60
  SOURCES sum_ladder/main.cu sum_ladder/peer.cu sum_ladder/peer.hpp ${sums}
          ${pieces} trials.hpp
  BENCH_RUNS ${sizes}
  VARIES speed_up)
warpbook_example(sum_profile SOURCES sum_profile.cu ${sums} ${pieces} trials.hpp
  NEEDS sm_60 PROFILE
  RUNS "tree: --rung=tree" "shuffles: --rung=shuffles" "tiles: --rung=tiles")
warpbook_example(last_warp SOURCES last_warp.cu scratch.hpp trials.hpp
  FAULTY RUNS "bug: --bug" VARIES "The sum is *"
  FINDS "bug: error race at partial[t] += partial[t + half]")
warpbook_example(same_bits
  SOURCES same_bits.cu sum_ladder/rungs.hpp sum_ladder/shuffles.cu
          sum_ladder/tiles.cu sum_ladder/two_launches.cu sum_ladder/one_pass.cu
          ${pieces}
  BENCH_RUNS "large: --size=16777216"
  VARIES "shuffles *" "tiles *")
warpbook_example(dot_ladder
  SOURCES dot_ladder/main.cu dot_ladder/products.cu dot_ladder/fused.cu
          dot_ladder/one_pass.cu dot_ladder/rungs.hpp sum_ladder/one_pass.cu
          sum_ladder/rungs.hpp ${pieces} trials.hpp
  LIBRARIES CUDA::cublas
  BENCH_RUNS ${sizes}
  VARIES speed_up)
warpbook_example(argmax_ladder
  SOURCES argmax_ladder/main.cu argmax_ladder/twice.cu argmax_ladder/keys.cu
          argmax_ladder/tiles.cu argmax_ladder/keys.cuh argmax_ladder/rungs.hpp
          block_sum.cuh grids.hpp scratch.hpp tiles.cuh trials.hpp
  LIBRARIES CUDA::cublas
  BENCH_RUNS ${sizes}
  VARIES speed_up)
