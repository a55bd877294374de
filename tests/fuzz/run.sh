#!/usr/bin/env bash
# Fuzzes the TIFF reader with libFuzzer, starting from the files that the tests generate.
# Needs clang, libclang-rt-dev and a configured build/. Findings are left in build-fuzz/.
# Usage: tests/fuzz/run.sh [INPUTS]      (for each of four runs; default: 100000)
set -euo pipefail
cd "$(dirname "$0")/../.."

work=$PWD/build-fuzz
cmake -S . -B "$work" -G Ninja -DCMAKE_CXX_COMPILER=clang++ -DFRAMEPEAK_FUZZ=ON -DFRAMEPEAK_WINDOW=OFF \
  -DCMAKE_CXX_FLAGS_RELEASE="-O1 -g1 -D_GLIBCXX_ASSERTIONS" \
  -DCMAKE_CXX_FLAGS="-fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all" >/dev/null
cmake --build "$work" --target fuzz_open_movie
cmake --build build --target test_input_pixels test_input_dialects test_input_ome test_input_programs

mkdir -p "$work"/seeds/{all,pages,binary,text,ome}
FRAMEPEAK_FUZZ_SEEDS=$work/seeds/all ctest --test-dir build --quiet -R '^input_(pixels|dialects|ome|programs)$'
cd "$work/seeds"
cp all/* pages
cp all/{metaMorph,microManager,lsm,compressedLsm}* binary
# Prints each description that starts with $1, as a file in the folder $2.
extract() { grep -hzoP "(?s)($1).*" all/* | LC_ALL=C sort -zu | split -t '\0' -l 1 - "$2/seed-"; }
export LC_ALL=C
extract 'ImageJ=|\{"shape|scanimage\.|SI\.h|state\.acq|<MetaData' text
extract '<\?xml' ome

for seeds in pages binary text ome; do
  echo "Fuzzing from $seeds"
  nice -n 19 "$work/bin/fuzz_open_movie" "$seeds" -runs="${1:-100000}" -max_len=8192 -timeout=10 \
    -rss_limit_mb=1024 -malloc_limit_mb=256 -artifact_prefix="$work/" -verbosity=0 -print_funcs=0 -print_final_stats=1
done
