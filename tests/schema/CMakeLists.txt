# Debian's modules are seen by Debian's Python, which need not be the first on the PATH.
find_program(SIGHTLINE_SYSTEM_PYTHON python3 HINTS /usr/bin REQUIRED)
add_test(NAME schema COMMAND ${SIGHTLINE_SYSTEM_PYTHON} -B -m unittest test_schema
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set(environment SIGHTLINE=$<TARGET_FILE:sightline> PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/cli)
set_tests_properties(schema PROPERTIES LABELS slow ENVIRONMENT "${environment}")
