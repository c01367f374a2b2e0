#!/usr/bin/env bash
# Grades a class as a Slurm job array, one shard for each task. Submit it from the course folder:
#
#   sbatch grade.sbatch FOLDER [ARGUMENTS OF `mazegrade grade`]
#   mazegrade merge FOLDER/*
#
#SBATCH --job-name=mazegrade
#SBATCH --array=1-8
#SBATCH --cpus-per-task=2
#SBATCH --mem=5G
#SBATCH --time=30
#SBATCH --output=mazegrade-%A_%a.log
set -euo pipefail

# Keep this equal to the end of --array above. SLURM_ARRAY_TASK_COUNT will not do: it shrinks
# when only some tasks are run again.
readonly shards=8

folder=${1:?name a folder for the shards, as in: sbatch grade.sbatch shards}
shift
shard=${SLURM_ARRAY_TASK_ID:?submit this script with sbatch}

# If this task dies, merge must find its shard missing, and not an older one.
rm -f -- "$folder/$shard"/*/results.json

exec mazegrade grade --shard "$shard/$shards" --results "$folder/$shard" \
    --jobs "${SLURM_CPUS_PER_TASK:-1}" "$@"
