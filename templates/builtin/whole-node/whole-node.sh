#!/bin/bash
#SBATCH --job-name=whole-node
#SBATCH --partition=<GPU_PARTITION>
#SBATCH --nodes=1
#SBATCH --gres=gpu:<GPU_FLAVOR>:<GPUS_PER_NODE>
#SBATCH --exclusive
#SBATCH --mem=0                 # all of the node's memory
#SBATCH --time=01:00:00
#SBATCH --output=%x-%j.out

module load <CUDA_MODULE>
echo "$SLURMD_NODENAME: $SLURM_CPUS_ON_NODE CPUs, and GPUs $CUDA_VISIBLE_DEVICES"

# Put your own program in place of this line.
nvidia-smi
