if(NOT can_simulate)
  warpbook_skipped_test(simulator simulator "the simulator was left out")
  return()
endif()

# Card and simulator must run the same PTX, with assertions in it. The host code
# takes longer to optimise than to run.
set(CMAKE_CUDA_ARCHITECTURES 80-virtual)
string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
set(CMAKE_CUDA_FLAGS_${build_type} "-O0 -g")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/programs")

find_package(Threads REQUIRED)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS programs/*.cu)
add_custom_target(record-programs
  COMMAND bash tests/simulator/record.sh "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}"
          ${sources}
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" VERBATIM USES_TERMINAL)

# warpbook_test_program(<target> <label> <source>)
# Links the driver, NVRTC or NCCL if the source includes its header. For lack of
# that library it makes no target, but a skipped test.
function(warpbook_test_program target label source)
  set(library_cuda CUDA::cuda_driver)
  if(NOT TARGET CUDA::cuda_driver)
    set(library_cuda warpbook-cuda) # which has the driver's SONAME
  endif()
  set(library_nvrtc CUDA::nvrtc)
  set(library_nccl warpbook_nccl)
  set(libraries CUDA::cublas Threads::Threads ${CMAKE_DL_LIBS})
  file(STRINGS "${source}" headers REGEX "^#include <(cuda|nvrtc|nccl)\\.h>")
  list(TRANSFORM headers REPLACE ".*<([a-z]+)\\.h>.*" "\\1")
  foreach(header IN LISTS headers)
    set(library "${library_${header}}")
    if(NOT TARGET "${library}")
      warpbook_skipped_test(${target} ${label} "there is no lib${header}.so")
      return()
    endif()
    list(APPEND libraries "${library}")
  endforeach()
  add_executable(${target} "${source}")
  target_link_libraries(${target} PRIVATE ${libraries})
  target_link_options(${target} PRIVATE LINKER:--as-needed)
endfunction()

foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  set(target program-${name})
  warpbook_test_program(${target} simulator "${source}")
  if(NOT TARGET ${target})
    continue()
  endif()
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name})
  target_include_directories(${target} PRIVATE programs)
  add_dependencies(record-programs ${target})

  cmake_path(REPLACE_EXTENSION source .h100.txt OUTPUT_VARIABLE recording)
  warpbook_script_test(${target} simulator simulator/compare.sh
    $<TARGET_FILE:warpbook> $<TARGET_FILE:${target}> "${recording}")
  set_tests_properties(${target} PROPERTIES TIMEOUT 300)
endforeach()

file(GLOB sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/tests/findings/*/*.cu")
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  set(target findings-${name})
  warpbook_test_program(${target} findings "${source}")
  if(NOT TARGET ${target})
    continue()
  endif()
  target_include_directories(${target} PRIVATE ../findings)
  target_link_libraries(${target} PRIVATE warpbook_support)
  warpbook_script_test(${target} findings findings/check.sh
    $<TARGET_FILE:warpbook> "${source}" $<TARGET_FILE:${target}>)
  set_tests_properties(${target} PROPERTIES TIMEOUT 300)
endforeach()
warpbook_script_test(findings-races-unoptimised findings findings/check.sh
  $<TARGET_FILE:warpbook> tests/findings/kernels/races.cu -G)

foreach(subject choosing compiling installing page refusals running sanitizing)
  warpbook_script_test(command-${subject} cli cli/${subject}.sh
                       "${PROJECT_BINARY_DIR}")
  set_tests_properties(command-${subject} PROPERTIES TIMEOUT 600)
endforeach()
warpbook_script_test(supported-page cli cli/supported.sh "${PROJECT_BINARY_DIR}"
                     ${CUDAToolkit_VERSION_MAJOR})
warpbook_script_test(fuzz long long/fuzz.sh)
warpbook_script_test(host-vectors long long/vectors.sh "${PROJECT_BINARY_DIR}")
warpbook_script_test(cuda-12 long long/cuda_12.sh "${PROJECT_BINARY_DIR}")
warpbook_script_test(stand-ins simulator simulator/api/stand_ins.sh
  "${PROJECT_BINARY_DIR}" "${CUDA_cudart_LIBRARY}" "${CUDA_cublas_LIBRARY}")
warpbook_script_test(scenes simulator simulator/device/scenes.sh
                     "${PROJECT_BINARY_DIR}")
warpbook_script_test(ranks simulator simulator/processes/ranks.sh
                     "${PROJECT_BINARY_DIR}")
warpbook_script_test(leftovers simulator simulator/processes/leftovers.sh
  $<TARGET_FILE:warpbook> $<TARGET_FILE:program-ipc_sharing>
  $<TARGET_FILE:findings-shared>)
add_subdirectory(counters)
