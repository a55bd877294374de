#!/usr/bin/env bash
# Makes an installed tree portable: adds the libraries and Qt plugins that its programs load, with their licences.
# OpenCL drivers are never bundled; the loader finds the host's own.
# Usage: bundle.sh PREFIX QT_PLUGIN_FOLDER      For ARM64, FRAMEPEAK_SYSROOT holds the system that they come from.
# shellcheck disable=SC2016  # $ORIGIN is for the dynamic loader.
set -euo pipefail
here=$(dirname "$(realpath "$0")")
qt_plugins=$2
system=${FRAMEPEAK_SYSROOT:-}
cd "$1"

# The host's drivers need the host's C and C++ runtimes, so ours are kept apart, for hosts where those are too old.
runtime='^(libc|libm|libdl|librt|libpthread|libresolv|libutil|libstdc\+\+|libgcc_s)\.so'
plugins=(platforms/libqxcb.so platforms/libqoffscreen.so platforminputcontexts/libcomposeplatforminputcontextplugin.so)

add_licence() { install -D -m 644 "$system/usr/share/doc/$1/copyright" "share/doc/framepeak/licences/$1.txt"; }

# Usage: add FILE DESTINATION      Copies a file of the system, and the licence of the package that it belongs to.
add() {
  local file owner
  file=$(realpath "$1")
  install -D "$file" "$2"
  # dpkg knows some files of /usr/lib by their older place in /lib.
  owner=$(dpkg-query --search "$file" 2>/dev/null || dpkg-query --search "${file#/usr}")
  add_licence "${owner%%:*}"
}

# Usage: libraries_of FILE...      As ldd, which cannot run another processor's programs, the loader is asked.
libraries_of() {
  local file
  for file; do ${system:+qemu-aarch64 -L "$system"} "$loader" --list "$PWD/$file"; done |
    awk -v root="$system" '$2 == "=>" && $1 !~ /^\// { print root $3 }' | sort -u
}

loader=$system$(patchelf --print-interpreter bin/framepeak-cli)
mkdir libexec
mv bin/* libexec
for plugin in "${plugins[@]}"; do add "$qt_plugins/$plugin" "plugins/$plugin"; done

needed=$(libraries_of libexec/* lib/framepeak/*.so plugins/*/*.so)
libc=$(grep '/libc\.so' <<<"$needed")
# Drivers built for an older C library ask for these by name.
for library in $needed "${libc%/*}"/lib{dl.so.2,rt.so.1,pthread.so.0,resolv.so.2,util.so.1}; do
  name=${library##*/}
  if [[ $name =~ $runtime ]]; then add "$library" "lib/runtime/$name"; else add "$library" "lib/$name"; fi
done
add "$loader" bin/.loader

patchelf --set-rpath '$ORIGIN' lib/*.so*
patchelf --set-rpath '$ORIGIN/..' lib/framepeak/*.so
patchelf --set-rpath '$ORIGIN/../lib' libexec/*
patchelf --set-rpath '$ORIGIN/../../lib' plugins/*/*.so

for program in libexec/*; do
  sed "s/@GLIBC@/$(getconf GNU_LIBC_VERSION)/" "$here/launcher.sh" >"bin/${program##*/}"
  chmod 755 "bin/${program##*/}"
done
printf '[Paths]\nPrefix=..\nPlugins=plugins\n' | tee bin/qt.conf >libexec/qt.conf

for package in libcli11-dev libkissfft-dev opencl-clhpp-headers; do add_licence "$package"; done
# Debian's copyright files point to these for the full texts.
cp -rL /usr/share/common-licenses share/doc/framepeak/licences
cp "$here/../THIRD-PARTY.txt" share/doc/framepeak/licences
