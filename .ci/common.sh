# shellcheck shell=bash
# Shared by the checks. Sourcing it moves to the root of the checkout.
source "$(dirname -- "${BASH_SOURCE[0]}")/../scripts/lib/common.sh"
cd "$root" || exit

# Several checks share the builds of the WebAssembly, so they must all ask for the same flags.
export KARST_WASM_WERROR=1

# Prints the project's files that match the patterns, committed or not, each followed by a NUL.
project_files() {
  local file
  git -c safe.directory="$root" ls-files -z --cached --others --exclude-standard -- "$@" |
    while IFS= read -r -d '' file; do
      if [[ -f $file ]]; then printf '%s\0' "$file"; fi
    done
}

# A build that is first configured under this compiles through ccache, and so shares its objects with the others that
# have the same flags: the release with the packages and the Godot add-on, and the two builds for Windows.
with_cache() { CMAKE_CXX_COMPILER_LAUNCHER=$(command -v ccache) "$@"; }
export CCACHE_BASEDIR=$root CCACHE_COMPRESSLEVEL=1 CCACHE_DEPEND=1 CCACHE_SLOPPINESS=pch_defines,time_macros

# Runs a command as the only user of build/release, which checks that run side by side share.
with_release() {
  mkdir -p build
  flock --close build/release.lock "$@"
}

# build_release TARGET...: brings build/release up to date, with warnings as errors.
build_release() {
  install_packages core tools tests bench
  with_cache with_release cmake --preset release -DKARST_WERROR=ON >/dev/null
  with_release cmake --build --preset release --target "$@" -- --quiet -k 0
}

# The runtimes of the sanitizers in GCC 12 and Clang 14 cannot start under the wider address randomisation of newer kernels.
with_fixed_addresses() {
  local wrapper=(setarch "$(uname -m)" --addr-no-randomize)
  "${wrapper[@]}" true 2>/dev/null || wrapper=()
  "${wrapper[@]}" "$@"
}

# Sets Wine up for the rest of the script, and stops its server at the end. The checks share a prefix, so they take turns.
need_wine() {
  export WINEPREFIX="$root/build/wine" WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' LC_ALL=C.UTF-8
  exec 8>"$root/build/wine.lock"
  flock 8
  trap 'wineserver --kill || true' EXIT # Only this prefix's own server.
}
