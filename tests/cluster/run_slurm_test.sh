#!/usr/bin/env bash
# Tests installer/slurm/framepeak-slurm on a real one-node Slurm, which it starts and stops itself.
# Usage: tests/cluster/run_slurm_test.sh [FRAMEPEAK-CLI]      (default: build/bin/framepeak-cli; needs root or sudo)
set -euo pipefail
self=$(realpath "$0")
root=$(realpath "$(dirname "$self")/../..")
cli=$(realpath "${1:-$root/build/bin/framepeak-cli}")
script=$root/installer/slurm/framepeak-slurm

# Slurm listens on the address of the host's name. In namespaces of its own, loopback is the only one there is.
if [[ ${2:-} != --isolated ]]; then
  "$root/installer/dependencies.sh" slurm
  if ((EUID == 0)); then as_root=(); else as_root=(sudo); fi
  exec "${as_root[@]}" unshare --net --uts "$self" "$cli" --isolated
fi
ip link set lo up
# Slurm's address look-ups ignore 127.0.0.1 and fail unless the machine has another address.
ip address add 127.0.0.2/8 dev lo
hostname localhost

work=$(mktemp -d)
chmod 755 "$work"
cd "$work"
export SLURM_CONF=$work/slurm.conf
daemons=()

stop() {
  local status=$? pid
  ((status == 0)) || tail -n 15 ./*.log ./*/logs/*.log || true
  if ((${#daemons[@]} == 3)); then timeout 30 bash -c 'scancel --me && queue_drains' || true; fi
  for pid in "${daemons[@]}"; do kill "$pid" || continue; wait "$pid" || true; done
  cd / && rm -rf "$work"
}
trap stop EXIT
trap 'exit 1' INT TERM

fail() { echo "FAILED: $1" >&2 && exit 1; }
queue_drains() { while [[ $(squeue --noheader) ]]; do sleep 0.5; done; }
export -f queue_drains
await_queue() { timeout 300 bash -c queue_drains || fail "the queue did not drain"; }
await() {
  for _ in {1..240}; do if "$@"; then return; else sleep 0.5; fi; done
  fail "waited in vain for: $*"
}
node_is_idle() { [[ $(sinfo --noheader --format=%t) == idle ]]; }

start_slurm() {
  cat >slurm.conf <<END
ClusterName=framepeak
SlurmctldHost=localhost(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket=$work/munge.socket
SlurmUser=root
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
MaxArraySize=5
MailProg=/bin/true
MpiDefault=none
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
JobAcctGatherType=jobacct_gather/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2
PartitionName=test Nodes=localhost Default=YES
END
  echo 'CgroupPlugin=cgroup/v1' >cgroup.conf # Never used; version 2 would ask for systemd.
  mkdir state spool
  mungekey --create --keyfile="$work/munge.key"
  munged --foreground --force --key-file="$work/munge.key" --socket="$work/munge.socket" \
    --pid-file="$work/munged.pid" --seed-file="$work/munge.seed" &>munged.log &
  daemons=($!)
  await test -S munge.socket
  slurmctld -D &>slurmctld.log &
  daemons=($! "${daemons[@]}")
  slurmd -D -N localhost &>slurmd.log &
  daemons=($! "${daemons[@]}")
  await node_is_idle
}

# Usage: expect_single_run RESULTS MOVIE [FLAG...]
expect_single_run() {
  mkdir -p single
  "$cli" run "${@:2}" --csv single/maxima.csv --stats single/stats.csv --localizations single/localizations.csv \
    --sum single/sum.tif >/dev/null
  (($(wc -l <single/maxima.csv) > 100)) || fail "the single run found too little to compare"
  diff --recursive --brief --exclude=parts single "$1" || fail "$1 differs from a single run"
}

start_slurm
outputs=(--stats --localizations --sum)
flags=(--device cpu --frames 1:300 --zoom 2 --pixel-size 100)

echo "One movie in four shards, of which the third is killed"
# The first time, that shard also writes to a pipe that nobody reads, so it is sure to be running when killed.
mkfifo stall.tif
cat >stalling-cli <<END
#!/usr/bin/env bash
echo "\$*" >>"$work/calls"
if [[ \$* == *"--shard 3/4"* ]] && mkdir "$work/stalled"; then set -- "\$@" --difference "$work/stall.tif"; fi
exec "$cli" "\$@"
END
chmod +x stalling-cli
FRAMEPEAK_CLI=$work/stalling-cli "$script" submit long --shards 4 "${outputs[@]}" sample:blinking -- "${flags[@]}"
await test -d stalled
if "$script" retry long; then fail "a retry was accepted while the jobs ran"; fi
sleep 1
scancel --signal=KILL --full "$(head -n1 long/submitted)_3"
await_queue

if "$script" status long >status.txt; then fail "a job with a killed task counts as done"; fi
[[ $(grep -c Unfinished status.txt) == 1 && $(<status.txt) == *"shard 3 "* ]] || fail "status said: $(<status.txt)"
grep -q "missing: 3" long/logs/merge.log || fail "the merge did not name the missing shard"
[[ -z $(find long -name '3-*' -o -name maxima.csv) ]] || fail "the killed task or the merge left a file"

: >calls
"$script" retry long
await_queue
[[ $(grep -c ^run calls) == 1 && $(<calls) == *"--shard 3/4"* ]] || fail "the retry ran: $(<calls)"
"$script" status long
expect_single_run long/1-sample_blinking sample:blinking "${flags[@]}"

echo "Several movies with awkward names"
movie="$work/my \$movie; 5 µm.tif"
"$cli" sample noise -o "$movie" >/dev/null
flags=(--device cpu --frames 1:20 --threshold 2 --pixel-size 100)
export FRAMEPEAK_CLI=$cli
if "$script" submit "50%a of it" --sbatch --partition=none "$movie"; then fail "a wrong partition was accepted"; fi
"$script" submit "50%a of it" --sbatch --time=5 "${outputs[@]}" "$movie" sample:blinking -- "${flags[@]}"
await_queue
"$script" status "50%a of it"
expect_single_run "50%a of it/1-my__movie__5_µm" "$movie" "${flags[@]}"
expect_single_run "50%a of it/2-sample_blinking" sample:blinking "${flags[@]}"

echo "A job that was stored in version 1"
mkdir -p old/logs
cat >old/job <<END
job_version="1"
cli="$cli"
shards="2"
movies=([0]="sample:blinking")
outputs=([0]="csv" [1]="stats" [2]="localizations" [3]="sum")
run_flags=([0]="--frames" [1]="1:20" [2]="--pixel-size" [3]="100")
sbatch_options=()
END
"$script" retry old
await_queue
expect_single_run old/1-sample_blinking sample:blinking --frames 1:20 --pixel-size 100

echo "More shards than MaxArraySize, with outputs among the flags"
flags=(--device cpu --frames 1:12 --threshold 20)
"$script" submit wide --shards 3 --at-once 2 sample:blinking sample:noise -- --maps maps.tif --stats=each.csv "${flags[@]}"
await_queue
"$script" status wide
for name in 1-sample_blinking 2-sample_noise; do
  "$cli" run "sample:${name#*_}" "${flags[@]}" --stats each.csv >/dev/null
  cmp each.csv "wide/$name/each.csv"
  for shard in 1 2 3; do
    "$cli" run "sample:${name#*_}" "${flags[@]}" --shard "$shard/3" --maps maps.tif &>/dev/null
    cmp maps.tif "wide/$name/shard-$shard-maps.tif"
  done
done

echo "A batch, with a damaged movie that is mended and tasks that are sent again"
mkdir -p day/{a,b}
"$cli" run sample:noise --frames 1:9 --difference small.tif >/dev/null
"$cli" filter small.tif --mask none -o small-movie.tif >/dev/null
# Framepeak passes over its own exports, so the copies must not name it as their maker.
for name in a/one a/two a/three b/one b/two b/=1+1; do LC_ALL=C sed 's/[Ff]ramepeak/Telescope/g' small-movie.tif >"day/$name.tif"; done
cp day/a/two.tif whole.tif
truncate --size=6 day/a/two.tif
flags=(--device cpu --threshold 1 --stats)
if "$cli" batch day -o here "${flags[@]}" &>/dev/null; then fail "the damaged movie went unnoticed"; fi
FRAMEPEAK_CLI=$work/stalling-cli "$script" batch there day -- "${flags[@]}"
await_queue
if "$script" status there >status.txt; then fail "a batch with a damaged movie counts as done"; fi
[[ $(grep -c Unfinished status.txt) == 1 ]] || fail "status said: $(<status.txt)"
diff <(cut -d, -f1-6 here/summary.csv) <(cut -d, -f1-6 there/summary.csv) || fail "the summaries differ"

cp whole.tif day/a/two.tif
: >calls
"$script" retry there
await_queue
[[ $(grep -c -e --shard calls) == 1 ]] || fail "the retry ran: $(<calls)"
: >calls
"$script" retry there 1-5:2,6
await_queue
[[ $(grep -o -e '--shard .' calls | sort | cut -c9 | paste -sd,) == 1,3,5,6 ]] || fail "the range ran: $(<calls)"
"$script" status there
"$cli" batch day -o here "${flags[@]}" &>/dev/null
(($(wc -l <here/summary.csv) == 7)) || fail "the batch did not find six movies"
diff --recursive --exclude='.*' --exclude=logs --exclude=job --exclude=submitted here there

echo "Another day's batch in the same folder, with a movie of the same name and one in another format"
mkdir -p next/a
"$cli" sample noise -o next/a/one.tif >/dev/null
echo pixels >next/treated.nd2
cp there/a/one/maxima.csv first.csv
"$script" batch there next -- "${flags[@]}" --frames 1:5
await_queue
"$script" status there
cmp first.csv there/a/one/maxima.csv
"$cli" batch next -o here "${flags[@]}" --frames 1:5 &>/dev/null
(($(wc -l <here/summary.csv) == 9)) || fail "the summary lacks a row"
diff --recursive --exclude='.*' --exclude='logs*' --exclude=job --exclude=submitted here there

echo "The Slurm test passed."
