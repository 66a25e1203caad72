# Finds nvcc, checks that it suits the host compiler and the card, and enables
# CUDA. Each thing that is wrong is said in one sentence, before CMake's own
# probe of the compiler can bury it in a page of output.
include(Architectures)

set(WARPBOOK_CARDS "" CACHE STRING
    "Architectures to build for, such as 75, in place of the cards present")

# The leading space keeps CMake from wrapping the sentence.
function(warpbook_stop)
  string(CONCAT sentence ${ARGV})
  message(FATAL_ERROR " ${sentence}")
endfunction()

if(DEFINED ENV{CUDACXX} AND NOT CMAKE_CUDA_COMPILER)
  set(CMAKE_CUDA_COMPILER "$ENV{CUDACXX}" CACHE FILEPATH "The CUDA compiler")
endif()
find_program(CMAKE_CUDA_COMPILER nvcc)
if(NOT CMAKE_CUDA_COMPILER)
  warpbook_stop("There is no nvcc on the PATH: type `make run`, which installs "
                "one into this folder.")
endif()

# nvcc and the tools must agree on one C++ library.
if(NOT CMAKE_CUDA_HOST_COMPILER)
  set(CMAKE_CUDA_HOST_COMPILER "${CMAKE_CXX_COMPILER}")
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU"
   AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 11)
  warpbook_stop("GCC ${CMAKE_CXX_COMPILER_VERSION} is too old: name GCC 11 or "
                "newer, as in `make run CXX=g++-12`, or use environment.yml.")
endif()
if(NOT WARPBOOK_HOST_COMPILER_WORKS)
  set(probe "${PROJECT_BINARY_DIR}/CMakeFiles/probe.cu")
  file(WRITE "${probe}" "")
  execute_process(
    COMMAND "${CMAKE_CUDA_COMPILER}" -ccbin "${CMAKE_CUDA_HOST_COMPILER}"
            -Wno-deprecated-gpu-targets -c "${probe}" -o "${probe}.o"
    OUTPUT_VARIABLE complaint ERROR_VARIABLE complaint RESULT_VARIABLE status)
  if(complaint MATCHES "gcc versions later than ([0-9]+)")
    warpbook_stop("This nvcc supports GCC up to ${CMAKE_MATCH_1}, not "
      "${CMAKE_CXX_COMPILER_VERSION}: install g++-${CMAKE_MATCH_1} and type "
      "`make run CXX=g++-${CMAKE_MATCH_1}`.")
  elseif(NOT status EQUAL 0)
    string(REGEX MATCH "[^\n]*(error|fatal)[^\n]*" first "${complaint}")
    warpbook_stop("This nvcc does not work with ${CMAKE_CUDA_HOST_COMPILER} "
      "(${first}): name another compiler, as in `make run CXX=g++-12`, or use "
      "environment.yml, which brings a matching pair.")
  endif()
  set(WARPBOOK_HOST_COMPILER_WORKS TRUE CACHE INTERNAL "")
endif()

execute_process(COMMAND "${CMAKE_CUDA_COMPILER}" --list-gpu-code
                OUTPUT_VARIABLE warpbook_known_cards)
string(REGEX MATCHALL "[0-9]+" warpbook_known_cards "${warpbook_known_cards}")
list(SORT warpbook_known_cards COMPARE NATURAL)
list(GET warpbook_known_cards 0 oldest_known)

if(WARPBOOK_CARDS)
  string(REGEX REPLACE "[, ]+" ";" warpbook_cards "${WARPBOOK_CARDS}")
else()
  warpbook_present_cards(warpbook_cards)
endif()
foreach(card IN LISTS warpbook_cards)
  if(NOT card MATCHES "^[1-9][0-9]+$")
    warpbook_stop("\"${card}\" is no architecture: write the compute "
                  "capability without its dot, as in ARCH=75.")
  elseif(card LESS oldest_known)
    warpbook_stop("This nvcc builds for sm_${oldest_known} and newer, but the "
      "GPU is sm_${card}: use environment.yml with cuda-version=12.9.")
  endif()
endforeach()

warpbook_architectures(CMAKE_CUDA_ARCHITECTURES
                       CARDS ${warpbook_cards} KNOWN ${warpbook_known_cards})
set(CMAKE_CUDA_STANDARD 17)
set(CMAKE_CUDA_STANDARD_REQUIRED ON)
set(CMAKE_CUDA_RUNTIME_LIBRARY Shared)
enable_language(CUDA)
if(CMAKE_CUDA_COMPILER_VERSION VERSION_LESS 12.4)
  warpbook_stop("nvcc ${CMAKE_CUDA_COMPILER_VERSION} is older than 12.4: type "
                "`make run`, which installs a newer one into this folder.")
endif()
include(CudaLibraries)
if(NOT CUDAToolkit_FOUND)
  warpbook_stop("This nvcc has no CUDA runtime beside it: install the whole "
                "toolkit, or use environment.yml.")
endif()

# NCCL is a download of its own, which may or may not lie in the toolkit.
find_path(NCCL_INCLUDE_DIR nccl.h HINTS ${CUDAToolkit_INCLUDE_DIRS})
find_library(NCCL_LIBRARY nccl HINTS "${CUDAToolkit_LIBRARY_DIR}")
if(NCCL_INCLUDE_DIR AND NCCL_LIBRARY)
  set(NCCL_FOUND TRUE)
  add_library(warpbook_nccl INTERFACE IMPORTED)
  target_include_directories(warpbook_nccl INTERFACE "${NCCL_INCLUDE_DIR}")
  target_link_libraries(warpbook_nccl INTERFACE "${NCCL_LIBRARY}")
endif()

message(STATUS "CUDA ${CMAKE_CUDA_COMPILER_VERSION}, "
               "building ${CMAKE_CUDA_ARCHITECTURES}")
