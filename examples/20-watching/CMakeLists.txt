# Older toolkits keep CUPTI apart. What a toolkit lacks, set-up puts beside it.
set(cupti "${CUDAToolkit_BIN_DIR}/../extras/CUPTI")
set(version ${CUDAToolkit_VERSION_MAJOR}.${CUDAToolkit_VERSION_MINOR})
set(extras "${PROJECT_SOURCE_DIR}/.toolkit/extras-${version}")
set(folders HINTS ${CUDAToolkit_INCLUDE_DIRS} "${cupti}/include"
                  "${extras}/include")
find_path(NVML_INCLUDE_DIR nvml.h ${folders})
find_path(NVTX_INCLUDE_DIR nvtx3/nvToolsExt.h ${folders})
find_path(CUPTI_INCLUDE_DIR cupti.h ${folders})
find_library(CUPTI_LIBRARY cupti HINTS "${CUDAToolkit_LIBRARY_DIR}"
             "${cupti}/lib64" "${extras}/lib")
foreach(library NVML NVTX CUPTI)
  if(${library}_INCLUDE_DIR)
    include_directories(SYSTEM "${${library}_INCLUDE_DIR}")
  endif()
endforeach()
link_libraries(${CMAKE_DL_LIBS})
if(CUPTI_INCLUDE_DIR AND CUPTI_LIBRARY)
  set(have_cupti TRUE)
endif()

find_package(OpenGL QUIET COMPONENTS OpenGL EGL)

set(nvml NVML_INCLUDE_DIR:cuda-nvml-dev)
set(nvtx NVTX_INCLUDE_DIR:cuda-nvtx)
set(tracing REQUIRES ${nvtx} have_cupti:cuda-cupti-dev
            LIBRARIES "${CUPTI_LIBRARY}")
set(batches batches.cuh range.hpp scramble.cuh)
set(tracer tracer.hpp trace_file.hpp)
set(large --size=8388608)
set(report "bash examples/20-watching/report.sh")

warpbook_example(card_status SOURCES card_status.cu nvml.hpp REQUIRES ${nvml}
  BENCH GPU_ONLY "NVML asks the driver about a real card")
warpbook_example(watch_load SOURCES watch_load.cu nvml.hpp scramble.cuh
  REQUIRES ${nvml} LIBRARIES CUDA::cublas
  GPU_ONLY "NVML asks the driver about a real card"
  BENCH_RUNS "long: --size=8192 --spell=2000")

warpbook_example(named_ranges SOURCES named_ranges.cu ${batches}
  REQUIRES ${nvtx})
warpbook_example(trace_batches SOURCES trace_batches.cu ${batches} ${tracer}
  ${tracing} GPU_ONLY "CUPTI traces only a real card"
  BENCH_RUNS "file: --file=build/trace.json")
warpbook_example(tracing_cost SOURCES tracing_cost.cu range.hpp ${tracer}
  ${tracing} GPU_ONLY "CUPTI traces only a real card"
  BENCH BENCH_RUNS "traced: --trace")

warpbook_example(three_reports SOURCES three_reports.cu range.hpp
  REQUIRES ${nvtx} BENCH_RUNS "large: ${large}"
  TOOL_RUNS
    "first: ${report} first SpeedOfLight @ ${large}"
    "second: ${report} second SpeedOfLight,ComputeWorkloadAnalysis @ ${large}"
    "third: ${report} third SpeedOfLight @ ${large}")

warpbook_example(opengl_buffer SOURCES opengl_buffer.cu headless.hpp
  REQUIRES OpenGL_EGL_FOUND:libegl-dev OpenGL_OpenGL_FOUND:libopengl-dev
           OPENGL_INCLUDE_DIR:libgl-dev
  LIBRARIES OpenGL::OpenGL OpenGL::EGL
  GPU_ONLY "the simulator has no OpenGL")
