# What linux/prove.sh and windows/prove.sh share. They work in build/proof/SYSTEM, and leave their screenshots there.
# shellcheck shell=bash disable=SC2034

# Usage: start_proof SYSTEM [MOVIE]
# Copies the movie to $movie, and writes what this machine's own build makes of it to expected.csv.
start_proof() {
  project=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")
  cache=${XDG_CACHE_HOME:-$HOME/.cache}/framepeak
  packages=$project/build/packages
  work=$project/build/proof/$1
  native=$project/build/bin/framepeak-cli
  version=$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "$project/build/CMakeCache.txt")
  movie="data/5 µm 细胞.tif"
  export LC_ALL=C.UTF-8

  "$project/installer/dependencies.sh" "$1-proof" screenshot
  rm -rf "$work"
  mkdir -p "$work/data"
  if [[ -n ${2:-} ]]; then cp "$2" "$work/$movie"; else "$native" sample blinking -o "$work/$movie"; fi
  cd "$work" || exit
  "$native" run "$movie" --device cpu --csv expected.csv --events expected-events.csv \
    --answers expected-answers.csv >/dev/null
  expect "the movie has maxima" test "$(wc -l <expected.csv)" -gt 1
  start_display
}

start_display() {
  coproc xvfb { exec Xvfb -displayfd 1 -screen 0 1366x768x24 -noreset 2>xvfb.log; }
  # shellcheck disable=SC2154
  trap 'kill "$xvfb_PID"' EXIT
  read -r number <&"${xvfb[0]}"
  export DISPLAY=:$number
}

# Usage: expect CLAIM COMMAND...      Ends the proof unless the command succeeds.
expect() {
  if "${@:2}" >"$work/last.log" 2>&1; then
    echo "ok      $1"
  else
    echo "FAILED  $1"
    cat "$work/last.log"
    exit 1
  fi
}

# Usage: prints PATTERN COMMAND...
prints() { "${@:2}" | tee "$work/output.txt" && grep -qE -- "$1" "$work/output.txt"; }

# Usage: only_cpu CLI...
only_cpu() { prints '"id": *"cpu"' "$@" devices --json && ! grep -E '"id": *"opencl' "$work/output.txt"; }

# Usage: same_rows DEVICE CLI...
same_rows() {
  rm -f "$movie.csv"
  "${@:2}" run "$movie" --device "$1" --csv "$movie.csv" && cmp expected.csv "$movie.csv"
}

# Usage: same_events CLI...      Answers use each system's own logarithms, so only their counts are compared.
same_events() {
  "$@" run "$movie" --device cpu --events data/events.csv --answers data/answers.csv &&
    cmp expected-events.csv data/events.csv && cmp <(head -n3 expected-answers.csv) <(head -n3 data/answers.csv)
}

# Usage: draws_figure CLI...
draws_figure() {
  rm -f data/figure.*
  "$@" figure "$movie" --show panes --frames 2:2 -o data/figure.png && (($(identify -format %w data/figure.png) >= 1000)) &&
    "$@" figure "$movie" --show sum -o data/figure.svg && grep -q '<text' data/figure.svg &&
    "$@" figure "$movie" --show sum -o data/figure.pdf && "$@" figure "$movie" --show overlay --frames 1:3 -o data/figure.gif
}

# Usage: does_batch CLI...      Windows' shells leave the * to the program, so it is passed as it is.
does_batch() {
  rm -rf data/results
  "$@" batch 'data/*.tif' -o data/results --device cpu && cmp expected.csv data/results/*/maxima.csv
}

# Usage: races_lesson CLI...      For a system that has OpenCL.
races_lesson() {
  rm -rf data/lessons
  "$@" lessons -o data/lessons || return
  local lessons=(data/lessons/*.cl)
  prints '"matches": *true' "$@" compare "$movie" --frames 1:4 --device opencl --kernel "${lessons[0]}" --json &&
    ! grep -E '"matches": *false' "$work/output.txt"
}

# Usage: prove_command_line CLI...      For a system that has no OpenCL.
prove_command_line() {
  expect "--version says $version" prints "\\b$version\\b" "$@" --version
  expect "the built-in CPU is the only device" only_cpu "$@"
  expect "check finds the stored digests" "$@" check
  expect "'$movie' gives the same rows as this machine's build" same_rows auto "$@"
  expect "and the same events and answers" same_events "$@"
  expect "it draws figures" draws_figure "$@"
  expect "it does a batch" does_batch "$@"
}

# Usage: shows_movie SCREENSHOT COMMAND...      The title must name the movie, and pictures must fill the window.
shows_movie() (
  set -m # The program gets a process group of its own, so that all of it can be ended.
  "${@:2}" "$movie" &
  trap 'kill -KILL -- -$!' EXIT
  for _ in {1..60}; do
    sleep 2
    window=$(xdotool search --onlyvisible --name '.*\.tif.*Framepeak') && break
  done
  sleep 10
  import -window "${window:?no window appeared}" "$1" && (($(identify -format %k "$1") > 256))
)
