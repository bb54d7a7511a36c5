# shellcheck shell=bash
# Finds or installs what the web code needs. Source it after common.sh.
# shellcheck disable=SC2154 # `root` and `tools_folder` come from common.sh.

emscripten_version=3.1.58

# conda_tools FOLDER PACKAGE ADVICE: installs a package from conda-forge, once, and prints its folder of programs.
conda_tools() {
  local prefix=$tools_folder/$1
  if [[ ! -f $prefix/.complete ]]; then
    [[ -z ${KARST_NO_INSTALL:-} ]] || fail "$3"
    command -v micromamba >/dev/null || fail "$3, or install micromamba, with which this script fetches $2 by itself"
    echo "Installing $2 from conda-forge into $prefix" >&2
    rm -rf -- "$prefix"
    micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$2" >&2 ||
      fail "could not install $2 from conda-forge; $3"
    touch "$prefix/.complete"
  fi
  echo "$prefix/bin"
}

# Vite sets the bar.
has_recent_node() {
  command -v node >/dev/null && command -v npm >/dev/null &&
    node -e 'const [a, b] = process.versions.node.split(".").map(Number);
             process.exit(a > 22 || (a === 22 && b >= 12) || (a === 20 && b >= 19) ? 0 : 1)'
}

# Puts Node and npm on the PATH, and installs the lock file's packages unless they are up to date.
need_node() {
  local programs
  if ! has_recent_node; then
    programs=$(conda_tools node-22 nodejs=22 "put Node 20.19, 22.12 or later, with npm, on the PATH")
    export PATH=$programs:$PATH
  fi
  if [[ ! $root/node_modules/.package-lock.json -nt $root/package-lock.json ]]; then
    (cd "$root" && npm ci --ignore-scripts --no-audit --no-fund >&2) || fail "npm could not install the packages"
  fi
}

# Puts emcc on the PATH, behind everything else, since its folder also holds a Clang, a Node and a Python.
need_emscripten() {
  local programs
  command -v emcc >/dev/null && return
  programs=$(conda_tools "emscripten-$emscripten_version" "emscripten=$emscripten_version" \
    "put emcc from Emscripten $emscripten_version on the PATH")
  export PATH=$PATH:$programs
}

# Generates, from the C headers, what the WebAssembly exports and what the TypeScript knows of it.
describe_api() {
  need_node
  install_packages web
  need_emscripten
  node "$root/bindings/js/tools/describe-api.mjs"
}

# build_wasm simd|plain TARGET: builds a target of bindings/js/wasm in build/wasm-simd or -plain.
build_wasm() {
  local folder=$root/build/wasm-$1 simd=OFF
  [[ $1 == plain ]] || simd=ON
  describe_api
  command -v cmake >/dev/null || fail "cmake is not installed"
  emcmake cmake -S "$root/bindings/js/wasm" -B "$folder" -G Ninja -DCMAKE_BUILD_TYPE=Release -DKARST_SIMD="$simd" \
    ${KARST_WASM_WERROR:+-DKARST_WERROR=ON} >/dev/null
  cmake --build "$folder" --target "$2"
}
