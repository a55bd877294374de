#!/usr/bin/env bash
# Builds Framepeak, installs the peers that need no GPU, and runs the benchmark.
# Usage: tests/bench/run.sh [molecules] [OPTION...]      (--help lists them)
set -euo pipefail
cd "$(dirname "$(realpath "$0")")/../.."

installer/dependencies.sh build bench
cmake --preset release --log-level=WARNING >/dev/null
cmake --build build --target framepeak-cli framepeak-bench

# The system's packages stay visible, so that PyTorch and CuPy take part where they are installed.
peers=${XDG_CACHE_HOME:-$HOME/.cache}/framepeak/peers
python3 -m venv --system-site-packages "$peers"
"$peers/bin/pip" install --quiet imagecodecs opencv-python-headless picassosr pyclesperanto scikit-image tifffile
if [[ ${1:-} == molecules ]]; then exec "$peers/bin/python" -B tests/bench/molecules.py "${@:2}"; fi
exec "$peers/bin/python" -B tests/bench/benchmark.py "$@"
