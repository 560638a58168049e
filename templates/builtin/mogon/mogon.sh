#!/bin/bash
#SBATCH --job-name=six-programs
#SBATCH --account=<ACCOUNT>
#SBATCH --partition=m2_gpu
#SBATCH --nodes=1
#SBATCH --ntasks=6
#SBATCH --cpus-per-task=8
#SBATCH --gres=gpu:6
#SBATCH --mem=108G
#SBATCH --time=00:30:00
#SBATCH --output=%x-%j.out

module load system/CUDA

for _ in $(seq "$SLURM_NTASKS"); do
    # Put your own program in place of what follows bash -c.
    srun --exclusive --ntasks=1 --cpus-per-task=8 --gres=gpu:1 --mem=18G bash -c 'nvidia-smi --list-gpus; sleep 5' &
done
wait
