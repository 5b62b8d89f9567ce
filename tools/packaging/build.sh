# shellcheck shell=bash
# Builds the program and the shared library for one system, so that they need only the system's own
# libraries. Sourced by tools/package.
# shellcheck disable=SC2034

use_linux() {
  toolchain=(-DCMAKE_C_COMPILER=gcc -DCMAKE_CXX_COMPILER=g++)
  link_flags="-static-libstdc++ -static-libgcc"
  processor=$(uname -m) archive_type=tar.gz
}

use_windows() {
  require_packages g++-mingw-w64-x86-64-posix
  toolchain=("${for_windows[@]:?}")
  link_flags=-static
  processor=x86_64 archive_type=zip
}

# These are kept from run to run, so they are optimised whatever CMAKE_BUILD_TYPE says. libcsv is
# shared, because its licence wants users to be able to replace it.
build_libraries() {
  local options=("${toolchain[@]}" -DCMAKE_BUILD_TYPE=Release -DCMAKE_POSITION_INDEPENDENT_CODE=ON
    -DLIBCSV_TYPE=SHARED --no-warn-unused-cli)
  fetch_libraries "${libraries:?}" source "${options[@]}"
  build_library "$libraries" recastnavigation "${options[@]}" -DBUILD_SHARED_LIBS=OFF \
    -DRECASTNAVIGATION_STATIC=ON -DRECASTNAVIGATION_{DEMO,TESTS,EXAMPLES}=OFF
  # For the example game, with which the archive is tested.
  build_library "$libraries" cjson "${options[@]}" -DBUILD_SHARED_LIBS=OFF \
    -DENABLE_{CJSON_TEST,CUSTOM_COMPILER_FLAGS}=OFF
}

build_sightline() {
  # shellcheck disable=SC2016 # $ORIGIN is for the loader.
  cmake -S . -B "${build:?}" -G Ninja "${toolchain[@]}" \
    -DCMAKE_BUILD_TYPE="${CMAKE_BUILD_TYPE:-Release}" "${only_found_in_root[@]:?}" \
    -DCMAKE_FIND_ROOT_PATH="$libraries" -DCMAKE_{EXE,SHARED}_LINKER_FLAGS="-s $link_flags" \
    -DCMAKE_BUILD_WITH_INSTALL_RPATH=ON -DCMAKE_INSTALL_RPATH='$ORIGIN/../lib'
  cmake --build "$build" --parallel "${cores:?}" --target sightline sightline_shared
}
