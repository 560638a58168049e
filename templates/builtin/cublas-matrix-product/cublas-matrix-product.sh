#!/bin/bash
#SBATCH --job-name=matrix-product
#SBATCH --partition=<GPU_PARTITION>
#SBATCH --gres=gpu:<GPU_FLAVOR>:1
#SBATCH --mem=8G
#SBATCH --time=00:10:00
#SBATCH --output=%x-%j.out

SIZE=2048
ARCHITECTURE=native

module load <CUDA_MODULE>

nvcc -O2 -arch="$ARCHITECTURE" -o matrix_product matrix_product.cu -lcublas || exit
./matrix_product "$SIZE"
