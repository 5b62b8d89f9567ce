cmake_minimum_required(VERSION 3.22)
project(sightline VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "Deterministic simulator and conformance harness for NPC perception")

option(SIGHTLINE_TOOL "Build the sightline program" ON)
option(SIGHTLINE_BAKE "Bake navmeshes with Recast; stored ones load without it" ON)
option(SIGHTLINE_TESTS "Build the tests" OFF)
option(SIGHTLINE_BENCHMARKS "Build the benchmarks and their peers" OFF)
option(SIGHTLINE_STRICT "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)

include(cmake/compiler_options.cmake)
include(cmake/embed_files.cmake)
include(third_party/dependencies.cmake)
add_subdirectory(src)
include(cmake/sightline_add_tests.cmake)
if(PROJECT_IS_TOP_LEVEL)
  include(cmake/install.cmake)
endif()

if(SIGHTLINE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

if(SIGHTLINE_BENCHMARKS)
  add_subdirectory(tools/benchmarks)
endif()

if(SIGHTLINE_TESTS OR SIGHTLINE_LEG)
  add_subdirectory(tools/legs EXCLUDE_FROM_ALL)
endif()
