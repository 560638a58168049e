#!/bin/bash
#SBATCH --job-name=gpu_test
#SBATCH --partition=brighton
#SBATCH --gres=gpu:RTX:1
#SBATCH --mem=4G
#SBATCH --time=00:05:00
#SBATCH --output=gpu_test-%j.out

module load <CUDA_MODULE>

echo "Job $SLURM_JOB_ID, on $SLURMD_NODENAME, in $PWD"
nvidia-smi
nvidia-smi --query-gpu=name,memory.total,compute_cap --format=csv
