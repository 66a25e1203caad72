#!/bin/bash
#SBATCH --job-name=heat
#SBATCH --nodes=2
#SBATCH --ntasks-per-node=4
#SBATCH --gpus-per-node=4
#SBATCH --time=00:10:00
set -euo pipefail

# Here, or before sbatch, load the modules that the programs were built with.
srun --kill-on-bad-exit=1 build/examples/bind_rank
srun --kill-on-bad-exit=1 build/examples/cuda_aware
srun --kill-on-bad-exit=1 build/examples/heat_ranks --size=8192 --time
