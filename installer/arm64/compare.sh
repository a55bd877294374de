#!/usr/bin/env bash
# Runs `check` and both jobs under QEMU, and fails unless every table equals the native program's byte for byte.
# Usage: FRAMEPEAK_SYSROOT=FOLDER compare.sh NATIVE_CLI ARM64_CLI
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# QEMU is some hundred times slower, so it gets only a corner of each sample.
mkdir "$work/movies"
for name in blinking bleaching; do
  "$1" sample "$name" -o "$work/whole.tif" --replace
  /usr/bin/python3 -c 'import sys, tifffile; tifffile.imwrite(sys.argv[2], tifffile.imread(sys.argv[1])[:120, 40:104, 40:104])' \
    "$work/whole.tif" "$work/movies/$name.tif"
done

# Usage: results FOLDER COMMAND...
results() {
  local batch=("${@:2}" --no-opencl batch "$work"/movies/*.tif --pixel-size 100)
  "${@:2}" --no-opencl check
  "${batch[@]}" -o "$1/maxima" --stats --localizations
  "${batch[@]}" -o "$1/molecules" --molecules --events --drift --drift-csv --sites --answers --gain 2
}

results "$work/native" "$1"
(($(wc -l <"$work/native/molecules/blinking/events.csv") > 100)) || { echo "Too few events to compare." >&2 && exit 1; }
results "$work/arm64" qemu-aarch64 -cpu neoverse-n1 -L "$FRAMEPEAK_SYSROOT" "$2"
diff --recursive --brief --exclude='.*' "$work/native" "$work/arm64"
echo "ARM64 gives the same results as this computer."
