# shellcheck shell=bash
# Shared by scripts/ and .ci/. Sourcing it sets `root` and stops the script at the first failure.
set -euo pipefail

root=$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")/../.." && pwd)

# Where tools such as Emscripten and Godot go. They are large and not part of a build, so checkouts share them.
# shellcheck disable=SC2034 # The files beside this one use it.
tools_folder=${KARST_TOOLS:-${XDG_CACHE_HOME:-${HOME:-$root/build}/.cache}/karst}

fail() {
  echo "${0##*/}: $*" >&2
  exit 1
}

processors() { nproc 2>/dev/null || getconf _NPROCESSORS_ONLN 2>/dev/null || echo 2; }

# How many compilers, tests or linters run at once. CMAKE_BUILD_PARALLEL_LEVEL overrides it.
export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(processors)}
export CTEST_PARALLEL_LEVEL=${CTEST_PARALLEL_LEVEL:-$CMAKE_BUILD_PARALLEL_LEVEL}

# Prints the packages of the named lists in scripts/packages, one a line.
listed_packages() {
  local list
  for list in "$@"; do
    awk '!/^#/ && NF { print $1 }' "$root/scripts/packages/$list.txt" || return
  done | sort -u
}

is_installed() { dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null | grep -qx installed; }

# Installs what is missing of the named lists. Without apt, or with KARST_NO_INSTALL set, it only names the packages.
install_packages() {
  local packages package missing=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=300)
  packages=$(listed_packages "$@")
  if [[ -n ${KARST_NO_INSTALL:-} ]] || ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    echo "Installing nothing. This needs your system's equivalents of these Debian packages: ${packages//$'\n'/ }" >&2
    return
  fi

  for package in $packages; do
    is_installed "$package" || missing+=("$package")
  done
  [[ ${#missing[@]} -gt 0 ]] || return 0

  if [[ $(id -u) -ne 0 ]]; then
    command -v sudo >/dev/null || fail "there is no sudo here; as root, run: apt-get install ${missing[*]}"
    apt=(sudo "${apt[@]}")
  fi
  echo "Installing ${missing[*]}" >&2
  # One unreachable third-party source fails the update, but need not stop the installation.
  "${apt[@]}" update >&2 || true
  "${apt[@]}" install --yes --no-install-recommends "${missing[@]}" >&2 || fail "could not install: ${missing[*]}"
}

# Installs what the named parts (tools, tests, bench) need, and turns them on in build/release.
# Other parts keep their setting, and are off in a new build, so that the scripts share one build of the library.
configure_release() {
  local part options=()
  install_packages core "$@"
  command -v cmake >/dev/null || fail "cmake is not installed"
  if [[ ! -f $root/build/release/build.ninja ]]; then
    options=(-DKARST_BUILD_TOOLS=OFF -DKARST_BUILD_TESTS=OFF -DKARST_BUILD_BENCH=OFF)
  fi
  for part in "$@"; do
    options+=("-DKARST_BUILD_$(echo "$part" | tr '[:lower:]' '[:upper:]')=ON")
  done
  cmake -S "$root" --preset release "${options[@]}" >/dev/null
}
