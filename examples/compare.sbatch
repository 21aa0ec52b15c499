#!/bin/sh
# Plays one shard of a comparison in each task of a Slurm job array. Give it the number of shards, and then
# the flags of `pacplan compare`:
#
#   sbatch --array=1-16 examples/compare.sbatch 16 --agent greedy-lookahead,planner --games 10000
#   pacplan merge shard-*.csv --csv all.csv
#
# After a time limit or a lost node, submit the lost tasks again, as with --array=3,7: each resumes.
# That is why the number of shards is not taken from the array.
#SBATCH --job-name=pacplan
#SBATCH --cpus-per-task=1
#SBATCH --time=01:00:00
set -eu
case "${1-}" in '' | *[!0-9]*)
    echo "usage: sbatch --array=1-SHARDS compare.sbatch SHARDS [FLAGS OF pacplan compare]" >&2
    exit 2
    ;;
esac
shards=$1
shift
shard=${SLURM_ARRAY_TASK_ID:?submit this script with --array=1-$shards}
exec pacplan compare "$@" --jobs "${SLURM_CPUS_PER_TASK:-1}" --shard "$shard/$shards" --csv "shard-$shard.csv"
