# Builds on its own against an installed Sightline, and as a part of Sightline's tests.
cmake_minimum_required(VERSION 3.22)
project(sightline_examples LANGUAGES C)

if(NOT TARGET sightline::loader)
  find_package(sightline REQUIRED)
endif()
find_package(cJSON REQUIRED)

add_executable(first_world first_world.c)
target_link_libraries(first_world PRIVATE sightline::loader)

add_executable(example_game game.c)
target_link_libraries(example_game PRIVATE sightline::loader cjson)

set_target_properties(first_world example_game PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
