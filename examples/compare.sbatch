#!/bin/sh
# Plays one shard of a comparison in each task of a Slurm job array. The flags are those of `pacplan compare`:
#
#   sbatch --array=1-16 examples/compare.sbatch --agent greedy-lookahead,planner --games 10000
#   pacplan merge shard-*.csv --csv all.csv
#
# After a time limit or a lost node, submit the same array again: each shard resumes.
#SBATCH --job-name=pacplan
#SBATCH --array=1-16
#SBATCH --cpus-per-task=1
#SBATCH --time=01:00:00
set -eu
shard=$((SLURM_ARRAY_TASK_ID - SLURM_ARRAY_TASK_MIN + 1))
exec pacplan compare "$@" --jobs "${SLURM_CPUS_PER_TASK:-1}" \
    --shard "$shard/$SLURM_ARRAY_TASK_COUNT" --csv "shard-$shard.csv"
