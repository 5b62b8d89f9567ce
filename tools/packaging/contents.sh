# shellcheck shell=bash
# What goes into an archive. Sourced by tools/package. Each add_ function takes the archive's folder.

add_linux_binaries() {
  install -D -t "$1/bin" "${build:?}/sightline"
  install -D -t "$1/lib" "$build/src/libsightline.so" "${libraries:?}/usr/lib/libcsv.so"
}

add_windows_binaries() {
  install -D -t "$1/bin" "$build/sightline.exe" "$build/src/sightline.dll" "$libraries/usr/bin/libcsv.dll"
  install -D -m 644 -t "$1/lib" "$build/src/libsightline.dll.a"
  cp "$build/src/exports.def" "$1/lib/sightline.def"
}

# Debian's record of each library's terms, from the very packages that were built in.
add_licences() {
  local folder=$1/licences file source package
  mkdir "$folder"
  {
    echo "The program and the shared library hold parts of these libraries, and of GCC's runtime."
    echo "Their source is that of these Debian $(debian_release) packages. libcsv's is in this folder."
    echo
    for file in "$libraries"/packages/*.deb; do
      package=$(dpkg-deb --field "$file" Package)
      cp "$libraries/usr/share/doc/$package/copyright" "$folder/$package.txt"
      echo "$package $(dpkg-deb --field "$file" Version)"
    done
    for source in "$libraries"/sources/*/debian; do
      package=$(dpkg-parsechangelog -l "$source/changelog" -S Source)
      [[ $package != cjson ]] || continue
      cp "$source/copyright" "$folder/$package.txt"
      echo "$package $(dpkg-parsechangelog -l "$source/changelog" -S Version)"
    done
  } >"$folder/README.txt"
  cp "$libraries"/sources/libcsv_* "$folder"
  cp "${libcsv_project:?}" "$folder/libcsv_CMakeLists.txt"
  cp "/usr/share/doc/gcc-$(gcc -dumpversion)-base/copyright" "$folder/gcc.txt"
  [[ ${system:?} != windows ]] || cp /usr/share/doc/mingw-w64-common/copyright "$folder/mingw-w64.txt"
  # Those records name the longer licences by their place on a Debian system.
  grep -ohE '/usr/share/common-licenses/[A-Za-z0-9.-]*[A-Za-z0-9]' "$folder"/*.txt | sort -u |
    xargs cp -L -t "$folder"
}

make_archive() {
  local folder=${work:?}/$system/${name:?}
  rm -rf "$folder" "${archive:?}"
  mkdir -p "$folder"/{csharp,godot/addons}
  "add_${system}_binaries" "$folder"
  cp -r README.md CHANGELOG.md docs include policies "$folder"
  cp -r engines/godot/addons/sightline "$folder/godot/addons"
  cp build-csharp/bin/Sightline/release/Sightline.Managed.{dll,xml} "$folder/csharp"
  add_licences "$folder"
  cd "$work/$system" || return
  if [[ $archive == *.zip ]]; then
    cmake -E tar cf "$archive" --format=zip "$name"
  else
    tar --create --gzip --sort=name --owner=0 --group=0 --file "$archive" "$name"
  fi
}
