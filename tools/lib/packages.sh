# shellcheck shell=bash
# Installs Debian packages for the scripts in tools/. Sourced, not run.

# What it takes to build the program.
# shellcheck disable=SC2034
build_packages=(g++ cmake ninja-build librecast-dev libeigen3-dev libhwy-dev libyaml-cpp-dev
  libcli11-dev libfmt-dev nlohmann-json3-dev libutfcpp-dev libyaml-dev libstb-dev libtinygltf-dev)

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
