#!/bin/bash
#SBATCH --job-name=single-gpu
#SBATCH --partition=<GPU_PARTITION>
#SBATCH --gres=gpu:<GPU_FLAVOR>:1
#SBATCH --cpus-per-task=4
#SBATCH --mem=16G
#SBATCH --time=01:00:00
#SBATCH --output=%x-%j.out

module load <CUDA_MODULE>
export OMP_NUM_THREADS=$SLURM_CPUS_PER_TASK

# Put your own program in place of this line.
nvidia-smi
