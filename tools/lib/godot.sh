# shellcheck shell=bash
# Provides Godot 4 to the scripts in tools/. Sourced, not run.

# The Debian archive that this system uses, as opposed to its security updates or other vendors.
debian_mirror() {
  # shellcheck disable=SC2016 # apt fills these in.
  apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sort | head -n 1 | grep .
}

# Only Debian unstable has Godot 4. It is unpacked with its own C library, and nothing is installed.
unpack_godot() {
  local folder=$1 mirror package loader
  local options=(-qq -o "Dir::Etc::SourceList=$folder/apt/sources.list" -o Dir::Etc::SourceParts=/dev/null
    -o "Dir::State::Lists=$folder/apt/lists" -o "Dir::State::Status=$folder/apt/status"
    -o "Dir::Cache=$folder/apt" -o Acquire::Languages=none -o APT::Sandbox::User="$(id -un)")
  command -v apt-get >/dev/null || return 1
  mirror=$(debian_mirror) || { apt_get update && mirror=$(debian_mirror); } || return 1
  rm -rf "$folder"
  mkdir -p "$folder"/{bin,root,apt/{lists,archives}/partial}
  touch "$folder/apt/status"
  echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror unstable main" \
    >"$folder/apt/sources.list"
  apt-get "${options[@]}" --error-on=any update >&2 || return 1
  apt-get "${options[@]}" install --yes --download-only --no-install-recommends godot >&2 || return 1
  for package in "$folder"/apt/archives/*.deb; do
    dpkg --extract "$package" "$folder/root" || return 1
  done
  rm -rf "$folder/apt"
  loader=$(echo "$folder"/root/usr/lib/*-linux-gnu/ld-linux*.so.?)
  printf '#!/usr/bin/env bash\nexec %q --library-path %q %q "$@"\n' "$loader" \
    "${loader%/*}:${loader%/*}/pulseaudio" "$folder/root/usr/bin/godot" >"$folder/bin/godot"
  chmod +x "$folder/bin/godot"
}

has_godot() {
  [[ $(godot --headless --version 2>/dev/null) == 4.* ]]
}

# Puts Godot 4 on the PATH as `godot`, or says that it cannot and fails.
require_godot() {
  has_godot && return
  local folder=$PWD/build-godot
  PATH=$folder/bin:$PATH
  has_godot && return
  echo "There is no Godot 4 on the PATH. Unpacking Debian's into $folder" >&2
  unpack_godot "$folder" && hash -r && has_godot && return
  echo "Could not get Godot 4, so the addon was NOT checked. Put it on the PATH as 'godot'." >&2
  return 1
}
