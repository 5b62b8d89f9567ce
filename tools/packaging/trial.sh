# shellcheck shell=bash
# Unpacks an archive on a system that has none of our packages, and uses it. Sourced by tools/package.
# A prepare_ function sets up `root`, builds a game on the archive's shared library, and sets `game`
# to that and `wrapper` to a script in the project that starts it.

# A root with the C library and a shell, and nothing else: not even libstdc++.
prepare_linux() {
  (cd "$root" && apt-get download libc6 dash && for file in *.deb; do dpkg -x "$file" .; done)
  mkdir -p "$root"/{dev,proc,tmp}
  gcc "${game_sources[@]}" -lm "-Wl,-rpath,${unpacked#"$root"}/lib" -o "$unpacked/bin/trial_game"
  game="'${unpacked#"$root"}/bin/trial_game'" wrapper=./play
  printf '#!/bin/dash\n%s "$@"\nexit $?\n' "$game" >"$project/play"
  chmod +x "$project/play"
}

prepare_windows() {
  require_packages wine wine64
  x86_64-w64-mingw32-gcc-posix "${game_sources[@]}" -static-libgcc -o "$unpacked/bin/trial_game.exe"
  game="\"Z:${unpacked//\//\\}\\bin\\trial_game.exe\"" wrapper=play
  printf '@"%%~dp0..\\%s\\bin\\trial_game.exe" %%*\r\n' "${name:?}" >"$project/play.cmd"
}

# The mounts end with the command, so that deleting the root cannot reach the system's /dev.
# shellcheck disable=SC2016
on_linux() {
  unshare --map-root-user --mount sh -c '
    mount --rbind /proc "$0/proc" && mount --rbind /dev "$0/dev" &&
      exec env -i "$(command -v unshare)" --root "$0" --wd "$@"' \
    "$root" "${PWD#"$root"}" "${unpacked#"$root"}/bin/sightline" "$@"
}

on_windows() {
  env "${wine_settings[@]:?}" WINEPREFIX="${work:?}/windows/wine" wine "$unpacked/bin/sightline.exe" "$@"
}

# expect STATUS ARGUMENT...: leaves the program's output in `output`.
expect() {
  local status=0
  echo "\$ sightline ${*:2}"
  output=$("on_${system:?}" "${@:2}" 2>&1 </dev/null) || status=$?
  echo "$output"
  ((status == $1)) || { echo "It exited with $status, and not $1." && return 1; }
}

# expect_outcomes STATUS OUTCOMES ARGUMENT...
expect_outcomes() {
  expect "$1" "${@:3}" --json
  [[ $(grep -oP '"outcome":"\K\w+' <<<"$output" | xargs) == "$2" ]]
}

try_main_job() {
  expect 0 init
  expect 0 test
  expect 0 certify policies
  expect 0 lint
  expect 0 report -o results/report.html
  expect 0 certify "../$name/policies/unreal.yaml" --fps 30
  cp "$source/scenarios/levels/keep.obj" .
  expect 0 bake keep.obj -o keep.navmesh
  [[ $(head -c 4 keep.navmesh) == TESM ]] # Detour's mark, as a little-endian number.
}

# Side by side, so that one thread starts a game while another writes a job.
try_games() {
  local start marks starts=("$game" "$wrapper")
  [[ $system != windows ]] || starts+=("cmd /c play.cmd")
  for start in "${starts[@]}"; do
    for marks in "{job} {trace}" "{jobs}"; do
      expect_outcomes 0 "passed quiet passed passed" test --jobs 4 --game "$start $marks"
    done
  done
}

# Each costs its own job alone, and the game that the wrapper started is stopped with it.
try_broken_games() {
  local marks fault
  mkdir broken
  for fault in crash hang sound; do
    { cat scenarios/corner.yaml && echo "golden: none"; } >"broken/$fault.yaml"
  done
  for marks in "{job} {trace}" "{jobs}"; do
    expect_outcomes 3 "broke broke passed" test broken --jobs 4 --fps 30 --timeout 10s --game "$wrapper $marks"
    [[ $output == *"exited with status 7"* && $output == *"did not end within --timeout"* ]]
    rm alive
    sleep 2
    [[ ! -e alive ]]
  done
  # The project's game is found in the project's folder, wherever we stand.
  echo "game: $wrapper {jobs}" >sightline.yaml
  cd broken || return
  expect 3 test crash.yaml --fps 30
  [[ $output == *"exited with status 7"* ]]
}

try_archive() {
  local source=$PWD root=${work:?}/${system:?}/trial
  local unpacked="$root/my files/${name:?}" project="$root/my files/Ωж 警備 & co"
  local game_sources=(tools/packaging/trial_game.c "-I$unpacked/include" "-I${libraries:?}/usr/include"
    "-L$unpacked/lib" -lsightline "$libraries/usr/lib/libcjson.a")
  rm -rf "$root"
  mkdir -p "$project"
  env -C "$root/my files" cmake -E tar xf "${archive:?}"
  "prepare_$system"
  cd "$project" || return
  set -o errtrace
  trap 'echo "This failed: $BASH_COMMAND"' ERR
  try_main_job
  try_games
  try_broken_games
}
