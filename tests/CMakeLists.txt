# warpbook_script_test(<name> <label> <script> <argument>...)
# The script finds this build's compilers in its environment.
function(warpbook_script_test name label script)
  add_test(NAME ${name}
    COMMAND "${CMAKE_COMMAND}" -E env "CUDACXX=${CMAKE_CUDA_COMPILER}"
            "CXX=${CMAKE_CXX_COMPILER}" bash "tests/${script}" ${ARGN}
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
  set_tests_properties(${name} PROPERTIES
    LABELS ${label} SKIP_RETURN_CODE 77 TIMEOUT 3600)
endfunction()

add_test(NAME architectures
  COMMAND "${CMAKE_COMMAND}" -P tests/setup/architectures.cmake
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
add_test(NAME recipes COMMAND "${CMAKE_COMMAND}" -G "${CMAKE_GENERATOR}"
  "-DCMAKE_MAKE_PROGRAM=${CMAKE_MAKE_PROGRAM}"
  -S "${CMAKE_CURRENT_SOURCE_DIR}/setup/recipes" -B recipes)
set_tests_properties(architectures recipes PROPERTIES LABELS setup)
warpbook_script_test(make-settings setup setup/settings.sh)
warpbook_script_test(set-up-installs setup setup/installs.sh)
warpbook_script_test(set-up-sentences setup setup/sentences.sh)
warpbook_script_test(standalone-build setup setup/standalone.sh)
warpbook_script_test(sm_75-build setup setup/older_card.sh)
warpbook_script_test(bad-options unit catalog/bad_options.sh
                     "${PROJECT_BINARY_DIR}")

warpbook_script_test(sanitizers long long/sanitizers.sh "${PROJECT_BINARY_DIR}")
warpbook_script_test(compute-sanitizer long long/compute_sanitizer.sh
                     "${PROJECT_BINARY_DIR}")
warpbook_script_test(bare-bookworm long long/bare_machine.sh bookworm test)
set_tests_properties(bare-bookworm PROPERTIES TIMEOUT 5400)
warpbook_script_test(bare-trixie long long/bare_machine.sh trixie)
warpbook_script_test(conda-12.4 long long/conda.sh 12.4 all)
warpbook_script_test(conda-12.9 long long/conda.sh 12.9 all)
warpbook_script_test(conda-13.0 long long/conda.sh 13.0 6)
warpbook_script_test(conda-13.2 long long/conda.sh 13.2 all openmpi nccl
  libcusolver-dev libegl-devel libgl-devel libopengl-devel)
if(can_simulate)
  warpbook_script_test(mutation long long/mutation.sh $<TARGET_FILE:warpbook>
    "${PROJECT_BINARY_DIR}/examples.json" $<TARGET_FILE:warpbook_support>
    "${CUDA_cudart_LIBRARY}" "${CUDA_cublas_LIBRARY}")
  warpbook_script_test(command-helping cli cli/helping.sh "${PROJECT_BINARY_DIR}")
  warpbook_script_test(command-zsh cli cli/zsh.sh "${PROJECT_BINARY_DIR}")
  warpbook_script_test(find-package setup setup/find_package.sh
                       "${PROJECT_BINARY_DIR}")
  warpbook_script_test(fetch-content long long/fetch_content.sh)
  foreach(subject archive deb notebook)
    warpbook_script_test(${subject} long long/${subject}.sh "${PROJECT_BINARY_DIR}")
  endforeach()
endif()
warpbook_script_test(aarch64 long long/aarch64.sh)
warpbook_script_test(workflow long long/workflow.sh)

find_package(GTest CONFIG QUIET)
if(TARGET GTest::gmock_main)
  set(have_gmock TRUE)
endif()
warpbook_part(can_test "the unit tests" have_gmock:libgmock-dev
              "can_typeset:the typesetter" "can_simulate:the simulator")
if(can_test)
  file(GLOB_RECURSE unit_tests CONFIGURE_DEPENDS *_test.cpp)
  add_executable(unit-tests ${unit_tests})
  target_include_directories(unit-tests PRIVATE .)
  target_compile_definitions(unit-tests
                             PRIVATE WARPBOOK_ROOT="${PROJECT_SOURCE_DIR}")
  # Tests take longer to optimise than to run.
  target_compile_options(unit-tests PRIVATE -O0)
  target_link_libraries(unit-tests
    PRIVATE warpbook_typeset warpbook_support warpbook_observers
            warpbook_report GTest::gmock_main)
  include(GoogleTest)
  gtest_discover_tests(unit-tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                       PROPERTIES LABELS unit)
else()
  warpbook_skipped_test(unit-tests unit "libgmock-dev or the typesetter is missing")
endif()

add_subdirectory(simulator)
add_subdirectory(grader)
add_subdirectory(classroom)
add_subdirectory(packets)
add_subdirectory(pictures)
add_subdirectory(watching)

# CTest hides what a skipped test printed, so the usual reason follows its list.
file(WRITE "${PROJECT_BINARY_DIR}/CTestCustom.cmake"
     "set(CTEST_CUSTOM_POST_TEST \"tools/run-examples --explain\")\n")
