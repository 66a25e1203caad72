# Defines CUDA::cudart and the toolkit's other targets, if there is a toolkit.
#
# For a project that asks for 3.25, Debian 12's CMake marks nvToolsExt as
# deprecated, and stops if the toolkit no longer has that library.
set(warpbook_asked_for "${CMAKE_MINIMUM_REQUIRED_VERSION}")
set(CMAKE_MINIMUM_REQUIRED_VERSION 3.24)
find_package(CUDAToolkit QUIET)
set(CMAKE_MINIMUM_REQUIRED_VERSION "${warpbook_asked_for}")
unset(warpbook_asked_for)

# CMake learns this folder from nvcc's output, but cuts it short at a space.
if(CUDAToolkit_FOUND)
  link_directories("${CUDAToolkit_LIBRARY_DIR}")
endif()
