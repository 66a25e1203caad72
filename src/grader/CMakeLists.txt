file(GLOB sources CONFIGURE_DEPENDS *.cpp marking/*.cpp running/*.cpp)
add_library(warpbook_grader STATIC ${sources})
target_include_directories(warpbook_grader PRIVATE kit)
target_link_libraries(warpbook_grader
  PUBLIC warpbook_digest warpbook_exercise warpbook_toolchain
  PRIVATE warpbook_ptx nlohmann_json::nlohmann_json)
# Only the comparison of outputs takes time.
target_compile_options(warpbook_grader PRIVATE -O0)
warpbook_join_sources(warpbook_grader)
set_source_files_properties(marking/outcome.cpp PROPERTIES COMPILE_OPTIONS -O1)

# The kit: what an exercise's cases.cpp and a student's file are linked with.
set(kit "${PROJECT_BINARY_DIR}/lib/warpbook")
foreach(part cases harness)
  add_library(warpbook-${part} STATIC kit/${part}.cpp)
  target_include_directories(warpbook-${part} PRIVATE .. kit)
  target_compile_options(warpbook-${part} PRIVATE -O1 -g0)
  set_target_properties(warpbook-${part} PROPERTIES
                        ARCHIVE_OUTPUT_DIRECTORY "${kit}")
  add_dependencies(warpbook_grader warpbook-${part})
  install(TARGETS warpbook-${part} ARCHIVE DESTINATION lib/warpbook)
endforeach()
target_include_directories(warpbook-harness SYSTEM
                           PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
add_dependencies(warpbook_grader stand-ins warpbook_support)

# The build folder has these in the same places as an installation.
file(MAKE_DIRECTORY "${kit}" "${PROJECT_BINARY_DIR}/share/warpbook")
file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/kit" "${kit}/kit" SYMBOLIC)
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/exercises"
     "${PROJECT_BINARY_DIR}/share/warpbook/exercises" SYMBOLIC)
install(DIRECTORY kit/warpbook DESTINATION lib/warpbook/kit)
install(DIRECTORY "${PROJECT_SOURCE_DIR}/exercises" DESTINATION share/warpbook
        PATTERN "*.tex" EXCLUDE PATTERN CMakeLists.txt EXCLUDE)

add_subdirectory(classroom)
