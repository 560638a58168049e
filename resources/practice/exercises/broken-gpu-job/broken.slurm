#!/bin/bash
#SBATCH --job-name=repaired
#SBATCH --partition=brighton
#SBATCH --gres=gpu:RXT:1
#SBATCH --time=00:05:00
#SBATCH --output=repaired-%j.out

echo "Job $SLURM_JOB_ID runs on $(hostname)."
nvidia-smi
