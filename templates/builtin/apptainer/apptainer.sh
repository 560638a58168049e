#!/bin/bash
#SBATCH --job-name=container
#SBATCH --partition=<GPU_PARTITION>
#SBATCH --gres=gpu:<GPU_FLAVOR>:1
#SBATCH --cpus-per-task=4
#SBATCH --mem=16G
#SBATCH --time=01:00:00
#SBATCH --output=%x-%j.out

IMAGE=<IMAGE>
COMMAND=nvidia-smi

module load <CONTAINER_MODULE>

runtime=$(command -v apptainer || command -v singularity || echo apptainer)
"$runtime" exec --nv "$IMAGE" sh -c "$COMMAND"
