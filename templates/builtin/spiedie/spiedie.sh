#!/bin/bash
#SBATCH --job-name=matrix-product
#SBATCH --partition=gpucompute
#SBATCH --gres=gpu:1
#SBATCH --mem=8G
#SBATCH --time=00:10:00
#SBATCH --output=%x-%j.out

SIZE=2048

module load cuda10.0/toolkit/10.0.130
module load cuda10.0/blas/10.0.130

nvcc -O2 -std=c++11 -arch=sm_60 -o matrix_product matrix_product.cu -lcublas || exit
./matrix_product "$SIZE"
