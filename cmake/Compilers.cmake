# Flags for every target of this project.

add_compile_options(
  "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wpedantic;-Wshadow;-Wconversion>"
  "$<$<COMPILE_LANGUAGE:CUDA>:-g;-lineinfo;-Xcompiler=-Wall,-Wextra,-Wshadow>"
  "$<$<COMPILE_LANGUAGE:CUDA>:-Wno-deprecated-gpu-targets>")

# Not by default: an unused variable should not stop a student's experiment.
if(WARPBOOK_STRICT)
  add_compile_options(
    "$<$<COMPILE_LANGUAGE:CXX>:-Werror>"
    "$<$<COMPILE_LANGUAGE:CUDA>:--Werror=all-warnings;-Xcompiler=-Werror>")
endif()

find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER "${CCACHE}")
  set(CMAKE_CUDA_COMPILER_LAUNCHER "${CCACHE}")
endif()

# warpbook_join_sources(<target>)
# Compiles each folder of the target as one file. Most of a small file's time
# goes into its headers, so this shortens a student's first `make run` by
# minutes. A folder's files cannot then use one private name for two things.
option(WARPBOOK_JOIN_SOURCES "Compile a folder of src/ as one file" ON)
function(warpbook_join_sources target)
  if(NOT WARPBOOK_JOIN_SOURCES)
    return()
  endif()
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source NORMALIZE OUTPUT_VARIABLE whole)
    cmake_path(GET whole PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${group})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  # GCC takes each file for a header, and warns of its private types.
  target_compile_options(${target} PRIVATE -Wno-subobject-linkage)
endfunction()
