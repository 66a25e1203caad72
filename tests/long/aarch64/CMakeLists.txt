# The simulator alone, as ../aarch64.sh cross-compiles it. It needs only the
# toolkit's headers, which are the same on every processor.
cmake_minimum_required(VERSION 3.25)
project(simulator LANGUAGES CXX)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)

set(top "${PROJECT_SOURCE_DIR}/../../..")
# Warnings are errors, but cuBLAS may be left out.
set(WARPBOOK_STRICT ON)
include("${top}/cmake/Compilers.cmake")
set(WARPBOOK_STRICT OFF)
include("${top}/cmake/Parts.cmake")

find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_library(ZSTD_LIBRARY zstd REQUIRED)
find_library(LZ4_LIBRARY lz4 REQUIRED)

file(GLOB sources "${top}/src/system/*.cpp")
list(FILTER sources EXCLUDE REGEX "/digest[.]cpp$")  # which needs OpenSSL
add_library(warpbook_system STATIC ${sources})
target_include_directories(warpbook_system PUBLIC "${top}/src")
add_subdirectory("${top}/src/report" report)
add_subdirectory("${top}/src/simulator" simulator)
# Only arithmetic depends on what the optimiser makes of it, as where aarch64
# fuses a multiplication with an addition.
target_compile_options(warpbook_machine PRIVATE -O2)
