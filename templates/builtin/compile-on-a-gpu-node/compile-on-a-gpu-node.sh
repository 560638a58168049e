#!/bin/bash
#SBATCH --job-name=compile
#SBATCH --partition=<GPU_PARTITION>
#SBATCH --gres=gpu:<GPU_FLAVOR>:1
#SBATCH --cpus-per-task=4
#SBATCH --mem=8G
#SBATCH --time=00:30:00
#SBATCH --output=%x-%j.out

BUILD='make hello'

module load <CUDA_MODULE>

export MAKEFLAGS=-j$SLURM_CPUS_PER_TASK CMAKE_BUILD_PARALLEL_LEVEL=$SLURM_CPUS_PER_TASK
echo "Building on $SLURMD_NODENAME with: $BUILD"
bash -c "$BUILD"
