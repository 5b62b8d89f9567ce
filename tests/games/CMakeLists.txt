# The games that `measure` and `test` are proven on.
add_test(NAME games.figures COMMAND node --test games.test.js faults/faults.test.js
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(games.figures PROPERTIES LABELS slow)
add_test(NAME games.sightline COMMAND node --test sightline.test.js
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(games.sightline PROPERTIES LABELS slow
  ENVIRONMENT SIGHTLINE=$<TARGET_FILE:sightline>)
