# Compiling the tests takes longer than running them, so they are barely optimised.
if(CMAKE_BUILD_TYPE STREQUAL Release AND NOT MSVC)
  add_compile_options(-Og)
endif()

sightline_sources(sources support)
add_library(test_support STATIC ${sources})
sightline_compiler_options(test_support)
sightline_precompile_headers(test_support <boost/test/unit_test.hpp>)
set_source_files_properties(support/main.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC sightline_harness Boost::unit_test_framework)
target_compile_definitions(test_support PUBLIC
  BOOST_TEST_DYN_LINK SIGHTLINE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# What the tests without the label `slow` need. Under a sanitizer the others take most of the time,
# so they wait for `tools/check long`.
add_custom_target(quick_tests)
add_dependencies(quick_tests sightline)

# One program for each folder, so that an edit relinks little and CTest runs them side by side.
# The folders mirror src/, and the last part of a folder's path names its program and its test.
file(GLOB_RECURSE test_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cpp)
list(TRANSFORM test_files REPLACE "/[^/]*$" "" OUTPUT_VARIABLE folders)
list(REMOVE_DUPLICATES folders)
foreach(folder IN LISTS folders)
  get_filename_component(name ${folder} NAME)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${name}_tests ${sources})
  sightline_compiler_options(${name}_tests)
  target_link_libraries(${name}_tests PRIVATE test_support)
  if(SIGHTLINE_UNITY)
    target_precompile_headers(${name}_tests REUSE_FROM test_support)
  endif()
  add_test(NAME ${name} COMMAND ${name}_tests)
  if(folder MATCHES "^harness/(commands|game|suite)")
    set_tests_properties(${name} PROPERTIES LABELS slow)
  else()
    add_dependencies(quick_tests ${name}_tests)
  endif()
  include(${folder}/extra.cmake OPTIONAL)
endforeach()

# The program end to end.
find_package(Python3 REQUIRED COMPONENTS Interpreter)
file(GLOB scripts CONFIGURE_DEPENDS cli/test_*.py)
foreach(script IN LISTS scripts)
  get_filename_component(name ${script} NAME_WE)
  add_test(NAME cli.${name} COMMAND Python3::Interpreter -B -m unittest ${name}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/cli)
  set_tests_properties(cli.${name} PROPERTIES ENVIRONMENT SIGHTLINE=$<TARGET_FILE:sightline>)
endforeach()

set(slow_scripts audit authoring certify ci_reports conduct explore game_faults game_judging
  invariants lint map measure mutate outputs ready_made report requirements review route suite sweep
  tactics tutorial verdicts)
list(TRANSFORM slow_scripts PREPEND cli.test_)
set_tests_properties(${slow_scripts} PROPERTIES LABELS slow)
if(CMAKE_BUILD_TYPE STREQUAL Debug)
  set_tests_properties(reference geometry requirements capi PROPERTIES ENVIRONMENT SIGHTLINE_SEEDS=0.12)
endif()

add_test(NAME library COMMAND sightline test WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})

add_subdirectory(faulty_games)
add_subdirectory(games)
add_subdirectory(install)
add_subdirectory(adapters)
add_subdirectory(page)
add_subdirectory(fuzz)
add_subdirectory(schema)
