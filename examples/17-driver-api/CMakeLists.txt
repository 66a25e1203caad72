# These programs load the driver as they run, so they need only its headers,
# and no stub to link with.
include_directories(SYSTEM ${CUDAToolkit_INCLUDE_DIRS})
link_libraries(${CMAKE_DL_LIBS})
# As in the .cu files, findings have lines, and an int may index an array.
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-g;-Wno-sign-conversion>")
find_package(Threads REQUIRED)

set(driver loader.hpp driver.hpp)
set(contexts ${driver} contexts.hpp)
set(modules ${contexts} modules.hpp)
set(nvrtc "CUDA_nvrtc_LIBRARY:cuda-nvrtc-dev")

warpbook_example(load_driver SOURCES load_driver.cpp ${driver} ALONE
  VARIES "The driver supports CUDA *." "Its first device is: *"
  FAILING_RUNS "missing: env WARPBOOK_LIBCUDA=/usr @"
               "other: env WARPBOOK_LIBCUDA=libm.so.6 @")
warpbook_example(primary_context SOURCES primary_context.cu ${contexts})
warpbook_example(waiting_cost SOURCES waiting_cost.cu ${contexts}
  BENCH_RUNS "long: --steps=100000 --launches=1000")
warpbook_example(no_context SOURCES no_context.cpp ${contexts}
  LIBRARIES Threads::Threads FAULTY FAILING_RUNS "bug: --bug"
  FINDS "bug: warning api at cuMemAlloc(")
warpbook_example(load_module SOURCES load_module.cpp ${modules} scale.hpp)
warpbook_example(child_devices SOURCES child_devices.cpp ${modules} scale.hpp)
warpbook_example(context_cost SOURCES context_cost.cpp ${contexts}
  BENCH VARIES megabytes)
warpbook_example(compile_formula
  SOURCES compile_formula.cpp ${modules} formula.hpp
  REQUIRES "${nvrtc}" LIBRARIES CUDA::nvrtc
  RUNS "other: --formula=x/2+100" FAILING_RUNS "typo: --formula=x+y")
warpbook_example(compile_cost SOURCES compile_cost.cu ${modules} formula.hpp
  REQUIRES "${nvrtc}" LIBRARIES CUDA::nvrtc BENCH)
warpbook_example(two_processes SOURCES two_processes.cu child_process.hpp
  FAILING_RUNS "child: --fail=child" "parent: --fail=parent")
