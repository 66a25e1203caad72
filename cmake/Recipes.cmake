# An installation has the examples' sources but no CMake project, so the command
# compiles them itself. The flags that it could not guess are read off their
# targets, into recipes.txt: a line for each, with its name and then its flags,
# and tabs between them.

# Appends a property's items to the list <out>, each after <flag>. Generator
# expressions cannot be read this early, and no example depends on one.
function(warpbook_append_property out flag)
  get_property(items ${ARGN})
  list(FILTER items EXCLUDE REGEX "[$]<|>$")
  list(TRANSFORM items PREPEND "${flag}")
  set(${out} ${${out}} ${items} PARENT_SCOPE)
endfunction()

# Appends to the list <out> the flags for what a target links with.
function(warpbook_append_libraries out)
  foreach(library IN LISTS ARGN)
    if(library MATCHES "^(warpbook_support|CUDA::(cudart|cuda_driver|toolkit))$")
      continue()
    elseif(library MATCHES "^CUDA::")
      # CUDA::nvml is libnvidia-ml, and CUDA::nvtx3 is only headers.
      set(files "")
      foreach(property IMPORTED_LOCATION IMPORTED_IMPLIB)
        warpbook_append_property(files "" TARGET ${library} PROPERTY ${property})
      endforeach()
      if(files MATCHES "/lib([^/;]+)[.](so|a)[.0-9]*$")
        list(APPEND ${out} -l${CMAKE_MATCH_1})
      endif()
    elseif(TARGET "${library}")
      set(of TARGET ${library} PROPERTY)
      warpbook_append_property(${out} -I ${of} INTERFACE_INCLUDE_DIRECTORIES)
      warpbook_append_property(${out} -D ${of} INTERFACE_COMPILE_DEFINITIONS)
      set(more "")
      foreach(property IMPORTED_LOCATION IMPORTED_LOCATION_RELEASE
                       INTERFACE_LINK_LIBRARIES)
        warpbook_append_property(more "" ${of} ${property})
      endforeach()
      warpbook_append_libraries(${out} ${more})
    elseif(library MATCHES "^(.*)/lib([^/]+)[.](so|a)[.0-9]*$")
      list(APPEND ${out} "-L${CMAKE_MATCH_1}" "-l${CMAKE_MATCH_2}")
    elseif(library MATCHES "^(-l)?([A-Za-z0-9_]+)$")
      list(APPEND ${out} -l${CMAKE_MATCH_2})
    endif()
  endforeach()
  set(${out} ${${out}} PARENT_SCOPE)
endfunction()

function(warpbook_recipe out example)
  set(flags "")
  set(of TARGET ${example} PROPERTY)
  get_property(options ${of} COMPILE_OPTIONS)
  if("-G" IN_LIST options)
    list(APPEND flags -G)
  endif()
  warpbook_append_property(flags -I ${of} INCLUDE_DIRECTORIES)
  warpbook_append_property(flags -D ${of} COMPILE_DEFINITIONS)
  get_property(folder ${of} SOURCE_DIR)
  get_property(sources ${of} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY "${folder}")
    warpbook_append_property(flags -D SOURCE "${source}"
      TARGET_DIRECTORY ${example} PROPERTY COMPILE_DEFINITIONS)
  endforeach()
  get_property(libraries ${of} LINK_LIBRARIES)
  warpbook_append_libraries(flags ${libraries})

  # The compilers know these, and may be other ones by then.
  foreach(known IN LISTS CUDAToolkit_INCLUDE_DIRS CUDAToolkit_LIBRARY_DIR
          CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES
          CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES)
    list(REMOVE_ITEM flags "-I${known}" "-L${known}")
  endforeach()
  list(FILTER flags EXCLUDE REGEX "/[.]toolkit/")
  list(REMOVE_DUPLICATES flags)
  set(${out} "${flags}" PARENT_SCOPE)
endfunction()

function(warpbook_write_recipes)
  set(text "")
  get_property(chapters DIRECTORY examples PROPERTY SUBDIRECTORIES)
  foreach(chapter IN LISTS chapters)
    get_property(targets DIRECTORY "${chapter}" PROPERTY BUILDSYSTEM_TARGETS)
    foreach(target IN LISTS targets)
      get_property(place TARGET ${target} PROPERTY RUNTIME_OUTPUT_DIRECTORY)
      if(place STREQUAL "${PROJECT_BINARY_DIR}/examples")
        warpbook_recipe(flags ${target})
        string(JOIN "\t" line ${target} ${flags})
        string(APPEND text "${line}\n")
      endif()
    endforeach()
  endforeach()
  file(WRITE "${PROJECT_BINARY_DIR}/recipes.txt" "${text}")
endfunction()
