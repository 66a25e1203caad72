# Reads an exercise's folder, for the grader and for the book.
add_library(warpbook_exercise STATIC entry.cpp exercise.cpp schema.cpp
                                     titles.cpp)
target_include_directories(warpbook_exercise SYSTEM PUBLIC "${YAML_INCLUDE_DIR}")
target_link_libraries(warpbook_exercise
  PUBLIC warpbook_system fmt::fmt "${YAML_LIBRARY}")
target_compile_options(warpbook_exercise PRIVATE -O0)
warpbook_join_sources(warpbook_exercise)
