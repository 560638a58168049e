#!/bin/bash
#SBATCH --job-name=several-nodes
#SBATCH --partition=<GPU_PARTITION>
#SBATCH --gres=gpu:<GPU_FLAVOR>:2
#SBATCH --nodes=2
#SBATCH --ntasks-per-node=2     # one for each GPU
#SBATCH --cpus-per-task=4
#SBATCH --mem=16G
#SBATCH --time=00:30:00
#SBATCH --output=%x-%j.out

module load <CUDA_MODULE>

# Put your own program in place of this function's body.
program() {
    echo "Task $SLURM_PROCID is number $SLURM_LOCALID on $SLURMD_NODENAME, which has GPUs $CUDA_VISIBLE_DEVICES"
}
export -f program

srun --cpus-per-task="$SLURM_CPUS_PER_TASK" bash -c program
