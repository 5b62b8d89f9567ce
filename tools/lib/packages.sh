# shellcheck shell=bash
# Installs Debian packages for the scripts in tools/. Sourced, not run.

# What it takes to build the program.
# shellcheck disable=SC2034
build_packages=(g++ cmake ninja-build libcsv-dev libhowardhinnant-date-dev
  librecast-dev libeigen3-dev libhwy-dev libyaml-cpp-dev
  libcli11-dev libfmt-dev nlohmann-json3-dev libutfcpp-dev libyaml-dev libstb-dev libtinygltf-dev
  libboost-dev libpugixml-dev libuv1-dev libmeshoptimizer-dev fonts-dejavu-core)

is_installed() {
  [[ $(dpkg-query --show --showformat '${db:Status-Status}' "$1" 2>/dev/null) == installed* ]]
}

apt_get() {
  local sudo=()
  ((EUID == 0)) || sudo=(sudo)
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300 "$@" >&2
}

# Installs those of the packages that are missing, and says so. Without apt it only lists them.
require_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "This system has no apt. Install its counterparts of these Debian packages: $*" >&2
    return 0
  fi
  local package missing=()
  for package in "$@"; do
    is_installed "$package" || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  echo "Installing missing packages: ${missing[*]}" >&2
  apt_get update || echo "Could not refresh the package lists; trying with the old ones." >&2
  if ! apt_get install --yes --no-install-recommends "${missing[@]}"; then
    echo "Could not install them. As root, run: apt-get install ${missing[*]}" >&2
    return 1
  fi
}

# Installs the newest Clang that the system offers. Older sanitizers crash at random on new kernels,
# and an older clang-tidy spends most of its time in system headers.
# Sets `clang_tidy` to the program, and `with_clang` to CMake's options.
require_llvm() {
  local version suffix=""
  for version in 22 21 20 19; do
    if command -v "clang-tidy-$version" >/dev/null ||
      apt-cache show "clang-tidy-$version" 2>/dev/null | grep '^Package' >/dev/null; then
      suffix=-$version
      break
    fi
  done
  require_packages "clang$suffix" "clang-tidy$suffix" "libclang-rt$suffix-dev" "lld$suffix"
  clang_tidy=clang-tidy$suffix
  # The default linker takes seconds over each sanitized program.
  with_clang=("-DCMAKE_C_COMPILER=clang$suffix" "-DCMAKE_CXX_COMPILER=clang++$suffix"
    -DCMAKE_EXE_LINKER_FLAGS=-fuse-ld=lld)
}
