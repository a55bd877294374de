#!/usr/bin/env bash
# Installs OpenCL compilers, and holds every kernel to the scalar reference on each of them.
# Usage: tests/drivers/compilers.sh [NAME...]      (default: pocl3 pocl7 rusticl oclgrind intel intel-gpu amd-gpu)
#
# The last two only compile, for laptop GPUs that need not be there, and look for spills: see laptop_gpus.py.
# pocl7 and intel come from conda-forge and need micromamba. Only pocl3 is registered with the system; the others stay
# in a folder of their own, so that no other program sees them. rusticl refuses any standard above OpenCL C 1.2.
# FRAMEPEAK_TEST_CASES and FRAMEPEAK_TEST_SUBJECTS make the test smaller; tests/conformance/backends_test.cpp says how.
set -euo pipefail
export FRAMEPEAK_DRIVER_SECONDS=600
cd "$(dirname "$(realpath "$0")")/../.."

all=(pocl3 pocl7 rusticl oclgrind intel intel-gpu amd-gpu)
home=${XDG_CACHE_HOME:-$HOME/.cache}/framepeak/compilers

as_root() { if ((EUID == 0)); then "$@"; else sudo "$@"; fi; }

# Usage: register NAME LIBRARY. The folder is written last, so it also says that the install is whole.
register() {
  mkdir -p "$home/$1/vendors"
  echo "$2" >"$home/$1/vendors/$1.icd"
}

# Usage: from_conda NAME PACKAGE
from_conda() {
  if ! command -v micromamba >/dev/null; then
    echo "$1 comes from conda-forge; install micromamba first." >&2
    return 1
  fi
  rm -rf "${home:?}/$1"
  micromamba create --yes --quiet --prefix "$home/$1/files" --channel conda-forge "$2"
  register "$1" "$(cat "$home/$1"/files/etc/OpenCL/vendors/*.icd)"
}

# Usage: unpack NAME PACKAGE. Installing a driver's package would add its platforms for every program.
unpack() {
  mkdir -p "$home/$1"
  as_root apt-get update -qq || true
  (cd "$home/$1" && rm -f ./*.deb && apt-get download -qq "$2")
  local package=("$home/$1"/*.deb)
  as_root env DEBIAN_FRONTEND=noninteractive apt-get satisfy -qq --yes --no-install-recommends \
    -o DPkg::Lock::Timeout=600 "$(dpkg-deb --field "${package[0]}" Depends)"
  dpkg-deb --extract "${package[0]}" "$home/$1/files"
}

install_compiler() {
  [[ -d $home/$1/vendors && $1 != pocl3 ]] && return
  case $1 in
    pocl3) installer/dependencies.sh test && register pocl3 "$(cat /etc/OpenCL/vendors/pocl.icd)" ;;
    oclgrind) installer/dependencies.sh test ;;
    pocl7) from_conda pocl7 pocl=7.1 ;;
    intel) from_conda intel intel-opencl-rt ;;
    rusticl)
      unpack rusticl mesa-opencl-icd
      register rusticl "$(echo "$home"/rusticl/files/usr/lib/*/libRusticlOpenCL.so.1)"
      ;;
    intel-gpu)
      installer/dependencies.sh test
      unpack intel-gpu intel-opencl-icd
      mkdir "$home/intel-gpu/vendors"  # It registers nothing.
      ;;
    amd-gpu) installer/dependencies.sh test amd-gpu ;;
  esac
}

run_on() {
  if [[ $1 == oclgrind ]]; then
    # It interprets each instruction, so it gets a tiny movie, and looks for races and stray accesses as well.
    ctest --test-dir build --output-on-failure --no-tests=error --tests-regex drivers_oclgrind
    return
  fi
  if [[ $1 == *-gpu ]]; then
    PATH=$home/intel-gpu/files/usr/bin:$PATH LD_LIBRARY_PATH=$(echo "$home"/intel-gpu/files/usr/lib/*) \
      XDG_CACHE_HOME=$PWD/build/test-cache python3 -B -m tests.drivers.laptop_gpus "$1" build
    return
  fi
  local settings=("OCL_ICD_VENDORS=$home/$1/vendors/" "XDG_CACHE_HOME=$home/$1/cache")
  [[ $1 == rusticl ]] && settings+=(RUSTICL_ENABLE=llvmpipe LP_CL=1)
  [[ $1 == intel ]] && settings+=("LD_PRELOAD=$home/intel/files/lib/libstdc++.so.6")
  # `check` first runs the self-test that decides whether users are offered the device at all.
  env "${settings[@]}" build/bin/framepeak-cli check --device opencl &&
    env "${settings[@]}" FRAMEPEAK_TEST_SUBJECTS="${FRAMEPEAK_TEST_SUBJECTS:-^opencl}" build/bin/test_conformance
}

(($#)) || set -- "${all[@]}"
for name; do
  if [[ " ${all[*]} " != *" $name "* ]]; then
    echo "There is no compiler '$name'. The compilers are: ${all[*]}." >&2
    exit 2
  fi
done

installer/dependencies.sh build
for name; do install_compiler "$name"; done
[[ -f build/CMakeCache.txt ]] || cmake --preset release --log-level=WARNING
cmake --build build --target framepeak-cli test_conformance stand_in_driver

summary=()
status=0
for name; do
  printf '\n== %s\n' "$name"
  start=$SECONDS
  verdict=passed
  run_on "$name" || { verdict=FAILED status=1; }
  summary+=("$name: $verdict in $((SECONDS - start)) s")
done
printf '\n'
printf '%s\n' "${summary[@]}"
exit "$status"
