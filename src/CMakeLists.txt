find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(fmt QUIET)
find_package(OpenSSL QUIET COMPONENTS Crypto)
find_path(BOOST_INCLUDE_DIR boost/locale/encoding_utf.hpp)
find_path(YAML_INCLUDE_DIR yaml-cpp/yaml.h)
find_library(YAML_LIBRARY yaml-cpp)

add_library(warpbook_support STATIC
  support/compare.cpp support/data.cpp support/gpu.cpp support/ladder.cpp
  support/options.cpp support/plot.cpp support/start.cpp support/table.cpp
  support/timer.cpp)
target_include_directories(warpbook_support PUBLIC
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>" $<INSTALL_INTERFACE:include>)
target_link_libraries(warpbook_support
  PUBLIC CUDA::cudart PRIVATE $<BUILD_INTERFACE:CLI11::CLI11>)
target_compile_features(warpbook_support INTERFACE cxx_std_17 cuda_std_17)
set_target_properties(warpbook_support PROPERTIES
  OUTPUT_NAME warpbook EXPORT_NAME support)

add_library(warpbook_system STATIC
  system/process.cpp system/text_file.cpp system/utf8.cpp)
target_include_directories(warpbook_system PUBLIC .)

add_library(warpbook_catalog STATIC
  catalog/catalog.cpp catalog/runner.cpp catalog/simulation.cpp
  catalog/transcript.cpp)
target_link_libraries(warpbook_catalog
  PUBLIC warpbook_system PRIVATE warpbook_support nlohmann_json::nlohmann_json)

# A tool works on this checkout and this build folder unless told otherwise.
# Another project has no use for one, and may need its name.
function(warpbook_tool name source library)
  if(NOT PROJECT_IS_TOP_LEVEL)
    return()
  endif()
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE ${library} warpbook_support)
  target_compile_definitions(${name} PRIVATE
    WARPBOOK_ROOT="${PROJECT_SOURCE_DIR}" WARPBOOK_BUILD="${PROJECT_BINARY_DIR}")
endfunction()
warpbook_tool(run-examples catalog/main.cpp warpbook_catalog)

warpbook_part(can_record "the recorder of outputs and measurements"
              fmt_FOUND:libfmt-dev OPENSSL_FOUND:libssl-dev)
if(can_record)
  # Apart from warpbook_system, which needs no package.
  add_library(warpbook_digest STATIC system/digest.cpp)
  target_link_libraries(warpbook_digest
    PUBLIC warpbook_system PRIVATE fmt::fmt OpenSSL::Crypto)
  add_library(warpbook_record STATIC
    record/card.cpp record/provenance.cpp record/recorder.cpp
    record/simulated.cpp)
  target_link_libraries(warpbook_record PUBLIC warpbook_catalog fmt::fmt
    PRIVATE warpbook_support warpbook_digest nlohmann_json::nlohmann_json)
  warpbook_tool(record record/main.cpp warpbook_record)
endif()

if(fmt_FOUND AND YAML_LIBRARY)
  add_subdirectory(grader/description)
endif()

warpbook_part(can_typeset "the typesetter" fmt_FOUND:libfmt-dev
              OPENSSL_FOUND:libssl-dev BOOST_INCLUDE_DIR:libboost-dev
              YAML_LIBRARY:libyaml-cpp-dev)
if(can_typeset)
  file(GLOB sources CONFIGURE_DEPENDS typeset/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main[.]cpp$")
  add_library(warpbook_typeset STATIC ${sources})
  target_link_libraries(warpbook_typeset PUBLIC warpbook_record
                        PRIVATE warpbook_exercise)
  target_include_directories(warpbook_typeset SYSTEM
                             PRIVATE "${BOOST_INCLUDE_DIR}")
  list(GET CUDAToolkit_INCLUDE_DIRS 0 toolkit_headers)
  target_compile_definitions(warpbook_typeset
    PUBLIC WARPBOOK_TOOLKIT_HEADERS="${toolkit_headers}")
  warpbook_tool(typeset typeset/main.cpp warpbook_typeset)
endif()
set(can_typeset ${can_typeset} PARENT_SCOPE)

find_package(Threads REQUIRED)
find_library(ZSTD_LIBRARY zstd)
find_library(LZ4_LIBRARY lz4)
warpbook_part(can_simulate "the simulator" fmt_FOUND:libfmt-dev
              ZSTD_LIBRARY:libzstd-dev LZ4_LIBRARY:liblz4-dev
              OPENSSL_FOUND:libssl-dev YAML_LIBRARY:libyaml-cpp-dev)
set(can_simulate ${can_simulate} PARENT_SCOPE)
if(can_simulate)
  # The stand-in libraries are made from these.
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
  set(CMAKE_CXX_VISIBILITY_PRESET hidden)
  add_subdirectory(report)
  add_subdirectory(simulator)
  add_subdirectory(toolchain)
  add_subdirectory(grader)
  add_subdirectory(cli)
endif()
