# A sanitized library cannot be linked into the plain programs that these build.
foreach(group Installed Fetched)
  string(TOLOWER install.${group} name)
  add_test(NAME ${name} COMMAND Python3::Interpreter -B -m unittest test_install.${group}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES
    LABELS slow ENVIRONMENT SIGHTLINE_BUILD=${PROJECT_BINARY_DIR})
endforeach()
set_tests_properties(install.fetched PROPERTIES LABELS long)  # It compiles everything again.

# Never built. It gives clang-tidy the flags for the files that the tests build elsewhere.
add_library(consumer_sources OBJECT EXCLUDE_FROM_ALL consumer/main.cpp consumer/plugin.cpp)
target_compile_features(consumer_sources PRIVATE cxx_std_20)
target_link_libraries(consumer_sources PRIVATE sightline::loader)
