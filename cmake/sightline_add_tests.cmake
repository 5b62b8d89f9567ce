# sightline_add_tests(DIR [PREFIX prefix] [ARGS argument...])
#
# Adds a CTest test for each scenario file under DIR, named PREFIX followed by its path from the
# current source folder. Each runs `sightline test FILE ARGS...` in that folder.
function(sightline_add_tests dir)
  cmake_parse_arguments(PARSE_ARGV 1 given "" PREFIX ARGS)
  if(DEFINED given_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "sightline_add_tests: unknown arguments: ${given_UNPARSED_ARGUMENTS}")
  endif()
  if(NOT TARGET sightline::tool)
    message(FATAL_ERROR "sightline_add_tests needs the program, but SIGHTLINE_TOOL was off")
  endif()

  get_filename_component(dir "${dir}" ABSOLUTE)
  string(REGEX REPLACE "([][*?])" "[\\1]" pattern "${dir}")
  file(GLOB_RECURSE files FOLLOW_SYMLINKS RELATIVE "${dir}" CONFIGURE_DEPENDS
    "${pattern}/*.[yY][aA][mM][lL]" "${pattern}/*.[yY][mM][lL]"
    "${pattern}/*.[yY][aA][mM][lL].txt" "${pattern}/*.[yY][mM][lL].txt")
  list(FILTER files EXCLUDE REGEX "(^|/)\\.|\\.requirements\\.ya?ml$")

  set(found FALSE)
  foreach(file IN LISTS files)
    # A file that is not plainly a policy gets a test, which fails if it is no scenario either.
    file(STRINGS "${dir}/${file}" archetypes REGEX "^ *([^ #].*)?archetypes[\"' ]*:" LIMIT_COUNT 1)
    file(STRINGS "${dir}/${file}" actors REGEX "^ *([^ #].*)?actors[\"' ]*:" LIMIT_COUNT 1)
    if(NOT archetypes STREQUAL "" AND actors STREQUAL "")
      set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${dir}/${file}")
      continue()
    endif()
    file(RELATIVE_PATH path "${CMAKE_CURRENT_SOURCE_DIR}" "${dir}/${file}")
    add_test(NAME "${given_PREFIX}${path}" COMMAND sightline::tool test "${path}" ${given_ARGS}
      WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
    set(found TRUE)
  endforeach()
  if(NOT found)
    message(FATAL_ERROR "sightline_add_tests: there is no scenario under ${dir}")
  endif()
endfunction()
