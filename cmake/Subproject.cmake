# The build inside another project, as through FetchContent: only what that
# project uses is built, and nothing is tested or installed.

# Without a build type nothing is optimised, and the simulator would crawl.
add_compile_options("$<$<CONFIG:>:-O2>")
add_subdirectory(src EXCLUDE_FROM_ALL)
if(NOT can_simulate)
  warpbook_stop("Warpbook's simulator cannot be built: install the packages "
                "that \"Leaving out the simulator\" names above.")
endif()
# As in CudaLibraries.cmake, which does not reach the other project's folders.
target_link_directories(warpbook_support
                        INTERFACE "$<BUILD_INTERFACE:${CUDAToolkit_LIBRARY_DIR}>")
add_library(warpbook::support ALIAS warpbook_support)
add_executable(warpbook::command ALIAS warpbook)
include(SimulatedTests)
