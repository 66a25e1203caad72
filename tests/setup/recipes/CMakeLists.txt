# A recipe names each library as the linker knows it, and no toolkit's folder.
cmake_minimum_required(VERSION 3.25)
project(recipes NONE)
include(../../../cmake/Recipes.cmake)

function(import target property value)
  add_library(${target} UNKNOWN IMPORTED)
  set_property(TARGET ${target} PROPERTY ${property} "${value}")
endfunction()

import(CUDA::cublas IMPORTED_LOCATION /cuda/lib/libcublas.so)
import(CUDA::nvml IMPORTED_IMPLIB /cuda/lib/stubs/libnvidia-ml.so)
import(CUDA::nvtx3 INTERFACE_INCLUDE_DIRECTORIES /cuda/include)
import(PNG::PNG IMPORTED_LOCATION /opt/lib/libpng16.so.16)

warpbook_append_libraries(flags CUDA::cublas CUDA::nvml CUDA::nvtx3 PNG::PNG dl)
if(NOT flags STREQUAL "-lcublas;-lnvidia-ml;-L/opt/lib;-lpng16;-ldl")
  message(FATAL_ERROR "The flags are ${flags}")
endif()
