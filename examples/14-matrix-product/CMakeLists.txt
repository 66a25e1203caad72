set(handle ../06-cublas/handle.hpp)
set(rungs trial.hpp)
foreach(file IN ITEMS rungs.hpp element.cuh patch.cuh share.cuh pipeline.cuh
        direct.cu shared_tiles.cu register_tiles.cu wide_loads.cu
        double_buffer.cu warp_tiles.cu async_copy.cu wide_patches.cu
        fitted_tiles.cu split_tail.cu)
  list(APPEND rungs sgemm_ladder/${file})
endforeach()

warpbook_example(sgemm_ladder SOURCES sgemm_ladder/main.cu ${rungs} ${handle}
  LIBRARIES CUDA::cublas
  BENCH_RUNS "tiny: --size=256" "small: --size=512" "ragged: --size=1000"
             "modest: --size=1536" "medium: --size=2048" "tail: --size=2304"
             "awkward: --size=3001" "large: --size=4096"
  VARIES speed_up)
warpbook_example(sgemm_counts SOURCES sgemm_counts.cu ${rungs} PROFILE
  RUNS "register-tiles: --rung=register_tiles" "wide-loads: --rung=wide_loads")
warpbook_example(late_wait
  SOURCES late_wait.cu ../08-finding-bugs/with_and_without.hpp
  NEEDS sm_80 FAULTY RUNS "bug: --bug" VARIES "* elements, wrong results: *"
  FINDS "bug: error missing-sync at y[i] = slice[t]")
warpbook_example(sgemm_modes
  SOURCES sgemm_modes.cu ${handle} ../06-cublas/rounding.hpp
  LIBRARIES CUDA::cublas BENCH_RUNS "large: --size=4096" VARIES error)
