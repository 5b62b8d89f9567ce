# libcsv has no CMake project of its own, and the cross builds are driven by CMake's options.
cmake_minimum_required(VERSION 3.22)
project(libcsv LANGUAGES C)
add_library(csv STATIC libcsv.c)
install(TARGETS csv)
install(FILES csv.h TYPE INCLUDE)
