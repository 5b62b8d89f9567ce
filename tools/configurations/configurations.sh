# shellcheck shell=bash
# How each configuration is built and started. Sourced by tools/determinism.
# A build_for_NAME function leaves in `driver` the command that starts its trace_hashes.
# One that sets `unoptimised` runs so slowly that it is spared the middle vector targets.
# shellcheck disable=SC2034

# The first is the reference.
all_configurations=(gcc clang_sanitize clang_two_limb gcc_avx2 clang_avx2 arm64 windows)
quick_configurations=(gcc clang_two_limb)

# What Highway takes for its AVX2 baseline.
avx2_flags="-march=haswell -maes"

# build_preset PRESET CMAKE_OPTION...: shares its build with tools/check.
build_preset() {
  require_packages ccache libboost-test-dev python3
  cmake --preset "$@"
  cmake --build "build-$1" --parallel "${cores:?}" --target trace_hashes
  driver=("$PWD/build-$1/tools/configurations/trace_hashes")
}

# build_driver traces|program CMAKE_OPTION...: `traces` leaves out what decides no trace.
build_driver() {
  local build=${folder:?}/build targets=(trace_hashes)
  [[ $1 == traces ]] || targets+=(sightline)
  cmake -S . -B "$build" -G Ninja -DSIGHTLINE_CONFIGURATION="$1" -DSIGHTLINE_BAKE=OFF "${@:2}"
  cmake --build "$build" --parallel "$cores" --target "${targets[@]}"
  driver=("$build/tools/configurations/trace_hashes")
}

# cross_build traces|program arm64|source CMAKE_OPTION...
cross_build() {
  fetch_libraries "$folder/libraries" "${@:2}"
  build_driver "$1" "${@:3}" -DCMAKE_FIND_ROOT_PATH="$folder/libraries" "${only_found_in_root[@]:?}"
}

require_avx2() {
  grep -qw avx2 /proc/cpuinfo && grep -qw fma /proc/cpuinfo && return
  echo "This processor has no AVX2 or no FMA."
  return 1
}

build_for_gcc() {
  build_preset check
  cmake --build build-check --target write_crowds
}

build_for_clang_sanitize() {
  unoptimised=true
  require_llvm
  build_preset sanitize "${with_clang[@]:?}"
}

build_for_clang_two_limb() {
  unoptimised=true
  require_llvm
  build_driver traces "${with_clang[@]}" -DCMAKE_BUILD_TYPE=None \
    -DCMAKE_CXX_FLAGS="-O0 -DSIGHTLINE_TWO_LIMB_INT"
}

build_for_gcc_avx2() {
  require_avx2
  build_driver traces -DCMAKE_C_COMPILER=gcc -DCMAKE_CXX_COMPILER=g++ -DCMAKE_CXX_FLAGS="$avx2_flags"
}

# libc++ is told to shuffle before it sorts, which shows any reliance on the order of ties.
build_for_clang_avx2() {
  require_avx2
  require_packages clang-16 libc++-16-dev libc++abi-16-dev dpkg-dev
  local shuffle=-D_LIBCPP_DEBUG_RANDOMIZE_UNSPECIFIED_STABILITY
  cross_build traces source -DCMAKE_C_COMPILER=clang-16 -DCMAKE_CXX_COMPILER=clang++-16 \
    -DCMAKE_CXX_FLAGS="$avx2_flags -stdlib=libc++ $shuffle ${shuffle}_SEED=1"
}

build_for_arm64() {
  require_packages g++-aarch64-linux-gnu qemu-user
  cross_build traces arm64 -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
    -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++
  driver=(qemu-aarch64 -L /usr/aarch64-linux-gnu "${driver[@]}")
}

build_for_windows() {
  require_packages g++-mingw-w64-x86-64-posix wine wine64 dpkg-dev
  cross_build program source "${for_windows[@]:?}" -DCMAKE_EXE_LINKER_FLAGS=-static
  local wine=(env "${wine_settings[@]:?}" WINEPREFIX="$folder/wine" wine)
  driver=("${wine[@]}" "${driver[0]}.exe")
  try_program "${wine[@]}" "$folder/build/sightline.exe"
}

# The program itself must pass the library, take names that no code page holds, and write LF.
try_program() (
  "$@" test
  local name="Ωж 警備 🏰" golden=$PWD/golden/keep/break_in.jsonl
  rm -rf "$folder/trial"
  mkdir -p "$folder/trial/$name"
  cp -r scenarios "$folder/trial/$name"
  cd "$folder/trial" || exit
  local scenario=$name/scenarios/keep/$name.yaml written=$name/golden/keep/$name.jsonl
  mv "$name/scenarios/keep/break_in.yaml" "$scenario"
  "$@" test "$scenario" --update >report
  grep -F "$name" report
  cmp "$golden" "$written"
  echo "to be replaced" >"$name/trace"
  "$@" run "${scenario//\//\\}" --detail events --trace "$name/trace"
  cmp "$golden" "$name/trace"
  "$@" run "$scenario" --detail events --trace - | cmp "$golden" -
  # Two spellings of one file: the input must not be overwritten.
  "$@" run "$scenario" --trace "./$scenario" 2>report || true
  grep -F "$name.yaml: this is the input too" report
  # A batch file is started by its bare name, and through cmd.
  printf '@exit /b 7\r\n' >game.bat
  for game in game "cmd /c game.bat"; do
    "$@" test "$scenario" --game "$game {job} {trace}" >report || true
    grep -F "exited with status 7" report
  done
)
