# libcsv has no CMake project of its own, and the cross builds are driven by CMake's options.
cmake_minimum_required(VERSION 3.22)
project(libcsv LANGUAGES C)
set(LIBCSV_TYPE STATIC CACHE STRING "SHARED lets the user of a program replace it")
add_library(csv ${LIBCSV_TYPE} libcsv.c)
install(TARGETS csv)
install(FILES csv.h TYPE INCLUDE)
