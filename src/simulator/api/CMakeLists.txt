# The stand-in libraries, in lib/warpbook/. All of the simulator is in one core,
# so that they share one set of devices. A stand-in has a real library's SONAME,
# symbol version and exports, each of which jumps into the core.
set(folder "${PROJECT_BINARY_DIR}/lib/warpbook")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${folder}")
set(stand_in "${CMAKE_CURRENT_SOURCE_DIR}/stand_in")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS
     ../device/*.cpp driver/*.cpp nccl/*.cpp runtime/*.cpp stand_in/*.cpp)
add_library(warpbook_api OBJECT ${sources})
target_link_libraries(warpbook_api PUBLIC warpbook_observers warpbook_report
                      ${CMAKE_DL_LIBS})
include(CheckIncludeFileCXX)
set(CMAKE_REQUIRED_QUIET TRUE)
check_include_file_cxx(backtrace.h WARPBOOK_HAS_BACKTRACE)
find_library(DW_LIBRARY dw)
if(WARPBOOK_HAS_BACKTRACE)
  target_sources(warpbook_api PRIVATE ../debug_info/libbacktrace.cpp)
  target_link_libraries(warpbook_api PUBLIC backtrace)
  # The header is among GCC's own, where clang-tidy does not look.
  execute_process(COMMAND "${CMAKE_CXX_COMPILER}" -print-file-name=include
    OUTPUT_VARIABLE own_headers OUTPUT_STRIP_TRAILING_WHITESPACE)
  set_source_files_properties(../debug_info/libbacktrace.cpp
    PROPERTIES COMPILE_OPTIONS "-idirafter${own_headers}")
else()
  warpbook_part(has_elfutils "the lines of host code in findings"
                "DW_LIBRARY:libdw-dev or conda's elfutils")
  if(has_elfutils)
    target_sources(warpbook_api PRIVATE ../debug_info/elfutils.cpp)
    target_link_libraries(warpbook_api PUBLIC "${DW_LIBRARY}")
  else()
    target_sources(warpbook_api PRIVATE ../debug_info/none.cpp)
  endif()
endif()
target_include_directories(warpbook_api SYSTEM
                           PUBLIC ${CUDAToolkit_INCLUDE_DIRS})
if(CUDAToolkit_VERSION_MAJOR LESS 13)
  target_compile_options(warpbook_api
    PRIVATE "SHELL:-include \"${stand_in}/cuda_13_names.hpp\"")
endif()

# OpenBLAS starts threads as it loads, so the core opens it at its first use and
# does not link it.
find_library(OPENBLAS_LIBRARY openblas)
warpbook_part(can_simulate_cublas "cuBLAS on the simulator"
              OPENBLAS_LIBRARY:libopenblas-dev)
if(can_simulate_cublas)
  file(GLOB sources CONFIGURE_DEPENDS cublas/*.cpp)
  target_sources(warpbook_api PRIVATE ${sources})
  target_compile_definitions(warpbook_api
    PRIVATE WARPBOOK_OPENBLAS="${OPENBLAS_LIBRARY}")
endif()
target_compile_options(warpbook_api PRIVATE -O2)
warpbook_join_sources(warpbook_api)

# warpbook_generate(<output> <script> <variable>=<value>... DEPENDS <file>...)
function(warpbook_generate output script)
  cmake_parse_arguments(PARSE_ARGV 2 given "" "" DEPENDS)
  list(TRANSFORM given_UNPARSED_ARGUMENTS PREPEND -D)
  add_custom_command(OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" "-DNM=${CMAKE_NM}" "-DOUTPUT=${output}"
            ${given_UNPARSED_ARGUMENTS} -P "${stand_in}/${script}"
    DEPENDS "${stand_in}/${script}" "${stand_in}/other_exports.txt"
            "${stand_in}/symbols.cmake" ${given_DEPENDS}
    VERBATIM)
endfunction()

# warpbook_generate_exports(<out> <part> <library> <major>)
function(warpbook_generate_exports out part library major)
  set(real "${CUDA_${library}_LIBRARY}")
  if(NOT real)
    set(real "")
  endif()
  set(${out} "${CMAKE_CURRENT_BINARY_DIR}/${part}_${library}${major}.cpp")
  warpbook_generate("${${out}}" exports.cmake PART=${part} LIBRARY=${library}
                    "MAJOR=${major}" "REAL=${real}"
                    DEPENDS ${real} "${stand_in}/../driver/versions.inc")
  set(${out} "${${out}}" PARENT_SCOPE)
endfunction()

add_library(warpbook-core SHARED)
target_link_libraries(warpbook-core PRIVATE warpbook_api)
target_link_options(warpbook-core PRIVATE LINKER:-z,defs,-z,nodelete
  "LINKER:--version-script=${stand_in}/core.map")
set_target_properties(warpbook-core PROPERTIES
  LINK_DEPENDS "${stand_in}/core.map" INSTALL_RPATH_USE_LINK_PATH TRUE)
foreach(library cudart cublas cuda_driver nccl)
  warpbook_generate_exports(defaults core ${library} "")
  target_sources(warpbook-core PRIVATE "${defaults}")
endforeach()
target_compile_options(warpbook-core PRIVATE -O0)

warpbook_generate("${folder}/functions.txt" functions.cmake
  "OBJECTS=$<JOIN:$<TARGET_OBJECTS:warpbook_api>,|>"
  DEPENDS warpbook_api $<TARGET_OBJECTS:warpbook_api>)
add_custom_target(stand-ins ALL DEPENDS "${folder}/functions.txt")

# warpbook_stand_in(<name> <library> <major> <soname> [VERSIONED])
# The file has a name of its own, by which `warpbook run` preloads it. The
# loader then takes it for the real library because of its SONAME.
function(warpbook_stand_in name library major soname)
  set(target warpbook-${name})
  warpbook_generate_exports(jumps stand_in ${library} ${major})
  add_library(${target} SHARED "${jumps}")
  target_include_directories(${target} PRIVATE ../..)
  target_link_libraries(${target} PRIVATE warpbook-core)
  target_link_options(${target} PRIVATE LINKER:-soname,${soname},-z,lazy)
  if("VERSIONED" IN_LIST ARGN)
    set(map "${CMAKE_CURRENT_BINARY_DIR}/${name}.map")
    file(CONFIGURE OUTPUT "${map}" CONTENT "${soname} { global: *; };\n")
    target_link_options(${target} PRIVATE "LINKER:--version-script=${map}")
  endif()
  set_target_properties(${target} PROPERTIES NO_SONAME TRUE
    BUILD_WITH_INSTALL_RPATH TRUE INSTALL_RPATH "$ORIGIN")
  add_dependencies(stand-ins ${target})
endfunction()

foreach(major 12 13)
  foreach(library cudart cublas)
    warpbook_stand_in(${library}${major} ${library} ${major}
                      lib${library}.so.${major} VERSIONED)
  endforeach()
endforeach()
warpbook_stand_in(nccl nccl 13 libnccl.so.2)
warpbook_stand_in(cuda cuda_driver 13 libcuda.so.1)
# For a program that opens it by this name, and a toolkit that lacks the stub.
add_custom_command(TARGET warpbook-cuda POST_BUILD
  COMMAND "${CMAKE_COMMAND}" -E create_symlink libwarpbook-cuda.so
          "${folder}/libcuda.so"
  VERBATIM)
# Its exports have no version, so they can stand before the C library's.
target_sources(warpbook-cuda PRIVATE c_library/releases.cpp
                                     c_library/transfers.cpp)
target_link_libraries(warpbook-cuda PRIVATE ${CMAKE_DL_LIBS})
# A sanitizer calls free while it starts, before code that it watches can run.
set_source_files_properties(c_library/releases.cpp ../device/wrong_release.cpp
                            PROPERTIES COMPILE_OPTIONS -fno-sanitize=all)
