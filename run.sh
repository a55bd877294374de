#!/usr/bin/env bash
# Builds Framepeak and opens its window. With no display, runs the same job on an OpenCL device that works, or else
# on the built-in CPU, and writes its maps to build/output.
# Usage: ./run.sh [INPUT...]      (default: sample:blinking)
set -euo pipefail
root=$(dirname "$(realpath "$0")")

if [[ $OSTYPE == darwin* ]]; then
  # No Mac has been tried. Homebrew keeps the OpenCL headers out of its usual folders, since macOS has older ones.
  brew install cmake ninja qtbase cli11 giflib highway isa-l libpng libtiff libdeflate xz zstd opencl-clhpp-headers
  # Homebrew lacks KISS FFT, of which one header is needed.
  fft=$root/build/include/kissfft
  [[ -d $fft ]] || git clone --quiet --depth 1 --branch 131.1.0 https://github.com/mborgerding/kissfft "$fft"
  CMAKE_PREFIX_PATH=$(brew --prefix):$(brew --prefix opencl-headers):$(brew --prefix opencl-clhpp-headers):$root/build
  export CMAKE_PREFIX_PATH
else
  "$root/installer/dependencies.sh" build
fi
cmake -S "$root" --preset release --log-level=WARNING >/dev/null
cmake --build "$root/build" --target framepeak framepeak-cli

inputs=("${@:-sample:blinking}")
if [[ $OSTYPE == darwin* || -n ${DISPLAY:-}${WAYLAND_DISPLAY:-} ]]; then exec "$root/build/bin/framepeak" "${inputs[@]}"; fi

output=$root/build/output
mkdir -p "$output"
echo "There is no display, so the job runs without the window."
cli=$root/build/bin/framepeak-cli
device=opencl
if ! "$cli" check --device opencl >/dev/null; then device=cpu; fi
"$cli" run "${inputs[@]}" --device "$device" \
  --maps "$output/maps.tif" --sum "$output/sum.png" --csv "$output/maxima.csv"
echo "The maps are in $output/maps.tif, beside their sum (sum.png) and the list of maxima (maxima.csv)."
