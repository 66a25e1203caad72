file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/(list_supported|gpu/watcher)[.]cpp$")
add_executable(warpbook ${sources})
if(TARGET warpbook_classroom)
  target_link_libraries(warpbook PRIVATE warpbook_classroom)
  target_compile_definitions(warpbook PRIVATE WARPBOOK_CLASSROOM)
else()
  set_source_files_properties(instructor/subcommands.cpp
                              PROPERTIES HEADER_FILE_ONLY ON)
endif()
target_link_libraries(warpbook PRIVATE
  warpbook_catalog warpbook_grader CLI11::CLI11 ${CMAKE_DL_LIBS})
target_include_directories(warpbook SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
target_compile_definitions(warpbook PRIVATE WARPBOOK_CMAKE="${CMAKE_COMMAND}")
# It spends its time waiting for other programs, so optimising gains nothing.
target_compile_options(warpbook PRIVATE -O0)
warpbook_join_sources(warpbook)
# It must start without the toolkit's libraries.
target_link_options(warpbook PRIVATE LINKER:--as-needed)
set_target_properties(warpbook PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin" EXPORT_NAME command
  INSTALL_RPATH_USE_LINK_PATH ON)
add_dependencies(warpbook stand-ins warpbook_support warpbook-watcher)

add_library(warpbook-watcher MODULE gpu/watcher.cpp)
target_link_libraries(warpbook-watcher PRIVATE ${CMAKE_DL_LIBS})
target_link_options(warpbook-watcher PRIVATE LINKER:--as-needed)
set_target_properties(warpbook-watcher PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib/warpbook")

# The command finds lib/ and include/ beside its own folder, here as in an
# installation.
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/include" "${PROJECT_BINARY_DIR}/include"
     SYMBOLIC)
install(TARGETS warpbook warpbook_support EXPORT warpbookTargets
        RUNTIME DESTINATION bin ARCHIVE DESTINATION lib)
install(FILES completion/warpbook.bash RENAME warpbook
        DESTINATION share/bash-completion/completions)
install(FILES completion/warpbook.zsh RENAME _warpbook
        DESTINATION share/zsh/site-functions)
install(DIRECTORY "${PROJECT_BINARY_DIR}/lib/warpbook" DESTINATION lib
        FILES_MATCHING PATTERN "*.so" PATTERN kit EXCLUDE)
install(DIRECTORY "${PROJECT_SOURCE_DIR}/include/warpbook" DESTINATION include)
install(FILES "${PROJECT_BINARY_DIR}/examples.json"
              "${PROJECT_BINARY_DIR}/recipes.txt" DESTINATION share/warpbook)
install(DIRECTORY "${PROJECT_SOURCE_DIR}/examples" DESTINATION share/warpbook
        PATTERN build EXCLUDE)
# A toolkit that set-up put into the checkout would go with it. It is NVIDIA's,
# so `make install` asks for it by name, and packages do not have it.
set(own_toolkit "${PROJECT_SOURCE_DIR}/.toolkit/cuda")
cmake_path(IS_PREFIX own_toolkit "${CMAKE_CUDA_COMPILER}" uses_own_toolkit)
if(uses_own_toolkit)
  install(DIRECTORY "${own_toolkit}" DESTINATION lib/warpbook
          USE_SOURCE_PERMISSIONS COMPONENT toolkit EXCLUDE_FROM_ALL)
endif()

if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()
add_executable(list-supported list_supported.cpp)
target_link_libraries(list-supported PRIVATE warpbook_machine warpbook_system)
add_custom_target(supported
  COMMAND list-supported lib/warpbook/functions.txt > supported.md
  COMMAND "${CMAKE_COMMAND}" -E copy supported.md "${PROJECT_SOURCE_DIR}/docs"
  WORKING_DIRECTORY "${PROJECT_BINARY_DIR}" VERBATIM)
add_dependencies(supported stand-ins)
