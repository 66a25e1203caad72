# The instructor's kit, with ../gradescope.
find_library(ZIP_LIBRARY zip)
find_library(UTF8PROC_LIBRARY utf8proc)
find_path(ZIP_INCLUDE_DIR zip.h)
find_path(UTF8PROC_INCLUDE_DIR utf8proc.h)
warpbook_part(can_teach "the instructor's commands"
              ZIP_INCLUDE_DIR:libzip-dev UTF8PROC_INCLUDE_DIR:libutf8proc-dev)
if(NOT can_teach)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS confine/*.cpp)
add_executable(confine ${sources})
target_include_directories(confine PRIVATE "${PROJECT_SOURCE_DIR}/src")
target_link_options(confine PRIVATE LINKER:--as-needed)
set_target_properties(confine PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib/warpbook")
install(TARGETS confine RUNTIME DESTINATION lib/warpbook)

file(GLOB sources CONFIGURE_DEPENDS *.cpp ../gradescope/*.cpp)
add_library(warpbook_classroom STATIC ${sources})
target_include_directories(warpbook_classroom SYSTEM
  PRIVATE "${ZIP_INCLUDE_DIR}" "${UTF8PROC_INCLUDE_DIR}")
target_link_libraries(warpbook_classroom
  PUBLIC warpbook_grader
  PRIVATE "${ZIP_LIBRARY}" "${UTF8PROC_LIBRARY}" nlohmann_json::nlohmann_json
          Threads::Threads)
add_dependencies(warpbook_classroom confine)
# They spend their time waiting for other programs.
target_compile_options(warpbook_classroom PRIVATE -O0)
target_compile_options(confine PRIVATE -O0)
warpbook_join_sources(warpbook_classroom)

# An autograder carries these, since Gradescope's system is not the instructor's.
set(copy share/warpbook/source)
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/${copy}")
foreach(name CMakeLists.txt CMakePresets.json Makefile
             cmake examples include scripts src)
  set(original "${PROJECT_SOURCE_DIR}/${name}")
  file(CREATE_LINK "${original}" "${PROJECT_BINARY_DIR}/${copy}/${name}" SYMBOLIC)
  if(IS_DIRECTORY "${original}")
    install(DIRECTORY "${original}" DESTINATION ${copy} USE_SOURCE_PERMISSIONS
            PATTERN build EXCLUDE)
  else()
    install(FILES "${original}" DESTINATION ${copy})
  endif()
endforeach()
