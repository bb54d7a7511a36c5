# shellcheck shell=bash
# Finds or installs Godot. Source it after common.sh.
# shellcheck disable=SC2154 # `root` and `tools_folder` come from common.sh.

# Unpacks Godot, its export template and all their libraries from Debian testing into a folder. The system is not
# changed: the programs are told where their own loader and libraries are.
unpack_godot() {
  local folder=$1 mirror package program libraries loader
  local state=$folder/apt
  # shellcheck disable=SC2016 # The field is apt's.
  mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | sort -u | sed -n 1p)
  [[ -n $mirror ]] || fail "apt knows no mirror of Debian; run apt-get update, or put godot on the PATH"
  echo "Unpacking Godot from Debian testing into $folder" >&2
  rm -rf -- "$folder"
  mkdir -p "$state"/{lists/partial,archives/partial,empty}
  : >"$state/status"
  echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror forky main" >"$state/sources.list"
  cat >"$state/apt.conf" <<SETTINGS
Dir::Etc { SourceList "$state/sources.list"; SourceParts "$state/empty"; };
Dir::State { Lists "$state/lists"; Status "$state/status"; };
Dir::Cache "$state";
Debug::NoLocking "true";
APT::Sandbox::User "$(id -un)";
SETTINGS
  apt-get -qq -c "$state/apt.conf" update >&2
  apt-get -qq -c "$state/apt.conf" install --download-only --no-install-recommends \
    godot godot-template-release libegl1 libgl1 libgl1-mesa-dri libglx-mesa0 >&2
  for package in "$state"/archives/*.deb; do dpkg-deb --extract "$package" "$folder"; done
  rm -rf -- "$state"

  libraries=$folder/usr/lib/$(uname -m)-linux-gnu
  loader=("$libraries"/ld-linux*.so.?)
  for program in "$folder"/usr/bin/godot{,-template-release}; do
    patchelf --set-interpreter "${loader[0]}" "$program"
    patchelf --force-rpath --set-rpath "$libraries:$libraries/pulseaudio" "$program"
  done
  # These have search paths of their own, which would hide that of the programs.
  for program in "$libraries"/{libpulse*.so.?,libLLVM.so.*}; do patchelf --remove-rpath "$program"; done
  touch "$folder/.complete"
}

# Sets GODOT to the engine: the one that it already names, a `godot` on the PATH, or else that of Debian testing.
# With the last, it also sets GODOT_TEMPLATE to the template for exporting a game.
need_godot() {
  local folder=$tools_folder/godot-4
  [[ -n ${GODOT:-} ]] || GODOT=$(command -v godot) || true
  if [[ -z $GODOT ]]; then
    if [[ ! -f $folder/.complete ]]; then
      if [[ -n ${KARST_NO_INSTALL:-} ]] || ! command -v apt-get >/dev/null; then
        fail "put Godot 4.6 or later on the PATH as godot, or name it in GODOT"
      fi
      install_packages godot
      unpack_godot "$folder"
    fi
    GODOT=$folder/usr/bin/godot
    export GODOT_TEMPLATE=$GODOT-template-release LIBGL_DRIVERS_PATH=$folder/usr/lib/$HOSTTYPE-linux-gnu/dri
    export __EGL_VENDOR_LIBRARY_DIRS=$folder/usr/share/glvnd/egl_vendor.d
  fi
  export GODOT
}

# make_project FROM TO: copies a project, unpacks the add-on into the copy, and imports it.
make_project() {
  rm -rf -- "$2"
  cp -R -- "$1" "$2"
  unzip -q "$root/build/godot/karst-godot.zip" -d "$2"
  "$GODOT" --headless --path "$2" --import
}
