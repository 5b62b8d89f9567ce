# The reference model as a game, with faults to switch on.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(faulty_game ${sources})
sightline_compiler_options(faulty_game)
target_include_directories(faulty_game PRIVATE .)
target_link_libraries(faulty_game
  PRIVATE sightline_harness nlohmann_json::nlohmann_json Boost::headers)

add_test(NAME faulty_games COMMAND Python3::Interpreter -B -m unittest test_faulty_games
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set(environment SIGHTLINE=$<TARGET_FILE:sightline> FAULTY_GAME=$<TARGET_FILE:faulty_game>
  PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/cli)
set_tests_properties(faulty_games PROPERTIES LABELS slow ENVIRONMENT "${environment}")
