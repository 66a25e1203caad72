warpbook_script_test(watching-report 20-watching watching/report.sh)

if(can_simulate AND TARGET card_status)
  add_library(mock-nvml MODULE mock_nvml.cpp)
  target_include_directories(mock-nvml SYSTEM PRIVATE "${NVML_INCLUDE_DIR}")
  warpbook_script_test(watching-nvml 20-watching watching/nvml.sh
                       "${PROJECT_BINARY_DIR}" $<TARGET_FILE:mock-nvml>)
else()
  warpbook_skipped_test(watching-nvml 20-watching
                        "nvml.h or the simulator is missing")
endif()

if(can_simulate AND TARGET named_ranges)
  add_library(range-listener MODULE range_listener.cpp)
  target_include_directories(range-listener SYSTEM
                             PRIVATE "${NVTX_INCLUDE_DIR}")
  warpbook_script_test(watching-ranges 20-watching watching/ranges.sh
                       "${PROJECT_BINARY_DIR}" $<TARGET_FILE:range-listener>)
else()
  warpbook_skipped_test(watching-ranges 20-watching
                        "NVTX or the simulator is missing")
endif()

if(TARGET unit-tests)
  find_package(nlohmann_json REQUIRED)
  target_link_libraries(unit-tests PRIVATE nlohmann_json::nlohmann_json)
  set_source_files_properties(trace_file_test.cpp TARGET_DIRECTORY unit-tests
    PROPERTIES INCLUDE_DIRECTORIES "${PROJECT_SOURCE_DIR}/examples/20-watching")
endif()
