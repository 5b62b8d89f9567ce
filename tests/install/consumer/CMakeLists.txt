# A game's build as it might be: C++17, strict, with neither exceptions nor RTTI.
cmake_minimum_required(VERSION 3.22)
project(game LANGUAGES CXX)
enable_testing()

set(CMAKE_CXX_STANDARD 17)
add_compile_options(-fno-exceptions -fno-rtti -Wall -Wextra -Wpedantic -Wconversion -Werror)

if(SIGHTLINE_URL)
  include(FetchContent)
  FetchContent_Declare(sightline GIT_REPOSITORY ${SIGHTLINE_URL} GIT_TAG main)
  FetchContent_MakeAvailable(sightline)
else()
  find_package(sightline 0.1 REQUIRED)
endif()

add_library(plugin SHARED plugin.cpp)
target_link_libraries(plugin PRIVATE sightline::loader sightline::runtime)
target_link_options(plugin PRIVATE LINKER:--no-undefined)

add_executable(game main.cpp)
target_link_libraries(game PRIVATE plugin)

sightline_add_tests(scenarios)
sightline_add_tests(scenarios/hall PREFIX "one case: " ARGS --case near)
