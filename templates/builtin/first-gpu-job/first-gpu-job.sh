#!/bin/bash
#SBATCH --job-name=first-gpu-job
#SBATCH --partition=<GPU_PARTITION>
#SBATCH --gres=gpu:<GPU_FLAVOR>:1
#SBATCH --mem=2G
#SBATCH --time=00:05:00
#SBATCH --output=%x-%j.out

# The lines above tell Slurm what the job needs. The lines below run on the node.
module load <CUDA_MODULE>

echo "Job $SLURM_JOB_ID is running on $SLURMD_NODENAME."
echo "Slurm gave it GPU number $CUDA_VISIBLE_DEVICES:"
nvidia-smi --list-gpus || exit

for step in 1 2 3 4 5; do
    echo "Working, step $step of 5"
    sleep 1
done
echo "Done. Your GPU is ready for real work."
