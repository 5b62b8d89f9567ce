# A real engine, on the parts of the scenario library that it is meant to pass.
set(yuka ${PROJECT_SOURCE_DIR}/tools/adapters/yuka)
add_test(NAME adapters.install COMMAND npm ci --ignore-scripts --no-audit --no-fund --prefer-offline
  WORKING_DIRECTORY ${yuka})
add_test(NAME adapters.lint COMMAND npm run lint WORKING_DIRECTORY ${yuka})

foreach(engine Yuka Ourselves)
  string(TOLOWER adapters.${engine} name)
  add_test(NAME ${name} COMMAND Python3::Interpreter -B -m unittest test_adapters.${engine}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES LABELS slow ENVIRONMENT
    "SIGHTLINE=$<TARGET_FILE:sightline>;PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/cli")
endforeach()

set_tests_properties(adapters.install PROPERTIES LABELS slow FIXTURES_SETUP yuka)
set_tests_properties(adapters.lint adapters.yuka PROPERTIES LABELS slow FIXTURES_REQUIRED yuka)
