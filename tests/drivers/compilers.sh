#!/usr/bin/env bash
# Installs OpenCL compilers, and holds every kernel variant to the scalar reference on each of them.
# Usage: tests/drivers/compilers.sh [NAME...]      (default: pocl3 pocl7 rusticl oclgrind intel)
#
# pocl7 and intel come from conda-forge and need micromamba. Only pocl3 is registered with the system; the others stay
# in a folder of their own, so that no other program sees them. rusticl refuses any standard above OpenCL C 1.2.
# FRAMEPEAK_TEST_CASES and FRAMEPEAK_TEST_SUBJECTS make the test smaller; tests/conformance/backends_test.cpp says how.
set -euo pipefail
cd "$(dirname "$(realpath "$0")")/../.."

all=(pocl3 pocl7 rusticl oclgrind intel)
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

# Installing Mesa's package would add two platforms for every program, so it is only unpacked.
unpack_rusticl() {
  mkdir -p "$home/rusticl"
  as_root apt-get update -qq || true
  (cd "$home/rusticl" && rm -f ./*.deb && apt-get download -qq mesa-opencl-icd)
  local package=("$home"/rusticl/*.deb)
  as_root env DEBIAN_FRONTEND=noninteractive apt-get satisfy -qq --yes --no-install-recommends \
    -o DPkg::Lock::Timeout=600 "$(dpkg-deb --field "${package[0]}" Depends)"
  dpkg-deb --extract "${package[0]}" "$home/rusticl/files"
  register rusticl "$(echo "$home"/rusticl/files/usr/lib/*/libRusticlOpenCL.so.1)"
}

install_compiler() {
  [[ -d $home/$1/vendors && $1 != pocl3 ]] && return
  case $1 in
    pocl3) installer/dependencies.sh test && register pocl3 "$(cat /etc/OpenCL/vendors/pocl.icd)" ;;
    oclgrind) installer/dependencies.sh test ;;
    pocl7) from_conda pocl7 pocl=7.1 ;;
    intel) from_conda intel intel-opencl-rt ;;
    rusticl) unpack_rusticl ;;
  esac
}

run_on() {
  if [[ $1 == oclgrind ]]; then
    # It interprets each instruction, so it gets a tiny movie, and looks for races and stray accesses as well.
    ctest --test-dir build --output-on-failure --no-tests=error --tests-regex drivers_oclgrind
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
cmake --build build --target framepeak-cli test_conformance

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
