#!/usr/bin/env bash
# Installs whatever is missing from the named groups of packages, on Debian 12 or Ubuntu 24.04.
# Usage: installer/dependencies.sh [--names] [GROUP...]      (default: build)      --names only lists them
set -euo pipefail
# There, run.sh asks Homebrew. A Mac's own bash could not even read the table below.
if [[ $OSTYPE == darwin* ]]; then exit 0; fi

libraries="
    qt6-base-dev libgl-dev
    libcli11-dev libgif-dev libhwy-dev libisal-dev libkissfft-dev libpng-dev
    libtiff-dev libdeflate-dev liblzma-dev libzstd-dev
    ocl-icd-opencl-dev opencl-clhpp-headers"

declare -A groups=(
  [libraries]=$libraries
  [build]="
    cmake g++ ninja-build pkg-config fonts-dejavu-core $libraries"
  [arm64]="
    g++-aarch64-linux-gnu qemu-user"
  [libcxx]="
    clang-19 libc++-19-dev libc++abi-19-dev"
  [test]="
    oclgrind pocl-opencl-icd qemu-user
    librsvg2-bin poppler-utils python3 python3-pil python3-tifffile"
  [amd-gpu]="
    clang-15 rocm-device-libs"
  [slurm]="
    iproute2 munge slurm-wlm"
  [bench]="
    imagej python3-venv time xauth xvfb"
  [lint]="
    clang-format clang-tidy git mingw-w64-x86-64-dev python3-venv shellcheck"
  [linux-package]="
    dpkg-dev file patchelf"
  [windows-package]="
    dpkg-dev g++-mingw-w64-x86-64-posix libz-mingw-w64-dev imagemagick make nasm nsis"
  [linux-proof]="
    appstream debootstrap desktop-file-utils git lintian"
  [windows-proof]="
    pocl-opencl-icd unzip wine wine64 fonts-wine"
  [screenshot]="
    imagemagick xdotool xvfb"
)

is_installed() { [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$1" 2>/dev/null) == installed* ]]; }

as_root() { if ((EUID == 0)); then "$@"; else sudo "$@"; fi; }

names_only=false
if [[ ${1:-} == --names ]]; then names_only=true && shift; fi

wanted=()
for group in "${@:-build}"; do
  if [[ ! -v groups[$group] ]]; then
    echo "There is no group '$group'. The groups are: ${!groups[*]}." >&2
    exit 2
  fi
  read -ra packages <<<"${groups[$group]//$'\n'/ }"
  wanted+=("${packages[@]}")
  # PoCL runs OpenCL on the processor, so that a machine with no driver has a device to compare.
  if [[ $group == build ]] && ! compgen -G '/etc/OpenCL/vendors/*.icd' >/dev/null; then wanted+=(pocl-opencl-icd); fi
done

if $names_only; then echo "${wanted[@]}" && exit; fi

if ! command -v apt-get >/dev/null; then
  echo "This system has no apt-get. Going on in the hope that it has its own forms of: ${wanted[*]}" >&2
  exit 0
fi

missing=()
for package in "${wanted[@]}"; do is_installed "$package" || missing+=("$package"); done
((${#missing[@]})) || exit 0

echo "Installing ${missing[*]}"
# One unreachable third-party source fails the update, and need not stop the install.
as_root apt-get update -qq || true
as_root env DEBIAN_FRONTEND=noninteractive \
  apt-get install -qq --yes --no-install-recommends -o DPkg::Lock::Timeout=600 "${missing[@]}"
