# The programs that tools/determinism runs.
add_executable(trace_hashes trace_hashes.cpp)
sightline_compiler_options(trace_hashes)
target_link_libraries(trace_hashes PRIVATE sightline_harness hwy::hwy)

if(NOT SIGHTLINE_CONFIGURATION)
  set(tests ${PROJECT_SOURCE_DIR}/tests)
  add_executable(write_crowds write_crowds.cpp
    ${tests}/harness/reference/random_doors.cpp
    ${tests}/harness/reference/random_policy.cpp ${tests}/harness/reference/random_scenario.cpp)
  sightline_compiler_options(write_crowds)
  target_compile_options(write_crowds PRIVATE -O0)
  target_include_directories(write_crowds PRIVATE ${tests})
  target_link_libraries(write_crowds PRIVATE sightline_harness)
  return()
endif()

# A configuration is compiled from nothing and runs for seconds, so it is built to compile quickly.
if(SIGHTLINE_CONFIGURATION STREQUAL traces)
  get_target_property(sources sightline_harness SOURCES)
  list(FILTER sources INCLUDE REGEX "/src/harness/(platform|level|logs|scenario|trace)/")
  list(FILTER sources EXCLUDE REGEX "/(requirements/|played/|invariants|game_trace|child_process)")
  list(FILTER sources EXCLUDE REGEX "/(difference|headlines|json_line|phrases|timeline|trace_reader|whole_trace).cpp$")
  set_target_properties(sightline_harness PROPERTIES SOURCES "${sources}")
endif()
