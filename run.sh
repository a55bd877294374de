#!/usr/bin/env bash
# Builds Framepeak and opens its window. With no display, runs the same job on an OpenCL device that works, or else
# on the built-in CPU, and writes its maps to build/output.
# Usage: ./run.sh [INPUT...]      (default: sample:blinking)
set -euo pipefail
root=$(dirname "$(realpath "$0")")

"$root/installer/dependencies.sh" build
cmake -S "$root" --preset release --log-level=WARNING >/dev/null
cmake --build "$root/build" --target framepeak framepeak-cli

inputs=("${@:-sample:blinking}")
if [[ -n ${DISPLAY:-}${WAYLAND_DISPLAY:-} ]]; then exec "$root/build/bin/framepeak" "${inputs[@]}"; fi

output=$root/build/output
mkdir -p "$output"
echo "There is no display, so the job runs without the window."
cli=$root/build/bin/framepeak-cli
device=opencl
if ! "$cli" check --device opencl >/dev/null; then device=cpu; fi
"$cli" run "${inputs[@]}" --device "$device" \
  --maps "$output/maps.tif" --sum "$output/sum.png" --csv "$output/maxima.csv"
echo "The maps are in $output/maps.tif, beside their sum (sum.png) and the list of maxima (maxima.csv)."
