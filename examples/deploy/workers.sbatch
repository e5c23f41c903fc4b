#!/bin/sh
# Runs one Dryrack worker on each node of a Slurm allocation, with a thread for each of the node's allocated cores.
#
#   export DRYRACK_DATABASE='jdbc:postgresql://...'
#   sbatch --nodes 4 --cpus-per-task 32 examples/deploy/workers.sbatch
#
# A worker leaves when it has been idle for five minutes. A minute before the time is up, Slurm signals them all, and
# each stores its finished points and hands the rest back.
#
#SBATCH --job-name=dryrack
#SBATCH --ntasks-per-node=1
#SBATCH --time=4:00:00
#SBATCH --signal=TERM@60
set -eu

: "${DRYRACK_DATABASE:?must name the PostgreSQL that the API uses}"
cores=${SLURM_CPUS_PER_TASK:-1}

# One worker that leaves, or fails, must not end the others.
exec srun --cpus-per-task="$cores" --wait=0 --kill-on-bad-exit=0 \
  "${DRYRACK:-dryrack}" worker --threads "$cores" --idle-seconds "${DRYRACK_IDLE_SECONDS:-300}"
