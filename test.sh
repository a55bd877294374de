#!/usr/bin/env bash
# Builds Framepeak and runs its tests.
# Usage: ./test.sh [--quick] [CTEST OPTION...]      --quick leaves out the tests labelled slow; -R NAME picks some
set -euo pipefail
cd "$(dirname "$(realpath "$0")")"

if [[ ${1:-} == --quick ]]; then set -- --label-exclude slow "${@:2}"; fi

installer/dependencies.sh build test
# A newer compiler's new warning should not stop a user, so warnings are errors only on request.
cmake --preset release -DFRAMEPEAK_TESTS=ON ${FRAMEPEAK_WERROR:+"-DFRAMEPEAK_WERROR=$FRAMEPEAK_WERROR"}
cmake --build build
exec ctest --test-dir build --parallel "$(nproc 2>/dev/null || sysctl -n hw.ncpu)" --output-on-failure --no-tests=error "$@"
