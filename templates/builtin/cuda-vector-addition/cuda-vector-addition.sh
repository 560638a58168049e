#!/bin/bash
#SBATCH --job-name=vector-addition
#SBATCH --partition=<GPU_PARTITION>
#SBATCH --gres=gpu:<GPU_FLAVOR>:1
#SBATCH --mem=4G
#SBATCH --time=00:10:00
#SBATCH --output=%x-%j.out

ELEMENTS=1000000
ARCHITECTURE=native

module load <CUDA_MODULE>

nvcc -O2 -arch="$ARCHITECTURE" -o vector_addition vector_addition.cu || exit
./vector_addition "$ELEMENTS"
