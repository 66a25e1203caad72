# What compiles a user's program and starts it, on a card or on the simulator.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(warpbook_toolchain STATIC ${sources})
target_link_libraries(warpbook_toolchain
  PUBLIC warpbook_system warpbook_report fmt::fmt
  PRIVATE warpbook_ptx ${CMAKE_DL_LIBS})
target_include_directories(warpbook_toolchain SYSTEM
                           PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
target_compile_definitions(warpbook_toolchain
  PUBLIC WARPBOOK_VERSION="${PROJECT_VERSION}"
  PRIVATE WARPBOOK_NVCC="${CMAKE_CUDA_COMPILER}"
          WARPBOOK_HOST_COMPILER="${CMAKE_CUDA_HOST_COMPILER}")
# It spends its time waiting for other programs, so optimising gains nothing.
target_compile_options(warpbook_toolchain PRIVATE -O0)
warpbook_join_sources(warpbook_toolchain)
