#!/usr/bin/env bash
# On x86-64 Debian 12: builds Framepeak for ARM64 Linux, tests it under QEMU, compares its results with this
# computer's byte for byte, and makes its packages in build/packages.
# Usage: installer/arm64/build.sh [check|test|package]      Each stops later than the one before. (default: package)
set -euo pipefail
cd "$(dirname "$(realpath "$0")")/../.."
last=${1:-package}
[[ $last =~ ^(check|test|package)$ ]] || { echo "Usage: $0 [check|test|package]" >&2 && exit 2; }

build=$PWD/build/arm64
export FRAMEPEAK_SYSROOT=${XDG_CACHE_HOME:-$HOME/.cache}/framepeak/arm64
installer/dependencies.sh build test arm64
installer/arm64/sysroot.sh "$FRAMEPEAK_SYSROOT"
cmake --preset release --log-level=WARNING
cmake --preset release --log-level=WARNING -B "$build" --toolchain "$PWD/installer/arm64/toolchain.cmake"
for folder in build "$build"; do cmake --build "$folder" --target framepeak-cli; done

installer/arm64/compare.sh build/bin/framepeak-cli "$build/bin/framepeak-cli"
[[ $last != check ]] || exit 0

# These are the tests that are programs of their own. The host's OpenCL drivers are not for ARM, so none is offered.
mapfile -t tests < <(ninja -C "$build" -t targets all | grep -v autogen |
  sed -nE 's/^test_((method|conformance|molecules)\w*): phony$/\1/p')
cmake --build "$build" --target "${tests[@]/#/test_}"
mkdir -p "$build/no-drivers"
OCL_ICD_VENDORS=$build/no-drivers ctest --test-dir "$build" --parallel "$(nproc)" --output-on-failure --no-tests=error \
  --tests-regex "^($(IFS='|' && echo "${tests[*]}"))$"
[[ $last != test ]] || exit 0

installer/package.sh arm64
