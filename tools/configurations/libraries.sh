# shellcheck shell=bash
# Gets the libraries for configurations that cannot link the system's. Sourced by tools/determinism
# and tools/package. Everything comes from the system's own package archive, and stays under $work.

libcsv_project=$PWD/tools/configurations/libcsv/CMakeLists.txt

# CMake's options to build for Windows, and to find libraries only under CMAKE_FIND_ROOT_PATH.
# shellcheck disable=SC2034
for_windows=(-DCMAKE_SYSTEM_NAME=Windows -DCMAKE_SYSTEM_PROCESSOR=AMD64
  -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc-posix -DCMAKE_CXX_COMPILER=x86_64-w64-mingw32-g++-posix)
# shellcheck disable=SC2034
only_found_in_root=(-DCMAKE_FIND_ROOT_PATH_MODE_{INCLUDE,LIBRARY,PACKAGE}"=ONLY"
  -DCMAKE_FIND_ROOT_PATH_MODE_PROGRAM=NEVER -DCMAKE_PREFIX_PATH=/usr)

# Wine reads arguments and file names in the locale's encoding.
# shellcheck disable=SC2034
wine_settings=(LC_ALL=C.UTF-8 WINEDEBUG=-all
  "WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe,winedbg.exe=")

debian_release() {
  sed -n 's/^VERSION_CODENAME=//p' /etc/os-release
}

# Runs apt-get with lists of its own, for arm64 and source packages. It needs no root.
private_apt() {
  local state=${work:?}/apt
  if [[ ! -f $state/updated ]]; then
    mkdir -p "$state"/{lists/partial,cache,empty}
    touch "$state/status"
    # shellcheck disable=SC2016 # These are apt's variables.
    apt-get indextargets --no-release-info --format '$(REPO_URI) $(RELEASE) $(COMPONENT)' |
      grep -E " $(debian_release)(-updates|-security)? main\$" | sort -u |
      sed 's/.*/deb &\ndeb-src &/' >"$state/sources.list"
    cat >"$state/apt.conf" <<END
Dir::Etc::SourceList "$state/sources.list";
Dir::Etc::SourceParts "$state/empty";
Dir::State::Lists "$state/lists";
Dir::State::status "$state/status";
Dir::Cache "$state/cache";
APT::Architecture "arm64";
#clear APT::Architectures;
#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
END
    apt-get -c "$state/apt.conf" --error-on=any update
    touch "$state/updated"
  fi
  apt-get -c "$state/apt.conf" "$@"
}

# unpack_packages PREFIX PACKAGE...
unpack_packages() (
  mkdir -p "$1/packages"
  cd "$1/packages" || exit
  private_apt download "${@:2}"
  for package in *.deb; do dpkg -x "$package" ..; done
)

# build_library PREFIX SOURCE_PACKAGE CMAKE_OPTION...
build_library() (
  [[ ! -f $1/built-$2 ]] || return 0
  mkdir -p "$1/sources"
  cd "$1/sources" || exit
  # Mirrors do not all carry the sources of security updates.
  private_apt source "$2/$(debian_release)"
  [[ $2 != libcsv ]] || cp "$libcsv_project" libcsv-*/
  cmake -S "$2"-*/ -B "build-$2" -G Ninja -DCMAKE_BUILD_TYPE=None -DBUILD_TESTING=OFF \
    -DCMAKE_INSTALL_PREFIX="$1/usr" -DCMAKE_INSTALL_LIBDIR=lib "${@:3}"
  cmake --build "build-$2" --parallel "${cores:?}"
  cmake --install "build-$2"
  touch "$1/built-$2"
)

# fetch_libraries PREFIX arm64|source CMAKE_OPTION...: fills PREFIX/usr, once.
fetch_libraries() {
  local prefix=$1
  # A library that this file has gained since the last run is added to the others.
  ! cmp -s "${BASH_SOURCE[0]}" "$prefix/complete" || return 0
  # After a failure, start from fresh lists: the archive may have dropped the versions in the old.
  [[ ! -d $prefix || -f $prefix/complete ]] || rm -rf "$prefix" "$work/apt"
  rm -f "$prefix/complete"
  unpack_packages "$prefix" libeigen3-dev libcli11-dev nlohmann-json3-dev libutfcpp-dev \
    libtinygltf-dev libstb-dev libboost1.74-dev fonts-dejavu-core
  # Headers alone. Debian's package of them insists on a library of time zones.
  build_library "$prefix" howardhinnant-date "${@:3}"
  if [[ $2 == arm64 ]]; then
    unpack_packages "$prefix" libhwy-dev libhwy1 libyaml-cpp-dev libyaml-cpp0.7 libfmt-dev libfmt9 \
      libyaml-dev libyaml-0-2 libpugixml-dev libpugixml1v5 libuv1-dev libuv1 libcsv-dev libcsv3 \
      libmeshoptimizer-dev libmeshoptimizer2d
  else
    build_library "$prefix" fmtlib "${@:3}" -DFMT_TEST=OFF -DFMT_DOC=OFF
    build_library "$prefix" highway "${@:3}" -DHWY_ENABLE_{CONTRIB,EXAMPLES,TESTS}=OFF
    build_library "$prefix" libyaml "${@:3}"
    build_library "$prefix" yaml-cpp "${@:3}" -DYAML_CPP_BUILD_{CONTRIB,TESTS,TOOLS}=OFF \
      -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=16
    build_library "$prefix" libcsv "${@:3}"
    build_library "$prefix" pugixml "${@:3}"
    build_library "$prefix" meshoptimizer "${@:3}"
    build_library "$prefix" libuv1 "${@:3}"
    rm -f "$prefix"/usr/lib/libuv.{so*,dll.a} # Leaves the static library.
  fi
  cp "${BASH_SOURCE[0]}" "$prefix/complete"
}
