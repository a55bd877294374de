#!/usr/bin/env bash
# Builds the packages into build/packages, on Debian 12. Installs the tools that it needs.
# Usage: installer/package.sh [linux|windows|arm64]      (default: the first two; installer/arm64/build.sh tests the third)
set -euo pipefail
cd "$(dirname "$(realpath "$0")")/.."

# Usage: package BUILD_FOLDER [CMAKE OPTION...]
package() {
  cmake --preset release -B "$@"
  cmake --build "$1" --target framepeak framepeak-cli
  rm -rf "$1/cpack"
  cpack --config "$1/CPackConfig.cmake"
  mkdir -p build/packages
  mv --verbose "$1"/cpack/framepeak* build/packages
}

linux() {
  installer/dependencies.sh build linux-package
  package build
}

windows() {
  installer/dependencies.sh build windows-package
  export FRAMEPEAK_WINDOWS_PREFIX=${XDG_CACHE_HOME:-$HOME/.cache}/framepeak/windows/prefix
  installer/windows/libraries.sh
  package build/windows --toolchain "$PWD/installer/windows/toolchain.cmake" -DFRAMEPEAK_TESTS=OFF
}

arm64() {
  installer/dependencies.sh build linux-package arm64
  export FRAMEPEAK_SYSROOT=${XDG_CACHE_HOME:-$HOME/.cache}/framepeak/arm64
  installer/arm64/sysroot.sh "$FRAMEPEAK_SYSROOT"
  # Debian's tools then look libraries up in that folder's database.
  export DPKG_ADMINDIR=$FRAMEPEAK_SYSROOT/var/lib/dpkg DEB_HOST_ARCH=arm64
  package build/arm64 --toolchain "$PWD/installer/arm64/toolchain.cmake"
}

case ${1:-both} in
  arm64) arm64 ;;
  linux) linux ;;
  windows) windows ;;
  both)
    linux
    windows
    ;;
  *)
    echo "Usage: $0 [linux|windows|arm64]" >&2
    exit 2
    ;;
esac
