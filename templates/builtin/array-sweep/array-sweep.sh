#!/bin/bash
#SBATCH --job-name=sweep
#SBATCH --partition=<GPU_PARTITION>
#SBATCH --gres=gpu:<GPU_FLAVOR>:1
#SBATCH --array=0-3%2
#SBATCH --cpus-per-task=2
#SBATCH --mem=4G
#SBATCH --time=00:30:00
#SBATCH --output=%x-%A_%a.out

VALUES='0.1 0.01 0.001 0.0001'

module load <CUDA_MODULE>

read -ra values <<<"$VALUES"
value=${values[SLURM_ARRAY_TASK_ID]:?the list has no value for this index}

# Put your own program in place of this line.
echo "Task $SLURM_ARRAY_TASK_ID tries $value on GPU $CUDA_VISIBLE_DEVICES"
