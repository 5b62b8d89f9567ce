target_sources(capi_tests PRIVATE
  harness/reference/random_doors.cpp harness/reference/random_policy.cpp
  harness/reference/random_scenario.cpp harness/reference/traces.cpp)

add_subdirectory(${PROJECT_SOURCE_DIR}/tools/examples ${PROJECT_BINARY_DIR}/examples)
foreach(example first_world example_game)
  if(NOT MSVC)
    target_compile_options(${example} PRIVATE
      -Wall -Wextra -Wpedantic -Wconversion $<$<BOOL:${SIGHTLINE_STRICT}>:-Werror>)
  endif()
endforeach()

# No game is checked on behaviour.
file(GLOB perception_scenarios CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/scenarios/*)
list(FILTER perception_scenarios EXCLUDE REGEX "/(behavior|levels|policies)$")
add_test(NAME example_game WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  COMMAND sightline test ${perception_scenarios} --tolerance 0
    --game "'$<TARGET_FILE:example_game>' {job} {trace}")
set_tests_properties(example_game PROPERTIES LABELS slow)

# tools/package builds it. This target is for clang-tidy.
add_library(trial_game OBJECT EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/tools/packaging/trial_game.c)
target_link_libraries(trial_game PRIVATE sightline::shared)
