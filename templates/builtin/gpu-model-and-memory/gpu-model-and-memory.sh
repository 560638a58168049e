#!/bin/bash
#SBATCH --job-name=chosen-gpu
#SBATCH --partition=<GPU_PARTITION>
#SBATCH --gres=gpu:<GPU_FLAVOR>:1
#SBATCH --constraint=<GPU_MEMORY>
#SBATCH --cpus-per-task=4
#SBATCH --mem=16G               # the node's memory, not the card's
#SBATCH --time=01:00:00
#SBATCH --output=%x-%j.out

module load <CUDA_MODULE>

# Put your own program after this line, which records the card that the job got.
nvidia-smi --query-gpu=name,memory.total --format=csv
