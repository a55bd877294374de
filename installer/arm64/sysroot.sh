#!/usr/bin/env bash
# Unpacks Debian's ARM64 libraries into a folder. Installing them beside the native ones would remove ISA-L's.
# Usage: sysroot.sh FOLDER
set -euo pipefail
sysroot=$(realpath --canonicalize-missing "$1")
read -ra packages <<<"$("$(dirname "$0")/../dependencies.sh" --names libraries) qt6-qpa-plugins base-files"
if [[ -f $sysroot/packages && $(<"$sysroot/packages") == "${packages[*]}" ]]; then exit; fi

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$work"/{lists,archives}/partial
touch "$work/status"
options=(-qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o APT::Sandbox::User="$(id -un)"
  -o Dir::State::lists="$work/lists" -o Dir::State::status="$work/status" -o Dir::Cache="$work")
# One unreachable third-party source fails the update, and need not stop the download.
apt-get "${options[@]}" update || true
apt-get "${options[@]}" install --yes --download-only --no-install-recommends "${packages[@]}"

# The packaging tools ask dpkg whose each library is, so the folder gets a database as if all were installed.
database=$sysroot/var/lib/dpkg
mkdir -p "$database/info"
: >"$database/status"
for deb in "$work"/archives/*.deb; do
  name=$(dpkg-deb --field "$deb" Package)
  dpkg-deb --vextract "$deb" "$sysroot" | while read -r file; do echo "$sysroot${file#.}"; done |
    grep -v '/$' >"$database/info/$name.list"
  dpkg-deb --control "$deb" "$work/$name"
  for part in shlibs symbols; do
    if [[ -f $work/$name/$part ]]; then cp "$work/$name/$part" "$database/info/$name.$part"; fi
  done
  dpkg-deb --field "$deb" Package Version Architecture Maintainer Description >>"$database/status"
  printf 'Status: install ok installed\n\n' >>"$database/status"
done

# A link to an absolute path would lead to the host's own files.
find "$sysroot" -lname '/*' | while read -r link; do
  ln --symbolic --force --no-dereference --relative "$sysroot$(readlink "$link")" "$link"
done
echo "${packages[*]}" >"$sysroot/packages"
