#!/bin/bash
#SBATCH --job-name=gpu-job
#SBATCH --partition=gpu
#SBATCH --gres=gpu:1
#SBATCH --constraint='gpu_32gb&gpu_v100'
#SBATCH --mem=4G
#SBATCH --time=00:30:00
#SBATCH --output=<LOG_FOLDER>/job.%J.out
#SBATCH --error=<LOG_FOLDER>/job.%J.err

module load cuda

# Put your own program in place of this line.
nvidia-smi
