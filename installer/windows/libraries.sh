#!/usr/bin/env bash
# Cross-builds Framepeak's libraries for Windows, from Debian 12's source packages, into FRAMEPEAK_WINDOWS_PREFIX.
# Qt becomes DLLs, so that users can replace it as its licence asks. libtiff is a DLL that holds its codecs.
# Each library is built once. Delete the prefix to build them again.
set -euo pipefail
here=$(dirname "$(realpath "$0")")
prefix=${FRAMEPEAK_WINDOWS_PREFIX:?names the folder to install into}
work=$prefix-work
mingw=x86_64-w64-mingw32

# Lists of our own, so that the system needs no deb-src line and its lists stay as they are.
apt_sources() {
  apt-get -qq -o Dir::Etc::SourceList="$work/sources.list" -o Dir::Etc::SourceParts=- \
    -o Dir::State::Lists="$work/lists" -o Dir::Cache="$work" -o APT::Sandbox::User="$(id -un)" "$@"
}

# Leaves the source package, with Debian's patches applied, in $work/PACKAGE.
fetch() {
  if [[ ! -f $work/sources.list ]]; then
    mkdir -p "$work/lists/partial"
    local mirror
    # shellcheck disable=SC2016  # The format is apt's.
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Created-By: Packages' 'Codename: bookworm' 'Origin: Debian')
    echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] ${mirror%%$'\n'*} bookworm main" \
      >"$work/sources.list"
    apt_sources update
  fi
  (cd "$work" && apt_sources source --download-only "$1" && dpkg-source --no-check -x "$1"_*.dsc "$1" >/dev/null)
}

# A library's licence doubles as the mark that it is done.
is_done() { [[ -f $prefix/licences/$1.txt ]]; }
mark_done() { install -D -m 644 "$work/$1/debian/copyright" "$prefix/licences/$1.txt"; }

# Usage: library PACKAGE[/FOLDER] CMAKE_OPTION...
library() {
  local package=${1%%/*}
  if is_done "$package"; then return; fi
  [[ -d $work/$package ]] || fetch "$package"
  cmake -S "$work/$1" -B "$work/$package-build" -G Ninja --toolchain "$here/toolchain.cmake" --log-level=WARNING \
    -Wno-dev --no-warn-unused-cli -DCMAKE_BUILD_TYPE=Release -DCMAKE_INSTALL_PREFIX="$prefix" \
    -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF "${@:2}"
  cmake --build "$work/$package-build"
  cmake --install "$work/$package-build" --strip >/dev/null
  mark_done "$package"
}

# libtiff prefers it to zlib, for speed. This version has no CMake build.
deflate() {
  if is_done libdeflate; then return; fi
  fetch libdeflate
  mkdir -p "$prefix"/{include,lib}
  (
    cd "$work/libdeflate"
    "$mingw-gcc-posix" -O2 -Wa,-muse-unaligned-vector-move -I. -c lib/*.c lib/x86/*.c
    "$mingw-ar" rcs "$prefix/lib/libdeflate.a" ./*.o
    cp libdeflate.h "$prefix/include"
  )
  mark_done libdeflate
}

isal() {
  if is_done libisal; then return; fi
  fetch libisal
  make -C "$work/libisal" -f Makefile.unx -j"$(nproc)" --silent arch=mingw host_cpu=x86_64 CC="$mingw-gcc-posix" \
    AS=nasm have_as_w_avx512=y lib >/dev/null
  install -D -m 644 "$work/libisal/bin/isa-l.a" "$prefix/lib/libisal.a"
  install -D -m 644 -t "$prefix/include/isa-l" "$work"/libisal/include/{igzip_lib,types}.h
  mark_done libisal
}

giflib() {
  if is_done giflib; then return; fi
  fetch giflib
  make -C "$work/giflib" --silent CC="$mingw-gcc-posix" AR="$mingw-ar" libgif.a
  install -m 644 "$work/giflib/libgif.a" "$prefix/lib"
  install -m 644 "$work/giflib/gif_lib.h" "$prefix/include"
  mark_done giflib
}

qt() {
  if is_done qt6-base; then return; fi
  fetch qt6-base
  # Debian leaves out Wacom's headers, so the platform plugin does without pen tablets.
  local plugin=$work/qt6-base/src/plugins/platforms/windows
  sed -i 's/QT_CONFIG(tabletevent)/0/' "$plugin"/qwindows{context.cpp,pointerhandler.cpp,pointerhandler.h}
  truncate --size=0 "$plugin"/qwindowstabletsupport.{cpp,h}
  # Without Direct2D, Qt Gui lacks the optional DirectWrite font database, yet the plugin still names it.
  sed -i 's/QT_CONFIG(directwrite3)/0/' "$plugin/qwindowsintegration.cpp"

  local unused=(
    concurrent dbus network printsupport sql testlib xml
    direct2d dynamicgl freetype gif ico icu jpeg pkg_config textmarkdownwriter textodfwriter vulkan zstd
    system_doubleconversion system_harfbuzz system_pcre2 system_png system_zlib
    calendarwidget columnview datetimeedit dial fontcombobox fontdialog graphicsview lcdnumber mdiarea undoview wizard
  )
  unused=("${unused[@]/#/-DFEATURE_}")
  library qt6-base "${unused[@]/%/=OFF}" -DINPUT_opengl=no -DBUILD_SHARED_LIBS=ON -DBUILD_WITH_PCH=ON \
    -DQT_BUILD_EXAMPLES=OFF -DQT_BUILD_TESTS=OFF -DQT_USE_DEFAULT_CMAKE_OPTIMIZATION_FLAGS=ON \
    -DCMAKE_{C,CXX}_FLAGS_RELEASE="-O1 -DNDEBUG"
}

# These headers are the same for every system, so the host's copies serve.
headers() {
  mkdir -p "$prefix"/{include,lib/cmake}
  cp -rp /usr/include/{CL,CLI,kissfft} "$prefix/include"
  cp -rp /usr/share/cmake/CLI11 "$prefix/lib/cmake"
}

# An import library that loads OpenCL.dll at the first call, not at start-up. See late_opencl.cpp.
opencl() {
  [[ ! -f $prefix/lib/libOpenCL.a ]] || return 0
  {
    echo EXPORTS
    grep -oE '^cl[A-Z][A-Za-z0-9]*' /usr/include/CL/cl.h | sort -u
  } >"$work/OpenCL.def"
  (cd "$work" && "$mingw-dlltool" --dllname OpenCL.dll --input-def OpenCL.def --output-delaylib "$prefix/lib/libOpenCL.a")
}

main() {
  rm -rf "$work"
  mkdir -p "$work"
  deflate
  library libpng1.6 -DPNG_SHARED=OFF -DPNG_EXECUTABLES=OFF -DPNG_TESTS=OFF
  library libjpeg-turbo -DENABLE_SHARED=OFF -DWITH_TURBOJPEG=OFF -DWITH_SIMD=OFF
  library libzstd/build/cmake -DZSTD_BUILD_{SHARED,PROGRAMS}=OFF -DZSTD_{LEGACY,MULTITHREAD}_SUPPORT=OFF
  library xz-utils
  library libwebp -DWEBP_BUILD_{ANIM_UTILS,CWEBP,DWEBP,GIF2WEBP,IMG2WEBP,VWEBP,WEBPINFO,LIBWEBPMUX,WEBPMUX,EXTRAS}=OFF
  library lerc
  library tiff -DBUILD_SHARED_LIBS=ON -Dtiff-{tools,tests,contrib,docs}=OFF -Dcxx=OFF \
    -DCMAKE_C_FLAGS_RELEASE="-O2 -DNDEBUG -DLERC_STATIC -DLZMA_API_STATIC" -DCMAKE_C_STANDARD_LIBRARIES=-lstdc++
  library highway -DHWY_ENABLE_{CONTRIB,EXAMPLES,TESTS}=OFF
  isal
  giflib
  headers
  opencl
  qt
  rm -rf "$work"
}

main
