#!/usr/bin/env bash
# Proves the packages of `installer/package.sh linux` in clean Debian roots with no build tools and no OpenCL driver,
# and `cmake --install` from a fresh clone. Needs root.
# Usage: installer/linux/prove.sh [MOVIE.tif]
set -euo pipefail
# shellcheck source=../proof.sh
source "$(dirname "$(realpath "$0")")/../proof.sh"

# Usage: fresh_root SUITE      A minimal system, plus the fonts that any desktop has.
fresh_root() {
  local base=$cache/roots/$1
  if [[ ! -d $base ]]; then
    rm -rf "$base.part"
    mkdir -p "$base.part"
    debootstrap --variant=minbase --include=fontconfig-config,fonts-dejavu-core "$1" "$base.part" >debootstrap.log
    mv "$base.part" "$base"
  fi
  rm -rf root
  cp -a "$base" root
  cp /etc/{hosts,resolv.conf} root/etc
  mkdir root/{data,packages}
  cp "$packages"/framepeak*{.deb,.tar.gz} root/packages
}

# The mounts belong to the command's own namespace, and end with it. PoCL reads the size of memory from /sys.
inside() {
  unshare --mount --pid --fork --kill-child --mount-proc="$work/root/proc" \
    sh -c 'mount --bind data root/data && mount --rbind /sys root/sys && exec chroot root "$@"' - \
    env -i PATH=/usr/sbin:/usr/bin:/sbin:/bin HOME=/tmp LANG=C.UTF-8 DISPLAY="$DISPLAY" DEBIAN_FRONTEND=noninteractive "$@"
}

as_user() { inside setpriv --reuid=nobody --regid=nogroup --clear-groups "$@"; }

is_bare() { ! inside sh -c 'command -v cc || command -v cmake || ls /etc/OpenCL/vendors/*.icd'; }

prove_deb() {
  echo "== The .deb on Debian 12"
  local deb=framepeak_${version}_amd64.deb
  expect "lintian finds no errors" lintian --allow-root --fail-on error "$packages/$deb"
  cp last.log lintian.log
  fresh_root bookworm
  expect "apt installs it" inside sh -c "apt-get update && apt-get install -y --no-install-recommends /packages/$deb"
  expect "the root has no build tools and no driver" is_bare
  expect "the desktop entry is valid" desktop-file-validate root/usr/share/applications/framepeak.desktop
  expect "the AppStream data is valid" appstreamcli validate --no-net root/usr/share/metainfo/*framepeak*.xml
  prove_command_line as_user framepeak-cli
  expect "the window opens (deb.png)" shows_movie deb.png as_user framepeak
  expect "apt installs PoCL" inside apt-get install -y --no-install-recommends pocl-opencl-icd
  expect "a lesson passes its check" races_lesson as_user framepeak-cli
  expect "dpkg removes it" inside dpkg --purge framepeak
}

# Usage: prove_portable SUITE
prove_portable() {
  echo "== The portable archive on Debian $1"
  local folder=framepeak-$version-linux-x86_64
  fresh_root "$1"
  mkdir "root/opt/my programs"
  tar -xf "$packages/$folder.tar.gz" -C "root/opt/my programs"
  local bin="/opt/my programs/$folder/bin"
  expect "the root has no build tools and no driver" is_bare
  prove_command_line as_user "$bin/framepeak-cli"
  expect "the window opens (portable-$1.png)" shows_movie "portable-$1.png" as_user "$bin/framepeak"
  expect "apt installs that system's PoCL" inside sh -c 'apt-get update && apt-get install -y pocl-opencl-icd'
  expect "the host's driver loads" prints 'Portable Computing Language' as_user "$bin/framepeak-cli" devices
  # Debian 11's PoCL compiles nothing on a processor that is newer than it is.
  [[ $1 != bullseye ]] || return 0
  expect "it gives the same rows" same_rows opencl as_user "$bin/framepeak-cli"
  expect "a lesson passes its check" races_lesson as_user "$bin/framepeak-cli"
}

install_from_clone() (
  git clone "file://$project" clone && cd clone &&
    cmake --preset release -DFRAMEPEAK_TESTS=OFF && cmake --build build && cmake --install build --prefix "$work/prefix"
)

prove_install() {
  echo "== cmake --install from a fresh clone"
  expect "it builds and installs" install_from_clone
  rm -rf clone
  expect "the command line runs without the clone" same_rows auto prefix/bin/framepeak-cli
  expect "it finds the same events" same_events prefix/bin/framepeak-cli
  expect "it draws figures" draws_figure prefix/bin/framepeak-cli
  expect "it does a batch" does_batch prefix/bin/framepeak-cli
  expect "a lesson passes its check" races_lesson prefix/bin/framepeak-cli
  expect "the window opens (installed.png)" shows_movie installed.png env XDG_CONFIG_HOME="$work" prefix/bin/framepeak
}

start_proof linux "${1:-}"
chmod -R a+rwX data
prove_deb
prove_portable bookworm
prove_portable bullseye # Its C library is older than ours.
rm -rf root
prove_install
echo "All proved. Look at the screenshots in $work."
